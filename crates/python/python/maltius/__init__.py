"""An exact solver, generator and judge's toolkit for the contest problem Queen's Case.

The functions take the options of the commands of the same names, and give the same results.

>>> solve(["E..Q", ".#E.", ".AEE"]).rounds
3
>>> boards = generate(count=1000, size=30, seed=1).to_numpy()
>>> boards.shape
(1000, 30, 30)
>>> len(analyze(boards)["outcome"])
1000

Calls on many maps release the GIL, use all cores unless given `threads`, and stop on Ctrl-C.
`progress=True` shows how far they have come, and a function given there gets `(done, total)`.
Bad input raises `ValueError` or `OSError`, and what the command would warn of is a
`MaltiusWarning`.
"""

from ._arrays import Tile
from ._calls import MaltiusWarning
from ._game import OUTCOMES, REASONS, Position, Solution, all_starts, explain, play, solve
from ._maps import Map, Maps, generate, read
from ._native import VERSION
from ._stress import Failure, Stress, stress
from ._studies import analyze, census, summarize, sweep
from ._suites import Advice, Audit, Survivor, Test, audit, suite
from ._tables import Table
from ._values import SIDES, Move, Values, WallChange, moves, values, wall_changes

__version__ = VERSION

__all__ = [
    "OUTCOMES",
    "REASONS",
    "SIDES",
    "Advice",
    "Audit",
    "Failure",
    "MaltiusWarning",
    "Map",
    "Maps",
    "Move",
    "Position",
    "Solution",
    "Stress",
    "Survivor",
    "Table",
    "Test",
    "Tile",
    "Values",
    "WallChange",
    "all_starts",
    "analyze",
    "audit",
    "census",
    "explain",
    "generate",
    "moves",
    "play",
    "read",
    "solve",
    "stress",
    "suite",
    "summarize",
    "sweep",
    "values",
    "wall_changes",
]

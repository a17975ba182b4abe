"""An exact solver, generator and judge's toolkit for the contest problem Queen's Case.

Most functions match the `maltius` command of the same name. They take the same options, with `_`
in place of `-`, and they give the same results.

>>> solve(["E..Q", ".#E.", ".AEE"]).rounds
3
>>> boards = generate(count=1000, size=30, seed=1).to_numpy()
>>> boards.shape
(1000, 30, 30)
>>> len(analyze(boards)["outcome"])
1000

A function that works on many maps releases the GIL, and you can stop it with Ctrl-C. It uses all
cores unless you pass `threads`. Pass `progress=True` to see its progress, or pass a callback that
takes `(done, total)`.

Bad input raises `ValueError` or `OSError`. Warnings have the category `MaltiusWarning`.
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

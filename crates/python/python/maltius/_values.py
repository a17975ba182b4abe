"""The value of any position and move, and the walls that an outcome depends on."""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._arrays import IMPOSSIBLE
from ._maps import Map, MapLike, layout_of

SIDES = ("queen", "army")


class Move(NamedTuple):
    """A legal move, and how the game ends if both sides play perfectly after it.

    `move` is "stay", "up", "down", "left" or "right", and `to` is the cell (x, y) that it leads to.
    `rounds` counts the remaining rounds, including the current one, and is None for a draw. `best`
    is true if no other move is better.
    """

    move: str
    to: tuple[int, int]
    outcome: str
    rounds: int | None
    best: bool


class Values(NamedTuple):
    """Two masked arrays, with an entry for each position. See `values`."""

    outcome: "np.ma.MaskedArray[Any, np.dtype[np.int8]]"
    rounds: "np.ma.MaskedArray[Any, np.dtype[np.int16]]"


class WallChange(NamedTuple):
    """A change of one wall, and how the game ends after that change.

    `added` is true if a wall is added at `cell`, which is (x, y), and false if one is removed.
    `valid` says whether both sides can reach every exit of the changed map.
    """

    cell: tuple[int, int]
    added: bool
    outcome: str
    reason: str
    rounds: int | None
    valid: bool


def moves(
    map: MapLike,
    *,
    turn: str = "queen",
    queen: Sequence[int] | None = None,
    army: Sequence[int] | None = None,
) -> list[Move]:
    """Returns every legal move, best first. `turn` is the side to move, "queen" or "army".

    `queen` and `army` put that side on another open cell, which may be an exit. A cell is (x, y),
    counted from 0. If you give both, the map does not need a Q or an A.
    The list is empty if the game is over.

    >>> moves(["E..Q", ".#E.", ".AEE"])[0]
    Move(move='left', to=(2, 0), outcome='escape', rounds=3, best=True)
    >>> [move.move for move in moves("QEA", turn="army", queen=(1, 0))]
    ['left', 'stay']
    """
    queen_at = Map(map).queen if queen is None else _point("queen", queen)
    army_at = Map(map).army if army is None else _point("army", army)
    return [Move(*move) for move in _native.moves(layout_of(map), queen_at, army_at, turn)]


def values(map: MapLike) -> Values:
    """Returns the outcome and the remaining rounds of every position. The map needs no Q or A.

    Both arrays are indexed by [side to move, queen's y, queen's x, army's y, army's x]. The side
    is an index into `SIDES`, and `outcome` holds indices into `OUTCOMES`. `rounds` includes the
    current round, and is 0 if the game is over. A position is masked if either side is on a wall.
    The rounds of a draw are masked too.

    >>> outcome, rounds = values(["E..Q", ".#E.", ".AEE"])
    >>> outcome.shape, int(rounds[0, 0, 3, 2, 1])
    ((2, 3, 4, 3, 4), 3)
    >>> outcome[0, 1, 1, 0, 0] is np.ma.masked
    True
    """
    outcome, rounds = _native.values(layout_of(map), IMPOSSIBLE)
    return Values(
        np.ma.MaskedArray(outcome, outcome == IMPOSSIBLE, fill_value=IMPOSSIBLE),
        np.ma.MaskedArray(rounds, rounds < 0, fill_value=-1),
    )


def wall_changes(map: MapLike) -> list[WallChange]:
    """Returns every cell where adding or removing one wall changes the outcome, row by row.

    >>> wall_changes(["E..Q", ".#E.", ".AEE"])[0]
    WallChange(cell=(1, 0), added=True, outcome='draw', reason='standoff', rounds=None, valid=True)
    """
    return [WallChange(*change) for change in Map(map)._map.wall_changes()]


def _point(side: str, place: Sequence[int]) -> tuple[int, int]:
    try:
        x, y = (operator.index(number) for number in place)
    except (TypeError, ValueError):
        raise ValueError(f"{side}: expected two whole numbers (x, y), not {place!r}") from None
    return x, y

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

    `move` is "stay", "up", "down", "left" or "right", and `to` is the (x, y) that it leads to.
    The rounds include the current one, and a draw has none.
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
    """A wall at (x, y) that is added or else removed, and how the game then ends.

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
    """Every legal move of the side whose `turn` it is, best first.

    `queen` and `army` put a side on another open cell, which may be an exit. They are (x, y),
    counted from 0 like `Map.queen`. If both are given, the map needs no starts of its own.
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
    """The outcome and the rounds of every position of a map, which needs no starts.

    Both arrays have five axes: the side to move, as an index into `SIDES`, then the queen's row
    and column, and then the army's. `outcome` holds an index into `OUTCOMES`. `rounds` includes
    the current round, and is 0 where the game is over. Positions with a side in a wall are
    masked, and so are the rounds of a draw.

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
    """Every cell where adding or removing one wall changes the outcome, in reading order.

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

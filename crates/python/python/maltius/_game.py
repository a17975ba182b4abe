"""Questions about one map or one layout."""

from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._arrays import IMPOSSIBLE
from ._maps import Map, MapLike, layout_of

OUTCOMES = ("escape", "catch", "draw")
REASONS = ("race", "fork", "cornered", "standoff")


class Solution(NamedTuple):
    """How a game ends. A draw has no rounds, and `sentence` is the line that a judge expects."""

    outcome: str
    reason: str
    rounds: int | None
    sentence: str


class Position(NamedTuple):
    """Where the sides stand, each as (x, y), and whether "queen" or "army" moves next."""

    queen: tuple[int, int]
    army: tuple[int, int]
    turn: str


def solve(map: MapLike) -> Solution:
    """Solves one map exactly. For many maps, `analyze` is far faster.

    >>> solve(["E..Q", ".#E.", ".AEE"])
    Solution(outcome='escape', reason='fork', rounds=3, sentence='Queen can escape.')
    """
    return Solution(*Map(map)._map.solve())


def play(map: MapLike) -> list[Position]:
    """The start, and the position after each turn of optimal play.

    A draw ends before the first position that comes again.

    >>> [position.queen for position in play("AQE")]
    [(1, 0), (2, 0), (2, 0)]
    """
    return [Position(*position) for position in Map(map)._map.play()]


def explain(map: MapLike) -> str:
    """Why the game ends as it does, in the words of `maltius explain`.

    >>> "It is a race" in explain("AQE")
    True
    """
    return Map(map)._map.explain()


def all_starts(
    layout: MapLike, *, reasons: bool = False
) -> "np.ma.MaskedArray[Any, np.dtype[np.int8]]":
    """How the game ends from every pair of starts on one layout, which need have none of its own.

    The array's axes are the queen's row and column, and then the army's. It holds an index into
    `OUTCOMES`, or with `reasons` into `REASONS`. Two cells that make no valid map are masked.

    >>> table = all_starts(["..E"])
    >>> OUTCOMES[table[0, 1, 0, 0]], OUTCOMES[table[0, 0, 0, 1]]
    ('escape', 'catch')
    """
    codes = _native.all_starts(layout_of(layout), bool(reasons), IMPOSSIBLE)
    return np.ma.MaskedArray(codes, codes == IMPOSSIBLE, fill_value=IMPOSSIBLE)

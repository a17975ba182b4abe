"""Questions about one map or one layout."""

from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._arrays import IMPOSSIBLE
from ._maps import Map, MapLike, layout_of

OUTCOMES = ("escape", "catch", "draw")
REASONS = ("race", "fork", "cornered", "standoff")


class Solution(NamedTuple):
    """How a game ends when both sides play perfectly.

    `outcome` is one of `OUTCOMES`, and `reason` is one of `REASONS`. `rounds` is the length of the
    game, or None for a draw. `sentence` is the line of output that a judge expects.
    """

    outcome: str
    reason: str
    rounds: int | None
    sentence: str


class Position(NamedTuple):
    """The cells of the queen and the army, as (x, y). `turn` is the side that moves next."""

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
    """Returns the starting position, and then the position after each turn of perfect play.

    For a draw, the list stops just before a position would repeat.

    >>> [position.queen for position in play("AQE")]
    [(1, 0), (2, 0), (2, 0)]
    """
    return [Position(*position) for position in Map(map)._map.play()]


def explain(map: MapLike) -> str:
    """Returns the text of `maltius explain`, which says why the game ends as it does.

    >>> "escapes by a race" in explain("AQE")
    True
    """
    return Map(map)._map.explain()


def all_starts(
    layout: MapLike, *, reasons: bool = False
) -> "np.ma.MaskedArray[Any, np.dtype[np.int8]]":
    """Returns the outcome for every pair of starting cells. The map does not need a Q or an A.

    The array is indexed by [queen's y, queen's x, army's y, army's x]. Each entry is an index into
    `OUTCOMES`, or into `REASONS` if `reasons` is true. An entry is masked if its two cells are not
    valid starts.

    >>> table = all_starts(["..E"])
    >>> OUTCOMES[table[0, 1, 0, 0]], OUTCOMES[table[0, 0, 0, 1]]
    ('escape', 'catch')
    """
    codes = _native.all_starts(layout_of(layout), bool(reasons), IMPOSSIBLE)
    return np.ma.MaskedArray(codes, codes == IMPOSSIBLE, fill_value=IMPOSSIBLE)

"""Arrays of tiles."""

import enum
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Boards: TypeAlias = NDArray[np.uint8]

# The value under the mask of an impossible position. It is out of range for OUTCOMES and REASONS.
IMPOSSIBLE = 127

SYMBOLS = ".#EQA"
NO_TILE = 255
BOARDS_AT_A_TIME = 4096


class Tile(enum.IntEnum):
    """The number that stands for each kind of cell in an array.

    >>> Map("AQE").to_numpy() == Tile.QUEEN
    array([[False,  True, False]])
    """

    FLOOR = 0
    WALL = 1
    EXIT = 2
    QUEEN = 3
    ARMY = 4


def boards(array: NDArray[Any], axes: Sequence[str]) -> Boards:
    """Converts the array to bytes, copying only if needed. An invalid value stays invalid."""
    if array.ndim != len(axes):
        raise ValueError(f"expected an array of shape ({', '.join(axes)}), not {array.shape}")
    if array.dtype.kind not in "iufUS":
        raise ValueError(f"expected an array of numbers or of characters, not of {array.dtype}")
    if np.ma.is_masked(array):
        raise ValueError("a map cannot have masked cells, but this array has some")
    array = np.asarray(array)
    if array.dtype in (np.uint8, np.int8):
        return array.view(np.uint8)
    try:
        tiles = np.empty(array.shape, np.uint8)
    except MemoryError:
        raise ValueError(f"an array of shape {array.shape} would not fit in memory") from None
    for start in range(0, len(array) if array.size else 0, BOARDS_AT_A_TIME):
        part, own = array[start : start + BOARDS_AT_A_TIME], tiles[start : start + BOARDS_AT_A_TIME]
        own.fill(NO_TILE)
        for number, symbol in enumerate(SYMBOLS):
            texts: dict[str, list[object]] = {
                "U": [symbol, symbol.lower()],
                "S": [symbol.encode(), symbol.lower().encode()],
            }
            for spelling in texts.get(array.dtype.kind, [number]):
                own[part == spelling] = number
    return tiles

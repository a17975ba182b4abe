"""Arrays of tiles, and tables as columns."""

import enum
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Boards: TypeAlias = NDArray[np.uint8]
Table: TypeAlias = dict[str, NDArray[Any]]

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
    """The array as bytes, with no copy if it is bytes already. What is no tile stays no tile."""
    if array.ndim != len(axes):
        raise ValueError(f"expected an array of shape ({', '.join(axes)}), not {array.shape}")
    if array.dtype.kind not in "iufUS":
        raise ValueError(f"expected an array of numbers or of characters, not of {array.dtype}")
    if np.ma.is_masked(array):
        raise ValueError("the array has masked cells, and a map has none")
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


def row_table(columns: list[tuple[str, NDArray[Any], list[str] | None]]) -> Table:
    """The native module's columns as arrays that pandas and polars take as they are."""
    table = {}
    count = max(len(cells) for _, cells, _ in columns)
    # Each native column is let go as soon as it is converted, so that both are never all held.
    while columns:
        name, cells, words = columns.pop(0)
        if words is not None:
            cells = np.array(words, object)[cells]
        elif cells.ndim == 2:
            ids = cells.view(f"S{cells.shape[1]}").ravel().astype(str)
            cells = ids if len(ids) else np.zeros(count, "U1")
        elif cells.dtype == np.int32 and (is_missing := cells == _native.MISSING).any():
            cells = np.where(is_missing, np.nan, cells)
        table[name] = cells
    return table


def summary_table(columns: list[tuple[str, list[Any]]]) -> Table:
    return {name: summary_column(cells) for name, cells in columns}


def summary_column(cells: list[Any]) -> NDArray[Any]:
    if any(isinstance(cell, str) for cell in cells):
        return np.array(["" if cell is None else str(cell) for cell in cells], object)
    return np.array([np.nan if cell is None else cell for cell in cells])

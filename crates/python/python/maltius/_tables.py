"""Tables, which are dictionaries of columns."""

import importlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._game import OUTCOMES, REASONS

# The columns that hold one of a few words. Those of outcomes list all of them, in their order.
CATEGORIES: dict[str, tuple[str, ...] | None] = {
    "outcome": OUTCOMES,
    "reason": REASONS,
    **dict.fromkeys(["source", "family", "asked_family", "size", "only_outcome", "exits_on"]),
    **dict.fromkeys(["method", "by"]),
}
# A column of a summary may be empty in every row, so its name must tell what it would hold.
DECIMALS = ("_rate", "_low", "_high", "_mean", "_fraction")
TEXTS = ("_histogram", "layout_sums", "examples", "study", "seeds", "seed_hex")


class Table(dict[str, NDArray[Any]]):
    """A dictionary with a numpy array for each column.

    numpy has no null value, so an empty cell is NaN in a numeric column and "" in a text column.
    `to_pandas` and `to_polars` return data frames with real nulls, integers and categories.

    >>> frame = analyze(["AQE", "E.A ... ..Q"]).to_polars()
    >>> frame["rounds"].to_list()
    [1, None]
    """

    def __init__(self, *args: Any, **columns: Any) -> None:
        super().__init__(*args, **columns)
        # The columns of whole numbers, flags or text that NaN has turned into floats.
        self._types: dict[str, type] = {}

    def _column(self, name: str) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The column in its real type, and which of its cells are empty."""
        cells = np.asarray(self[name])
        if cells.dtype.kind in "OU":
            return cells, cells == ""
        if cells.dtype.kind != "f":
            return cells, np.zeros(len(cells), bool)
        is_empty = np.isnan(cells)
        filled = np.where(is_empty, 0, cells)
        # A caller may have put other numbers under the name.
        is_whole = bool((filled == filled.round()).all())
        return filled.astype(self._types.get(name, float) if is_whole else float), is_empty

    def to_pandas(self) -> Any:
        """Returns a `pandas.DataFrame`, with nullable integer columns and categorical columns."""
        pandas = importlib.import_module("pandas")
        columns = {}
        for name in self:
            cells, is_empty = self._column(name)
            if cells.dtype.kind in "OU":
                texts = np.where(is_empty, np.array(None), cells)
                if name in CATEGORIES:
                    columns[name] = pandas.Categorical(texts, CATEGORIES[name])
                else:
                    columns[name] = pandas.array(texts, "string")
            else:
                column = pandas.array(widened(cells))
                column[is_empty] = pandas.NA
                columns[name] = column
        return pandas.DataFrame(columns)

    def to_polars(self) -> Any:
        """Returns a `polars.DataFrame`, with nulls, integer columns and categorical columns."""
        polars = importlib.import_module("polars")
        columns = []
        for name in self:
            cells, is_empty = self._column(name)
            is_text = cells.dtype.kind in "OU"
            if is_text:
                column = polars.Series(name, cells.tolist(), polars.String)
            else:
                column = polars.Series(name, widened(cells))
            column = column.set(polars.Series(is_empty), None) if is_empty.any() else column
            is_category = is_text and name in CATEGORIES
            columns.append(column.cast(polars.Categorical) if is_category else column)
        return polars.DataFrame(columns)


def widened(cells: NDArray[Any]) -> NDArray[Any]:
    """A copy in which whole numbers have 64 bits, with or without empty cells among them."""
    return cells.astype(np.int64 if cells.dtype.kind == "i" else cells.dtype)


def row_table(columns: list[tuple[str, NDArray[Any], list[str] | None]]) -> Table:
    """The native module's columns as arrays that pandas and polars take as they are."""
    table = Table()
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
            cells, table._types[name] = np.where(is_missing, np.nan, cells), np.int64
        elif name == "valid" and "maps" in table:
            # A layout has no starts, so it is neither valid nor invalid.
            cells, table._types[name] = np.full(count, np.nan), bool
        table[name] = cells
    return table


def summary_table(columns: list[tuple[str, list[Any]]]) -> Table:
    table = Table()
    for name, cells in columns:
        if any(isinstance(cell, str) for cell in cells):
            table[name] = np.array(["" if cell is None else str(cell) for cell in cells], object)
            continue
        table[name] = np.array([np.nan if cell is None else cell for cell in cells])
        if name in CATEGORIES or name.endswith(TEXTS):
            table._types[name] = str
        elif not name.endswith(DECIMALS):
            table._types[name] = np.int64
    return table

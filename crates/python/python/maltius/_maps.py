"""One map, and many."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _calls, _native
from ._arrays import Boards
from ._calls import Path, Progress, Size

MapLike: TypeAlias = "Map | str | Sequence[str] | Sequence[Sequence[int]] | NDArray[Any]"

ONE_BOARD = ("height", "width")
MANY_BOARDS = ("n", "height", "width")


def text_or_board(source: object) -> str | Boards:
    """Text with its line `W H`, or an array of tiles."""
    if isinstance(source, str):
        if any(symbol.isdigit() for symbol in source):
            return source
        source = source.split()
    if isinstance(source, np.ndarray) and source.ndim == 1 and source.dtype.kind in "UO":
        source = source[:64].tolist()
    if isinstance(source, Sequence) and source and all(isinstance(row, str) for row in source):
        return f"{len(source[0].strip())} {len(source)}\n" + "\n".join(source) + "\n"
    if not isinstance(source, Sequence) and not hasattr(source, "__array__"):
        raise ValueError(f"expected a map as text, rows or an array, not {type(source).__name__}")
    return _arrays.boards(np.asanyarray(source), ONE_BOARD)


def layout_of(source: MapLike) -> str | Boards:
    """Text or an array of tiles, for a function that needs no starts."""
    return str(source) if isinstance(source, Map) else text_or_board(source)


class Map:
    """One map, made from its text, from its rows, or from an array of `Tile` numbers.

    A map is immutable, and can be compared, hashed and pickled. Jupyter shows it as a picture of
    perfect play.

    >>> fork = Map(["E..Q", ".#E.", ".AEE"])
    >>> fork == Map("4 3 E..Q .#E. .AEE") == Map(fork.to_numpy())
    True
    >>> fork.width, fork.height, fork.queen
    (4, 3, (3, 0))
    >>> print(Map("AQE"), end="")
    3 1
    AQE
    """

    __slots__ = ("_map",)
    _map: _native.Map

    def __init__(self, source: "MapLike | _native.Map") -> None:
        if isinstance(source, Map | _native.Map):
            self._map = source._map if isinstance(source, Map) else source
        elif isinstance(given := text_or_board(source), str):
            self._map = _native.Map.parse(given)
        else:
            self._map = _native.Map.of_board(given)

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._map.size()[0]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._map.size()[1]

    @property
    def queen(self) -> tuple[int, int]:
        """Where the queen starts, as (x, y) from 0 at the top left."""
        return self._map.starts()[0]

    @property
    def army(self) -> tuple[int, int]:
        """Where the army starts, as (x, y) from 0 at the top left."""
        return self._map.starts()[1]

    @property
    def rows(self) -> list[str]:
        """The rows as text, from top to bottom."""
        return str(self).splitlines()[1:]

    @property
    def is_valid(self) -> bool:
        """Whether both sides can reach every exit, as they must in a judge's input."""
        return self._map.is_valid()

    def to_numpy(self) -> Boards:
        """Returns an array of `Tile` numbers, with shape (height, width)."""
        tiles = [[_arrays.SYMBOLS.index(symbol) for symbol in row] for row in self.rows]
        return np.array(tiles, np.uint8)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return as_array(self, dtype, copy)

    def __str__(self) -> str:
        return self._map.text()

    def __repr__(self) -> str:
        return f"Map({self.rows!r})"

    def _repr_svg_(self) -> str:
        return self._map.svg()

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Map) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[type["Map"], tuple[str]]:
        return Map, (str(self),)


class Maps(Sequence[Map]):
    """A compact sequence of maps, made from text, an array (n, height, width) or other maps.

    You can index it with a slice, a mask or an array of indices, and join two with `+`.

    >>> maps = Maps("3 1 AQE  3 1 QAE")
    >>> maps[-1]
    Map(['QAE'])
    >>> maps.to_numpy().shape
    (2, 1, 3)
    >>> Maps(maps.to_numpy()) == maps
    True
    >>> list(maps[[False, True]] + maps[[1, 0]])
    [Map(['QAE']), Map(['QAE']), Map(['AQE'])]
    """

    __slots__ = ("_maps",)
    _maps: _native.Maps

    def __init__(
        self, source: "str | NDArray[Any] | Iterable[MapLike] | _native.Maps" = ()
    ) -> None:
        with _calls.long_call() as call:
            if isinstance(source, Maps | _native.Maps):
                self._maps = source._maps if isinstance(source, Maps) else source
            elif isinstance(source, str):
                self._maps = _native.Maps.parse(source, False, call)
            elif isinstance(source, np.ndarray):
                self._maps = _native.Maps.of_boards(_arrays.boards(source, MANY_BOARDS), call)
            elif isinstance(source, Iterable):
                self._maps = _native.Maps.of([numbered(*pair) for pair in enumerate(source)])
            else:
                raise ValueError(f"expected maps, not {type(source).__name__}")

    @classmethod
    def from_numpy(cls, boards: NDArray[Any]) -> "Maps":
        """Makes maps from an array of shape (n, height, width). This reverses `to_numpy`."""
        return cls(np.asanyarray(boards))

    def to_numpy(self, *, pad: bool = False) -> Boards:
        """Returns an array of `Tile` numbers, with shape (n, height, width).

        If the maps differ in size, pass `pad=True` to add walls at the right and the bottom.
        """
        with _calls.long_call() as call:
            return self._maps.boards(bool(pad), call)

    def to_text(self, dialect: str = "eof") -> str:
        """Returns the text of an input file. `dialect` is "eof", "zero" or "single".

        >>> Maps(["AQE"]).to_text("zero")
        '3 1\\nAQE\\n0 0\\n'
        """
        return self._maps.text(_calls.flags(dialect=dialect))

    def __len__(self) -> int:
        return len(self._maps)

    @overload
    def __getitem__(self, index: int) -> Map: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> "Maps": ...
    def __getitem__(self, index: Any) -> "Map | Maps":
        if isinstance(index, slice):
            return Maps(self._maps.slice(index))
        if np.ndim(index) > 0:
            return Maps(self._maps.take(self._indices(index)))
        if not -len(self) <= (index := operator.index(index)) < len(self):
            raise IndexError(f"there is no map {index} among {len(self):,}")
        return Map(self._maps.get(index % len(self)))

    def _indices(self, selection: Any) -> NDArray[np.int64]:
        """The numbers of the maps that a mask or an array of indices selects."""
        chosen = np.asarray(selection)
        if chosen.ndim != 1 or (chosen.size > 0 and chosen.dtype.kind not in "biu"):
            raise IndexError("expected a mask or whole numbers, in one dimension and with no nulls")
        # numpy checks the length of a mask, and the range of the indices.
        return np.arange(len(self), dtype=np.int64)[chosen if chosen.size > 0 else []]

    def __add__(self, other: "Maps") -> "Maps":
        return Maps(self._maps.joined(other._maps)) if isinstance(other, Maps) else NotImplemented

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return as_array(self, dtype, copy)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Maps: {len(self):,}>"

    def __eq__(self, other: object) -> bool:
        return self._maps == other._maps if isinstance(other, Maps) else NotImplemented

    def __reduce__(self) -> tuple[type["Maps"], tuple[str, ...]]:
        return Maps, (str(self),) if self else ()


def as_array(maps: Map | Maps, dtype: Any, copy: bool | None) -> NDArray[Any]:
    if copy is False:
        raise ValueError("copy=False is not possible, because maps are not stored as an array")
    return np.asarray(maps.to_numpy(), dtype)


def numbered(index: int, source: MapLike, is_layout: bool = False) -> _native.Map:
    try:
        return _native.Map.of_layout(layout_of(source)) if is_layout else Map(source)._map
    except ValueError as error:
        raise ValueError(f"item {index}: {error}") from None


def read(*paths: Path, progress: Progress = False) -> Maps:
    """Reads the maps in files, folders, archives or judges' packages.

    >>> from pathlib import Path
    >>> _ = Path("maps.txt").write_text("3 1\\nAQE\\n")
    >>> list(read("maps.txt"))
    [Map(['AQE'])]
    """
    with _calls.long_call(1, progress) as call:
        return Maps(_native.read(_calls.paths(paths), call))


def generate(
    count: float | None = None,
    *,
    seed: int | None = None,
    size: Size | None = None,
    family: str | None = None,
    walls: float | str | None = None,
    exits: int | None = None,
    exits_on: str | None = None,
    outcome: str | None = None,
    unique: bool = False,
    id: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Maps:
    """Generates the same random maps as `maltius generate`. The default is one map of 30x30.

    `size` is "WxH", (width, height), or one number for a square. `walls` is the share of the cells
    that are walls. `maltius generate --help` describes the families and the other options.

    >>> forks = generate(100, size=(12, 8), family="rubble", outcome="fork")
    >>> forks[7] == generate(id="rubble-12x8-fork-s0-n7")[0]
    True
    """
    options = _calls.flags(count=count, seed=seed, size=size, family=family, walls=walls)
    options |= _calls.flags(exits=exits, exits_on=exits_on, outcome=outcome)
    if id is not None and options:
        raise ValueError(f"id already determines the map, so leave out {', '.join(options)}")
    with _calls.long_call(threads, progress) as call:
        return Maps(_native.generate(options | _calls.flags(unique=bool(unique), id=id), call))

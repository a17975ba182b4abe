"""Analyses, sweeps and the census, as tables that pandas and polars take."""

import pathlib
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _calls, _native, _tables
from ._arrays import Boards
from ._calls import Path, Progress, Size
from ._maps import MANY_BOARDS, Map, MapLike, Maps, numbered
from ._tables import Table

Source: TypeAlias = "Maps | NDArray[Any] | Iterable[MapLike] | Path | Iterable[Path]"
Names: TypeAlias = str | Iterable[str]


def given(maps: Source, takes_layouts: bool) -> _native.Maps | Boards | list[str]:
    """The maps as the native module takes them. An array is not copied."""
    if isinstance(maps, np.ndarray):
        return _arrays.boards(maps, MANY_BOARDS)
    if _calls.is_path(maps):
        return _calls.paths([maps])
    if isinstance(maps, Map):
        return Maps([maps])._maps
    if isinstance(maps, str):
        with _calls.long_call() as call:
            return _native.Maps.parse(maps, bool(takes_layouts), call)
    if isinstance(maps, Maps) or not isinstance(maps, Iterable):
        return Maps(maps)._maps  # type: ignore[arg-type]
    items: list[Any] = list(maps)
    if _calls.are_paths(items):
        return _calls.paths(items)
    return _native.Maps.of([numbered(*item, takes_layouts) for item in enumerate(items)])


def analyze(
    maps: "Source | None" = None,
    *,
    features: bool = False,
    all_starts: bool = False,
    count: float | None = None,
    seed: int | None = None,
    size: Size | Iterable[Size] | None = None,
    family: Names | None = None,
    walls: float | str | Iterable[float] | None = None,
    exits: int | str | Iterable[int] | None = None,
    exits_on: Names | None = None,
    outcome: str | None = None,
    engine: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Table:
    """Solves many maps, and returns a table with a row for each, like `maltius analyze --out`.

    `maps` is a `Maps`, an array of shape (n, height, width), a list of maps, or a path. If you
    leave it out, maps are generated from the same options as in `sweep`. `features` adds more
    columns. `all_starts` solves each map for every pair of starting cells, and needs no Q or A.

    >>> table = analyze(["AQE", "A.E.Q"])
    >>> table["outcome"].tolist(), table["rounds"].tolist()
    (['escape', 'catch'], [1, 4])
    """
    options = _calls.flags(count=count, seed=seed, size=size, family=family, walls=walls)
    options |= _calls.flags(exits=exits, exits_on=exits_on, outcome=outcome)
    if maps is not None and options:
        raise ValueError(f"you passed your own maps, so leave out {', '.join(options)}")
    options |= _calls.flags(features=bool(features), all_starts=bool(all_starts), engine=engine)
    with _calls.long_call(threads, progress) as call:
        columns = _native.analyze(None if maps is None else given(maps, all_starts), options, call)
    return _tables.row_table(columns)


def summarize(
    maps: Source,
    *,
    by: Names | None = None,
    all_starts: bool = False,
    report: Path | None = None,
    crossings: Path | None = None,
    engine: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Table:
    """Returns the counts and rates of the given maps, like `maltius analyze FILE --summary`.

    `maps` can have any form that `analyze` accepts. `by` names the columns to group the maps by.

    >>> summarize(["AQE", "QAE", "A.E.Q"], by="width")["catch"].tolist()
    [1, 1]
    """
    options = _calls.flags(by=by, all_starts=bool(all_starts), engine=engine)
    options |= wanted(report, crossings)
    material = given(maps, all_starts)
    for output in (report, crossings):
        if output is not None and isinstance(material, list):
            check_is_no_input(pathlib.Path(output), material)
    with _calls.long_call(threads, progress) as call:
        return finished(*_native.summarize(material, options, call), [report, crossings])


def sweep(
    *,
    count: float | None = None,
    precision: float | None = None,
    seed: int | None = None,
    size: Size | Iterable[Size] | None = None,
    family: Names | None = None,
    walls: float | str | Iterable[float] | None = None,
    exits: int | str | Iterable[int] | None = None,
    exits_on: Names | None = None,
    outcome: str | None = None,
    by: Names | None = None,
    all_starts: bool = False,
    report: Path | None = None,
    crossings: Path | None = None,
    engine: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Table:
    """Generates maps, and returns their counts and rates, like `maltius analyze --summary`.

    `size`, `family`, `walls`, `exits` and `exits_on` each take one value, a list, or a range such
    as "0.1..0.4:0.1". Each combination of their values gets `count` maps (10,000 by default) and
    one row. Memory use does not grow with `count`.

    `report` is a path for an HTML page with plots. `crossings` is a path for a CSV file of the
    points at which one outcome overtakes another.

    >>> table = sweep(family="rubble", walls=[0.1, 0.6], exits=1, count=1000)
    >>> table["wall_fraction"].tolist(), table["catch"].tolist()[0]
    ([0.1, 0.6], 0)
    """
    options = _calls.flags(count=count, precision=precision, seed=seed, size=size, family=family)
    options |= _calls.flags(walls=walls, exits=exits, exits_on=exits_on, outcome=outcome, by=by)
    options |= _calls.flags(all_starts=bool(all_starts), engine=engine)
    options |= wanted(report, crossings)
    with _calls.long_call(threads, progress) as call:
        return finished(*_native.summarize(None, options, call), [report, crossings])


def census(
    size: Size,
    *,
    by: Names | None = None,
    report: Path | None = None,
    crossings: Path | None = None,
    engine: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Table:
    """Returns exact counts over all connected maps of a small size, like `maltius census`.

    >>> census((3, 2), by="walls")["maps"].tolist()
    [450, 840, 360, 60]
    """
    options = _calls.flags(size=size, by=by, engine=engine)
    options |= wanted(report, crossings)
    with _calls.long_call(threads, progress) as call:
        return finished(*_native.census(options, call), [report, crossings])


def wanted(report: Path | None, crossings: Path | None) -> dict[str, str]:
    """Which files are wanted. A place that cannot take one is refused before the work starts."""
    paths = [pathlib.Path(path) for path in (report, crossings) if path is not None]
    for path in paths:
        path.parent.stat()
    if len({path.resolve() for path in paths}) < len(paths):
        raise ValueError(f"two outputs go to {report}")
    return _calls.flags(report=report is not None, crossings=crossings is not None)


def check_is_no_input(report: pathlib.Path, paths: list[str]) -> None:
    """Refuses a report that would replace a given file, or any but a page in a given folder."""
    if not report.is_file():
        return
    is_page = report.resolve().suffix.lower() in (".html", ".htm")
    for path in map(pathlib.Path, paths):
        files = path.rglob("*") if path.is_dir() and not is_page else [path]
        if any(file.is_file() and file.samefile(report) for file in files):
            raise ValueError(f"{report} is an input, and would be overwritten")


def finished(
    columns: list[tuple[str, list[Any]]], texts: list[str | None], paths: list[Path | None]
) -> Table:
    for text, path in zip(texts, paths):
        if text is not None and path is not None:
            pathlib.Path(path).write_text(text, encoding="utf-8", newline="")
    return _tables.summary_table(columns)

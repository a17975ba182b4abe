"""Options and progress, in the forms that the native module takes."""

import numbers
import os
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

Path: TypeAlias = str | os.PathLike[str]
Size: TypeAlias = int | str | tuple[int, int]
Progress: TypeAlias = bool | Callable[[int, int | None], object]

MOST_THREADS = 1024
MOST_VALUES = 100_000


class MaltiusWarning(UserWarning):
    """A warning about the input or the options. The command line prints the same warning."""


class Call(NamedTuple):
    """The settings of a long call. A `threads` of 0 means all cores."""

    threads: int
    report: Callable[[int, int | None], object] | None
    warn: Callable[[str], object]


class Meter:
    """Shows progress on one line of standard error, which notebooks redraw as terminals do."""

    SECONDS_BETWEEN_LINES = 0.2

    def __init__(self) -> None:
        self.line = ""
        self.shown_at = time.monotonic()

    def __call__(self, done: int, total: int | None) -> None:
        line = f"{done / total:4.0%}  {done:,} of {total:,}" if total else f"{done:,}"
        self.line = line.ljust(len(self.line))
        if time.monotonic() - self.shown_at > self.SECONDS_BETWEEN_LINES:
            self.show(end="")

    def show(self, end: str) -> None:
        self.shown_at = time.monotonic()
        if self.line:
            print("\r" + self.line, end=end, file=sys.stderr, flush=True)


def warn(text: str) -> None:
    """Issues a warning that points at the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, MaltiusWarning, stacklevel=level)


@contextmanager
def long_call(threads: int | None = None, progress: Progress = False) -> Iterator[Call]:
    if threads is not None and threads not in range(1, MOST_THREADS + 1):
        raise ValueError(f"invalid value '{threads}' for 'threads': expected 1 to {MOST_THREADS}")
    meter = Meter()
    try:
        report = progress if callable(progress) else meter if progress else None
        yield Call(int(threads or 0), report, warn)
    finally:
        meter.show(end="\n")


def flags(**options: object) -> dict[str, str]:
    """The options that were given, each as the text that its flag would have."""
    return {name: flag_text(name, value) for name, value in options.items() if value is not None}


def flag_text(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        # Rounding takes away the noise in numbers such as 0.1 + 0.2.
        return f"{float(value):.9f}".rstrip("0").rstrip(".")
    if name == "size" and isinstance(value, tuple) and len(value) == 2:
        return f"{value[0]}x{value[1]}"
    if isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0:
        values = [flag_text(name, own) for _, own in zip(range(MOST_VALUES + 1), value)]
        return ",".join(values)
    return flag_text(name, value.item()) if hasattr(value, "item") else str(value)


def is_path(given: object) -> bool:
    """Whether this names a file. Text with a line break, or with only map symbols, is a map."""
    if isinstance(given, str):
        # A layout has no starts, but it has an exit and some floor.
        signs = r"((?=.*Q)(?=.*A)|(?=.*E)(?=.*\.))[\d\s.#EQA]+"
        return "\n" not in given and not re.fullmatch(signs, given)
    return isinstance(given, os.PathLike)


def are_paths(items: Sequence[object]) -> bool:
    return bool(items) and all(map(is_path, items))


def paths(given: Iterable[Any]) -> list[str]:
    try:
        found = [os.fsdecode(path) for path in given]
    except TypeError as error:
        raise ValueError(f"expected paths: {error}") from None
    if not found:
        raise ValueError("expected at least one path")
    return found

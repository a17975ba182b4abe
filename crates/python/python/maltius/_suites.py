"""Writing a judge's tests, and auditing anyone's."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from . import _calls, _native
from ._calls import Path, Progress
from ._maps import Map, MapLike, Maps

Tests: TypeAlias = "Path | Maps | Iterable[os.PathLike[str] | Test | Maps | MapLike]"


@dataclass(frozen=True)
class Test:
    """One test of a suite.

    `purpose` says why the test was chosen. `input` and `answer` are the texts of its two files.
    `exposes` names the known wrong solutions that fail this test.
    """

    __test__ = False  # Without this, pytest would take the class for a group of tests.

    purpose: str
    is_sample: bool
    maps: Maps
    input: str
    answer: str
    exposes: list[str]

    def __repr__(self) -> str:
        return f"<Test: {self.purpose}>"


class Survivor(NamedTuple):
    """A known wrong solution that passes all the tests.

    `flaw` is its name, and `about` describes its mistake. It would fail a test with the maps `add`.
    """

    flaw: str
    about: str
    add: Maps


class Advice(NamedTuple):
    """A kind of map that the tests lack.

    `about` describes the kind, and `add` is an example. `aspect` is its category, which is
    "measures", "moves" or "structures".
    """

    aspect: str
    about: str
    add: Map


@dataclass(frozen=True)
class Audit:
    """The result of `audit`. Each problem is a line of text that starts with its location.

    `is_clean` is true if `maltius audit` would exit with status 0. `reasons` counts the maps for
    each entry of `REASONS`. In a package with scores, `best_score` is the highest score of any
    known wrong solution.
    """

    is_clean: bool
    dialect: str
    tests: int
    reasons: dict[str, int]
    invalid_inputs: list[str]
    wrong_answers: list[str]
    missing_answers: list[str]
    duplicates: list[str]
    survivors: list[Survivor]
    not_applicable: list[str]
    best_score: float | None
    advice: list[Advice]

    def __repr__(self) -> str:
        counts = (f"{name}={len(own)}" for name, own in vars(self).items() if isinstance(own, list))
        return f"<Audit: is_clean={self.is_clean}, {', '.join(counts)}>"


def given_tests(tests: Tests) -> list[str] | list[tuple[str, str, str | None]]:
    """Paths, or each test's name, input and answer. The name of a test in memory is its number."""
    if _calls.is_path(tests):
        return _calls.paths([tests])
    is_one = isinstance(tests, Maps | Map | Test | str) or not isinstance(tests, Iterable)
    items: list[Any] = [tests] if is_one else list(tests)  # type: ignore[arg-type]
    if not items:
        raise ValueError("expected at least one test")
    if _calls.are_paths(items):
        return _calls.paths(items)
    return [(f"test {number}", *texts(item)) for number, item in enumerate(items)]


def texts(test: "Test | Maps | MapLike") -> tuple[str, str | None]:
    if isinstance(test, Test):
        return test.input, test.answer
    is_file = isinstance(test, Maps) or isinstance(test, str) and "\n" in test
    return str(test if is_file else Map(test)), None  # type: ignore[arg-type]


def suite(
    out: Path | None = None,
    *,
    format: str | None = None,
    dialect: str | None = None,
    tests: int | None = None,
    seed: int | None = None,
    include: "Tests | None" = None,
    subtasks: Path | None = None,
    title: str | None = None,
    author: str | None = None,
    statement: Path | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> list[Test]:
    """Returns the tests that `maltius suite` chooses, and writes the package to `out` if given.

    `include` adds your own tests, in any form that `audit` accepts. If you give no `seed`, the seed
    of an earlier suite at `out` is used again. If there is no such suite, a secret seed is drawn
    and recorded in the package's manifest.

    >>> tests = suite("tests", tests=8, seed=7, include=["A.Q.E"])
    >>> len(tests), tests[0].is_sample, Map("A.Q.E") in read("tests")
    (8, True, True)
    """
    options = _calls.flags(format=format, dialect=dialect, tests=tests, seed=seed, title=title)
    options |= _calls.flags(author=author, time_limit=time_limit, memory_limit=memory_limit)
    named = {"out": out, "subtasks": subtasks, "statement": statement}
    files = {name: _calls.paths([path])[0] for name, path in named.items() if path is not None}
    included = None if include is None else given_tests(include)
    with _calls.long_call(threads, progress) as call:
        made = _native.suite(files, included, options, call)
    return [Test(maps=Maps(fields.pop("maps")), **fields) for fields in made]


def audit(
    tests: Tests,
    *,
    dialect: str | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> Audit:
    """Checks tests as `maltius audit` does, and names the known wrong solutions that would pass.

    `tests` is a path, a list of paths or a list of tests. Each test is a `Test`, a single map, or
    a `Maps` that stands for one file with several maps.

    >>> result = audit(["AQE", "QAE"])
    >>> result.is_clean, "distances-only" in [survivor.flaw for survivor in result.survivors]
    (False, True)
    """
    with _calls.long_call(threads, progress) as call:
        fields = _native.audit(given_tests(tests), _calls.flags(dialect=dialect), call)
    fields["reasons"] = dict(fields["reasons"])
    fields["survivors"] = [
        Survivor(flaw, about, Maps(maps)) for flaw, about, maps in fields["survivors"]
    ]
    fields["advice"] = [Advice(aspect, about, Map(map)) for aspect, about, map in fields["advice"]]
    return Audit(**fields)

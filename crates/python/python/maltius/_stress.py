"""Stress tests of a Python function."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass

from . import _calls, _native
from ._calls import Progress, Size
from ._game import Solution, solve
from ._maps import Map, Maps
from ._suites import Tests, given_tests


@dataclass(frozen=True)
class Failure:
    """The smallest input on which the function was seen to fail.

    `map` is the map that the function failed on, and `maps` lists the maps that it was called on,
    in order. That list has several maps only if the failure depends on state left by an earlier
    call. `error` is the traceback, if the function raised an exception. `flaws` names the known
    wrong solutions that give the same answers, with the most likely first.
    """

    verdict: str
    map: Map
    maps: Maps
    expected: str
    given: str | None
    error: str
    flaws: list[str]
    hint: str

    def __str__(self) -> str:
        lines = [f"{self.verdict.capitalize()} on:", str(self.maps), f"Expected: {self.expected}"]
        lines += [f"Given:    {self.given}"] if self.given else []
        return "\n".join(lines + [text.rstrip() for text in (self.error, self.hint) if text])


@dataclass(frozen=True)
class Stress:
    """The result of `stress`.

    `failure` is None if no failure was found. `maps` counts the right answers, and `seconds` is
    the time taken. `inconclusive` is true if the time ran out before the function had been tested
    for every known mistake.
    """

    failure: Failure | None
    maps: int
    seconds: float
    inconclusive: bool = False

    @property
    def passed(self) -> bool:
        """Whether the function was tested for every known mistake, and did not fail."""
        return self.failure is None and not self.inconclusive

    def __str__(self) -> str:
        if self.inconclusive:
            return f"Inconclusive: the time ran out after {self.maps:,} maps. Give a longer time."
        return str(self.failure or f"Passed {self.maps:,} maps in {self.seconds:.1f} s.")


def stress(
    solver: Callable[[Map], str | Solution],
    *,
    time: float | None = None,
    from_: "Tests | None" = None,
    seed: int | None = None,
    max_size: Size | None = None,
    keep_going: bool = False,
    shrink_time: float | None = None,
    judge: str | None = None,
    dialect: str | None = None,
    time_limit: float | None = None,
    progress: Progress = False,
) -> Stress:
    """Finds a map that a function gets wrong, and shrinks it, as `maltius stress` does.

    The function takes a `Map`, and returns "escape", "catch" or "draw", or the judge's sentence.
    It runs on the calling thread, so its time is checked only when it returns. An exception counts
    as a run-time error. To run your own tests instead of the search, pass them as `from_`, in any
    form that `audit` accepts.

    >>> def blind_to_forks(map):
    ...     solution = solve(map)
    ...     return "draw" if solution.reason == "fork" else solution.outcome
    >>> failure = stress(blind_to_forks).failure
    >>> failure.expected, failure.given, failure.flaws[0]
    ('escape', 'draw', 'distances-only')
    """
    if not callable(solver):
        raise ValueError(f"expected a function from a map to its outcome, not {solver!r}")
    if from_ is not None and (time, seed) != (None, None):
        raise ValueError("from_ gives the tests, so leave out time and seed")
    options = _calls.flags(time=time, seed=seed, max_size=max_size, keep_going=bool(keep_going))
    options |= _calls.flags(shrink_time=shrink_time, time_limit=time_limit)
    options |= _calls.flags(judge=judge, dialect=dialect)
    tests = None if from_ is None else given_tests(from_)
    with _calls.long_call(1, progress) as call:
        result = _native.stress(lambda map: answer(solver, map), tests, options, call)
    found, maps, seconds, has_tried_enough = result
    if found is None:
        return Stress(None, maps, seconds, inconclusive=not has_tried_enough)
    sent = Maps(found.pop("maps"))
    failed = sent[found.pop("index")]
    failure = Failure(map=failed, maps=sent, expected=solve(failed).outcome, **found)
    return Stress(failure, maps, seconds)


def answer(solver: Callable[[Map], object], map: _native.Map) -> tuple[str, str]:
    """The function's answer, and the error to show if that names no outcome."""
    try:
        result = solver(Map(map))
    # Whatever the function raises is its verdict, as a crash is a program's.
    except (Exception, SystemExit) as error:  # noqa: BLE001
        own_frames = error.__traceback__.tb_next if error.__traceback__ else None
        return "", printable("".join(traceback.format_exception(type(error), error, own_frames)))
    text = result.outcome if isinstance(result, Solution) else result
    complaint = f"it returned {result!r}, not 'escape', 'catch', 'draw' or a judge's sentence"
    return printable(text.strip()) if isinstance(text, str) else "", printable(complaint)


def printable(text: str) -> str:
    """The text without the lone surrogates that Rust's strings cannot hold."""
    return text.encode(errors="replace").decode()

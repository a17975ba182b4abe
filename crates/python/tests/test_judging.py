import time
from pathlib import Path

import maltius
import pytest
from maltius import Map, Maps

FORK = Map(["E..Q", ".#E.", ".AEE"])


def test_a_package_is_the_commands(command):
    Path("subtasks.txt").write_text("small 40 size<=10\nall 60\n")
    Path("story.md").write_text("# The palace\n\nShe runs.\n")
    Path("own.txt").write_text(str(FORK))
    options = {"format": "dmoj", "tests": 12, "seed": 5, "time_limit": 1.5, "author": "The jury"}
    options |= {"subtasks": "subtasks.txt", "statement": "story.md", "include": "own.txt"}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    Path("theirs").mkdir()
    command("suite", "--out=theirs/tests", *flags)
    tests = maltius.suite("tests", **options)

    def files(folder):
        paths = (path for path in Path(folder).rglob("*") if path.is_file())
        return {path.relative_to(folder): path.read_bytes() for path in paths}

    assert files("tests") == files("theirs/tests")
    assert {map for test in tests for map in test.maps} == set(maltius.read("tests"))


def test_a_seed_is_drawn_and_then_kept() -> None:
    def inputs(out: str | None) -> list[str]:
        return [test.input for test in maltius.suite(out, tests=10)]

    first = inputs("first")
    assert first == inputs("first") != inputs("second")
    assert inputs(None) != inputs(None)


def test_an_input_is_not_replaced() -> None:
    maltius.suite("tests.zip", tests=6)
    with pytest.raises(ValueError, match="is an input"):
        maltius.suite("tests.zip", include="tests.zip")


def test_an_audit_is_the_commands(command, data):
    result, text = (
        maltius.audit(data / "sample.txt"),
        command("audit", data / "sample.txt", "--verbose", status=1),
    )
    named = [line.split(":")[0].strip() for line in text.splitlines() if ": " in line]
    assert result.survivors and all(survivor.flaw in named for survivor in result.survivors)
    assert (result.is_clean, result.dialect, sum(result.reasons.values())) == (False, "eof", 6)

    added = maltius.audit([maltius.read(data / "sample.txt"), result.survivors[0].add])
    assert result.survivors[0].flaw not in [survivor.flaw for survivor in added.survivors]


def test_an_audit_names_a_wrong_answer():
    Path("1.in").write_text("3 1\nAQE\n")
    Path("1.out").write_text("Army can catch Queen.\n")
    (fault,) = maltius.audit(".").wrong_answers
    assert "1.in: map 0" in fault


def test_a_right_function_passes():
    result = maltius.stress(lambda map: maltius.solve(map).sentence, time=2)
    assert result.passed and result.maps >= 6


def test_too_short_a_time_is_no_pass():
    def slow(map):
        time.sleep(0.01)
        return maltius.solve(map)

    result = maltius.stress(slow, time=0.001)
    assert (result.passed, result.inconclusive, result.failure) == (False, True, None)
    assert str(result).startswith("Inconclusive")


def test_a_wrong_function_gets_a_small_map():
    def hasty(map):
        solution = maltius.solve(map)
        return "draw" if (solution.rounds or 0) > 5 else solution

    failure = maltius.stress(hasty).failure
    assert (failure.verdict, failure.given) == ("wrong answer", "draw")
    assert maltius.solve(failure.map).rounds > 5 and failure.map.width * failure.map.height <= 16


def test_given_tests_are_run_in_place_of_the_search():
    seen = []
    result = maltius.stress(lambda map: seen.append(map) or maltius.solve(map), from_=[FORK, "AQE"])
    assert (result.maps, seen) == (2, [FORK, Map("AQE")])
    assert maltius.stress(lambda map: "draw", from_=Maps([FORK])).failure.given == "draw"


@pytest.mark.parametrize(
    ("solver", "words"),
    [(lambda map: 1 / 0, "ZeroDivisionError"), (lambda map: None, "it returned None")],
)
def test_an_exception_or_a_strange_answer_is_a_run_time_error(solver, words):
    failure = maltius.stress(solver).failure
    assert "error" in failure.verdict and words in str(failure)

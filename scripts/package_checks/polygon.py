"""Polygon's package, under `p2d`, under `polygon-cli` with its calls recorded, and under testlib."""

import contextlib
import importlib
import io
import runpy
from collections import defaultdict
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from .cms import check_subtasks
from .support import FEW_TESTS, NAME, RUSSIAN, WORDS, require, require_answers, run, status, suite

VALID, INVALID = 0, 3
INVALID_INPUTS = [
    *("", "3 1\nQAE", "3 1\r\nQAE\r\n", "03 1\nQAE\n", "3 1\nQAE \n", "3 1\nQAE\n\n"),
    *("3 1\nQA.\n", "4 1\nQAEQ\n", "4 1\nQE#A\n", "4 1\nQAEx\n", "1 3\nQAE\n", "3 2\nQAE\n"),
    *("3 1\nQAE\n3 1\nQAE\n", "3 1\nQAE\n0 0\n", "31 1\nQAE" + "." * 28 + "\n"),
]


def polygon() -> None:
    suite(NAME, "--format polygon", *FEW_TESTS, *WORDS, *RUSSIAN)
    groups = [it.attrib["group"] for it in ElementTree.parse(f"{NAME}/problem.xml").iter("test")]
    inputs = [Path(f"{NAME}/tests/{at + 1:02}").read_text() for at in range(len(groups))]
    check_conversion(len(inputs))
    check_upload(inputs, groups)
    check_validator(inputs, groups)
    check_subtasks(runpy.run_path(f"{NAME}/files/cms_conf.py")["datasets"]["tests"], len(inputs))


def check_conversion(tests: int) -> None:
    run("p2d", "--code", "A", "--auto", "-y", "-o", "domjudge.zip", NAME)
    with ZipFile("domjudge.zip") as archive:
        names = sorted(name for name in archive.namelist() if name.startswith("data/"))
        sides = [[archive.read(n).decode() for n in names if n.endswith(e)] for e in ("in", "ans")]
        require(len(sides[0]) == tests, f"p2d kept {len(sides[0])} of {tests} tests")
        require_answers(*sides)
        require("submissions/accepted/retrograde.cpp" in archive.namelist(), "no right solution")


def recorded_calls() -> dict[str, list[dict[str, Any]]]:
    """The parameters of each call that `polygon-cli import_package` would send, by its method."""
    calls: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def record(
        _: object, method: str, parameters: dict[str, Any], *__: object, **___: object
    ) -> Any:
        calls[method].append(parameters)
        return {}

    session_type = importlib.import_module("polygon_cli.problem").ProblemSession
    session_type.send_api_request = record
    session = session_type("main", 1, None, False)
    vars(importlib.import_module("polygon_cli.global_vars"))["problem"] = session
    with contextlib.redirect_stdout(io.StringIO()):
        session.import_problem_from_package(NAME)
    return calls


def text(value: str | bytes) -> str:
    return value if isinstance(value, str) else value.decode()


def check_upload(inputs: list[str], groups: list[str]) -> None:
    calls = recorded_calls()
    [limits] = calls["problem.updateInfo"]
    require((int(limits["timeLimit"]), int(limits["memoryLimit"])) == (8000, 512), str(limits))
    [statement, russian] = calls["problem.saveStatement"]
    require((russian["lang"], russian["name"]) == ("russian", "Побег королевы"), str(russian))
    require("{plan.png}" in russian["legend"] and "Исход" in russian["output"], str(russian))
    resources = [file["name"] for file in calls["problem.saveStatementResource"]]
    require("plan.png" in resources, f"the statement's resources are {resources}")
    for part, phrase in (("legend", "alone"), ("input", "rows"), ("output", "One line")):
        require(phrase in text(statement[part]), f"the statement's {part} is {statement[part]}")
    tags = [solution["tag"] for solution in calls["problem.saveSolution"]]
    require(tags.count("MA") == 1 and {"WA", "TL"} <= set(tags), f"solutions: {tags}")
    require("validator.cpp" in [file["name"] for file in calls["problem.saveFile"]], "no source")
    require(calls["problem.setValidator"] == [{"validator": "validator.cpp"}], "no validator")
    require(calls["problem.setChecker"] == [{"checker": "std::wcmp.cpp"}], "no checker")

    # A test is saved once with its input, and again with its group and its points.
    by_index: dict[str, dict[str, Any]] = defaultdict(dict)
    for call in calls["problem.saveTest"]:
        by_index[call["testIndex"]].update(call)
    tests = list(by_index.values())
    require([text(test["testInput"]) for test in tests] == inputs, "the inputs have changed")
    require([test["testGroup"] for test in tests] == groups, "the groups have changed")
    require(round(sum(float(test["testPoints"]) for test in tests), 2) == 100, "not 100 points")
    saved = {group["group"]: group for group in calls["problem.saveTestGroup"]}
    needed = set(saved["general"]["dependencies"].split(","))
    require(needed | {"general"} == set(groups), f"the last subtask needs only {needed}")


def check_validator(inputs: list[str], groups: list[str]) -> None:
    testlib = f"-I{distribution('p2d').locate_file('p2d/testlib')}"
    run("g++", "-std=c++17", testlib, "-o", "validator", f"{NAME}/files/validator.cpp")
    run("g++", "-std=c++17", testlib, "-fsyntax-only", f"{NAME}/files/check.cpp")
    for test, group in zip(inputs, groups, strict=True):
        require(status(["./validator", "--group", group], test) == VALID, f"{group} refuses {test}")
    for test in INVALID_INPUTS:
        require(status(["./validator"], test) == INVALID, f"the validator takes {test!r}")
    too_wide = "30 1\nQAE" + "." * 27 + "\n"
    require(status(["./validator", "--group", "small"], too_wide) == INVALID, "a broken promise")

"""Hydro's two formats, under Hydro's own parser of `config.yaml` and its default limits."""

import json
import os
import shutil
from pathlib import Path

from .support import (
    FEW_TESTS,
    NAME,
    RUSSIAN,
    TITLE,
    WORDS,
    default_suite,
    read_yaml,
    require,
    require_answers,
    run,
    suite,
)

# Prints the subtasks of the folder as Hydro sees them for a language with this factor on time.
PARSE = """
const fs = require("fs");
const [folder, language, usualRate] = process.argv.slice(1);
const config = require("js-yaml").load(fs.readFileSync(`${folder}/config.yaml`, "utf8"));
const checkFile = (name) => fs.realpathSync(`${folder}/${name}`);
const rate = config.time_limit_rate?.[language] ?? Number(usualRate);
const { normalizeSubtasks } = require("hydro-common.js");
const { subtasks, time, memory } = config;
console.log(JSON.stringify(normalizeSubtasks(subtasks, checkFile, time, memory, false, rate, 1)));
"""


def check_test_data(folder: str) -> None:
    require(len(os.listdir(folder)) < 100, "the Files page takes under 100 files")
    for language, rate in (("cc", "1"), ("java", "2")):
        subtasks = json.loads(run("node", "-e", PARSE, folder, language, rate))
        cases = [case for subtask in subtasks for case in subtask["cases"]]
        require(len(cases) <= 100, f"{len(cases)} runs")
        require(sum(case["time"] for case in cases) <= 60_000, f"over 60 s in {language}")
        require(max(case["memory"] for case in cases) <= 512, "over 512 MiB")
    require(sum(subtask["score"] for subtask in subtasks) == 100, "not 100 points")
    named = {Path(case[side]).name for case in cases for side in ("input", "output")}
    require(named | {"config.yaml"} == set(os.listdir(folder)), "the files and the list differ")

    last = subtasks[-1]
    needed = [subtask for subtask in subtasks if subtask["id"] in [last["id"], *last["if"]]]
    inputs = {case["input"] for subtask in needed for case in subtask["cases"]}
    require(inputs == {case["input"] for case in cases}, "the last subtask must need every test")
    require_answers(*([Path(it[side]).read_text() for it in cases] for side in ("input", "output")))


def hydro() -> None:
    default_suite("hydro")
    check_test_data("hydro")


def hydro_problem() -> None:
    options = "--format hydro-problem --dialect eof --time-limit 2"
    suite(f"{NAME}.zip", options, *FEW_TESTS, *WORDS, *RUSSIAN)
    shutil.unpack_archive(f"{NAME}.zip")
    problem = read_yaml(f"{NAME}/problem.yaml")
    require(problem["title"] == TITLE and "limits" not in problem, f"problem.yaml: {problem}")
    pages = {page.name: page.read_text("utf-8") for page in Path(NAME).glob("*.md")}
    require(set(pages) == {"problem_en.md", "problem_ru.md"}, f"the statements are {set(pages)}")
    require(all("(file://plan.png)" in page for page in pages.values()), "no link to the picture")
    require(Path(NAME, "additional_file/plan.png").is_file(), "no picture")
    require(list(Path(NAME).glob("std/*.cc")), "no right solution")
    check_test_data(f"{NAME}/testdata")

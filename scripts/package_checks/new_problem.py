"""A setter's path from `maltius new` to packages, with solutions that not every judge can build."""

import csv
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

from .support import MALTIUS, SOLUTIONS, require, run


def add_solutions(folder: Path) -> None:
    """Adds one solution that needs C++20, and one whose Java class is not `Main`."""
    textbook = (folder / "retrograde.cpp").read_text()
    (folder / "modern.cpp").write_text(f"{textbook}consteval int modern() {{ return 20; }}\n")
    java = (SOLUTIONS / "accepted/two_fixed_points/Main.java").read_text()
    (folder / "Fixed.java").write_text(java.replace("class Main", "class Fixed"))


def package(name: str) -> str:
    options = ["--format", name, "--out", name, "--tests", "7", "--search-time", "0.1"]
    return run(MALTIUS, "suite", "--problem", "queen", "--time-limit", "2", *options)


def inputs(folder: str, manifest: str) -> list[str]:
    with open(manifest, encoding="utf-8") as table:
        return [Path(folder, row["input"]).read_text() for row in csv.DictReader(table)]


def new_problem() -> None:
    run(MALTIUS, "new", "queen", "--language", "ru")
    # So few tests would let these pass.
    for verdict in ("wrong_answer", "time_limit_exceeded"):
        shutil.rmtree(f"queen/solutions/{verdict}")
    add_solutions(Path("queen/solutions/accepted"))

    package("polygon")
    sources = ElementTree.parse("polygon/problem.xml").iterfind("assets/solutions/*/source")
    types = {Path(source.attrib["path"]).name: source.attrib["type"] for source in sources}
    require(types["retrograde.cpp"].endswith("17"), f"Polygon's types are {types}")
    require(types["modern.cpp"].endswith("20") and "Fixed.java" in types, str(types))

    messages = package("hydro-problem")
    shipped = sorted(os.listdir("hydro-problem/std"))
    require(shipped == ["retrograde.cc"], f"Hydro gets {shipped}")
    for name in ("modern.cpp", "Fixed.java"):
        require(f"{name} is left out" in messages, messages)

    polygon = inputs("polygon", "polygon/manifest.csv")
    require(polygon == inputs("hydro-problem", "hydro-problem.manifest.csv"), "the tests differ")

"""Checks the files that dist.py has written to the given folder.

The archive and the wheel are each unpacked outside the checkout, and must do the main job with no
Rust on the PATH. The source package must hold every source. This check needs only Python and git.
"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAPS = 1000
USE_THE_MODULE = f"""
import maltius
assert maltius.solve("AQE").rounds == 1
print(*maltius.analyze(maltius.generate({MAPS}, size="30x30", seed=1))["outcome"])
"""


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {fault}")


def run(program: Path, *arguments: str | Path) -> str:
    """Runs a program with nothing but its own folder on the PATH, and returns its output."""
    environment = os.environ | {"PATH": str(program.parent)}
    return subprocess.check_output([program, *arguments], env=environment, encoding="utf-8")


def do_the_main_job(folder: Path, version: str) -> list[str]:
    """Has the program in this folder study maps and write tests. Returns the maps' outcomes."""
    program = folder / "maltius"
    said = run(program, "--version")
    require(said.split()[1] == version, f"the files have version {version}, but it says {said}")
    study = f"analyze --count {MAPS} --size 30x30 --seed 1 --out maps.csv --summary summary.csv"
    run(program, *study.split())
    with open("maps.csv", encoding="utf-8") as table:
        outcomes = [row["outcome"] for row in csv.DictReader(table)]
    require(len(outcomes) == MAPS, f"maps.csv has {len(outcomes)} rows")
    require(set(outcomes) == {"escape", "catch", "draw"}, f"the outcomes are {set(outcomes)}")
    Path("maps.csv").unlink()

    with tempfile.TemporaryDirectory(dir=".") as tests:
        run(program, "suite", "--quiet", "--tests", "6", "--out", tests)
        run(program, "validate", "--quiet", tests)
    return outcomes


def require_phrases(file: Path, *phrases: str) -> None:
    text = file.read_text(encoding="utf-8")
    for phrase in phrases:
        require(phrase in text, f"{file.name} does not contain `{phrase}`")


def check_licences(folder: Path) -> None:
    require_phrases(folder / "LICENSE-APACHE", "Apache License")
    require_phrases(folder / "LICENSE-MIT", "Permission is hereby granted")
    libraries = ["\nclap ", "\nrayon ", "\npyo3 ", "\nzlib-rs "]
    require_phrases(folder / "LICENSE-DEPENDENCIES", *libraries, "Redistribution and use")


def check_archive(archive: Path, version: str) -> list[str]:
    shutil.unpack_archive(archive, "archive")
    [folder] = Path("archive").resolve().iterdir()
    check_licences(folder)
    require_phrases(folder / "maltius.1", ".TH maltius 1", "MALTIUS ANALYZE")
    for name in ("maltius.bash", "maltius.elv", "maltius.fish", "_maltius.ps1", "_maltius"):
        require_phrases(folder / "completions" / name, "analyze")
    return do_the_main_job(folder, version)


def check_wheel(wheel: Path, version: str) -> list[str]:
    environment = Path("environment").resolve()
    venv.create(environment, with_pip=True, symlinks=os.name != "nt")
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", "--no-compile", wheel)
    [licences] = environment.rglob("maltius-*.dist-info/licenses")
    check_licences(licences)
    outcomes = do_the_main_job(programs, version)
    from_module = run(programs / "python", "-c", USE_THE_MODULE).split()
    require(from_module == outcomes, "the module and the program give different outcomes")

    if promised := re.search(r"manylinux_2_(\d+)", wheel.name):
        [module] = environment.rglob("_native.abi3.so")
        for file in (module, programs / "maltius", *Path("archive").glob("*/maltius")):
            needed = max(map(int, re.findall(rb"GLIBC_2\.(\d+)", file.read_bytes())))
            require(needed <= int(promised[1]), f"{file} needs glibc 2.{needed}")
        print(f"ok: the program and the module need no glibc newer than 2.{promised[1]}")
    return outcomes


def check_source_package(package: Path) -> None:
    """Compares names only. `make check-install-all` also builds and installs the package."""
    command = ["git", "ls-files", "Cargo.*", "README.md", "pyproject.toml", "crates"]
    sources = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").splitlines()
    with tarfile.open(package) as files:
        missing = set(sources) - {name.partition("/")[2] for name in files.getnames()}
    require(not missing, f"{package.name} lacks {sorted(missing)}")


def main() -> None:
    dist = Path(sys.argv[1]).resolve()
    [wheel] = dist.glob("maltius-*-cp310-abi3-*.whl")
    version = wheel.name.split("-")[1]
    [archive] = (file for file in dist.glob(f"maltius-{version}-*") if file != wheel)
    check_source_package(dist / f"maltius-{version}.tar.gz")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        outcomes = check_archive(archive, version)
        require(outcomes == check_wheel(wheel, version), "the two programs give different outcomes")
        os.chdir(dist)
    print(f"ok: {archive.name} and {wheel.name} do the main job without Rust")


main()

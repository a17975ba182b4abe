"""Collects the licences of the Rust libraries that the program and the Python module contain."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
INTRODUCTION = """\
The Maltius program and its Python module contain the Rust libraries that are listed here.
Each licence follows the names of the libraries that come with it.

They also contain Rust's standard library, whose licence is MIT OR Apache-2.0.
"""
APACHE = "Maltius uses this code under the Apache License 2.0, whose text is in LICENSE-APACHE."


def linked_libraries(root: Path, target: str) -> list[dict[str, Any]]:
    """Returns cargo's record of each library. Macros and build scripts leave no code of theirs."""

    def cargo(arguments: str) -> str:
        command = ["cargo", *arguments.split(), "--locked"]
        return subprocess.check_output(command, cwd=root, encoding="utf-8")

    tree = cargo(
        f"tree --package maltius --package maltius-python --target {target}"
        " --edges normal,no-proc-macro --prefix none"
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo(f"metadata --format-version 1 --filter-platform {target}"))
    return [
        package
        for package in packages["packages"]
        if package["source"] and (package["name"], f"v{package['version']}") in linked
    ]


def licence_texts(library: dict[str, Any]) -> list[str]:
    folder = Path(library["manifest_path"]).parent
    named = sorted(path for path in folder.iterdir() if LICENCE_FILE.match(path.name))
    files = [file for path in named for file in [path, *sorted(path.rglob("*"))] if file.is_file()]
    if files:
        return [file.read_text(encoding="utf-8").strip() for file in files]
    if "Apache-2.0" in re.split(r" OR |/", library["license"] or ""):
        return [APACHE]
    sys.exit(f"{library['name']} has no licence file in {folder}, so it cannot be distributed.")


def dependency_licences(root: Path, target: str) -> str:
    """Returns the text of LICENSE-DEPENDENCIES, in which each distinct licence appears once."""
    users = defaultdict(list)
    for library in linked_libraries(root, target):
        for text in licence_texts(library):
            users[text].append(f"{library['name']} {library['version']} ({library['license']})")
    sections = ["\n".join(["=" * 80, *names, "-" * 80, text, ""]) for text, names in users.items()]
    return "\n".join([INTRODUCTION, *sections])

"""Prints the file of each module of the user's own that a script imports, directly or not.

Python parses the sources and finds the modules. None of the user's code is run.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder

script = os.path.realpath(sys.argv[1])
roots = [os.path.dirname(script), *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
files = [script]


def find(name: str, folders: list[str]) -> Iterator[str]:
    """Yields the files of a dotted module and of the packages around it."""
    for part in name.split("."):
        # A module that is looked for under a dotted name needs its package to be imported.
        spec = PathFinder.find_spec(part, folders)
        if spec is None:
            return
        if spec.has_location and spec.origin:
            yield spec.origin
        folders = [os.path.join(folder, part) for folder in folders]


def added_folders(node: ast.AST) -> Iterator[str]:
    """Yields the absolute folders that a statement puts on `sys.path`."""
    if isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign)):
        parts = list(ast.walk(node))
        if any(isinstance(it, ast.Attribute) and ast.unparse(it) == "sys.path" for it in parts):
            texts = (it.value for it in parts if isinstance(it, ast.Constant))
            yield from (text for text in texts if isinstance(text, str) and os.path.isabs(text))


def imported(node: ast.AST, file: str) -> Iterator[str]:
    """Yields the files that one statement of a file imports."""
    names, folders = [], roots
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [".".join(filter(None, [node.module, alias.name])) for alias in node.names]
        if node.level:
            folders = [os.path.normpath(os.path.join(file, *[os.pardir] * node.level))]
    for name in names:
        if folders is not roots or name.split(".")[0] not in loaded_first:
            yield from find(name, folders)


# No file can take the place of these modules.
loaded_first = {*sys.builtin_module_names, "abc", "codecs", "io", "os", "site", "stat"}
for file in files:
    try:
        with open(file, "rb") as source:
            nodes = list(ast.walk(ast.parse(source.read())))
    except (SyntaxError, ValueError):
        if file == script:
            raise
        continue
    roots.extend(folder for node in nodes for folder in added_folders(node))
    for other in (other for node in nodes for other in imported(node, file)):
        if other not in files:
            files.append(other)
print("\n".join(files))

import csv
import io
import math
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def data():
    return Path(__file__).resolve().parents[3] / "data"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the `maltius` that was installed with the package."""

    def run(*arguments, status=0):
        program = Path(sys.executable).with_name("maltius")
        done = subprocess.run(
            [program, *map(str, arguments)], capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stderr
        return done.stdout if status < 2 else done.stderr

    return run


@pytest.fixture
def assert_same():
    """Compares a table with CSV text, in every column but those named."""

    def check(table, text, but=()):
        header, *rows = csv.reader(io.StringIO(text))
        assert list(table) == header
        for name, cells in zip(header, zip(*rows)):
            if name not in but:
                expected = [like(ours, cell) for ours, cell in zip(table[name].tolist(), cells)]
                assert len(cells) == len(table[name])
                assert table[name].tolist() == pytest.approx(expected, abs=1e-6, nan_ok=True), name

    def like(ours, cell):
        if isinstance(ours, bool):
            return {"true": True, "false": False}[cell]
        return cell if isinstance(ours, str) else float(cell) if cell else math.nan

    return check

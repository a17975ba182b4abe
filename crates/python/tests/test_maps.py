import copy
import csv
import doctest
import gzip
import importlib
import pickle
import pkgutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import maltius
import numpy as np
import pytest
from maltius import Map, Maps

FORK = ["E..Q", ".#E.", ".AEE"]
MODULES = ["maltius", *(info.name for info in pkgutil.iter_modules(maltius.__path__, "maltius."))]


@pytest.mark.parametrize("name", [name for name in MODULES if name != "maltius._native"])
def test_the_docstrings_examples_run(name):
    names = {name: getattr(maltius, name) for name in maltius.__all__}
    assert doctest.testmod(importlib.import_module(name), extraglobs=names).failed == 0


def test_the_manual_examples_run(data):
    result = doctest.testfile(str(data.parent / "docs/python.md"), module_relative=False)
    assert result.attempted > 0 and result.failed == 0


@pytest.mark.parametrize("name", ["sample", "tricky", "mix"])
def test_every_answer_is_the_yardsticks(data, name):
    maps = maltius.read(data / f"{name}.txt")
    with open(data / f"{name}.csv") as file:
        expected = [(row["outcome"], row["rounds"]) for row in csv.DictReader(file)]
    solutions = map(maltius.solve, maps)
    assert [(one.outcome, str(one.rounds or "")) for one in solutions] == expected


def test_every_form_of_a_map_is_the_same_map():
    fork = Map(FORK)
    board = fork.to_numpy()
    forms = [
        "4 3\r\nE..Q\r\n.#E.\r\n.AEE\r\n",
        "\n    E..Q\n    .#E.\n    .AEE\n",
        tuple(FORK),
        [list(row) for row in FORK],
        np.array(FORK),
        np.array([list(row) for row in FORK]),
        board.tolist(),
        board.astype(">i8"),
        board.astype(float),
        np.asfortranarray(board),
        board[::-1, ::-1].copy()[::-1, ::-1],
        pickle.loads(pickle.dumps(fork)),
        copy.deepcopy(fork),
    ]
    assert {Map(form) for form in forms} == {fork}
    assert fork != Map("AQE")


def test_a_map_draws_itself():
    assert ElementTree.fromstring(Map(FORK)._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    "options",
    [
        {"count": 500, "size": 30, "seed": 1},
        {"count": 50, "size": "12x7", "family": "rubble", "walls": 0.3, "exits": 2},
        {"count": 20, "size": 9, "outcome": "fork", "seed": 2**64 - 1},
        {"count": 20, "size": 8, "family": "uniform", "exits_on": "border"},
    ],
)
def test_generated_maps_are_the_commands(command, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    maps = maltius.generate(**options)
    assert str(maps) == command("generate", *flags)
    assert Maps(maps.to_numpy()) == maps == pickle.loads(pickle.dumps(maps))


def test_padding_keeps_the_outcomes(data):
    maps = maltius.read(data / "tricky.txt")
    with pytest.raises(ValueError, match="pad=True"):
        maps.to_numpy()
    padded, plain = maltius.analyze(maps.to_numpy(pad=True)), maltius.analyze(maps)
    assert padded["reason"].tolist() == plain["reason"].tolist()


def test_files_are_read_in_any_container(data):
    text = (data / "sample.txt").read_text()
    Path("wide.txt").write_text(text, encoding="utf-16", newline="\r\n")
    Path("maps.txt.gz").write_bytes(gzip.compress(text.encode()))
    with zipfile.ZipFile("tests.zip", "w") as archive:
        archive.writestr("in/1.in", text)
    for name in ["wide.txt", "maps.txt.gz", "tests.zip"]:
        assert maltius.read(name) == Maps(text)


def test_all_starts_agree_with_single_games():
    layout = ["E...", ".#E.", "..EE"]
    table = maltius.all_starts(layout, reasons=True)
    assert table.shape == (3, 4, 3, 4) and (table >= 0).sum() == 7 * 6
    for queen_y, queen_x, army_y, army_x in np.argwhere(table >= 0):
        cells = [list(row) for row in layout]
        cells[queen_y][queen_x], cells[army_y][army_x] = "Q", "A"
        reason = maltius.REASONS[table[queen_y, queen_x, army_y, army_x]]
        assert maltius.solve(cells).reason == reason


def test_an_impossible_pair_of_starts_is_no_outcome() -> None:
    table = maltius.all_starts(["#..E"])
    for code in (table[0, 0, 0, 1], table.data[0, 0, 0, 1], table.filled()[0, 0, 0, 1]):
        with pytest.raises((TypeError, IndexError)):
            maltius.OUTCOMES[code]


def test_maps_are_selected_and_joined_as_their_array_is() -> None:
    maps = maltius.generate(20, size=5)
    boards = np.asarray(maps)
    assert boards.shape == (20, 5, 5) and (np.asarray(maps[3]) == boards[3]).all()
    for selection in (maltius.analyze(maps)["outcome"] == "draw", [3, -1, 3], np.arange(5)):
        assert (np.asarray(maps[selection]) == boards[selection]).all()
    assert len(maps[[]]) == 0 and maps[:7] + maps[7:] == maps
    for selection in ([True], [20], [0.5], [[0]]):
        with pytest.raises(IndexError):
            maps[selection]


def test_play_lasts_as_long_as_the_solution_says():
    positions = maltius.play(FORK)
    x, y = positions[-1].queen
    assert (len(positions), FORK[y][x]) == (2 * maltius.solve(FORK).rounds + 1, "E")

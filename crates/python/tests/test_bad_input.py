import itertools
from pathlib import Path

import maltius
import numpy as np
import pytest
from maltius import Map, Maps


def test_a_bad_file_gets_the_commands_message(command):
    Path("bad.txt").write_text("3 1\nAQE\n3 1\nAXE\n")
    for name, kind in [("bad.txt", ValueError), ("missing.txt", FileNotFoundError)]:
        with pytest.raises(kind) as error:
            maltius.read(name)
        assert str(error.value) in command("solve", name, status=2)


@pytest.mark.parametrize(
    ("name", "value"), [("size", 31), ("walls", 2), ("exits", 1000), ("count", -1)]
)
def test_a_bad_option_gets_the_commands_message(command, name, value):
    with pytest.raises(ValueError) as error:
        maltius.generate(**{name: value})
    cause = str(error.value).split("': ")[-1]
    assert cause in command("generate", f"--{name}={value}", status=2)


@pytest.mark.parametrize(
    "source",
    [None, 5, "", [], [""], ["AQE", "."], "QE", "AQQE", "AQ", "3 1 AQE 3 1 AQE", ["." * 31]]
    + [[[4, 3, 2], [0]], [[4, 3, 2, 5]], [[4, 3, 2, 256]], [[4, 3, 2, 0.5]], [None], {}, "\ud800"],
)
def test_what_is_no_map_is_refused(source):
    with pytest.raises(ValueError):
        Map(source)


def test_no_array_of_noise_is_taken_for_maps():
    shapes = [(), (3,), (3, 3), (2, 0, 3), (2, 3, 0), (1, 31, 1), (2, 3, 3), (1, 2, 3, 3)]
    kinds = ["u1", "i1", "i8", ">u2", "f2", "c8", "?", "O", "U2", "S1", "M8[s]", "V3", "u1,u1"]
    for shape, kind, call in itertools.product(shapes, kinds, [Maps, maltius.analyze]):
        with pytest.raises(ValueError):
            call(np.zeros(shape, kind))


def test_any_strides_give_the_same_rows():
    boards = maltius.generate(200, size=(9, 6)).to_numpy()
    wide = np.zeros((200, 12, 27), np.uint8)
    wide[:, ::2, ::3] = boards
    views = [wide[:, ::2, ::3], boards[:, ::-1, ::-1], boards.transpose(0, 2, 1)]
    views += [np.asfortranarray(boards), boards.astype(np.int64), boards[::-1].copy()[::-1]]
    expected = maltius.analyze(boards)["reason"].tolist()
    assert all(maltius.analyze(view)["reason"].tolist() == expected for view in views)


def test_a_bad_board_is_named():
    boards = maltius.generate(5000, size=5).to_numpy()
    boards[4321, 2, 3] = 9
    for call in [Maps, maltius.analyze]:
        with pytest.raises(ValueError, match=r"map 4,?321: row 2, column 3"):
            call(boards)


def test_more_than_memory_holds_is_refused():
    endless = np.broadcast_to(Map("AQE").to_numpy(), (10**15, 1, 3))
    for call in [Maps, maltius.analyze, lambda boards: maltius.generate(len(boards))]:
        with pytest.raises(ValueError, match="memory"):
            call(endless)

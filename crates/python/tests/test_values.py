import csv
import io
from collections.abc import Callable
from pathlib import Path

import maltius
import numpy as np
import pytest

FORK = ["E..Q", ".#E.", ".AEE"]


@pytest.mark.parametrize("turn", maltius.SIDES)
def test_moves_are_the_commands(command: Callable[..., str], data: Path, turn: str) -> None:
    text = command("moves", data / "sample.txt", "--turn", turn, "--out", "-")
    ours = [
        [str(index), turn, move.move, move.outcome, str(move.rounds or ""), str(move.best).lower()]
        for index, map in enumerate(maltius.read(data / "sample.txt"))
        for move in maltius.moves(map, turn=turn)
    ]
    assert ours == list(csv.reader(io.StringIO(text)))[1:]


def test_each_value_is_that_of_the_best_move() -> None:
    outcome, rounds = maltius.values(["E...", ".#E.", "..EE"])
    assert outcome.count() == 2 * 11 * 11
    for at in map(tuple, np.argwhere(~outcome.mask)):
        turn, queen_y, queen_x, army_y, army_x = at
        queen, army = (queen_x, queen_y), (army_x, army_y)
        moves = maltius.moves(FORK, turn=maltius.SIDES[turn], queen=queen, army=army)
        length = None if rounds.mask[at] else rounds[at]
        assert (length == 0) == (not moves)
        if moves:
            assert (moves[0].outcome, moves[0].rounds) == (maltius.OUTCOMES[outcome[at]], length)


def test_an_impossible_position_cannot_be_read_as_an_outcome() -> None:
    outcome = maltius.values(FORK).outcome
    for unmasked in (outcome.data, outcome.filled()):
        with pytest.raises(IndexError):
            maltius.OUTCOMES[unmasked[0, 1, 1, 0, 0]]


def test_a_bad_position_is_refused_with_its_cause() -> None:
    with pytest.raises(ValueError, match=r"queen: \(1, 1\) is a wall"):
        maltius.moves(FORK, queen=(1, 1))
    with pytest.raises(ValueError, match="army: .* outside the board of 4x3"):
        maltius.moves(FORK, army=(-1, 0))
    with pytest.raises(ValueError, match="two whole numbers"):
        maltius.moves(FORK, army=(1, 2, 3))
    with pytest.raises(ValueError, match="expected queen or army"):
        maltius.moves(FORK, turn="king")


def test_each_wall_change_has_the_outcome_of_the_changed_map() -> None:
    changes = maltius.wall_changes(FORK)
    assert {change.added for change in changes} == {True, False}
    for (x, y), added, outcome, *_ in changes:
        cells = [list(row) for row in FORK]
        cells[y][x] = "#" if added else "."
        assert maltius.solve(["".join(row) for row in cells]).outcome == outcome != "escape"

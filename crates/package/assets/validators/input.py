"""Checks that standard input is a valid test. Exits with 42 if it is, and with 43 if not.

An argument such as `exits=1-3` is a subtask's constraint, which each map must also meet.
"""

import re
import sys

MOST_MAPS = 1
TERMINATOR = ""


def require(condition: object, line: int, fault: str) -> None:
    if not condition:
        print(f"line {line + 1}: {fault}", file=sys.stderr)
        sys.exit(43)


def take_region(left: set[int], start: int, down: int) -> None:
    """Removes the cells that can be reached from `start`. `down` is the step to the next row."""
    stack = [start]
    while stack:
        cell = stack.pop()
        if cell in left:
            left.remove(cell)
            stack += [cell - 1, cell + 1, cell - down, cell + down]


def unreached(board: str, side: str, down: int) -> set[int]:
    left = {cell for cell, symbol in enumerate(board) if symbol != "#"}
    take_region(left, board.index(side), down)
    return left


def loops(board: str, down: int) -> int:
    """The number of independent loops: steps between neighbours, less cells, plus regions."""
    cells = {cell for cell, symbol in enumerate(board) if symbol != "#"}
    count = sum((cell + 1 in cells) + (cell + down in cells) - 1 for cell in cells)
    while cells:
        count += 1
        take_region(cells, min(cells), down)
    return count


def check_constraints(board: str, width: int, height: int, line: int) -> None:
    counts = {
        "width": width,
        "height": height,
        "exits": board.count("E"),
        "walls": board.count("#") - (height - 1),
        "loops": loops(board, width + 1),
    }
    for name, least, most in re.findall(r"(\w+)=(\d+)-(\d+)", " ".join(sys.argv[1:])):
        fault = f"the subtask requires {name} from {least} to {most}, not {counts[name]}"
        require(int(least) <= counts[name] <= int(most), line, fault)


def check_map(lines: list[str], first: int) -> int:
    """Returns the number of the line after the map."""
    is_size = re.fullmatch(r"([1-9]|[12][0-9]|30) ([1-9]|[12][0-9]|30)", lines[first])
    require(is_size, first, "expected `W H`, both from 1 to 30")
    width, height = map(int, lines[first].split())
    rows = lines[first + 1 : first + 1 + height]
    for number, row in enumerate(rows, first + 1):
        is_row = len(row) == width and set(row) <= set(".#EQA")
        require(is_row, number, f"expected {width} of the characters . # E Q A")
    require(len(rows) == height, first, "the map is cut off")

    board = "#".join(rows)
    require("E" in board, first, "the map has no exit")
    for side in "QA":
        require(board.count(side) == 1, first, f"the map must have exactly one {side}")
        out_of_reach = {board[cell] for cell in unreached(board, side, width + 1)}
        require("E" not in out_of_reach, first, f"{side} cannot reach every exit")
    check_constraints(board, width, height, first)
    return first + 1 + height


def main() -> None:
    text = sys.stdin.buffer.read().decode("latin-1")
    ending = "\n" + TERMINATOR
    require(text.endswith(ending), text.count("\n"), f"the input must end in {ending!r}")
    lines = text[: -len(ending)].split("\n")
    line = maps = 0
    while line < len(lines):
        maps += 1
        require(maps <= MOST_MAPS, line, f"expected the end of the input after map {MOST_MAPS}")
        line = check_map(lines, line)
    sys.exit(42)


main()

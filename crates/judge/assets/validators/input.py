"""Is standard input exactly what a test's input may be? Exits with 42 if so, and 43 if not."""

import re
import sys

MOST_MAPS = 1
TERMINATOR = ""


def require(condition: object, line: int, fault: str) -> None:
    if not condition:
        print(f"line {line + 1}: {fault}", file=sys.stderr)
        sys.exit(43)


def unreached(board: str, start: str, down: int) -> set[int]:
    left = {cell for cell, symbol in enumerate(board) if symbol != "#"}
    stack = [board.index(start)]
    while stack:
        cell = stack.pop()
        if cell in left:
            left.remove(cell)
            stack += [cell - 1, cell + 1, cell - down, cell + down]
    return left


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

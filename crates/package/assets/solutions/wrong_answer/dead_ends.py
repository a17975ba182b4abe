"""Wrong: takes a dead end next to a loop for part of the loop."""

import sys


def spread(cells: int, floor: int) -> int:
    """One step further. Cell (x, y) is bit 32 y + x."""
    return floor & (cells | cells >> 32 | cells >> 1 | cells << 1 | cells << 32)


def escapes(board: str, floor: int) -> bool:
    changed = {c for c, symbol in enumerate(board) if symbol == "E"}
    guard = [1 << c if c in changed else floor for c in range(len(board))]
    while changed:
        last_round, changed = changed, set()
        for c in last_round:
            too_far = ~spread(guard[c], floor)
            for near in (c - 32, c - 1, c + 1, c + 32):
                if board[near] != "#" and guard[near] & too_far:
                    guard[near] &= ~too_far
                    changed.add(near)
    return not guard[board.index("Q")] >> board.index("A") & 1


def reaches_a_loop(board: str, floor: int) -> bool:
    loops = floor
    for _ in board:
        across, along = loops >> 1 | loops << 1, loops >> 32 | loops << 32
        loops &= across & along | loops >> 1 & loops << 1 | loops >> 32 & loops << 32
    # The mistake: a cell beside a loop is no refuge if the army stands in its mouth.
    loops = spread(loops, floor)

    queen, army = 1 << board.index("Q"), 1 << board.index("A")
    for _ in board:
        if queen & loops:
            return True
        army = spread(army, floor)
        queen = spread(queen, floor & ~army)
    return False


words = iter(sys.stdin.read().split())
for width in words:
    if width == "0":
        break
    rows = ["", *(next(words) for _ in range(int(next(words)))), ""]
    board = "".join(row.ljust(32, "#") for row in rows)
    floor = sum(1 << c for c, symbol in enumerate(board) if symbol != "#")
    if escapes(board, floor):
        print("Queen can escape.")
    elif reaches_a_loop(board, floor):
        print("Queen can not escape and Army can not catch Queen.")
    else:
        print("Army can catch Queen.")

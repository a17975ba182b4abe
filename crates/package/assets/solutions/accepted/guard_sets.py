"""Guard sets decide an escape, and the queen's territory tells a catch from a draw.

A set of cells is one big integer. Each row ends in a wall, so no shift wraps around.
"""

import sys
from collections import deque


def solve(rows: list[str]) -> str:
    board, down = "#".join(rows) + "#", len(rows[0]) + 1
    cells = {c for c, symbol in enumerate(board) if symbol != "#"}
    floor = sum(1 << c for c in cells)
    queen, army = board.index("Q"), board.index("A")

    def grow(x: int) -> int:
        return (x | x << 1 | x >> 1 | x << down | x >> down) & floor

    # guard[c] is where the army must be to stop a queen who is on c and has the move.
    guard = {c: 1 << c if board[c] == "E" else floor for c in cells}
    queue = deque(c for c in cells if board[c] == "E")
    while queue:
        c = queue.popleft()
        in_time = grow(guard[c])
        for near in (c - 1, c + 1, c - down, c + down):
            if near in cells and guard[near] & ~in_time:
                guard[near] &= in_time
                queue.append(near)
    if not guard[queen] >> army & 1:
        return "Queen can escape."

    # Without its dead ends the palace is all loops, on which she can dodge for ever.
    loops, before = floor, 0
    while loops != before:
        before = loops
        west, east, north, south = loops << 1, loops >> 1, loops << down, loops >> down
        loops &= west & east | north & south | (west | east) & (north | south)

    hers, theirs = 1 << queen, 1 << army
    while theirs != floor and not hers & loops and grow(theirs) != theirs:
        theirs = grow(theirs)
        hers = grow(hers) & ~theirs
    if hers:
        return "Queen can not escape and Army can not catch Queen."
    return "Army can catch Queen."


words = iter(sys.stdin.read().split())
while int(next(words, "0")):
    print(solve([next(words) for _ in range(int(next(words)))]))

"""Wrong: only compares the distances to each exit, so it misses forks."""

import sys

Cell = tuple[int, int]


def neighbours(cell: Cell, floor: set[Cell]) -> set[Cell]:
    x, y = cell
    return floor & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def distances(start: Cell, floor: set[Cell]) -> dict[Cell, int]:
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for near in neighbours(cell, floor):
            if near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def solve(rows: list[str]) -> str:
    symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    floor = {cell for cell in symbols if symbols[cell] != "#"}
    queen, army = (distances(c, floor) for side in "QA" for c in floor if symbols[c] == side)
    territory = {cell for cell in queen if queen[cell] < army.get(cell, 900)}

    # The mistake: an army that is as near to every exit may still be unable to guard them all.
    if any(symbols[cell] == "E" for cell in territory):
        return "Queen can escape."

    suspects = list(floor)
    for cell in suspects:
        if cell in floor and len(neighbours(cell, floor)) < 2:
            floor.remove(cell)
            suspects.extend(neighbours(cell, floor))
    if territory & floor:
        return "Queen can not escape and Army can not catch Queen."
    return "Army can catch Queen."


words = sys.stdin.read().split()
while words and words[0] != "0":
    end = 2 + int(words[1])
    print(solve(words[2:end]))
    del words[:end]

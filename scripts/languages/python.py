import os
import sys


def depth(count: int) -> int:
    return 0 if count == 0 else 1 + depth(count - 1)


def cell(row: str, at: int) -> str:
    return row[at]  # crashes


sys.setrecursionlimit(10**6)
size = input()
if os.environ["MODE"] == "crash":
    cell(size, 9)
if depth(200_000) > 0:
    print("Queen can escape.")

"""Checks that standard input has one answer for each map of the input file.

The first argument names that file. Exits with 42 if the check passes, and with 43 if not.
"""

import sys
from pathlib import Path

SENTENCES = {
    b"Queen can escape.\n",
    b"Army can catch Queen.\n",
    b"Queen can not escape and Army can not catch Queen.\n",
}

maps = Path(sys.argv[1]).read_bytes().count(b"Q")
lines = sys.stdin.buffer.readlines()
if len(lines) != maps or not SENTENCES.issuperset(lines):
    print(f"expected one of the three sentences on each of {maps} lines", file=sys.stderr)
    sys.exit(43)
sys.exit(42)

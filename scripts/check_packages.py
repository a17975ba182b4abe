"""Has the judges' own tools check fresh packages. Run it through check-packages.sh."""

import os
import sys
import tempfile
import time
from collections.abc import Callable

from package_checks.cms import cms
from package_checks.fps import fps
from package_checks.hydro import hydro, hydro_problem
from package_checks.new_problem import new_problem
from package_checks.polygon import polygon
from package_checks.problem_packages import domjudge, icpc, kattis
from package_checks.support import SOLUTIONS, require
from package_checks.test_data import dmoj, luogu, plain

CHECKS: list[Callable[[], None]] = [
    *(plain, kattis, icpc, domjudge, dmoj),
    *(hydro, hydro_problem, luogu, polygon, fps, cms, new_problem),
]


def main() -> None:
    by_name = {check.__name__: check for check in CHECKS}
    require(set(sys.argv[1:]) <= set(by_name), f"the checks are: {' '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            # The tools keep builds, and `bt` the UUIDs that it has seen.
            os.environ.update(TMPDIR=folder, XDG_CONFIG_HOME=folder, XDG_CACHE_HOME=folder)
            os.chdir(folder)
            by_name[name]()
            os.chdir(SOLUTIONS)
        print(f"ok  {name} ({time.monotonic() - start:.0f} s)", flush=True)


main()

#!/bin/sh
# Has the judges' own tools check fresh packages. Arguments name the checks to run; the default is all.
# docs/packages.md lists the system packages that it needs.
set -eu
cd "$(dirname "$0")/.."

tools=$PWD/target/judge-tools
if ! cmp -s scripts/judge-tools.txt "$tools/installed.txt"; then
    python3 -m venv --clear "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check --requirement scripts/judge-tools.txt
    cp scripts/judge-tools.txt "$tools/installed.txt"
fi

PATH=$tools/bin:$PATH exec python3 scripts/check_packages.py "${MALTIUS:-target/release/maltius}" "$@"

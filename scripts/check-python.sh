#!/usr/bin/env bash
# Installs the wheel from the given folder in a fresh environment outside the checkout. There it
# checks the stubs against the module, and runs the tests and the notebook.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python3 -m venv "$work/env"
python=$work/env/bin/python
pip=("$python" -m pip --quiet --disable-pip-version-check)
"${pip[@]}" install --no-compile "$1"/maltius-*.whl --requirement crates/python/tests/requirements.txt
cd "$work"

"$python" -m mypy.stubtest maltius._native
"$python" -m pytest --quiet --disable-warnings -p no:cacheprovider "$root/crates/python/tests"
PATH=$work/env/bin:$PATH jupyter execute --output "$work/study" "$root/docs/study.ipynb"
grep --quiet image/png "$work/study.ipynb"
echo "ok: the notebook runs, and draws its plot"

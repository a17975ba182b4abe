#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh environment outside the checkout, and checks it there:
# the stubs against the module, the tests, and the notebook.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python3 -m venv "$work/env"
python=$work/env/bin/python
pip=("$python" -m pip --quiet --disable-pip-version-check)
"${pip[@]}" wheel --no-deps --wheel-dir "$work" "$root"
cd "$work"

# With nothing else on the path, the wheel shows that it needs only numpy, and no Rust.
PATH=$work/env/bin "${pip[@]}" install maltius-*-cp310-abi3-*.whl
PATH=$work/env/bin python -c 'import maltius; assert maltius.solve("AQE").rounds == 1'

"${pip[@]}" install --no-compile --requirement "$root/crates/python/tests/requirements.txt"
"$python" -m mypy.stubtest maltius._native
"$python" -m pytest --quiet --disable-warnings -p no:cacheprovider "$root/crates/python/tests"
PATH=$work/env/bin:$PATH jupyter execute --output "$work/study" "$root/docs/study.ipynb"
grep --quiet image/png "$work/study.ipynb"
echo "ok: the notebook runs, and draws its plot"

#!/bin/sh
# Has the judges' own tools check fresh packages. Arguments name the checks to run; the default is all.
# docs/packages.md lists the system packages that it needs.
set -eu
cd "$(dirname "$0")/.."

tools=$PWD/target/judge-tools
if ! cat scripts/judge-tools.txt scripts/judge-tools.json | cmp -s - "$tools/installed"; then
    python3 -m venv --clear "$tools"
    # DMOJ's sandbox is compiled here, which takes far longer with optimisation.
    CFLAGS="-O0 -g0" CXXFLAGS="-O0 -g0" "$tools/bin/pip" install --quiet --no-compile \
        --disable-pip-version-check --requirement scripts/judge-tools.txt
    cp scripts/judge-tools.json "$tools/package.json"
    npm install --prefix "$tools" --ignore-scripts --no-audit --no-fund --loglevel=error
    # Hydro publishes its parser as TypeScript.
    "$tools/node_modules/.bin/esbuild" --loader=ts --format=cjs \
        <"$tools/node_modules/@hydrooj/utils/lib/common.ts" >"$tools/node_modules/hydro-common.js"
    cat scripts/judge-tools.txt scripts/judge-tools.json >"$tools/installed"
fi

# Debian has no typst, but conda-forge has. Without it, the check of CMS typesets no PDF.
if ! command -v typst >/dev/null && [ ! -e "$tools/bin/typst" ] && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$tools/typst" --channel conda-forge typst=0.15 >/dev/null
    ln -s ../typst/bin/typst "$tools/bin/typst"
fi

export MALTIUS="${MALTIUS:-target/release/maltius}" NODE_PATH="$tools/node_modules"
PATH=$tools/bin:$PATH exec python3 scripts/check_packages.py "$@"

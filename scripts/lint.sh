#!/usr/bin/env bash
# Lints all Rust, Python, JavaScript and shell code, and the GitHub workflows. It needs shellcheck,
# npm, and either actionlint or micromamba. It installs the other linters itself.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=target/lint-tools
if [[ ! -x $tools/bin/mypy ]]; then
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0 numpy
fi
if [[ ! -x $tools/node_modules/.bin/biome ]]; then
    npm install --silent --prefix "$tools" --no-save --no-audit --ignore-scripts \
        typescript@7.1.2 @biomejs/biome@2.6.12
fi
PATH=$PATH:$PWD/$tools/actionlint/bin
command -v actionlint >/dev/null ||
    micromamba create --quiet --yes --prefix "$PWD/$tools/actionlint" --channel conda-forge actionlint=1.7.12

cargo fmt --all --check
cargo clippy --workspace --all-targets --locked -- --deny warnings
# Cargo does not know these programs, which stand for users' solutions.
for solution in examples/*.rs crates/analyzer/tests/fixtures/*.rs; do
    rustfmt --edition 2024 --check "$solution"
    clippy-driver --edition 2024 --emit metadata --out-dir "$tools" --deny warnings "$solution"
done
cargo fmt --manifest-path fuzz/Cargo.toml --check
# Clippy links nothing, so any name for libFuzzer's library saves compiling it.
CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a CARGO_PROFILE_DEV_DEBUG=false \
    cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target --locked -- --deny warnings

mapfile -t python < <(git ls-files '*.py' '*.pyi' '*.ipynb')
mapfile -t typed < <(git ls-files '*.py' '*.pyi' ':!crates/python/tests')
"$tools/bin/ruff" check "${python[@]}"
"$tools/bin/ruff" format --check "${python[@]}"
"$tools/bin/mypy" --strict "${typed[@]}"

"$tools/node_modules/.bin/tsc" --checkJs --project crates/play
(cd crates/play && "../../$tools/node_modules/.bin/biome" ci --error-on-warnings)

mapfile -t shell < <(git ls-files '*.sh')
shellcheck .ci/run "${shell[@]}"
actionlint .github/workflows/*.yml

#!/usr/bin/env bash
# Fuzzes the readers of maps, summaries and test sets, each for so many seconds (600 by default).
# Needs cargo-fuzz. What it finds lands in fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")/.."
maltius=${MALTIUS:-target/release/maltius}
maps=target/corpus/maps
summaries=target/corpus/summaries
sets=target/corpus/test_sets
mkdir -p $maps $summaries $sets

cp data/sample.txt data/slow.txt crates/suite/assets/counterexamples/stale-*.txt $maps
{ printf 'Sample Input\r\n6\r\n' && sed 's/$/\r/' data/sample.txt && echo 0 0; } >$maps/pasted.txt
iconv -t UTF-16 data/sample.txt >$maps/utf-16.txt

seed() {
    local name=$1
    shift
    "$maltius" "$@" --quiet --summary "$summaries/$name" >/dev/null
    for shard in 1 2; do
        "$maltius" "$@" --quiet --shard $shard/2 --summary - 2>/dev/null
        ((shard == 2)) || printf '\0'
    done >"$summaries/$name-shards"
}
seed file analyze data/sample.txt
seed sweep analyze --size 5 --family rubble --walls 0.1,0.2 --exits 1,2 --count 9
seed layouts analyze --size 5 --count 200 --all-starts
seed groups analyze --size 9 --count 20 --exits-on border --by family,lead
seed census census --size 3x2

cp crates/analyzer/tests/fixtures/released/{dmoj,luogu}.zip $sets
tar -cf $sets/plain.tar -C crates/analyzer/tests/fixtures/released plain/01.in plain/01.out
gzip <$sets/plain.tar >$sets/plain.tar.gz
echo '<fps><item><test_input>3 1 AQE</test_input><test_output/></item></fps>' >$sets/fps.xml
printf '%s\n' names iin/a1.in aout/a1.out itests/01 atests/01.a iq2.txt ar2.txt xr3.txt >$sets/names

# The readers have no unsafe code, so they do without a sanitizer, which would need nightly Rust.
for target in maps summaries test_sets; do
    cargo fuzz run --sanitizer none --target-dir target/fuzz $target target/corpus/$target -- \
        -max_total_time="${1:-600}" -timeout=10
done

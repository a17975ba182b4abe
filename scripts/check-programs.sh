#!/usr/bin/env bash
# Builds and runs real solutions in C, C++, Java, Python and Rust with `grade`, `suite --solutions`,
# `stress` and `bench`. Needs gcc and g++ with their sanitizers, python3, a JDK, rustc and node.
set -euo pipefail

# shellcheck source=scripts/programs/common.sh
. "$(dirname "$0")/programs/common.sh"
examples=$root/crates/package/assets/solutions
odd=$root/scripts/programs

# shrinks_to MAPS CELLS: the failure is a valid input of so many maps, none of more cells.
shrinks_to() {
    "$maltius" validate --quiet failure.in
    awk -v maps="$1" -v cells="$2" \
        '/^[0-9]/ { seen++; if ($1 * $2 > cells) big = 1 } END { exit big || seen != maps }' \
        failure.in || fail "not shrunk to $1 of at most $2 cells"
}

# A setter's solutions in five languages get a package in which each has its declared verdict.
# Six tests are the sample alone, so the search must add the rest.
mkdir -p own/{accepted,wrong_answer,time_limit_exceeded,run_time_error}
cp -r "$examples"/accepted/{retrograde.cpp,two_fixed_points} own/accepted
cp -r "$examples"/wrong_answer/{race_only.py,depth_limit.cpp} own/wrong_answer
cp "$examples/time_limit_exceeded/sweeps.cpp" own/time_limit_exceeded
cp "$odd/narrow.rs" "$odd/short_rows.c" own/run_time_error
expect 0 "added test" suite --format kattis --tests 6 --solutions own --search-time 20 \
    --time-limit 1 --seed 1 --out package
expect 0 "time limit" grade package --out runs.csv --report runs.html
[[ $(cut -d, -f1 runs.csv | sort -u | wc -l) == 8 ]] || fail "not all seven solutions were shipped"

# Right solutions pass in every dialect, and Java within HDU's memory.
for right in "$examples/accepted/guard_sets.py" own/accepted/two_fixed_points; do
    expect 0 "No failure" stress --judge hdu --max-size 6x6 --time 8 "$right"
    for judge in hdu aizu baekjoon; do
        expect 0 "Passed" stress --judge $judge --from "$examples/../../../suite/assets/sample.txt" "$right"
    done
done

# Wrong ones are shrunk, and their mistakes named.
expect 1 "dead-end-as-loop:" stress -- python3 "$examples/wrong_answer/dead_ends.py"
shrinks_to 1 30
expect 1 "tie-to-queen:" stress "$examples/wrong_answer/tied_race/Main.java"
shrinks_to 1 30
expect 1 "left over from" stress "$examples/wrong_answer/stale_exits.cpp"
shrinks_to 2 30
expect 1 "depth-75:" stress own/wrong_answer/depth_limit.cpp
shrinks_to 1 60

# A compiler's or an interpreter's complaint is no verdict.
printf 'int main(void) {\n    return missing;\n}\n' >broken.c
printf 'print "Queen can escape."\n' >broken.py
printf 'public class Main {\n    int side = "30";\n}\n' >broken.java
printf 'fn main() {\n    missing();\n}\n' >broken.rs
expect 2 "could not be built" grade --verbose small.in broken.*
says "broken.c:2:" "SyntaxError" "broken.java:2:" "broken.rs:2:"
expect 2 "cannot start" stress -- python3 missing.py
expect 2 "cannot start" stress -- java Missing

# A build follows each header that the compiler reads, wherever it is found.
mkdir -p cached/accepted first second
printf '#include <cstdio>\nint main() { puts(\n#include "answer.tpp"\n); }\n' >cached/accepted/a.cpp
echo '"Queen can escape."' >second/answer.tpp
CPATH=first:second expect 0 "accepted" grade small.in cached/accepted/a.cpp
echo '"Army can catch Queen."' >first/answer.tpp
CPATH=first:second expect 1 "wrong answer" grade small.in cached/accepted/a.cpp
CPATH=second:first expect 0 "accepted" grade small.in cached/accepted/a.cpp
expect 0 "accepted" grade small.in cached/accepted/a.cpp --flags cpp=-Isecond
cp first/answer.tpp second
expect 1 "wrong answer" grade small.in cached/accepted/a.cpp --flags cpp=-Isecond

# Shipped solutions work without the setter's folders, also where a judge takes only one file.
mkdir -p split/accepted
cp "$examples/accepted/retrograde.cpp" first/far.h
cp "$examples/accepted/retrograde.cpp" split/accepted/near.tpp
cp "$examples/accepted/guard_sets.py" first/rules.py
echo '#include <far.h>' >split/accepted/far.cpp
echo '#include "near.tpp"' >split/accepted/near.cpp
for format in kattis polygon; do
    CPLUS_INCLUDE_PATH=first expect 0 "" suite --format $format --tests 6 --seed 1 \
        --solutions split --search-time 0.1 --out $format
done
g++ -fsyntax-only kattis/submissions/accepted/{far.cpp,near/near.cpp} polygon/solutions/{far,near}.cpp
mkdir -p borrowing/wrong_answer
echo 'import rules' >borrowing/wrong_answer/a.py
PYTHONPATH=first expect 2 "rules.py, which must lie" suite --solutions borrowing --out none
echo "import sys; sys.path.insert(0, '$work/first'); import rules" >borrowing/wrong_answer/a.py
expect 2 "rules.py, which must lie" suite --solutions borrowing --out none

# Sanitizers show the line of a crash, and cause no false verdict.
expect 1 "short_rows.c:" stress "$odd/short_rows.c"
cat >overruns.c <<'C'
#include <stdio.h>
volatile char text[2];
int main(void) {
    for (volatile int i = 0; i < 3; i++) text[i] = getchar();
    puts("Army can catch Queen.");
}
C
expect 1 "overruns.c:4" stress --from small.in overruns.c
says "wrong answer"
gcc -g -fsanitize=undefined -o overflows "$odd/greedy.c"
expect 1 "signed integer overflow" stress --from small.in -- ./overflows overflows
gcc -g -fsanitize=address -o litters "$odd/greedy.c"
expect 0 "AddressSanitizer" stress --judge hdu --from small.in -- ./litters litters

# Java and Node have a judge's stack and heap, although they take neither from the system's limits.
expect 0 "10 s and 128 MB" stress --judge hdu --from small.in -- "$odd/submission.java" recurses
expect 1 "StackOverflowError" stress --stack-limit 1 --from small.in -- "$odd/submission.java" recurses
expect 0 "accepted" stress --judge hdu --from small.in -- "$odd/submission.java" litters
expect 1 "memory limit" stress --judge hdu --from small.in -- "$odd/submission.java" hoards
echo "java -Xms256m -cp $(dirname "$(find cache -name Greedy.class)") Greedy idles" >roomy.sh
expect 0 "accepted" stress --judge hdu --from small.in -- sh roomy.sh
expect 0 "accepted" stress --judge hdu --from small.in "$odd/deep.js"
expect 0 "accepted" stress --from small.in -- sh -c "cat | node '$odd/deep.js'"

expect 0 "Time grows as cells^" bench --count 1 own/accepted/retrograde.cpp
expect 1 "speed was not measured" bench own/wrong_answer/race_only.py

# The sweeping solver's worst map costs three times its median over every 200th map of the mix.
mkdir mix
awk '/^[0-9]/ { map++ } map % 200 == 0 { print >("mix/" map ".in") }' "$root/data/mix.txt"
sweeps=in_place_sweep.cpp
cp "$odd/$sweeps" .
expect 0 "accepted" grade mix $sweeps --time-limit 60 --out mix.csv
median=$(tail -n +2 mix.csv | cut -d, -f4 | sort -n | sed -n 3p)
medians() { awk -v median="$median" -v times="$1" 'BEGIN { print times * median + 0.01 }'; }
# The search ends at any map over its limit, so that one is higher by more than the noise.
expect 0 "worst.in" bench --worst --time 3 --time-limit "$(medians 6)" $sweeps
expect 1 "time limit" stress --time-limit "$(medians 3)" --from worst.in $sweeps
echo "The sweeping solver's median is $median s, and its worst map takes over $(medians 3) s."

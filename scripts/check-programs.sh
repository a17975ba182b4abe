#!/usr/bin/env bash
# Runs the example solutions in C++, Python and Java through `stress` and `bench`.
# Needs g++, python3 and a JDK.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
maltius=${MALTIUS:-$root/target/release/maltius}
solutions=$root/crates/judge/assets/solutions
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    cat report >&2
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS PHRASE ARGUMENT...: maltius ends with this status, and its report has this phrase.
expect() {
    local wanted=$1 phrase=$2 status=0
    shift 2
    rm -f failure.in failure.out
    "$maltius" "$@" >report 2>&1 || status=$?
    [[ $status == "$wanted" ]] || fail "status $status, not $wanted, from: $*"
    grep -qF -- "$phrase" report || fail "no \`$phrase\` from: $*"
    echo "ok: ${*//$solutions\//}"
}

# shrinks_to MAPS CELLS: the failure is a valid input of so many maps, none of more cells.
shrinks_to() {
    "$maltius" validate --quiet failure.in
    awk -v maps="$1" -v cells="$2" \
        '/^[0-9]/ { seen++; if ($1 * $2 > cells) big = 1 } END { exit big || seen != maps }' \
        failure.in || fail "not shrunk to $1 of at most $2 cells"
}

for source in "$solutions"/*/*.cpp; do
    g++ -O2 -o "$(basename "$source" .cpp)" "$source"
done
javac -d right "$solutions/accepted/two_fixed_points/Main.java"
javac -d tied_race "$solutions/wrong_answer/tied_race/Main.java"

# Right solutions pass in every dialect: the first on the whole suite, and Java within HDU's memory.
expect 0 "fresh maps" stress -- ./retrograde
for judge in hdu aizu baekjoon; do
    expect 0 "No failure" stress --judge $judge --time 3 -- python3 "$solutions/accepted/guard_sets.py"
    expect 0 "No failure" stress --judge $judge --time 3 -- java -cp right Main
done

# Wrong ones are shrunk, and their mistakes named.
expect 1 "distances-only:" stress -- python3 "$solutions/wrong_answer/race_only.py"
shrinks_to 1 30
expect 1 "dead-end-as-loop:" stress -- python3 "$solutions/wrong_answer/dead_ends.py"
shrinks_to 1 30
expect 1 "tie-to-queen:" stress -- java -cp tied_race Main
shrinks_to 1 30
expect 1 "both-must-move:" stress -- ./no_staying
shrinks_to 1 30
expect 1 "left over from the first" stress -- ./stale_exits
shrinks_to 2 30
expect 1 "depth-75:" stress -- ./depth_limit
shrinks_to 1 60
expect 1 "sweeps:" stress --judge baekjoon -- ./sweeps

# Java has a judge's stack and heap, although it takes neither from the system's limits.
cat >Greedy.java <<'JAVA'
public class Greedy {
    static Object kept;

    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    public static void main(String[] args) {
        if (args[0].equals("recurses")) depth(300_000);
        if (args[0].equals("litters")) for (int i = 0; i < 2000; i++) kept = new byte[1 << 20];
        if (args[0].equals("hoards")) while (true) kept = new Object[] {kept, new byte[1 << 20]};
        System.out.println("Queen can escape.");
    }
}
JAVA
javac Greedy.java
printf '3 1\nAQE\n' >small.in
expect 0 "10 s and 128 MB" stress --judge hdu --from small.in -- java -cp . Greedy recurses
expect 1 "StackOverflowError" stress --judge hdu --stack-limit 1 --from small.in -- \
    java -XX:MaxJavaStackTraceDepth=5 -cp . Greedy recurses
expect 0 "accepted" stress --judge hdu --from small.in -- java -cp . Greedy litters
expect 1 "memory limit" stress --judge hdu --from small.in -- java -cp . Greedy hoards

# An interpreter that cannot find the program is no verdict.
expect 2 "cannot start" stress -- python3 missing.py
expect 2 "cannot start" stress -- java Missing
expect 2 "g++ -O2" stress -- "$solutions/accepted/retrograde.cpp"

expect 0 "Time grows as cells^" bench --count 1 -- ./retrograde
expect 1 "its speed means nothing" bench -- ./no_staying

# The sweeping solver's worst map costs three times its median over every 90th map of the mix.
awk '/^[0-9]/ { map++ } map % 90 == 0 { print >("mix-" map ".in") }' "$root/data/mix.txt"
TIMEFORMAT=%U
median=$(for map in mix-*.in; do { time ./sweeps <"$map" >/dev/null; } 2>&1; done | sort -n | sed -n 6p)
medians() { awk -v median="$median" -v times="$1" 'BEGIN { print times * median + 0.01 }'; }
limit=$(medians 3)
# The search ends at any map over its limit, so that one is higher by more than the noise.
expect 0 "worst.in" bench --worst --time 5 --time-limit "$(medians 4.5)" -- ./sweeps
expect 1 "time limit" stress --time-limit "$limit" --from worst.in -- ./sweeps
echo "The sweeping solver's median is $median s, and its worst map takes over $limit s."

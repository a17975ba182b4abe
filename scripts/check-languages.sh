#!/usr/bin/env bash
# Tests each language with its real toolchain: the stack, the line of a crash, a compiler's error,
# and programs of several files. Give names from the list below to test only those.
#
# Needs gcc, g++, python3, rustc, node, a JDK of version 25 or later, kotlinc, go, ghc, ruby, the
# .NET SDK and Mono. conda-forge has the last seven as openjdk, kotlin, go, ghc, ruby, dotnet-sdk
# and mono.
set -euo pipefail

# shellcheck source=scripts/programs/common.sh
. "$(dirname "$0")/programs/common.sh"
(($# > 0)) || set -- c cpp rust python javascript ruby java java25 kotlin dotnet mono go haskell
right='"Queen can escape."'
wrong='"trial run"'
options=()

judged() { expect "$1" "$2" stress --judge baekjoon --from small.in "${options[@]}" "${@:3}"; }
graded() { expect "$1" "$2" grade small.in "${options[@]}" "${@:3}"; }

# basics FILE: the source in scripts/languages recurses deeply, or crashes on a marked line.
basics() {
    cp "$root/scripts/languages/$1" .
    MODE=recurse judged 0 accepted "$1"
    # CPython keeps its frames on the heap, so no limit on the stack binds it.
    [[ $1 == *.py ]] || MODE=recurse judged 1 "run-time error" --stack-limit 1 "$1"
    MODE=crash judged 1 "The program failed at $1:$(grep -n 'crashes$' "$1" | cut -d: -f1)" "$1"
    put "broken.${1##*.}" '\n) ('
    judged 2 "broken.${1##*.}" "broken.${1##*.}"
}

# runs COUNT PATH: grade finds so many solutions there, and accepts them all.
runs() {
    graded 0 accepted "$2" --out runs.csv
    [[ $(grep -c ,accepted, runs.csv) == "$1" && $(wc -l <runs.csv) == $(($1 + 1)) ]] ||
        fail "not $1 accepted solutions in $2: $(cat runs.csv)"
}

check_c() {
    basics c.c
    put split/solve.c 'void report(void);\nint main(void) { report(); }'
    put split/report.c "#include <stdio.h>\n// Called from main().\nvoid report(void) { puts($right); }"
    runs 1 split
    put split/other.c 'void report(void);\nint main(void) { report(); return 1; }'
    graded 2 "could start at other.c or solve.c" split
    graded 0 "does not use other.c" split --entry solve.c
}

check_cpp() {
    basics cpp.cpp
    local headers=(cache/headers/*/bits/stdc++.h.gch)
    [[ ${#headers[@]} == 1 && -f ${headers[0]} ]] || fail "not one precompiled header"
    # The header must not hide a macro that changes the library, nor break a second inclusion.
    local include='#include <bits/stdc++.h>'
    put debug.cpp "#define _GLIBCXX_DEBUG\n$include\nint main() { std::vector<int>(1)[1]; }"
    mkdir run_time_error && mv debug.cpp run_time_error
    graded 0 "run-time error" run_time_error
    put old.cpp "$include\n$include\nusing namespace std;\nint size;\nint main() { size = puts($right); }"
    judged 2 "is ambiguous" old.cpp
    echo '// maltius-flags: -std=c++14' >>old.cpp
    runs 1 old.cpp
    put flood.cpp "$include\nstruct Cell {} cells[2];\nint main() { std::sort(cells, cells + 2); }"
    judged 2 "flood.cpp:3" flood.cpp
    says "error: no match" "whole output is in"
    (($(wc -l <report) < 24)) || fail "the error is over a screenful"
}

check_rust() {
    basics rust.rs
    put crate/solve.rs "mod words;\nfn main() { println!(\"{}\", words::RIGHT); }"
    put crate/words.rs "// Used by fn main().\npub const RIGHT: &str = $right;"
    runs 1 crate
    put old.rs "// maltius-flags: --edition=2015\nfn main() { let async = $right; println!(\"{}\", async); }"
    runs 1 old.rs
}

check_python() {
    basics python.py
    put two/tidy.py "import sys  # rewritten from draft.py\nprint($right)"
    put two/draft.py "'''import tidy'''\nprint($right)"
    runs 2 two
    put one/run.py 'from game.deep import rules\nprint(rules.RIGHT)'
    put one/game/deep/rules.py 'from ..words import RIGHT'
    put one/game/words.py "RIGHT = $right"
    runs 1 one
    put one/__main__.py 'import run'
    put one/test_all.py 'import __main__, run\nprint("tested")'
    judged 0 "does not use test_all.py" one
}

check_javascript() {
    basics javascript.js
    put two/tidy.js "require('fs'); // not require('./draft')\nconsole.log($right);"
    put two/draft.js "console.log($right);"
    runs 2 two
    put one/run.mjs "import words from './lib/words.cjs';\nconsole.log(words.right);"
    put one/lib/words.cjs "exports.right = require(\n'../right');"
    put one/right.js "module.exports = $right;"
    runs 1 one
}

check_ruby() {
    basics ruby.rb
    put two/tidy.rb "# require_relative 'draft'\nputs $right"
    put two/draft.rb "puts $right"
    runs 2 two
    put one/run.rb "require_relative('lib/words')\nputs RIGHT"
    put one/lib/words.rb "RIGHT = $right"
    runs 1 one
}

check_java() {
    basics java.java
    local main='public static void main(String[] a)'
    put pair/Solve.java "package pair;\nimport pair.util.Board;\nclass Solve { $main { Board.show(); } }"
    put pair/util/Board.java "package pair.util;\npublic class Board {
        public static void show() { System.out.println($right); }
        $main { System.out.println($wrong); } }"
    runs 1 pair
    runs 1 pair/Solve.java
    put twice.java "class A { $main {} }\nclass B { $main { System.out.println($right); } }"
    judged 2 "could start at A or B" twice.java
    judged 0 accepted --entry B twice.java
}

check_java25() {
    basics java-25.java
    put instance.java "class Solver { void main() { IO.println($right); } }"
    runs 1 instance.java
}

check_kotlin() {
    basics kotlin.kt
    put pair/solve.kt 'fun main() = show()'
    put pair/board.kt "fun show() = println($right)\nfun main(args: Array<String>) = println($wrong)"
    runs 1 pair
}

check_csharp() {
    basics csharp.cs
    put pair/Program.cs 'class Program { static void Main() { Board.Show(); } }'
    put pair/Board.cs "class Board { public static void Show() { System.Console.WriteLine($right); } }"
    runs 1 pair
    put pair/Trial.cs 'class Trial { static void Main() {} }'
    graded 2 "choose one with --entry" pair
    judged 0 accepted --entry Program pair
}

check_dotnet() {
    options=(--compiler csharp=dotnet)
    check_csharp
    put top.cs "Console.WriteLine(new List<string> { $right }.First());"
    runs 1 top.cs
}

check_mono() {
    options=(--compiler csharp=mcs)
    check_csharp
}

check_go() {
    basics go.go
    put pair/solve.go 'package main\nfunc main() { debug() }'
    put pair/words.go "package main\nimport \"fmt\"\n// Called from main().\nfunc debug() { fmt.Println($right) }"
    runs 1 pair
    for name in a b; do put two/$name.go "package main\nimport \"fmt\"\nfunc main() { fmt.Println($right) }"; done
    runs 2 two
}

check_haskell() {
    basics haskell.hs
    put pair/solve.hs 'import Game.Words\nmain = putStrLn right'
    put pair/Game/Words.hs "module Game.Words where\nright = $right"
    runs 1 pair
    put pair/Unused.hs 'module Unused where'
    judged 0 "does not use Unused.hs" pair
}

for language; do
    echo "== $language"
    find . -mindepth 1 -maxdepth 1 ! -name cache ! -name small.in -exec rm -r {} +
    options=()
    "check_$language"
done

//! Building sources, and measuring what they do. A script stands in for a C++ compiler.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{RACE, folder_with, run};
use crate::stress::{SOLUTION, says};
use crate::support::{BINARY, Folder, Run};
#[cfg(target_os = "linux")]
use crate::support::{column, repository};

/// A folder whose `./cc` logs its builds, knows neither C++23 nor `-static`, refuses a source that
/// says `oops`, and makes a right program of any other. It says that it reads `grid.h`.
fn folder_with_a_compiler() -> Folder {
    let folder = folder_with(&[]);
    let compiler = format!(
        r#"#!/bin/sh
        case "$*" in --version | *"-E -v") exit ;; esac
        case "$*" in *gnu++2[3b]* | *-static*) echo unknown flag >&2; exit 1 ;; esac
        if grep -q oops "$1"; then seq -f 'b.cpp:%g: error: oops' 3000 >&2; exit 1; fi
        for out; do :; done
        case "$*" in *-MF*) echo "a.o: $1 grid.h" >"$out"; exit ;; esac
        echo "$*" >>calls
        printf '#!/bin/sh\nexec %s right\n' "{}" >"$out"
        chmod +x "$out""#,
        *SOLUTION
    );
    folder.write("cc", compiler);
    std::fs::set_permissions(folder.path("cc"), PermissionsExt::from_mode(0o755)).unwrap();
    folder.write("a.cpp", "#include \"grid.h\"\nint main() {}\n");
    folder.write("grid.h", "");
    folder
}

#[test]
fn a_build_takes_the_flags_that_the_compiler_knows_and_is_kept_until_something_changes() {
    let folder = folder_with_a_compiler();
    let last_call = |options: &str| {
        folder.write("calls", "");
        let graded = run(&folder, &format!("grade tests a.cpp --compiler cpp=./cc {options}"));
        says(&graded, 0, &["accepted"]);
        Some(folder.read("calls").lines().last()?.split(" -o ").next()?.to_owned())
    };
    let usual = "a.cpp -g -O2 -std=gnu++20 -DONLINE_JUDGE";
    assert_eq!(last_call("").unwrap(), usual);
    assert_eq!(last_call(""), None);
    folder.write("grid.h", "int side;");
    assert_eq!(last_call("").unwrap(), usual);
    assert_eq!(last_call("--flags 'c++=-O0 -DSIDE=30'").unwrap(), "a.cpp -O0 -DSIDE=30");
    folder.write("a.cpp", "// maltius-flags: -std=c++11 -DA\nint main() {}\n");
    assert_eq!(last_call("").unwrap(), "a.cpp -g -O2 -DONLINE_JUDGE -std=c++11 -DA");
    folder.write("a.cpp", "int main() {}\n");
    // The compiler does not list a library, so a build that takes one is never used again.
    for _ in 0..2 {
        assert_eq!(last_call("--flags cpp=-lgrid").unwrap(), "a.cpp -lgrid");
    }
}

#[test]
fn a_build_is_made_again_after_a_change_to_anything_that_the_compiler_read() {
    let folder = Folder::new();
    folder.write("tests/1.in", RACE);
    let source = r#"#[path = "../lib/verb"] mod verb;
        fn main() { println!("{} {} {}", include_str!("who"), verb::VERB, env!("DEED")); }"#;
    folder.write("accepted/a.rs", source);
    for (who, verb, deed, status) in [
        ("Queen", "can", "escape.", 0),
        ("Army", "can", "escape.", 1),
        ("Queen", "may", "escape.", 1),
        ("Queen", "can", "stay.", 1),
        ("Queen", "can", "escape.", 0),
    ] {
        folder.write("accepted/who", who);
        folder.write("lib/verb", format!("pub const VERB: &str = {verb:?};"));
        let mut command = folder.command("grade tests accepted/a.rs");
        command.env("MALTIUS_CACHE", folder.path("cache")).env("DEED", deed);
        says(&command.output().unwrap().into(), status, &[]);
    }
    assert_eq!(folder.list("cache/builds").len(), 4);
}

#[test]
fn a_solution_is_shipped_with_the_files_that_it_reads_or_else_nothing_is_written() {
    let folder = folder_with(&[("helper.sh", "right")]);
    let suite =
        "suite --format kattis --tests 6 --seed 1 --solutions own --search-time 0.1 --out q";
    let source = |file| format!("fn main() {{ print!(include_str!({file:?})); }}");
    folder.write("far", "?");
    folder.write("own/wrong_answer/a.rs", source("../../far"));
    run(&folder, suite).fails(2, "far, which must lie in the solution's own folder");

    folder.write("own/wrong_answer/text/near", "?");
    folder.write("own/wrong_answer/a.rs", source("text/near"));
    folder.write("own/accepted/b.sh", r#"exec sh "$(dirname "$0")/../../helper.sh""#);
    run(&folder, suite).fails(2, "b.sh would not work once it is copied into the package");
    assert!(!folder.path("q").exists());

    folder.write("own/accepted/b.sh", folder.read("helper.sh"));
    says(&run(&folder, suite), 0, &[]);
    assert_eq!(folder.read("q/submissions/wrong_answer/a/text/near"), "?");

    // While the package's solutions run, their copies and builds are closed to other users.
    let look = r#"ls -ld tmp/* cache/builds | cut -c1-10 >modes"#;
    folder.write("q/submissions/wrong_answer/z.sh", format!("{look}-$$"));
    std::fs::create_dir(folder.path("tmp")).unwrap();
    std::fs::set_permissions(folder.path("cache/builds"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let mut command = folder.command("grade q --threads 1");
    command.env("MALTIUS_CACHE", folder.path("cache")).env("TMPDIR", folder.path("tmp"));
    says(&command.output().unwrap().into(), 0, &[]);
    let report = folder.list("").into_iter().find(|name| name.starts_with("modes")).unwrap();
    assert_eq!(folder.read(&report), "drwx------\n".repeat(4), "three solutions and the cache");
}

#[cfg(target_os = "linux")]
#[test]
fn the_time_of_children_counts_once_although_no_one_waits_for_them() {
    let folder = Folder::new();
    folder.write("tests/1.in", RACE);
    let source = repository("crates/analyzer/tests/fixtures/careless_parent.rs");
    folder.write("a.rs", std::fs::read(source).unwrap());
    for children in ["2", "200"] {
        let mut command = folder.command("grade tests a.rs --out -");
        command.env("MALTIUS_CACHE", folder.path("cache")).env("CHILDREN", children);
        let csv = Run::from(command.output().unwrap()).ok();
        let seconds: f64 = column(&csv, "cpu_seconds")[0].parse().unwrap();
        assert!((0.4..0.8).contains(&seconds), "{seconds} s in {children} children");
    }
}

#[test]
fn a_failed_build_is_shown_in_part_and_saved_whole_and_the_others_are_still_graded() {
    let folder = folder_with_a_compiler();
    folder.write("b.cpp", "oops");
    let graded = run(&folder, "grade tests b.cpp a.cpp --compiler cpp=./cc");
    says(&graded, 2, &["a.cpp", "accepted", "\nINCONCLUSIVE: b.cpp could not be built"]);
    assert!(graded.err.contains("b.cpp:1: error") && graded.err.lines().count() < 10, "{graded:?}");
    let log = graded.err.split("whole output is in ").nth(1).unwrap().lines().next().unwrap();
    assert_eq!(std::fs::read_to_string(log).unwrap().lines().count(), 3000);
    let mut without_compilers = folder.command("grade tests a.cpp");
    let graded = Run::from(without_compilers.env("PATH", "").output().unwrap());
    graded.fails(2, "C++ needs g++, which is not on the PATH");
}

#[cfg(target_os = "linux")]
#[test]
fn pages_that_children_share_count_once_and_a_solutions_files_stay_out_of_our_folder() {
    let folder = folder_with(&[]);
    let source = std::fs::read(repository("crates/analyzer/tests/fixtures/forker.rs")).unwrap();
    folder.write("-my forker.rs", source);
    folder.write("output.txt", "the user's");
    let options = "--memory-limit 64 --out - -- '-my forker.rs'";
    let csv = run(&folder, &format!("grade tests {options}")).ok();
    assert_eq!(column(&csv, "verdict"), ["accepted", "accepted", "memory limit"]);
    let peak: u64 = column(&csv, "peak_memory_bytes")[0].parse().unwrap();
    assert!((20..32).contains(&(peak >> 20)), "{peak}");
    assert_eq!(folder.read("output.txt"), "the user's");
}

#[test]
fn a_stack_that_cannot_be_had_is_told_with_its_real_size() {
    let folder = folder_with(&[("right.sh", "right")]);
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -s 8192 && exec \"$0\" grade tests right.sh", BINARY]);
    shell.current_dir(folder.path(".")).env("MALTIUS_CACHE", folder.path("cache"));
    Run::from(shell.output().unwrap()).fails(0, "the stack is only 8 MB, not 512 MB");
}

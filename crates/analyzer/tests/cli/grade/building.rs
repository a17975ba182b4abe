//! Building sources, and measuring what they do. A script stands in for a C++ compiler.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{folder_with, run};
use crate::stress::{CONTESTANT, says};
use crate::support::{BINARY, Folder, Run, column, repository};

/// A folder whose `./cc` logs its arguments, knows neither C++23 nor `-static`, refuses a source that
/// says `oops`, and makes a right program of any other.
fn folder_with_a_compiler() -> Folder {
    let folder = folder_with(&[]);
    let compiler = format!(
        r#"#!/bin/sh
        echo "$*" >>calls
        case "$*" in *gnu++2[3b]* | *-static*) echo unknown flag >&2; exit 1 ;; esac
        if grep -q oops "$1"; then seq -f 'error %g' 3000 >&2; exit 1; fi
        for out; do :; done
        printf '#!/bin/sh\nexec %s right\n' "{}" >"$out"
        chmod +x "$out""#,
        *CONTESTANT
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
}

#[test]
fn a_failed_build_is_shown_whole_and_the_others_are_still_graded() {
    let folder = folder_with_a_compiler();
    folder.write("b.cpp", "oops");
    let graded = run(&folder, "grade tests b.cpp a.cpp --compiler cpp=./cc");
    says(&graded, 2, &["a.cpp", "accepted"]);
    for phrase in ["error 1\nerror 2\n", "error 3000\n", "not graded: b.cpp"] {
        graded.fails(2, phrase);
    }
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

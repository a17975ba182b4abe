//! Which files and folders are taken for solutions. `scripts/check-languages.sh` has the cases that
//! need other compilers than Rust's.

use std::process::Command;

use super::{RACE, run};
use crate::stress::says;
use crate::support::{Folder, Run, column};

const RIGHT: &str = "echo Queen can escape.";
const WRONG: &str = "echo Army can catch Queen.";

fn folder_of(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("1.in", RACE);
    files.iter().for_each(|(path, text)| folder.write(path, text));
    folder
}

#[test]
fn short_names_declare_verdicts_except_inside_a_folder_that_declares_one() {
    let folder = folder_of(&[
        ("own/AC/a.sh", RIGHT),
        ("own/Wrong-Answer/b.sh", WRONG),
        ("own/re/c.sh", "exit 3"),
        ("own/accepted/slow/d.sh", RIGHT),
    ]);
    run(&folder, "grade 1.in own").ok();
    run(&folder, "grade 1.in own/accepted/slow/d.sh").ok();
    folder.write("own/doubtful/f.sh", WRONG);
    run(&folder, "grade 1.in own").fails(0, "no verdict is declared for own/doubtful;");
    for (name, declared) in [("wa", "wrong_answer"), ("slow_solutions", "time_limit_exceeded")] {
        folder.write(&format!("own/{name}/e.sh"), RIGHT);
        let fault = format!("own/{name}/e.sh is declared {declared}");
        says(&run(&folder, "grade 1.in own"), 1, &[&fault]);
    }
}

#[test]
fn every_file_is_run_or_named_unless_it_is_a_leftover() {
    let folder = folder_of(&[
        ("own/a.sh", RIGHT),
        ("own/b.pas", ""),
        ("own/.old.sh", RIGHT),
        ("own/a.sh~", ""),
        ("own/a", "\x7fELF\0"),
        ("own/__pycache__/a.pyc", ""),
    ]);
    let warning = "not run as solutions: own/b.pas (Maltius cannot build Pascal), own/.old.sh\n";
    run(&folder, "grade 1.in own").fails(0, warning);
    folder.write("own/c.sh", RIGHT);
    let graded = run(&folder, "grade 1.in own");
    graded.fails(0, "own/.old.sh, own/b.pas (Maltius cannot build Pascal)\n");
    assert!(!graded.err.contains('~') && !graded.err.contains("pyc"), "{graded:?}");
}

#[test]
fn a_packages_stray_files_are_named_and_its_build_products_are_not() {
    let folder = folder_of(&[
        ("p/problem.yaml", "name: Queen"),
        ("p/data/secret/1.in", RACE),
        ("p/data/secret/1.ans", "Queen can escape.\n"),
        ("p/submissions/accepted/a.sh", RIGHT),
        ("p/submissions/accepted/a", "\x7fELF\0"),
        ("p/submissions/accepted/README.md", ""),
    ]);
    run(&folder, "grade p").fails(0, "not run as solutions: accepted/README.md\n");
    folder.write("p/submissions/accepted/b.pas", "");
    run(&folder, "grade p").fails(2, "accepted/b.pas: Pascal is not among");
}

#[test]
fn the_compiler_says_which_files_are_programs() {
    let folder = folder_of(&[
        ("own/crab/solve.rs", "mod words; fn main() { println!(\"{}\", words::RIGHT) }"),
        ("own/crab/words.rs", "// For main().\npub const RIGHT: &str = \"Queen can escape.\";"),
        ("own/crab/spare.rs", "// It has no main()."),
        ("own/lone.rs", "// mod crab;\nfn main() {}"),
    ]);
    let graded = run(&folder, "grade 1.in own --out -");
    assert_eq!(column(&graded.out, "solution"), ["own/crab", "own/lone.rs"]);
    assert_eq!(column(&graded.out, "verdict"), ["accepted", "wrong answer"]);
    graded.fails(0, "own/crab: the folder is treated as one program, which does not use spare.rs");
}

#[test]
fn an_ambiguous_entry_point_is_asked_for() {
    let folder = folder_of(&[("pair/a.sh", WRONG), ("pair/b.sh", RIGHT)]);
    run(&folder, "stress --from 1.in pair").fails(2, "It could start at a.sh or b.sh");
    run(&folder, "stress --from 1.in pair --entry b.sh").ok();
    folder.write("pair/main.sh", RIGHT);
    run(&folder, "stress --from 1.in pair").ok();
}

#[test]
fn the_command_for_an_unknown_language_works_as_typed() {
    let folder = folder_of(&[("my solution.xyz", &format!("#!/bin/sh\n{RIGHT}"))]);
    for arguments in ["stress 'my solution.xyz' --from 1.in", "grade 1.in 'my solution.xyz'"] {
        let refused = run(&folder, arguments);
        refused.fails(2, "This command tests it:");
        let line = refused.err.lines().find(|line| line.starts_with("  ")).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(folder.path("."));
        let output = shell.env("MALTIUS_CACHE", folder.path("cache")).output().unwrap();
        says(&Run::from(output), 0, &["accepted"]);
    }
}

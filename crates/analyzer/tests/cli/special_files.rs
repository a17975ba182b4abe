//! Named pipes, sockets and devices among tests and solutions never make a command wait.

#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;
use std::process::Command;

use crate::support::Folder;

fn tests() -> Folder {
    let folder = Folder::new();
    folder.write("tests/1.in", "3 1\nAQE\n");
    folder.write("tests/1.out", "Queen can escape.\n");
    folder.write("solutions/a.sh", "echo Queen can escape.\n");
    folder
}

fn run_tool(folder: &Folder, tool: &str, arguments: &[&str]) {
    let status = Command::new(tool).args(arguments).current_dir(folder.path(".")).status();
    assert!(status.unwrap().success());
}

#[test]
fn one_in_the_place_of_an_input_is_refused() {
    for kind in ["a named pipe", "a socket", "a device"] {
        let folder = tests();
        match kind {
            "a named pipe" => run_tool(&folder, "mkfifo", &["tests/2.in"]),
            "a socket" => _ = UnixListener::bind(folder.path("tests/2.in")).unwrap(),
            _ => symlink("/dev/zero", folder.path("tests/2.in")).unwrap(),
        }
        for command in ["solve", "validate", "analyze", "explain", "audit", "grade"] {
            folder.run(&format!("{command} tests")).fails(2, &format!("tests/2.in: it is {kind}"));
        }
    }
}

#[test]
fn a_pipe_in_the_place_of_an_answer_or_in_an_archive_is_refused() {
    let folder = tests();
    folder.write("tests/2.in", "3 1\nAQE\n");
    run_tool(&folder, "mkfifo", &["tests/2.out"]);
    run_tool(&folder, "tar", &["cf", "tests.tar", "tests"]);
    for path in ["tests", "tests/2.in", "tests.tar"] {
        folder.run(&format!("audit {path}")).fails(2, "tests/2.out: it is a named pipe");
    }
}

#[test]
fn any_other_pipe_is_named_and_left_out() {
    let folder = tests();
    for name in ["problem.yaml", "init.yml", "config.yaml", "manifest.csv", "9.out", "notes.md"] {
        let path = format!("tests/{name}");
        run_tool(&folder, "mkfifo", &[&path]);
        let message = format!("{path}: it is a named pipe");
        folder.run("solve tests").fails(0, &message);
        assert!(folder.run("grade tests solutions").err.contains(&message));
        std::fs::remove_file(folder.path(&path)).unwrap();
    }
}

#[test]
fn a_pipe_is_no_solution() {
    let folder = tests();
    run_tool(&folder, "mkfifo", &["solutions/b.sh"]);
    folder.run("grade tests solutions").fails(0, "not run as solutions: solutions/b.sh");
    folder.write("solutions/c.sh", folder.read("solutions/a.sh"));
    folder.run("grade tests solutions").fails(0, "not run as solutions: solutions/b.sh");
    folder.run("grade tests solutions/b.sh").fails(2, "not an ordinary file");
}

#[test]
fn a_pipe_that_is_named_is_read() {
    assert_eq!(tests().pipe("3 1\nAQE\n", "solve /dev/stdin").ok(), "Queen can escape.\n");
}

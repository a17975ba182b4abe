//! The `console` blocks of the README and the manual say what the commands really print. A line of
//! `...` stands for any lines.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::stress::SOLUTION;
use crate::support::{BINARY, Folder, repository};

/// Runs a page's commands in order, in one folder, and counts them.
fn check(page: &str) -> usize {
    let folder = Folder::new();
    symlink(repository("data"), folder.path("data")).unwrap();
    folder.write("my_solution", format!("#!/bin/sh\nexec {} misses-forks\n", *SOLUTION));
    fs::set_permissions(folder.path("my_solution"), fs::Permissions::from_mode(0o755)).unwrap();
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());

    let text = fs::read_to_string(repository(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let script = format!("exec 2>&1; {}", command.replace("cargo run --release --", "maltius"));
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).env("PATH", &path).current_dir(folder.path("."));
        let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        snapbox::assert_data_eq!(printed.trim_end(), expected);
    }
    examples.len()
}

#[test]
fn the_readme_is_true() {
    assert!(check("README.md") >= 5);
}

#[test]
fn the_manual_is_true() {
    for page in ["setters", "analysts"] {
        assert!(check(&format!("docs/{page}.md")) >= 3, "{page}");
    }
}

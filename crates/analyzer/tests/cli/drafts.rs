//! The hidden files in which outputs grow.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};

use crate::support::Folder;

fn drafts(folder: &Folder) -> Vec<String> {
    folder.list(".").into_iter().filter(|name| name.ends_with(".draft")).collect()
}

/// Starts a run that has drafts of `maps.csv` and `summary.csv`, and waits for more input.
fn waiting_run(folder: &Folder) -> Child {
    folder.write("first.txt", "3 1\nAQE\n");
    let mut command = folder.command("analyze first.txt - --out maps.csv --summary summary.csv");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    while drafts(folder).len() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child
}

#[test]
fn the_next_run_removes_the_drafts_of_a_killed_run_and_nothing_else() {
    let folder = Folder::new();
    let own_files = [".maltius-abcdef", ".maltius-notes"];
    own_files.iter().for_each(|name| folder.write(name, "mine"));
    let mut child = waiting_run(&folder);
    folder.run("generate --out other.txt").ok();
    assert_eq!(drafts(&folder).len(), 2);

    child.kill().unwrap();
    child.wait().unwrap();
    folder.run("generate --out other.txt").ok();
    assert_eq!(folder.list("."), [&own_files[..], &["first.txt", "other.txt"]].concat());
}

#[test]
fn a_draft_is_private_and_takes_the_permissions_that_its_file_has_in_the_end() {
    let folder = Folder::new();
    let mode = |name: &str| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    ["maps.csv", "summary.csv"].iter().for_each(|name| folder.write(name, "old"));
    let mut child = waiting_run(&folder);
    assert!(drafts(&folder).iter().all(|name| mode(name) == 0o600));

    fs::set_permissions(folder.path("maps.csv"), Permissions::from_mode(0o640)).unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"3 1\nAQE\n").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!((mode("maps.csv"), folder.read("maps.csv").lines().count()), (0o640, 3));
}

//! Outputs appear whole or not at all, and work as with any Unix tool.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use crate::support::{Folder, Run};

#[test]
fn a_failure_leaves_the_earlier_file_and_no_litter() {
    let folder = Folder::new();
    folder.write("maps.txt", "precious");
    folder
        .run("generate --unique --size 4x1 --walls 0.25 --count 8 --out maps.txt")
        .fails(2, "none found");
    assert_eq!((folder.read("maps.txt").as_str(), folder.list(".").len()), ("precious", 1));
}

#[test]
fn ctrl_c_leaves_the_earlier_file_and_no_litter() {
    let folder = Folder::new();
    folder.write("maps.txt", "precious");
    let child = folder
        .command("generate --count 1000000000 --outcome fork --out maps.txt")
        .spawn()
        .unwrap();
    while folder.list(".").len() < 2 {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!((folder.read("maps.txt").as_str(), folder.list(".").len()), ("precious", 1));
}

#[test]
fn a_bad_output_is_refused_before_the_work() {
    let folder = Folder::new();
    folder
        .run("generate --count 1000000000000 --out missing/maps.txt")
        .fails(2, "cannot write missing/maps.txt");
    folder.run("generate --count 1000000000000 --out .").fails(2, "it is a folder");
}

#[test]
fn links_pipes_devices_and_permissions_survive() {
    let folder = Folder::new();
    let map = folder.run("generate").ok();

    folder.write("real.txt", "old");
    fs::set_permissions(folder.path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", folder.path("link.txt")).unwrap();
    folder.run("generate --out link.txt").ok();
    assert!(folder.path("link.txt").is_symlink() && folder.read("real.txt") == map);
    assert_eq!(folder.path("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap();
    let mut child = folder.command("generate --out pipe").spawn().unwrap();
    assert_eq!(folder.read("pipe"), map);
    assert!(
        child.wait().unwrap().success()
            && folder.path("pipe").metadata().unwrap().file_type().is_fifo()
    );

    assert_eq!(folder.run("generate --out /dev/null").ok(), "");
    assert_eq!(folder.run("generate --out /dev/stdout").ok(), map);
}

/// Each command that prints, with arguments that make it quick.
const PRINTERS: [&str; 8] = [
    "solve map.in",
    "generate --count 1000",
    "analyze map.in",
    "analyze map.in --out -",
    "explain map.in",
    "census --size 2",
    "hunt --goal longest-catch --size 3 --steps 1",
    "completions bash",
];

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    folder.write("map.in", "3 1\nQAE\n");
    for arguments in PRINTERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(folder.command(arguments).stdout(writer).output().unwrap());
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    folder.write("map.in", "3 1\nQAE\n");
    for arguments in PRINTERS {
        let full = fs::File::create("/dev/full").unwrap();
        Run::from(folder.command(arguments).stdout(full).output().unwrap())
            .fails(2, "No space left");
    }
}

//! Outputs appear whole or not at all, and work as with any Unix tool.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::support::{BINARY, Folder, Run};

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
    assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(2));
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
const PRINTERS: [&str; 10] = [
    "--help",
    "--version",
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

/// Runs a shell script in the folder, with `$0` for the binary.
fn shell(folder: &Folder, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, BINARY]).current_dir(folder.path("."));
    shell
}

#[test]
fn a_closed_pipe_hides_no_verdict_and_no_lost_file() {
    let folder = Folder::new();
    folder.write("map.in", "3 1\nQAE\n");
    let run = |arguments| {
        let writer = std::io::pipe().unwrap().1;
        Run::from(folder.command(arguments).stdout(writer).output().unwrap())
    };
    assert_eq!(run("audit map.in").status, Some(1));
    run("analyze map.in --out - --summary lost.csv").fails(2, "no other output was written");
    run("analyze map.in --summary kept.csv").ok();
    assert_eq!(folder.list("."), ["kept.csv", "map.in"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_leaves_the_earlier_file_and_no_litter() {
    let folder = Folder::new();
    folder.write("old", "precious");
    for (script, cause) in [
        ("ulimit -f 0; exec $0 generate --out old", "File too large"),
        ("$0 analyze --count 9 --summary old >/dev/full", "No space left"),
        ("$0 explain --id rubble-8x8-s0-n0 --svg old >/dev/full", "No space left"),
    ] {
        Run::from(shell(&folder, script).output().unwrap()).fails(2, cause);
        assert_eq!((folder.read("old").as_str(), folder.list(".").len()), ("precious", 1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_nohup_the_other_signals_still_clean_up() {
    let folder = Folder::new();
    let script = "trap '' HUP; exec $0 generate --count 1000000000 --outcome fork --out maps.txt";
    let mut child = shell(&folder, script).spawn().unwrap();
    while folder.list(".").is_empty() {
        std::thread::yield_now();
    }
    shell(&folder, &format!("kill -HUP {0}; kill -TERM {0}", child.id())).status().unwrap();
    assert_eq!((child.wait().unwrap().signal(), folder.list(".").len()), (Some(15), 0));
}

#[test]
fn no_output_replaces_an_input_however_it_is_named() {
    let folder = Folder::new();
    folder.write("map.in", "3 1\nQAE\n");
    for (script, message) in [
        ("$0 analyze --out map.in <map.in", "map.in is an input"),
        ("$0 explain --svg map.in <map.in", "map.in is an input"),
        ("$0 explain . --svg map.in", "map.in is an input"),
        ("$0 merge - --summary map.in <map.in", "map.in is an input"),
        ("$0 solve . >>map.in", "map.in is an input"),
        ("$0 analyze map.in --out - >>map.in", "map.in is an input"),
        ("$0 analyze --out - --summary map.in >>map.in", "two outputs go to map.in"),
        ("$0 bench --out map.in -- cat map.in", "map.in is an input"),
        ("$0 bench --worst --out worst.in -- cat", "two outputs go to worst.in"),
        ("$0 analyze map.in --out - --summary /dev/stdout", "two outputs go to"),
    ] {
        Run::from(shell(&folder, script).output().unwrap()).fails(2, message);
        assert_eq!((folder.read("map.in").as_str(), folder.list(".").len()), ("3 1\nQAE\n", 1));
    }
}

#[test]
fn no_output_replaces_an_answer_a_setting_or_a_solution_in_a_folder() {
    let folder = Folder::new();
    let files = [
        ("q/data/secret/in1.txt", "3 1\nAQE\n"),
        ("q/data/secret/ans1.txt", "Queen can escape.\n"),
        ("q/problem.yaml", "name: Q\n"),
        ("q/submissions/accepted/a.sh", "echo Queen can escape.\n"),
    ];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    for (number, (name, text)) in files.into_iter().enumerate() {
        let (link, twin) = (format!("link{number}"), format!("twin{number}"));
        symlink(name, folder.path(&link)).unwrap();
        fs::hard_link(folder.path(name), folder.path(&twin)).unwrap();
        for output in [name, &link, &twin] {
            folder.run(&format!("grade q --out {output}")).fails(2, "is an input");
            if name.contains("data") {
                folder.run(&format!("analyze q --summary {output}")).fails(2, "is an input");
            }
        }
        folder.run(&format!("analyze --out {name} --summary {twin}")).fails(2, "two outputs");
        assert_eq!(folder.read(name), text);
    }
    for _ in 0..2 {
        folder.run("analyze q --summary q/summary.csv").ok();
    }
}

#[test]
fn a_folder_that_cannot_be_read_names_the_place_and_the_cause() {
    let folder = Folder::new();
    folder.write("tests/1.in", "3 1\nQAE\n");
    symlink("gone", folder.path("tests/2.in")).unwrap();
    for command in ["solve tests", "audit tests"] {
        folder.run(command).fails(2, "cannot read tests/2.in: No such file");
    }
}

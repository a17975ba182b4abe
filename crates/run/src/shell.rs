//! Words as a shell takes them, and what a wrapper script starts.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use maltius_work::words::quoted;

/// Programs whose job is to start another one.
const WRAPPERS: [&str; 9] =
    ["sh", "bash", "dash", "zsh", "env", "time", "timeout", "nice", "taskset"];
/// A wrapper script is short, so only this many bytes of a file are looked at.
const LONGEST_SCRIPT: u64 = 4096;

/// A command as it must be typed into a POSIX shell.
pub(crate) fn typed(command: &[OsString]) -> String {
    let words: Vec<_> = command.iter().map(|word| quoted(&word.to_string_lossy())).collect();
    words.join(" ")
}

/// Whether the path is a name with no folder, which the system looks for on the `PATH`.
pub(crate) fn is_bare(program: &Path) -> bool {
    program.parent() == Some(Path::new(""))
}

/// Whether the word is the name or a path of this program.
pub(crate) fn is_named(word: impl AsRef<OsStr>, program: &str) -> bool {
    let name = Path::new(&word).file_name().and_then(OsStr::to_str);
    name.is_some_and(|name| name.strip_suffix(".exe").unwrap_or(name) == program)
}

/// The first bytes of a regular file.
pub(crate) fn head(file: &Path) -> Option<Vec<u8>> {
    let mut head = Vec::new();
    let opened = file.is_file().then(|| File::open(file))?;
    opened.ok()?.take(LONGEST_SCRIPT).read_to_end(&mut head).ok()?;
    Some(head)
}

/// Whether the command is this program, or a wrapper or script that names it.
pub(crate) fn starts(command: &[OsString], program: &str) -> bool {
    let Some(first) = command.first() else { return false };
    let is_wrapper = WRAPPERS.iter().any(|wrapper| is_named(first, wrapper));
    if !is_wrapper {
        let is_script = !is_bare(Path::new(first)) && script_names(Path::new(first), program);
        return is_script || is_named(first, program);
    }
    let names_it = |word: &OsString| {
        line_names(&word.to_string_lossy(), program) || script_names(Path::new(word), program)
    };
    command[1..].iter().any(names_it)
}

/// The command without the wrappers at its start that run the rest of it, such as `timeout 5`.
pub(crate) fn unwrapped(mut command: &[OsString]) -> &[OsString] {
    let is_prefix =
        |word: &OsString| WRAPPERS.iter().any(|it| !it.ends_with("sh") && is_named(word, it));
    let is_setting = |word: &&OsString| {
        let word = word.to_string_lossy();
        word.contains('=') || word.starts_with(|first: char| first == '-' || first.is_ascii_digit())
    };
    while command.first().is_some_and(is_prefix) {
        command = &command[1 + command[1..].iter().take_while(is_setting).count()..];
    }
    command
}

fn script_names(file: &Path, program: &str) -> bool {
    let head = head(file).unwrap_or_default();
    let text = String::from_utf8_lossy(&head);
    let interpreter = text.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or("");
    let is_shells = interpreter.split(' ').any(|word| word.ends_with("sh"))
        || file.extension().is_some_and(|ending| ending == "sh");
    let mut commands = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    line_names(interpreter, program) || is_shells && commands.any(|line| line_names(line, program))
}

fn line_names(line: &str, program: &str) -> bool {
    let is_separator = |symbol: char| symbol.is_whitespace() || "\"'|&;()".contains(symbol);
    line.split(is_separator).any(|word| is_named(word, program))
}

#[test]
fn a_runtime_is_found_behind_a_wrapper_but_not_in_other_code() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).into_os_string()
    };
    let starts_node = |command: &[OsString]| starts(command, "node");
    assert!(starts_node(&["/usr/bin/node".into(), "a.js".into()]));
    assert!(starts_node(&["sh".into(), "-c".into(), "cat|node a.js".into()]));
    assert!(starts_node(&["sh".into(), file("run.sh", "exec node a.js\n")]));
    assert!(starts_node(&[file("direct", "#!/usr/bin/env node\n")]));
    assert!(!starts_node(&[file("remark", "#!/bin/sh\n# not node\n./node/a\n")]));
    assert!(!starts_node(&[file("a.py", "#!/usr/bin/python3\nnode = 1\n"), "node".into()]));
}

//! Why a command does not start, and what to do about it.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::executable;
use crate::execution::{Ending, Execution};
use crate::language::Language;
use crate::shell::{self, is_bare};
use maltius_work::words::quoted;

/// What interpreters say when they cannot find the program.
const NO_PROGRAM: &[&str] = &[
    ": can't open file '",
    "Could not find or load main class",
    "Unable to access jarfile",
    "Could not create the Java Virtual Machine",
    "Error occurred during initialization of VM",
    "UnsupportedClassVersionError",
    "Error: Cannot find module",
    "ruby: No such file or directory",
    "sh: 0: cannot open",
    "can't find '__main__' module",
    "Main method not found in class",
    "no main manifest attribute",
    "Can't open perl script",
    "Could not open input file",
    "lua: cannot open",
    "couldn't read file \"",
    "Cannot open assembly",
    "Could not execute because the specified command",
    "go: no go files listed",
    "not found (required by",
];
/// An interpreter gives up at once, so its complaint lies within this many bytes.
const LONGEST_COMPLAINT: usize = 4096;

/// Refuses a file that the system cannot run, or that only a shell would try to run.
pub fn check(program: &Path) -> Result<(), String> {
    // The system looks for a bare name on the `PATH`, even if the current folder has such a file.
    let is_on_path = is_bare(program) && which::which(program).is_ok();
    let Some(head) = shell::head(program).filter(|_| !is_on_path) else { return Ok(()) };
    let check_permission = || match is_bare(program) || which::which(program).is_ok() {
        true => Ok(()),
        false => Err(not_executable(program)),
    };
    if head.starts_with(b"#!") {
        return check_permission();
    }
    let word = |path: &Path| quoted(&path.to_string_lossy());
    let with_java = |arguments: String| {
        Err(format!("it needs a JVM. Give this as the command:\n  java {arguments}"))
    };
    match (program.extension().and_then(|ending| ending.to_str()), Language::of(program)) {
        (Some("jar"), _) => with_java(format!("-jar {}", word(program))),
        (Some("class"), _) => {
            let folder = program.parent().filter(|_| !is_bare(program)).unwrap_or(Path::new("."));
            let class = Path::new(program.file_stem().unwrap_or_default());
            with_java(format!("-cp {} {}", word(folder), word(class)))
        }
        (_, Some(language)) => Err(format!("it is {language} source, and has not been built")),
        _ if head.contains(&0) || executable::is_machine_code(&head) => {
            executable::check(program, &head).and_then(|()| check_permission())
        }
        _ if cfg!(unix) => {
            Err("it is a text file with no `#!` line; put its interpreter before it in the command"
                .into())
        }
        _ => Ok(()),
    }
}

/// Explains in the user's terms why the system refused to start a command.
pub fn explain(command: &[OsString], error: &io::Error) -> String {
    let program = Path::new(&command[0]);
    let name = program.to_string_lossy();
    match error.kind() {
        _ if program.is_dir() => "it is a folder".into(),
        ErrorKind::NotFound if program.is_file() && is_bare(program) => {
            let here = quoted(&format!("./{name}"));
            format!("it is not on the PATH; for the file in this folder, write {here}")
        }
        ErrorKind::NotFound
            if shell::head(program).is_some_and(|it| executable::is_machine_code(&it)) =>
        {
            "it was built for a system with another C library; build it on this machine".into()
        }
        ErrorKind::NotFound if program.is_file() => {
            "its interpreter is missing; check its `#!` line, which must not end in CRLF".into()
        }
        ErrorKind::NotFound => explain_missing(command),
        ErrorKind::PermissionDenied if program.is_file() => not_executable(program),
        _ => error.to_string(),
    }
}

fn not_executable(program: &Path) -> String {
    format!("it is not executable; try: chmod +x {}", quoted(&program.to_string_lossy()))
}

/// Explains that the command's first word names no file. Such a command is often meant for a shell.
fn explain_missing(command: &[OsString]) -> String {
    let program = Path::new(&command[0]);
    let name = program.to_string_lossy();
    let line = format!("{name} {}", shell::typed(&command[1..]));
    let line = line.trim_end();
    let sets_a_variable = name.split([' ', '/']).next().is_some_and(|word| word.contains('='));
    let no_shell = "there is no such program, and no shell is used";
    if sets_a_variable || name.contains(['|', '&', ';', '<', '>', '$', '*', '~']) {
        format!("{no_shell}. To use a shell, give this as the command:\n  sh -c {}", quoted(line))
    } else if name.contains(' ') {
        format!("{no_shell}, so write the command without quotes:\n  {line}")
    } else if is_bare(program) && Language::of(program).is_none() {
        "there is no such program on the PATH".into()
    } else {
        "there is no such file".into()
    }
}

/// Finds the message by which an interpreter, a script or the loader says that it cannot start.
pub fn complaint(run: &Execution) -> Option<String> {
    if !matches!(run.ending, Ending::Exited(1..)) {
        return None;
    }
    let is_shells_status = matches!(run.ending, Ending::Exited(126 | 127)) && run.output.is_empty();
    let shells_words =
        ["not found", "No such file", "Permission denied", "cannot execute", "Exec format error"];
    let is_complaint = |line: &&str| {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
        // A failed `import` has the same words as `python -m`, but they follow an exception's name.
        let lacks_module = says(&[": No module named "]) && !says(&["Error"]);
        says(NO_PROGRAM) || lacks_module || is_shells_status && says(&shells_words)
    };
    let texts = [&run.errors, &run.output].map(|bytes| {
        String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(LONGEST_COMPLAINT)..])
    });
    let line = texts.iter().flat_map(|text| text.lines()).find(is_complaint)?;
    Some(line.replace(char::is_control, " "))
}

#[test]
fn a_command_for_a_shell_gets_one_that_works() {
    let advice = |words: &[&str]| {
        let advice = explain_missing(&words.iter().map(OsString::from).collect::<Vec<_>>());
        advice.lines().last().unwrap().trim().to_owned()
    };
    assert_eq!(advice(&["cat | ./s"]), "sh -c 'cat | ./s'");
    assert_eq!(advice(&["./s 2>/dev/null"]), "sh -c './s 2>/dev/null'");
    assert_eq!(advice(&["DEBUG=1", "./s"]), "sh -c 'DEBUG=1 ./s'");
    assert_eq!(advice(&["python3 sol.py", "a b"]), "python3 sol.py 'a b'");
    assert_eq!(advice(&["sol.cpp"]), "there is no such file");
}

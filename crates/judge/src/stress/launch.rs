//! Why a command does not start, and what to do about it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::{Ending, Execution};

/// For each ending of a file's name: how to compile it, if at all, and the command that runs it.
/// `FILE` stands for its path, `DIR` for its folder and `NAME` for its bare name.
const RECIPES: &[(&[&str], Option<&str>, &str)] = &[
    (&["cpp", "cc", "cxx"], Some("g++ -O2 -o NAME FILE"), "./NAME"),
    (&["c"], Some("gcc -O2 -o NAME FILE"), "./NAME"),
    (&["rs"], Some("rustc -O -o NAME FILE"), "./NAME"),
    (&["go"], Some("go build -o NAME FILE"), "./NAME"),
    (&["hs"], Some("ghc -O2 -o NAME FILE"), "./NAME"),
    (&["java"], Some("javac -d build FILE"), "java -cp build NAME"),
    (&["kt"], Some("kotlinc FILE -include-runtime -d NAME.jar"), "java -jar NAME.jar"),
    (&["class"], None, "java -cp DIR NAME"),
    (&["jar"], None, "java -jar FILE"),
    (&["py"], None, "python3 FILE"),
    (&["rb"], None, "ruby FILE"),
    (&["js"], None, "node FILE"),
    (&["sh"], None, "sh FILE"),
];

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
];

/// Refuses a file that only a shell would try to run.
pub fn check(program: &Path) -> Result<(), String> {
    let mut head = Vec::new();
    let is_read = program.is_file()
        && File::open(program).and_then(|file| file.take(256).read_to_end(&mut head)).is_ok();
    if !is_read || head.starts_with(b"#!") {
        return Ok(());
    }
    let is_text = cfg!(unix) && !is_bare(program) && !head.contains(&0);
    match recipe(program) {
        Some(advice) => Err(advice),
        None if is_text => {
            Err("it is a text file with no `#!` line; put its interpreter first".into())
        }
        None => Ok(()),
    }
}

/// Puts the system's refusal in the user's terms.
pub fn explain(program: &Path, error: &io::Error) -> String {
    let name = program.to_string_lossy();
    match error.kind() {
        _ if program.is_dir() => "it is a folder".into(),
        ErrorKind::NotFound if program.is_file() && is_bare(program) => {
            format!(
                "it is not on the PATH; for the file in this folder, write {}",
                quoted(&format!("./{name}"))
            )
        }
        ErrorKind::NotFound if program.is_file() => {
            "its interpreter is missing; check its `#!` line, which must not end in CRLF".into()
        }
        ErrorKind::NotFound if name.contains(' ') => {
            "there is no such program; no shell is used, so write the command without quotes".into()
        }
        ErrorKind::NotFound if is_bare(program) => "there is no such program on the PATH".into(),
        ErrorKind::NotFound => "there is no such file".into(),
        ErrorKind::PermissionDenied if program.is_file() => {
            format!("it is not executable; try: chmod +x {}", quoted(&name))
        }
        _ => error.to_string(),
    }
}

/// The complaint of an interpreter, a wrapper script or the loader that never got to the program.
pub fn complaint(run: &Execution) -> Option<String> {
    if !matches!(run.ending, Ending::Exited(1..)) {
        return None;
    }
    let is_shells_status = matches!(run.ending, Ending::Exited(126 | 127)) && run.output.is_empty();
    let shells_words = ["not found", "No such file", "Permission denied", "cannot execute"];
    let is_complaint = |line: &&str| {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
        says(NO_PROGRAM) || is_shells_status && says(&shells_words)
    };
    let text = [&run.errors, &run.output].map(|bytes| String::from_utf8_lossy(bytes)).join("\n");
    text.lines().find(is_complaint).map(|line| line.replace(char::is_control, " "))
}

fn recipe(file: &Path) -> Option<String> {
    let ending = file.extension()?.to_str()?.to_ascii_lowercase();
    let (_, compile, run) = RECIPES.iter().find(|(endings, ..)| endings.contains(&&*ending))?;
    let folder = if is_bare(file) { Path::new(".") } else { file.parent()? };
    let name = file.file_stem()?.to_string_lossy();
    let fill = |template: &str| {
        let words = template.split(' ').map(|word| match word {
            "FILE" => quoted(&file.to_string_lossy()),
            "DIR" => quoted(&folder.to_string_lossy()),
            _ => quoted(&word.replace("NAME", &name)),
        });
        words.collect::<Vec<_>>().join(" ")
    };
    Some(match compile.map(fill) {
        Some(compile) => format!(
            "it is a source file. Compile it:\n  {compile}\nand then give this as the command:\n  {}",
            fill(run)
        ),
        None => format!("it needs an interpreter. Give this as the command:\n  {}", fill(run)),
    })
}

fn is_bare(program: &Path) -> bool {
    program.parent() == Some(Path::new(""))
}

/// A word as it must be typed into a POSIX shell.
#[doc(hidden)]
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "+,-./:=@_".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

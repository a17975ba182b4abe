//! The command to type for a source in a language that we do not build.

use std::ffi::OsString;
use std::path::Path;

use maltius_run::{BuildError, OtherLanguage};
use maltius_work::words::{quoted, quoted_path};

/// The error of `stress` or `bench` in words. `command` is the source with its arguments.
pub fn for_command(error: &BuildError, command: &[OsString]) -> String {
    let BuildError::UnknownLanguage(source) = error else { return error.to_string() };
    let mut ours: Vec<_> = std::env::args_os().collect();
    for word in command.iter().rev() {
        ours.iter().rposition(|it| it == word).map(|place| ours.remove(place));
    }
    ours.retain(|word| word != "--");
    let line = |run: &str| format!("{} -- {run} {}", typed(&ours), typed(&command[1..]));
    match OtherLanguage::of(source) {
        Some(other) => with_steps(error, other.build, line(&other.run)),
        None => format!(
            "{error}.\nBuild it yourself. Then run this, with the command that starts it in place of COMMAND:\n  {}",
            line("COMMAND").trim_end()
        ),
    }
}

/// The error of `grade` in words. That command takes no arguments for a solution, so an
/// interpreter is started from a script.
pub fn for_solution(error: &BuildError) -> String {
    let mut ours: Vec<_> = std::env::args_os().collect();
    let BuildError::UnknownLanguage(source) = error else { return error.to_string() };
    let place = ours.iter().rposition(|word| word == source);
    let Some((other, place)) = OtherLanguage::of(source).zip(place) else {
        return format!(
            "{error}. Build it yourself. Then pass the built program, or a .sh script that starts it"
        );
    };
    let (step, program) = match other.build {
        Some(build) => (build, source.with_extension("")),
        None => {
            let mut script = source.clone().into_os_string();
            script.push(".sh");
            let line = quoted(&format!("exec {}", other.run));
            (format!("echo {line} >{}", quoted_path(Path::new(&script))), script.into())
        }
    };
    ours[place] = program.into();
    with_steps(error, Some(step), typed(&ours))
}

fn with_steps(error: &BuildError, first: Option<String>, last: String) -> String {
    let first = first.map(|step| step + " && ").unwrap_or_default();
    format!("{error}. This command tests it:\n  {first}{}", last.trim_end())
}

fn typed(words: &[OsString]) -> String {
    words.iter().map(|word| quoted(&word.to_string_lossy())).collect::<Vec<_>>().join(" ")
}

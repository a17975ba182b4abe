//! Showing lines of the program's source. Each text begins with an empty line, or is empty.

use std::fs;
use std::path::{Path, PathBuf};

use maltius_run::{Excerpt, Execution};
use maltius_work::words::shown;

use super::lines::visible;

/// A line with one of these may open a file in place of a standard stream.
const FILE_WORDS: [&str; 8] =
    ["freopen", "fopen", "fstream ", "FileReader(", "FileWriter(", "File(", "open(", ".txt"];
const MOST_LINES: usize = 4;

/// The line of the source that the run's standard error blames.
pub fn at_fault(run: &Execution, sources: &[PathBuf]) -> String {
    let reported = run.sanitizer_report().and_then(|report| report.place).map(|(file, line)| {
        // A sanitizer has the path as the compiler saw it, and the user knows it as they typed it.
        let is_same = |source: &&PathBuf| source.file_name() == Path::new(&file).file_name();
        (sources.iter().find(is_same).cloned().unwrap_or(file.into()), line as usize)
    });
    let traced = || {
        let (file, line) = Excerpt::place(&run.errors, sources)?;
        Some((sources[file].clone(), line))
    };
    let Some((file, number)) = reported.or_else(traced) else { return String::new() };
    let line = number.checked_sub(1).and_then(|index| lines(&file).into_iter().nth(index));
    // Kotlin numbers the lines of an inlined function from the end of the caller's file.
    if line.is_none() && file.is_file() {
        return String::new();
    }
    let line = line.map(|line| format!("\n    {}", visible(line.trim()))).unwrap_or_default();
    format!("\nThe program failed at {}:{number}{line}\n", shown(&file))
}

/// The lines of the source that seem to open files.
pub fn opening_files(sources: &[PathBuf]) -> String {
    let opening = sources.iter().flat_map(|file| {
        let opens = |(_, line): &(usize, String)| FILE_WORDS.iter().any(|word| line.contains(word));
        let show = |(index, line): (usize, String)| {
            format!("    {}:{}: {}\n", shown(file), index + 1, visible(line.trim()))
        };
        lines(file).into_iter().enumerate().filter(opens).map(show)
    });
    match opening.take(MOST_LINES).collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("\nLines that open files:\n{lines}"),
    }
}

/// The file's lines. One that cannot be read has none, since they only add to a report.
fn lines(file: &Path) -> Vec<String> {
    let bytes = file.is_file().then(|| fs::read(file).ok()).flatten().unwrap_or_default();
    maltius_sets::text(&bytes).lines().map(String::from).collect()
}

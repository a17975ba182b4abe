//! Showing what a program did on an input. Each part begins with an empty line.

use std::path::PathBuf;

use maltius_judge::TestResult;
use maltius_run::{Ending, Excerpt, Limits, Verdict};
use maltius_sets::Mismatch;
use maltius_solver::exact;
use maltius_work::words;

use super::lines::{indented, visible};
use super::source_lines;
use crate::table;

const MOST_MAPS_SHOWN: usize = 3;
/// The two outputs are set side by side for this many lines, from just before they differ.
const LINES_COMPARED: usize = 6;
const COLUMN_WIDTH: usize = 50;
/// A map in brief takes at most this many lines of this many characters.
const MOST_BRIEF_LINES: usize = 2;
const BRIEF_WIDTH: usize = 96;

/// The input, or of a long one the map that the program got wrong.
pub fn input(result: &TestResult) -> String {
    match (result.map_count(), result.wrong_index()) {
        (..=MOST_MAPS_SHOWN, _) => format!("\nInput:\n{}", indented(result.test.input())),
        (len, at) => {
            format!("\nMap {} of {len}:\n{}", at + 1, indented(&result.wrong_map().to_string()))
        }
    }
}

/// The map that the program got wrong in a few lines, where [`input`] would not fit on the screen.
/// It is given as rows with `/` between them, or only described if even that is too long.
fn input_in_brief(result: &TestResult) -> String {
    let (map, len) = (result.wrong_map(), result.map_count());
    let (size, layout) = (map.size(), map.layout());
    let which = match len {
        1 => "The input".into(),
        _ => format!("Map {} of {len}", result.wrong_index() + 1),
    };
    let text = map.to_string();
    let rows: Vec<_> = text.lines().skip(1).collect();
    let lines: Vec<_> =
        rows.chunks(BRIEF_WIDTH / (size.width() + 1)).map(|it| it.join("/")).collect();
    if lines.len() <= MOST_BRIEF_LINES {
        return format!(
            "\n{which} is {size}, and has these rows (with / between them):\n{}",
            indented(&lines.join("/\n"))
        );
    }
    let exits = words::counted(layout.exits().len() as u64, "exit");
    let walls = words::counted(layout.walls().len() as u64, "wall");
    format!("\n{which} is {size}, with {exits} and {walls}. Add --verbose to see it.\n")
}

/// Ever shorter versions of the input and the `fault` on it, of which the first has everything.
/// After a wrong answer, standard error is left out first, since it says less than the input does.
pub fn versions(result: &TestResult, fault: &str) -> [String; 3] {
    let errors = errors(result);
    let shorter = match result.has_wrong_outcome() && !errors.is_empty() {
        true => fault.replacen(&errors, "The program also wrote to standard error.\n", 1),
        false => fault.into(),
    };
    [input(result) + fault, input(result) + &shorter, input_in_brief(result) + &shorter]
}

/// What went wrong on the input.
pub fn fault(result: &TestResult, limits: Limits, sources: &[PathBuf]) -> String {
    let mut text = String::new();
    if result.verdict != Verdict::WrongAnswer {
        text += &format!("\nThe program {}.\n", ending(result, limits));
    }
    text += &match &result.mismatch {
        Some(at) if result.verdict == Verdict::WrongAnswer || at.given.is_some() => {
            difference(result, at)
        }
        Some(at) => {
            format!("\nExpected:  {}\n", visible(at.expected.as_deref().unwrap_or_default()))
        }
        None => "\nThe program's output was right.\n".into(),
    };
    text += &errors(result);
    if result.verdict != Verdict::WrongAnswer {
        text += &source_lines::at_fault(&result.execution, sources);
    }
    text
}

/// The right outcome of the map that the program got wrong. It is empty for other failures.
pub fn right_outcome(result: &TestResult) -> String {
    if !result.has_wrong_outcome() {
        return String::new();
    }
    let (at, len) = (result.wrong_index(), result.map_count());
    let which = if len > 1 { format!(" on map {}", at + 1) } else { String::new() };
    let map = result.wrong_map();
    format!("\nRight outcome{which}: {}.\n{}\n", exact::solve(&map), maltius_explain::why(&map))
}

/// How a run ended, as the rest of a sentence that begins with "The program".
pub fn ending(result: &TestResult, limits: Limits) -> String {
    let run = &result.execution;
    let (time, seconds) = (words::duration(run.time), limits.time.as_secs_f64());
    if let Some(report) = run.sanitizer_report() {
        return format!("triggered an error in {}: {}", report.sanitizer, visible(&report.error));
    }
    match run.ending {
        _ if result.verdict == Verdict::MemoryLimit => {
            format!("needed more than the {} MB allowed", limits.memory_mib)
        }
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Signalled(number) => match run.ending.signal() {
            Some((name, cause)) => {
                format!("was killed by signal {number} ({name}). The usual cause is {cause}")
            }
            None => format!("was killed by signal {number}"),
        },
        Ending::Blocked => {
            let wall_time = words::duration(run.wall_time);
            format!(
                "was still waiting after {wall_time} on the clock, and had used {time} of CPU time"
            )
        }
        Ending::TooMuchOutput => "printed far more than any answer needs, and was stopped".into(),
        _ => format!("used up the {seconds} s of CPU time allowed"),
    }
}

/// The lines of standard error that say the most, if there are any.
pub fn errors(result: &TestResult) -> String {
    let show = |line: Option<String>| match line {
        Some(line) => visible(&line.replace('\t', "    ")) + "\n",
        None => "...\n".into(),
    };
    match Excerpt::of(&result.execution.errors).lines.into_iter().map(show).collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("\nThe program's standard error:\n{}", indented(&lines)),
    }
}

fn difference(result: &TestResult, at: &Mismatch) -> String {
    let show = |line: &Option<String>| match line.as_deref() {
        None => "(the end of the output)".into(),
        Some("") => "(an empty line)".into(),
        Some(line) => visible(line),
    };
    let mut text = format!("\nExpected:  {}\nGiven:     {}\n", show(&at.expected), show(&at.given));
    if at.given.is_some() && !result.has_wrong_outcome() {
        let (line, column) = (at.line + 1, at.column + 1);
        text += &format!("           {:>column$} line {line}, character {column}\n", "^");
    } else if result.map_count() > 1 {
        text += &format!("           for map {} of {}\n", at.line + 1, result.map_count());
    }
    text + &side_by_side(result, at.line)
}

/// Both outputs around a line, if the program has printed more or fewer lines than it should.
fn side_by_side(result: &TestResult, line: usize) -> String {
    let (expected, given) =
        (result.test.answer(), String::from_utf8_lossy(&result.execution.output));
    let [expected, given] = [&*expected, given.trim_end()].map(|it| it.lines().collect::<Vec<_>>());
    if given.len() == expected.len() || given.is_empty() {
        return String::new();
    }
    let cell = |lines: &[&str], at: usize| {
        let line = lines.get(at).map(|line| visible(line.trim_end())).unwrap_or_default();
        match line.char_indices().nth(COLUMN_WIDTH) {
            Some((end, _)) => format!("{}...", &line[..end]),
            None => line,
        }
    };
    let numbers = line.saturating_sub(1)..expected.len().max(given.len());
    let more = if numbers.len() > LINES_COMPARED { "...\n" } else { "" };
    let row = |at: usize| vec![(at + 1).to_string(), cell(&expected, at), cell(&given, at)];
    let rows = numbers.take(LINES_COMPARED).map(row);
    let text = indented(&(table::render(&["line", "expected", "given"], 3, rows) + more));
    let advice = match result.has_only_stray_lines() {
        true => {
            "\nThe answers are right, but the output has extra lines. Print debugging output to standard error.\n"
        }
        false => "",
    };
    format!("\n{text}{advice}")
}

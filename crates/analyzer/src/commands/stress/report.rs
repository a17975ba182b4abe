//! Showing a failure.

use std::fmt::Display;

use maltius_judge::describe_play;
use maltius_judge::stress::{Ending, Mismatch, Trial, Verdict};
use maltius_solver::{Map, Outcome, Solver};

use super::subject::Subject;
use super::units;

const MOST_MAPS_SHOWN: usize = 3;
const ERROR_LINES_SHOWN: usize = 12;
const LINE_WIDTH: usize = 100;

/// The input, what went wrong on it, and the right play. Each part begins with an empty line.
pub fn evidence(subject: &Subject, maps: &[Map], trial: &Trial, with_play: bool) -> String {
    let at_fault = trial.mismatch.as_ref().map_or(0, |at| at.line).min(maps.len() - 1);
    let mut text = match maps.len() {
        ..=MOST_MAPS_SHOWN => {
            format!("\nInput:\n{}", indented(&maps.iter().map(Map::to_string).collect::<String>()))
        }
        len => {
            format!("\nMap {} of {len}:\n{}", at_fault + 1, indented(&maps[at_fault].to_string()))
        }
    };
    if trial.verdict != Verdict::WrongAnswer {
        text += &format!("\nIt {}.\n", ending(trial, subject));
    }
    if matches!(trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        && subject.is_held_by_default()
    {
        text += &format!("These are {}'s limits. --judge chooses another's.\n", subject.judge);
    }
    text += &match &trial.mismatch {
        Some(at) if trial.verdict == Verdict::WrongAnswer || at.given.is_some() => {
            difference(at, maps.len())
        }
        Some(at) => {
            format!("\nExpected:  {}\n", visible(at.expected.as_deref().unwrap_or_default()))
        }
        None => "\nIts output was right.\n".into(),
    };
    text += &errors(trial);
    if with_play && is_misplay(trial) {
        let (map, solution) = (&maps[at_fault], Solver::default().solve(&maps[at_fault]));
        let which =
            if maps.len() > 1 { format!(" on map {}", at_fault + 1) } else { String::new() };
        text += &format!(
            "\nRight outcome{which}: {solution}.\n\n{}",
            indented(describe_play(map).trim_start_matches('\n'))
        );
    }
    text
}

/// How a run ended, to follow the word "it".
pub fn ending(trial: &Trial, subject: &Subject) -> String {
    let (run, rules) = (&trial.run, &subject.rules);
    let (time, seconds) = (units::time(run.time), rules.time.as_secs_f64());
    match run.ending {
        _ if trial.verdict == Verdict::MemoryLimit => {
            format!("needed more than the {} MB allowed", rules.memory_mib)
        }
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Signalled(number) => match run.ending.signal() {
            Some((name, cause)) => {
                format!("was killed by signal {number}, {name}: usually {cause}")
            }
            None => format!("was killed by signal {number}"),
        },
        Ending::Blocked => {
            let wall_time = units::time(run.wall_time);
            format!("had not ended after {wall_time} on the clock, having used {time} of CPU time")
        }
        Ending::TooMuchOutput => "printed far more than any answer needs, and was stopped".into(),
        _ => format!("used up the {seconds} s of CPU time allowed"),
    }
}

/// The end of standard error, if there is any.
pub fn errors(trial: &Trial) -> String {
    let text = String::from_utf8_lossy(&trial.run.errors);
    let lines: Vec<_> =
        text.trim().lines().map(|line| visible(&line.replace('\t', "    "))).collect();
    match &lines[lines.len().saturating_sub(ERROR_LINES_SHOWN)..] {
        [] => String::new(),
        last => format!("\nThe end of its standard error:\n{}", indented(&last.join("\n"))),
    }
}

fn difference(at: &Mismatch, maps: usize) -> String {
    let show = |line: &Option<String>| match line.as_deref() {
        None => "(the end of the output)".into(),
        Some("") => "(an empty line)".into(),
        Some(line) => visible(line),
    };
    let mut text = format!("\nExpected:  {}\nGiven:     {}\n", show(&at.expected), show(&at.given));
    if at.given.is_some() && !is_other_outcome(at) {
        let (line, column) = (at.line + 1, at.column + 1);
        text += &format!("           {:>column$} line {line}, character {column}\n", "^");
    } else if maps > 1 {
        text += &format!("           for map {} of {maps}\n", at.line + 1);
    }
    text
}

/// The outcome whose sentence this line is.
pub fn outcome_of(line: &str) -> Option<Outcome> {
    Outcome::ALL.into_iter().find(|outcome| outcome.sentence() == line.trim_end())
}

/// Whether the program named another outcome, as opposed to misprinting the right one.
fn is_other_outcome(at: &Mismatch) -> bool {
    let [expected, given] =
        [&at.expected, &at.given].map(|line| line.as_deref().and_then(outcome_of));
    expected.zip(given).is_some_and(|(expected, given)| expected != given)
}

pub fn is_misplay(trial: &Trial) -> bool {
    trial.verdict == Verdict::WrongAnswer && trial.mismatch.as_ref().is_some_and(is_other_outcome)
}

/// A line of the program's, cut short, with nothing in it that is unseen or acts on a terminal.
fn visible(line: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let text: String = line.chars().take(LINE_WIDTH).map(escape).collect();
    if line.chars().nth(LINE_WIDTH).is_some() { text + "..." } else { text }
}

pub fn indented(text: &str) -> String {
    text.trim_end()
        .lines()
        .map(|line| format!("    {line}").trim_end().to_string() + "\n")
        .collect()
}

pub fn capitalised(word: impl Display) -> String {
    let word = word.to_string();
    word[..1].to_ascii_uppercase() + &word[1..]
}

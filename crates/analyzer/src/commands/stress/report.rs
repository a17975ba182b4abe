//! Showing a failure.

use std::fmt::Display;

use maltius_judge::stress::{Ending, Mismatch, SMALL_AREA, Trial, Verdict};
use maltius_judge::{Flaw, print_play};
use maltius_solver::{Map, Outcome, Solver};
use rayon::prelude::*;

use super::subject::Subject;
use super::units;

/// The report looks at no more of a program's output than this.
pub const OUTPUT_NEEDED: usize = 16 << 10;
const MOST_MAPS_SHOWN: usize = 3;
const ERROR_LINES_SHOWN: usize = 12;
const LINE_WIDTH: usize = 100;
const MOST_FLAWS_TESTED: usize = 8;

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
            "\nOptimal play{which}: {solution}.\n\n{}",
            indented(print_play(map).trim_start_matches('\n'))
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
    let is_sentence = at.given.as_deref().and_then(outcome_of).is_some();
    if at.given.is_some() && (!is_sentence || at.expected.is_none()) {
        let (line, column) = (at.line + 1, at.column + 1);
        text += &format!("           {:>column$} line {line}, character {column}\n", "^");
    } else if maps > 1 {
        text += &format!("           for map {} of {maps}\n", at.line + 1);
    }
    text
}

/// The outcome whose sentence this line is.
fn outcome_of(line: &str) -> Option<Outcome> {
    let line = line.strip_suffix('\n').unwrap_or(line);
    Outcome::ALL.into_iter().find(|outcome| outcome.sentence() == line)
}

/// Whether the program named another outcome, as opposed to misprinting the right one.
fn is_misplay(trial: &Trial) -> bool {
    let Some(Mismatch { expected: Some(expected), given: Some(given), .. }) = &trial.mismatch
    else {
        return false;
    };
    trial.verdict == Verdict::WrongAnswer
        && outcome_of(given.trim_end()).is_some_and(|given| Some(given) != outcome_of(expected))
}

fn given_outcomes(trial: &Trial) -> Vec<Option<Outcome>> {
    let output = String::from_utf8_lossy(&trial.run.output);
    output.trim_end().lines().map(|line| outcome_of(line.trim_end())).collect()
}

/// The flaws of the catalogue that fail in the same way. With `may_run`, they are told apart by
/// running the program on their witnesses.
pub fn lookalikes(subject: &Subject, maps: &[Map], trial: &Trial, may_run: bool) -> String {
    let given = given_outcomes(trial);
    let is_alike = |flaw: &&Flaw| match trial.verdict {
        Verdict::TimeLimit => {
            flaw.failure() == maltius_judge::Failure::TooSlow && flaw.is_exposed_by(maps)
        }
        _ => flaw.answers(maps) == given,
    };
    if trial.verdict != Verdict::TimeLimit && !is_misplay(trial) {
        return String::new();
    }
    let flaws: Vec<_> = Flaw::all().par_iter().filter(is_alike).collect();
    if flaws.is_empty() {
        return "\nNo known mistake fails in the same way here.\n".into();
    }

    let is_cheap = |maps: &Vec<Map>| maps.iter().all(|map| map.size().area() <= 2 * SMALL_AREA);
    let witnesses = flaws.iter().map(|flaw| flaw.witness()).filter(is_cheap);
    let mut witnesses: Vec<_> = witnesses.filter(|witness| witness != maps).collect();
    witnesses.retain(|maps| may_run && (maps.len() == 1 || subject.rules.dialect.holds_many()));
    witnesses.truncate(if flaws.len() > 1 { MOST_FLAWS_TESTED } else { 0 });
    let cases = witnesses.into_par_iter().filter_map(|maps| subject.try_maps(maps).ok());
    let cases: Vec<_> = cases.map(|case| (given_outcomes(&case.trial), case.maps)).collect();
    let misses =
        |flaw: &Flaw| cases.iter().filter(|(given, maps)| flaw.answers(maps) != *given).count();
    let fewest = flaws.iter().map(|flaw| misses(flaw)).min();
    let (likely, others): (Vec<&Flaw>, Vec<_>) =
        flaws.into_iter().partition(|flaw| Some(misses(flaw)) == fewest);

    let mut text = String::from("\nKnown mistakes that fail in the same way:\n");
    text.extend(likely.iter().map(|flaw| format!("  {}: {}\n", flaw.name(), flaw.about())));
    if !others.is_empty() {
        let names = units::listed(others.iter().map(|flaw| flaw.name()), "and");
        text += &format!("  Less like it on other maps: {names}.\n");
    }
    text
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

//! Choosing the dialect, and telling the user which input the program cannot read.

use anyhow::{Result, bail};
use maltius_judge::stress::{Ending, Reading, Readings};
use maltius_package::Judge;
use maltius_solver::Dialect;
use maltius_work::words::{counted, listed};

use super::entry::{Entry, layout};
use super::{evidence, lines, source_lines};
use crate::progress::Progress;

/// Probes the program, and gives it the first dialect that it reads, unless the user chose one.
pub fn settle(entry: &mut Entry) -> Result<Readings> {
    let (bar, doing) = (Progress::waiting("starting"), "Trying a tiny input in each dialect");
    let readings = entry.watched(bar, doing, |watch| {
        Readings::probe(&entry.program, &entry.rules, entry.terms.chosen_dialect(), watch)
    })?;
    entry.default_to(readings.best().dialect);
    entry.show_caveats();
    if let (None, Some(two)) = (entry.terms.chosen_judge(), readings.second_map_failure()) {
        bail!(
            "cannot tell which judge the program is for, because it answers one map but fails on two.\n\
             {}.\n\nInput:\n{}{}{}\n\
             If it should read many maps, that is a bug: add --judge hdu or --judge aizu to look into it.\n\
             If it should read one map, add --judge baekjoon.",
            symptom(two, entry),
            lines::indented(&two.dialect.write(&two.maps)),
            evidence::errors(&two.trial),
            source_lines::at_fault(&two.trial.run, &entry.sources),
        );
    }
    Ok(readings)
}

/// If the program cannot take input in this dialect, or does not use the standard streams: the run
/// that shows it, and the report.
pub fn obstacle<'a>(
    readings: &'a Readings,
    dialect: Dialect,
    entry: &Entry,
) -> Option<(&'a Reading, String)> {
    if !readings.uses_the_streams() {
        let reading = readings.iter().find(|reading| reading.dialect == dialect)?;
        return Some((reading, unused_streams(readings, entry)));
    }
    let reading = readings.refusal(dialect)?;
    let read = readings.iter().filter(|reading| reading.is_read());
    let flags = read.map(|reading| format!("--judge {}", Judge::of(reading.dialect).name()));
    let report = format!(
        "Wrong dialect: the program cannot read {}'s input, which is {}.\n\
         {}.\n{}\nTo test its play on input that it does read, use {}.\n",
        Judge::of(dialect),
        layout(dialect),
        symptom(reading, entry),
        evidence::errors(&reading.trial),
        listed(flags, "or"),
    );
    Some((reading, report))
}

fn unused_streams(readings: &Readings, entry: &Entry) -> String {
    let headline = match (readings.ignores_input, readings.prints_nothing) {
        (true, true) => "The program uses neither standard input nor standard output",
        (true, false) => "The program does not read standard input",
        (false, _) => "The program prints nothing on standard output",
    };
    format!(
        "{headline}, so its play cannot be tested.\n\
         It did the same on maps of every outcome. A judge sends the maps to standard input, and takes\n\
         the answers from standard output: look for `freopen`, or a file such as input.txt or output.txt.\n\
         {}{}",
        evidence::errors(&readings.best().trial),
        source_lines::opening_files(&entry.sources),
    )
}

/// If the user left the judge open: those at which the program would fail for its reading alone.
pub fn closing_words(readings: &Readings, entry: &Entry) -> String {
    if entry.terms.chosen_judge().is_some() || !readings.best().is_read() {
        return String::new();
    }
    let unread: Vec<_> = readings.iter().filter(|reading| !reading.is_read()).collect();
    if unread.is_empty() {
        return format!("\nIt reads the input of {}.\n", listed(Judge::ALL, "and"));
    }
    let judges = unread.iter().map(|reading| Judge::of(reading.dialect));
    let line = |reading: &&Reading| {
        let (judge, holds) = (Judge::of(reading.dialect), layout(reading.dialect));
        format!("  {judge} has {holds}. {}.\n", symptom(reading, entry))
    };
    format!(
        "\nIt cannot read the input of {}, and would fail there however well it plays:\n{}",
        listed(judges, "or"),
        unread.iter().map(line).collect::<String>()
    )
}

fn symptom(reading: &Reading, entry: &Entry) -> String {
    let deed = match reading.trial.run.ending {
        Ending::Exited(0) => format!("gave {}", counted(reading.answers() as u64, "answer")),
        Ending::OutOfTime | Ending::Blocked => "did not end".into(),
        Ending::TooMuchOutput => "printed without end".into(),
        _ => evidence::ending(&reading.trial, &entry.rules),
    };
    format!("Given {}, it {deed}", counted(reading.maps.len() as u64, "map"))
}

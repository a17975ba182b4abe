//! Choosing the dialect, and telling the user which judges' input the program cannot read.

use std::cmp::Reverse;

use anyhow::Result;
use maltius_judge::Judge;
use maltius_judge::stress::{Ending, Reading};
use maltius_solver::Dialect;

use super::subject::Subject;
use super::{report, units};

/// What the program made of each dialect.
pub struct Readings(Vec<Reading>);

pub fn describe(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Zero => "maps until a line `0 0`",
        Dialect::Single => "one map a file",
        _ => "maps until the end of input",
    }
}

/// Probes the program, and gives it the first dialect that it reads, unless the user chose one.
pub fn settle(subject: &mut Subject) -> Result<Readings> {
    let readings = Readings::probe(subject)?;
    // A program that reads none has some other fault, which shows best where it got furthest.
    let promise = |reading: &&Reading| {
        let has_ended_well = reading.trial.run.ending == Ending::Exited(0);
        let is_single = !reading.is_read() && !reading.dialect.holds_many();
        Reverse((reading.is_read(), has_ended_well, is_single))
    };
    subject.default_to(readings.0.iter().min_by_key(promise).expect("there are dialects").dialect);
    Ok(readings)
}

impl Readings {
    pub fn probe(subject: &Subject) -> Result<Readings> {
        Ok(Readings(Reading::probe(subject.program()?, &subject.rules)?))
    }

    /// The probe of this dialect, if the program cannot read it although it reads another.
    pub fn refusal(&self, dialect: Dialect) -> Option<&Reading> {
        let reading = self.0.iter().find(|reading| reading.dialect == dialect)?;
        (!reading.is_read() && self.0.iter().any(Reading::is_read)).then_some(reading)
    }

    pub fn explain_refusal(&self, reading: &Reading, subject: &Subject) -> String {
        let read = self.0.iter().filter(|reading| reading.is_read());
        let flags = read.map(|reading| format!("--judge {}", Judge::of(reading.dialect).name()));
        format!(
            "Wrong dialect: the program cannot read {}'s input, which is {}.\n\
             {}.\n{}\nTo test its play on input that it does read, use {}.\n",
            Judge::of(reading.dialect),
            describe(reading.dialect),
            symptom(reading, subject),
            report::errors(&reading.trial),
            units::listed(flags, "or"),
        )
    }

    /// If the user left the judge open: those at which the program would fail for its reading alone.
    pub fn closing_words(&self, subject: &Subject) -> String {
        if subject.terms.chosen_judge().is_some() || !self.0.iter().any(Reading::is_read) {
            return String::new();
        }
        let unread: Vec<_> = self.0.iter().filter(|reading| !reading.is_read()).collect();
        if unread.is_empty() {
            return format!("\nIt reads the input of {}.\n", units::listed(Judge::ALL, "and"));
        }
        let judges = unread.iter().map(|reading| Judge::of(reading.dialect));
        let line = |reading: &&Reading| {
            let (judge, holds) = (Judge::of(reading.dialect), describe(reading.dialect));
            format!("  {judge} has {holds}. {}.\n", symptom(reading, subject))
        };
        format!(
            "\nIt cannot read the input of {}, and would fail there however well it plays:\n{}",
            units::listed(judges, "or"),
            unread.iter().map(line).collect::<String>()
        )
    }
}

fn symptom(reading: &Reading, subject: &Subject) -> String {
    let deed = match reading.trial.run.ending {
        Ending::Exited(0) => {
            format!("gave {}", crate::message::counted(reading.answers() as u64, "answer"))
        }
        Ending::OutOfTime | Ending::Blocked => "did not end".into(),
        Ending::TooMuchOutput => "printed without end".into(),
        _ => report::ending(&reading.trial, subject),
    };
    format!("Given {}, it {deed}", crate::message::counted(reading.maps.len() as u64, "map"))
}

//! Finding out which dialects a program reads.
//!
//! Only the shape of its output counts here: a wrong or misspelt answer is still an answer.

use std::time::Duration;

use maltius_solver::{Dialect, Map};
use rayon::prelude::*;

use super::{Ending, Program, Rules, RunError, Trial, Verdict};

/// Square, and an escape under nearly any misreading. It is given twice, so that nothing left over
/// from the first can matter.
const MAP: &str = "3 3 QE. ... ..A";
/// In a dialect that it does not read a program may spin, and that is not worth a whole time limit.
const FIRST_WAIT: Duration = Duration::from_millis(500);

/// What a program made of a tiny input in one dialect.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The dialect.
    pub dialect: Dialect,
    /// The maps in the input.
    pub maps: Vec<Map>,
    /// How the run went.
    pub trial: Trial,
}

impl Reading {
    /// One for each dialect, in the order of [`Dialect::ALL`].
    pub fn probe(program: &Program, rules: &Rules) -> Result<Vec<Reading>, RunError> {
        let map: Map = MAP.parse().expect("the map is well formed");
        let attempt = |dialect: Dialect, time| {
            let maps = vec![map; if dialect.holds_many() { 2 } else { 1 }];
            let trial = program.try_maps(&maps, &Rules { dialect, time, ..*rules })?;
            Ok(Reading { dialect, maps, trial })
        };
        let wait = FIRST_WAIT.min(rules.time);
        let readings = Dialect::ALL.par_iter().map(|&dialect| attempt(dialect, wait));
        let readings = readings.collect::<Result<Vec<_>, _>>()?;

        // A program that is slow even on this map needs longer to show what it reads.
        let times = readings.iter().filter(|it| it.is_read()).map(|it| it.trial.run.time);
        let longer = times.max().map_or(rules.time / 2, |time| time * 4);
        let again = |reading: Reading| match reading.trial.verdict {
            Verdict::TimeLimit if longer > wait => attempt(reading.dialect, longer),
            _ => Ok(reading),
        };
        readings.into_iter().map(again).collect()
    }

    /// Whether it ended well, with one answer for each map.
    pub fn is_read(&self) -> bool {
        self.trial.run.ending == Ending::Exited(0) && self.counts().contains(&self.maps.len())
    }

    /// The number of answers that it printed, as far as one can tell.
    pub fn answers(&self) -> usize {
        self.counts().into_iter().find(|&count| count > 0).unwrap_or(0)
    }

    /// Answers counted in three ways, which see through debug output, missing line ends and other
    /// wording.
    fn counts(&self) -> [usize; 3] {
        let text = String::from_utf8_lossy(&self.trial.run.output).to_lowercase();
        let is_answer = |line: &&str| line.contains("escape") || line.contains("catch");
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        [lines.clone().filter(is_answer).count(), text.matches("queen can ").count(), lines.count()]
    }
}

//! Finding out which dialects a contestant reads, and whether it uses the standard streams at all.
//!
//! Only the shape of its output counts here: a wrong or misspelt answer is still an answer.

use std::cmp::Reverse;
use std::ops::Deref;
use std::time::Duration;

use maltius_run::{Ending, RunError};
use maltius_solver::{Dialect, Map};
use maltius_work::{Progress, Watch};
use rayon::prelude::*;

use super::case::Case;
use super::contestant::Contestant;
use super::program::{Program, Rules, Trial, Verdict};
use super::referee::Referee;

/// This map is square, and an escape under nearly any misreading. It is given twice, so that
/// nothing left over from the first can matter.
const MAP: &str = "3 3 QE. ... ..A";
/// A catch and a draw, which anything that looks at its input answers otherwise than `MAP`.
const OTHER_MAPS: [&str; 2] = ["3 1 QAE", "3 3 Q.. ... .AE"];
/// In a dialect that it does not read a program may spin, and that is not worth a whole time limit.
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// How runtimes say that a file is not there.
const NO_FILE: [&str; 4] = ["No such file", "FileNotFound", "NoSuchFile", "ENOENT"];

/// What a program made of a tiny input in one dialect.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The dialect.
    pub dialect: Dialect,
    /// The maps in the input.
    pub maps: Vec<Map>,
    /// How the run went.
    pub trial: Trial,
}

/// What a contestant made of a tiny input in each dialect. It derefs to those [`Reading`]s.
#[derive(Clone, Debug)]
pub struct Readings {
    readings: Vec<Reading>,
    /// Whether it never reads standard input, and does the same whatever that holds.
    pub ignores_input: bool,
    /// Whether it ends well on maps of every outcome, with nothing on standard output.
    pub prints_nothing: bool,
}

impl Reading {
    /// One reading for each dialect, in the order of [`Dialect::ALL`].
    pub fn probe(program: &Program, rules: &Rules) -> Result<Vec<Reading>, RunError> {
        Reading::of_all(&Referee::new(program, rules, &Watch::default()))
    }

    /// Whether the run ended well, with one answer for each map.
    pub fn is_read(&self) -> bool {
        self.trial.run.ending == Ending::Exited(0) && self.counts().contains(&self.maps.len())
    }

    /// The number of answers that the run printed, as far as one can tell.
    pub fn answers(&self) -> usize {
        self.counts().into_iter().find(|&count| count > 0).unwrap_or(0)
    }

    /// The input and the run on it.
    pub fn case(&self) -> Case {
        Case { maps: self.maps.clone(), trial: self.trial.clone() }
    }

    fn new(referee: &Referee, dialect: Dialect, map: &str) -> Result<Reading, RunError> {
        let map: Map = map.parse().expect("the map is well formed");
        let mut referee = *referee;
        referee.rules.dialect = dialect;
        let Case { maps, trial } =
            referee.try_maps(vec![map; if dialect.holds_many() { 2 } else { 1 }])?;
        Ok(Reading { dialect, maps, trial })
    }

    fn of_all(referee: &Referee) -> Result<Vec<Reading>, RunError> {
        let hurried = referee.hurried(FIRST_WAIT);
        let readings = Dialect::ALL.par_iter().map(|&dialect| Reading::new(&hurried, dialect, MAP));
        let readings = readings.collect::<Result<Vec<_>, _>>()?;

        // A program that is slow even on this map needs longer to show what it reads.
        let times = readings.iter().filter(|it| it.is_read()).map(|it| it.trial.run.time);
        let longer = times.max().map_or(referee.rules.time, |time| time * 4);
        let patient = referee.hurried(longer);
        let is_worth_it = |reading: &Reading| {
            reading.trial.verdict == Verdict::TimeLimit && patient.rules.time > hurried.rules.time
        };
        let again = |reading: &Reading| match is_worth_it(reading) {
            true => Reading::new(&patient, reading.dialect, MAP),
            false => Ok(reading.clone()),
        };
        // A dialect cannot make a program wait idle, so then one long wait speaks for all three.
        if let [first @ .., last] = &readings[..]
            && readings.iter().all(|it| it.trial.run.ending == Ending::Blocked)
        {
            let last = again(last)?;
            let has_ended = last.trial.verdict != Verdict::TimeLimit;
            let first =
                first.par_iter().map(|it| if has_ended { again(it) } else { Ok(it.clone()) });
            return first.chain([Ok(last)]).collect();
        }
        readings.par_iter().map(again).collect()
    }

    /// Answers counted in three ways, which see through debug output, missing line ends and other
    /// wording.
    fn counts(&self) -> [usize; 3] {
        let text = String::from_utf8_lossy(&self.trial.run.output).to_lowercase();
        let is_answer = |line: &&str| line.contains("escape") || line.contains("catch");
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        [lines.clone().filter(is_answer).count(), text.matches("queen can ").count(), lines.count()]
    }

    fn is_silent(&self) -> bool {
        self.trial.run.output.trim_ascii().is_empty()
    }

    /// Whether the run ended by itself, as it does without its input file, and left standard input
    /// unread. A program that opens `/dev/stdin` leaves it unread too, so this is no proof.
    fn seems_deaf(&self) -> bool {
        let run = &self.trial.run;
        let errors = String::from_utf8_lossy(&run.errors);
        let lacks_a_file = NO_FILE.iter().any(|phrase| errors.contains(phrase));
        run.input_read == Some(0) && (run.ending == Ending::Exited(0) || lacks_a_file)
    }
}

impl Readings {
    /// Tries a tiny input in each dialect. If the contestant passes in the dialect `wanted`, the
    /// others are left out.
    pub fn probe(
        contestant: &dyn Contestant,
        rules: &Rules,
        wanted: Option<Dialect>,
        watch: &Watch,
    ) -> Result<Readings, RunError> {
        let referee = Referee::new(contestant, rules, watch);
        watch.report(Progress::new(0, None).at("a tiny input in each dialect"));
        let sound = |readings| Readings { readings, ignores_input: false, prints_nothing: false };
        if let Some(dialect) = wanted {
            let reading = Reading::new(&referee.hurried(FIRST_WAIT), dialect, MAP)?;
            if reading.is_read() && !reading.seems_deaf() {
                return Ok(sound(vec![reading]));
            }
        }
        let mut readings = sound(Reading::of_all(&referee)?);
        readings.check_streams(&referee)?;
        Ok(readings)
    }

    /// The reading in the first dialect that the contestant reads. If it reads none, it has some
    /// other fault, and this is the reading in which it got furthest.
    pub fn best(&self) -> &Reading {
        let promise = |reading: &&Reading| {
            let has_ended_well = reading.trial.run.ending == Ending::Exited(0);
            let is_single = !reading.is_read() && !reading.dialect.holds_many();
            Reverse((reading.is_read(), has_ended_well, is_single))
        };
        self.iter().min_by_key(promise).expect("there are dialects")
    }

    /// The reading in this dialect, if the contestant cannot read it although it reads another.
    /// A [failure on a second map](Readings::second_map_failure) does not count, because that is
    /// an ordinary verdict at a judge that sends many maps.
    pub fn refusal(&self, dialect: Dialect) -> Option<&Reading> {
        let reading = self.iter().find(|reading| reading.dialect == dialect)?;
        let reads_another = self.best().is_read() && self.second_map_failure().is_none();
        (!reading.is_read() && reads_another && self.uses_the_streams()).then_some(reading)
    }

    /// The run on two maps, if the contestant reads only files of one map and breaks down on two.
    ///
    /// A program for a judge that sends one map answers the first map and ends well. Any other
    /// behaviour may be a bug in a program for many maps, so its judge cannot be told. The run is
    /// the one without `0 0`, so that a crash on that line is not counted.
    pub fn second_map_failure(&self) -> Option<&Reading> {
        let reads_only_one = self.best().is_read() && !self.best().dialect.holds_many();
        let two = self.iter().find(|reading| reading.dialect == Dialect::Eof)?;
        let ends_well = matches!(two.trial.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        let stops_after_one = ends_well && two.answers() == self.best().answers();
        (reads_only_one && !stops_after_one && self.uses_the_streams()).then_some(two)
    }

    /// Whether the contestant seems to read standard input and to write standard output.
    pub fn uses_the_streams(&self) -> bool {
        !self.ignores_input && !self.prints_nothing
    }

    /// Whether every run was stopped at the time limit, before it had printed anything.
    pub fn never_answers(&self) -> bool {
        self.iter().all(|it| it.trial.verdict == Verdict::TimeLimit && it.is_silent())
    }

    /// If the contestant has printed the same on every input, tries maps with other answers.
    fn check_streams(&mut self, referee: &Referee) -> Result<(), RunError> {
        let best = self.best().clone();
        let prints_the_same = |other: &Reading| other.trial.run.output == best.trial.run.output;
        let ends_silent = best.is_silent() && best.trial.run.ending == Ending::Exited(0);
        if !self.iter().all(prints_the_same) || !ends_silent && !best.seems_deaf() {
            return Ok(());
        }
        for map in OTHER_MAPS {
            let other = Reading::new(referee, best.dialect, map)?;
            if !prints_the_same(&other) || other.trial.run.ending != best.trial.run.ending {
                return Ok(());
            }
        }
        (self.ignores_input, self.prints_nothing) = (best.seems_deaf(), ends_silent);
        Ok(())
    }
}

impl Deref for Readings {
    type Target = [Reading];

    fn deref(&self) -> &[Reading] {
        &self.readings
    }
}

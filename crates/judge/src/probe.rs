//! Finding out which dialects a solution reads, and whether it uses the standard streams at all.
//!
//! A probe is a run on a tiny input in one dialect. Only the shape of its output counts: a wrong or
//! misspelt answer is still an answer.

use std::cmp::Reverse;
use std::time::Duration;

use maltius_run::{Ending, RunError, Verdict};
use maltius_solver::{Dialect, Map};
use maltius_work::Progress;
use rayon::prelude::*;

use crate::result::TestResult;
use crate::runner::Runner;

/// This map is square, and is an escape under nearly any misreading of the rules. A file of two
/// maps holds it twice, so that nothing left over from the first map can matter.
const MAP: &str = "3 3 QE. ... ..A";
/// A catch and a draw. A solution that looks at its input does not answer them as it does `MAP`.
const OTHER_MAPS: [&str; 2] = ["3 1 QAE", "3 3 Q.. ... .AE"];
/// The time limit of the first probes. A solution may loop for ever in a dialect that it does not
/// read, and that is not worth waiting a whole time limit for.
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// Runtimes use these phrases to say that a file does not exist.
const NO_FILE: [&str; 4] = ["No such file", "FileNotFound", "NoSuchFile", "ENOENT"];

/// What a solution did on a tiny input in each dialect.
#[derive(Clone, Debug)]
pub struct Probes {
    /// The run in each dialect that was tried, in the order of [`Dialect::ALL`].
    pub results: Vec<TestResult>,
    /// Whether the solution never reads standard input, and does the same whatever that holds.
    pub ignores_input: bool,
    /// Whether the solution ends well on maps of every outcome, but prints nothing.
    pub prints_nothing: bool,
}

impl Probes {
    /// Probes each dialect. If the solution reads the dialect `wanted`, the others are left out.
    pub fn run(runner: &Runner, wanted: Option<Dialect>) -> Result<Probes, RunError> {
        runner.watch.report(Progress::new(0, None).at("checking the input format"));
        let of = |results| Probes { results, ignores_input: false, prints_nothing: false };
        if let Some(dialect) = wanted {
            let result = probe(&runner.within(FIRST_WAIT), dialect, MAP)?;
            if result.answers_each_map() && !seems_to_ignore_input(&result) {
                return Ok(of(vec![result]));
            }
        }
        let mut probes = of(probe_all(runner)?);
        probes.check_streams(runner)?;
        Ok(probes)
    }

    /// The probe in this dialect, if it was made.
    pub fn get(&self, dialect: Dialect) -> Option<&TestResult> {
        self.results.iter().find(|result| result.test.dialect() == dialect)
    }

    /// The probe in the first dialect that the solution reads. If it reads none, it has some other
    /// fault, and this is the probe in which it got furthest.
    pub fn best(&self) -> &TestResult {
        let rank = |result: &&TestResult| {
            let (is_read, ends_well) =
                (result.answers_each_map(), result.execution.ending == Ending::Exited(0));
            Reverse((is_read, ends_well, !is_read && result.map_count() == 1))
        };
        self.results.iter().min_by_key(rank).expect("at least one dialect is probed")
    }

    /// The probe in this dialect, if the solution cannot read it although it reads another.
    /// A [failure on a second map](Probes::second_map_failure) does not count, because that is an
    /// ordinary verdict at a judge that sends many maps.
    pub fn wrong_dialect(&self, dialect: Dialect) -> Option<&TestResult> {
        let reads_another = self.best().answers_each_map() && self.second_map_failure().is_none();
        self.get(dialect)
            .filter(|it| !it.answers_each_map() && reads_another && self.uses_the_streams())
    }

    /// The probe of two maps, if the solution reads only files of one map and breaks down on two.
    ///
    /// A solution for a judge that sends one map answers the first map and ends well. Any other
    /// behaviour may be a bug in a solution for many maps, so its judge cannot be told. The probe is
    /// the one without `0 0`, so that a crash on that line is not counted.
    pub fn second_map_failure(&self) -> Option<&TestResult> {
        let (best, two) = (self.best(), self.get(Dialect::Eof)?);
        let reads_only_one = best.answers_each_map() && best.map_count() == 1;
        let ends_well = matches!(two.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        let stops_after_one = ends_well && two.answer_count() == best.answer_count();
        (reads_only_one && !stops_after_one && self.uses_the_streams()).then_some(two)
    }

    /// Whether the solution seems to read standard input and to write standard output.
    pub fn uses_the_streams(&self) -> bool {
        !self.ignores_input && !self.prints_nothing
    }

    /// Whether every probe timed out before the solution had printed anything.
    pub fn never_answers(&self) -> bool {
        self.results.iter().all(|result| result.verdict == Verdict::TimeLimit && is_silent(result))
    }

    /// If the solution has printed the same in every probe, tries maps with other answers.
    fn check_streams(&mut self, runner: &Runner) -> Result<(), RunError> {
        let best = self.best().clone();
        let prints_the_same = |other: &TestResult| other.execution.output == best.execution.output;
        let ends_silent = is_silent(&best) && best.execution.ending == Ending::Exited(0);
        if !self.results.iter().all(prints_the_same)
            || !ends_silent && !seems_to_ignore_input(&best)
        {
            return Ok(());
        }
        for map in OTHER_MAPS {
            let other = probe(runner, best.test.dialect(), map)?;
            if !prints_the_same(&other) || other.execution.ending != best.execution.ending {
                return Ok(());
            }
        }
        (self.ignores_input, self.prints_nothing) = (seems_to_ignore_input(&best), ends_silent);
        Ok(())
    }
}

impl TestResult {
    /// Whether the run ended well, with one answer for each map, right or not.
    pub fn answers_each_map(&self) -> bool {
        self.execution.ending == Ending::Exited(0)
            && answer_counts(self).contains(&self.map_count())
    }

    /// The number of answers that the run printed, as far as one can tell.
    pub fn answer_count(&self) -> usize {
        answer_counts(self).into_iter().find(|&count| count > 0).unwrap_or(0)
    }
}

fn probe(runner: &Runner, dialect: Dialect, map: &str) -> Result<TestResult, RunError> {
    let map: Map = map.parse().expect("the map is well formed");
    let runner = runner.with(|settings| settings.dialect = dialect);
    runner.run(runner.test(&vec![map; if dialect.holds_many() { 2 } else { 1 }]))
}

fn probe_all(runner: &Runner) -> Result<Vec<TestResult>, RunError> {
    let quick = runner.within(FIRST_WAIT);
    let results = Dialect::ALL.par_iter().map(|&dialect| probe(&quick, dialect, MAP));
    let results = results.collect::<Result<Vec<_>, _>>()?;

    // A solution that is slow even on this map needs longer to show what it reads.
    let times = results.iter().filter(|it| it.answers_each_map()).map(|it| it.execution.time);
    let patient = runner.within(times.max().map_or(Duration::MAX, |time| time * 4));
    let again = |result: &TestResult| match result.verdict == Verdict::TimeLimit
        && patient.time_limit() > quick.time_limit()
    {
        true => probe(&patient, result.test.dialect(), MAP),
        false => Ok(result.clone()),
    };
    // No dialect can make a solution wait idle. So if it does in all three, one long wait is enough.
    if let [first @ .., last] = &results[..]
        && results.iter().all(|it| it.execution.ending == Ending::Blocked)
    {
        let last = again(last)?;
        let has_ended = last.verdict != Verdict::TimeLimit;
        let first = first.par_iter().map(|it| if has_ended { again(it) } else { Ok(it.clone()) });
        return first.chain([Ok(last)]).collect();
    }
    results.par_iter().map(again).collect()
}

/// Counts the answers in three ways, so that debug output, missing line ends or other wording
/// cannot hide them.
fn answer_counts(result: &TestResult) -> [usize; 3] {
    let text = String::from_utf8_lossy(&result.execution.output).to_lowercase();
    let is_answer = |line: &&str| line.contains("escape") || line.contains("catch");
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    [lines.clone().filter(is_answer).count(), text.matches("queen can ").count(), lines.count()]
}

fn is_silent(result: &TestResult) -> bool {
    result.execution.output.trim_ascii().is_empty()
}

/// Whether the run left standard input unread, and either ended well or missed a file. A solution
/// that opens `/dev/stdin` leaves standard input unread too, so this is no proof.
fn seems_to_ignore_input(TestResult { execution, .. }: &TestResult) -> bool {
    let errors = String::from_utf8_lossy(&execution.errors);
    let lacks_a_file = NO_FILE.iter().any(|phrase| errors.contains(phrase));
    execution.input_read == Some(0) && (execution.ending == Ending::Exited(0) || lacks_a_file)
}

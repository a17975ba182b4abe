//! Running solutions on tests in parallel, without false time-outs.
//!
//! Runs that share a machine take more CPU time than they would alone, but hardly ever twice as
//! much. So each may go on to twice the limit, and one that ends between the limit and that is run
//! again alone. Of those that do not end, one is run alone, and speaks for the rest if it confirms.

use std::sync::atomic::{AtomicU64, Ordering};

use maltius_sets::Test;
use maltius_work::{Progress, Watch};
use rayon::prelude::*;

use super::entrant::Entrant;
use super::error::GradeError;
use super::exam::Exam;
use super::standing::{Run, Standing};
use crate::stress::{Attempt, Rules, Verdict};

/// Runs each entrant on the tests that its standing has no run for, up to the test `end`. Progress
/// counts runs, and its total grows by those that are repeated.
pub fn sit(
    exam: &Exam,
    end: usize,
    sitters: &mut [(&Entrant, &mut Standing)],
    watch: &Watch,
) -> Result<(), GradeError> {
    let due = sitters.iter().enumerate().flat_map(|(sitter, (_, standing))| {
        (standing.runs.len()..end).map(move |test| (sitter, test))
    });
    let due: Vec<(usize, usize)> = due.collect();
    let proctor = Proctor { watch, done: 0.into(), total: (due.len() as u64).into() };
    let run = |&(sitter, test): &(usize, usize)| {
        let (entrant, standing) = &sitters[sitter];
        proctor.run(entrant, &exam.tests[test], &standing.rules, false)
    };
    let runs: Vec<Run> = due.par_iter().with_max_len(1).map(run).collect::<Result<_, _>>()?;

    let was_crowded = due.len().min(rayon::current_num_threads()) > 1;
    let mut suspects = vec![Vec::new(); sitters.len()];
    for (&(sitter, test), run) in due.iter().zip(runs) {
        if was_crowded && run.verdict == Verdict::TimeLimit {
            suspects[sitter].push(test);
        }
        sitters[sitter].1.runs.push(run);
    }
    for ((entrant, standing), suspects) in sitters.iter_mut().zip(suspects) {
        proctor.confirm(entrant, standing, exam, &suspects)?;
    }
    Ok(())
}

/// What makes the runs, and counts them.
struct Proctor<'a> {
    watch: &'a Watch,
    done: AtomicU64,
    total: AtomicU64,
}

impl Proctor<'_> {
    fn run(
        &self,
        entrant: &Entrant,
        test: &Test,
        rules: &Rules,
        is_alone: bool,
    ) -> Result<Run, GradeError> {
        self.watch.check()?;
        let total = self.total.fetch_add(is_alone.into(), Ordering::Relaxed) + u64::from(is_alone);
        let stage = if is_alone { "confirming time-outs alone" } else { &entrant.name };
        self.watch.report(Progress::new(self.done.load(Ordering::Relaxed), Some(total)).at(stage));

        let rules = &Rules { grace: rules.time, ..*rules };
        let is_unwanted = &|| self.watch.is_cancelled();
        let attempt = Attempt { test, rules, is_alone, is_unwanted };
        let trial = entrant.contestant.attempt(&attempt);
        self.done.fetch_add(1, Ordering::Relaxed);
        Ok(Run::of(&trial.map_err(GradeError::running(&entrant.name))?, rules))
    }

    /// Runs alone those of an entrant's time-outs that the crowd may have caused.
    fn confirm(
        &self,
        entrant: &Entrant,
        standing: &mut Standing,
        exam: &Exam,
        suspects: &[usize],
    ) -> Result<(), GradeError> {
        // This is unknown until a run that was cut short has been repeated.
        let mut is_cut_believed = None;
        for &test in suspects {
            let was_cut_short = standing.runs[test].is_cut_short;
            if was_cut_short && is_cut_believed == Some(true) {
                continue;
            }
            let alone = self.run(entrant, &exam.tests[test], &standing.rules, true)?;
            if was_cut_short {
                is_cut_believed.get_or_insert(alone.verdict == Verdict::TimeLimit);
            }
            standing.runs[test] = alone;
        }
        Ok(())
    }
}

//! Saying what a solution's mistake may be, as far as its answers on more maps bear that out.

mod evidence;
mod leftovers;
mod lookalikes;
mod pattern;
mod slowness;

use std::fmt;
use std::time::Duration;

use maltius_generator::Random;
use maltius_run::RunError;
use maltius_work::Progress;
use maltius_work::words::counted;

pub(super) use self::evidence::Evidence;
use self::evidence::Inquiry;
use self::pattern::Pattern;
use super::options::StressOptions;
use crate::result::TestResult;
use crate::runner::{Repeat, Runner};
use maltius_run::Verdict;
use maltius_suite::Flaw;

/// What a solution's mistake may be. Its `Display` is a few lines for the author, or nothing.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// The known mistakes that the solution's answers agree with, likeliest first. Each was
    /// checked on further inputs, chosen to tell it from the others.
    pub flaws: Vec<&'static Flaw>,
    /// The number of maps before the one that the solution got wrong, if it gets that map right
    /// when it is sent alone. One of those earlier maps has then left state behind.
    pub left_over_from: Option<usize>,
    /// What its wrong answers have in common, if no known mistake explains them.
    pub pattern: Option<Pattern>,
    /// The number of inputs on which it fails exactly as the first of `flaws` does.
    pub agreements: usize,
}

/// Asks the solution about more maps, to find the mistake behind `result`.
/// `evidence` holds the answers that are known already, such as those seen while shrinking.
pub(super) fn diagnose(
    runner: &Runner,
    result: &TestResult,
    evidence: Evidence,
    options: &StressOptions,
) -> Result<Diagnosis, RunError> {
    let mut diagnosis = Diagnosis::default();
    runner.watch.report(Progress::new(0, None).at("known mistakes"));
    if result.verdict == Verdict::TimeLimit {
        diagnosis.flaws.extend(slowness::sweeping_flaw(runner, result, options)?);
        return Ok(diagnosis);
    } else if !result.has_wrong_outcome() {
        return Ok(diagnosis);
    }

    // A hang on another map shows another fault, and is not worth the whole time limit.
    let runner =
        runner.within(result.execution.time * 4 + Duration::from_secs(1)).repeating(Repeat::Never);
    let mut random = Random::new(options.seed, 1);
    let alone = match result.map_count() {
        1 => result.clone(),
        _ => runner.run(runner.test(&[result.wrong_map()]))?,
    };
    let likenesses = if alone.has_passed() {
        diagnosis.left_over_from = Some(result.wrong_index());
        leftovers::rank(&runner, result, options, &mut random)?
    } else if alone.has_wrong_outcome() {
        let mut inquiry = Inquiry::new(&runner, options, evidence, &alone);
        let likenesses = lookalikes::rank(&mut inquiry, &mut random)?;
        if likenesses.is_empty() {
            diagnosis.pattern = Some(Pattern::of(&inquiry.evidence));
        }
        likenesses
    } else {
        Vec::new()
    };
    diagnosis.agreements = likenesses.first().map_or(0, |&(_, agreements)| agreements);
    diagnosis.flaws = likenesses.into_iter().map(|(flaw, _)| flaw).collect();
    Ok(diagnosis)
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(earlier) = self.left_over_from {
            let earlier = if earlier == 1 { "the first" } else { "an earlier map" };
            f.write_str("It is right on that map in a file of its own: ")?;
            writeln!(f, "something is left over from {earlier}.")?;
        }
        if !self.flaws.is_empty() {
            writeln!(f, "Known mistakes that fail in the same way:")?;
        }
        for flaw in &self.flaws {
            writeln!(f, "  {}: {}", flaw.name(), flaw.about())?;
        }
        if let (Some(first), 1..) = (self.flaws.first(), self.agreements) {
            let inputs = counted(self.agreements as u64, "input");
            writeln!(f, "It gave the same wrong answer as {} on {inputs}.", first.name())?;
        }
        match &self.pattern {
            Some(pattern) => writeln!(f, "No known mistake fails in the same way. {pattern}"),
            None => Ok(()),
        }
    }
}

//! Saying what a contestant's mistake may be, as far as its answers on more maps bear that out.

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
use self::evidence::Examiner;
pub use self::pattern::{Bound, Pattern};
use super::case::Case;
use super::options::StressOptions;
use super::program::Verdict;
use super::referee::Referee;
use maltius_suite::Flaw;

/// What a contestant's mistake may be. Its `Display` is a few lines for the author, or nothing.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// The known mistakes that the contestant's answers agree with, likeliest first. Each was
    /// checked on further inputs, chosen to tell it from the others.
    pub flaws: Vec<&'static Flaw>,
    /// If the contestant is right when the map that it got wrong is sent alone, the number of maps
    /// that came before it. One of those has left something behind.
    pub left_over_from: Option<usize>,
    /// What its wrong answers have in common, if no known mistake explains them.
    pub pattern: Option<Pattern>,
    /// The number of inputs on which it fails exactly as the first of `flaws` does.
    pub agreements: usize,
}

/// `evidence` holds the answers that are known already, such as those seen while shrinking.
pub(super) fn diagnose(
    referee: &Referee,
    case: &Case,
    evidence: Evidence,
    options: &StressOptions,
) -> Result<Diagnosis, RunError> {
    let mut diagnosis = Diagnosis::default();
    referee.watch.report(Progress::new(0, None).at("known mistakes"));
    if case.trial.verdict == Verdict::TimeLimit {
        diagnosis.flaws.extend(slowness::sweeping_flaw(referee, case, options)?);
        return Ok(diagnosis);
    } else if !case.is_misplay() {
        return Ok(diagnosis);
    }

    // Another map that hangs has another fault, and is not worth the whole limit.
    let referee = referee.hurried(case.trial.run.time * 4 + Duration::from_secs(1));
    let mut random = Random::new(options.seed, 1);
    let alone = match case.maps[..] {
        [_] => case.clone(),
        _ => referee.try_maps(vec![case.maps[case.first_wrong_map()]])?,
    };
    let likenesses = if alone.has_passed() {
        diagnosis.left_over_from = Some(case.first_wrong_map());
        leftovers::rank(&referee, case, options, &mut random)?
    } else if alone.is_misplay() {
        let mut examiner = Examiner::new(referee, options, evidence, &alone);
        let likenesses = lookalikes::rank(&mut examiner, &mut random)?;
        if likenesses.is_empty() {
            diagnosis.pattern = Some(Pattern::of(&examiner.evidence));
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

//! Saying what a solution's mistake may be, as far as its answers on more maps bear that out.

mod evidence;
mod growth;
mod inquiry;
mod leftovers;
mod lookalikes;
mod pattern;
mod sample;
mod slowness;
mod step;
mod table;

use std::fmt;
use std::time::Duration;

use maltius_generator::Random;
use maltius_run::{RunError, Verdict};
use maltius_suite::Flaw;
use maltius_work::Progress;
use maltius_work::words::counted;

pub(super) use self::evidence::{Evidence, Origin};
pub use self::growth::TimeGrowth;
use self::inquiry::Inquiry;
pub use self::pattern::{Contrast, Pattern};
pub use self::sample::SampleFault;
pub use self::step::{StepEnd, WrongStep};
pub use self::table::AnswerTable;
use super::options::StressOptions;
use super::stage::Stage;
use crate::result::TestResult;
use crate::runner::{Repeat, Runner};

/// What a solution's mistake may be. Its `Display` is a few paragraphs for the author, or nothing.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// Why the solution fails the sample, if it does.
    pub sample_fault: Option<SampleFault>,
    /// The position to which its wrong answers lead.
    pub step: Option<WrongStep>,
    /// After a time-out, how its time grows with the size of the map.
    pub growth: Option<TimeGrowth>,
    /// How it answered all the maps that were tried.
    pub table: Option<AnswerTable>,
    /// The known mistakes that the solution's answers agree with, likeliest first. Each was
    /// checked on further inputs, chosen to tell it from the others.
    pub flaws: Vec<&'static Flaw>,
    /// The number of inputs on which it fails exactly as the first of `flaws` does.
    pub agreements: usize,
    /// The number of maps before the one that the solution got wrong, if it gets that map right
    /// when it is sent alone. One of those earlier maps has then left state behind.
    pub left_over_from: Option<usize>,
    /// What its wrong answers have in common, if no known mistake explains them.
    pub pattern: Option<Pattern>,
}

/// How much of a [`Diagnosis`] is put into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// All of it, as in its `Display`.
    Everything,
    /// The [`AnswerTable`] is summed up in a sentence.
    WithoutTable,
    /// The [`WrongStep`] is left out as well.
    WithoutTableAndStep,
}

impl Diagnosis {
    /// Asks the solution about more maps, to find the mistake behind `result`, which was first seen
    /// in `stage`. `evidence` holds the answers of the search and of the shrinker.
    ///
    /// If it is cancelled, the diagnosis keeps what has been found so far.
    pub(super) fn fill_in(
        &mut self,
        runner: &Runner,
        (result, stage): (&TestResult, Stage),
        mut evidence: Evidence,
        options: &StressOptions,
    ) -> Result<(), RunError> {
        runner.watch.report(Progress::new(0, None).at("the mistake"));
        // A hang on another map shows another fault, and is not worth the whole time limit.
        let usual_time = if result.is_cut_short { Duration::ZERO } else { result.execution.time };
        let quick = runner.within(usual_time * 4 + Duration::from_secs(1)).repeating(Repeat::Never);
        // The search tries the sample before anything but the given files.
        if stage <= Stage::Sample {
            self.sample_fault = sample::fault(&quick, options, &mut evidence)?;
        }
        match result.verdict {
            _ if self.sample_fault.as_ref().is_some_and(|it| *it != SampleFault::Game) => Ok(()),
            Verdict::TimeLimit => self.of_time_out(runner, result, evidence, options),
            _ if result.has_wrong_outcome() => {
                self.of_wrong_outcome(&quick, result, evidence, options)
            }
            _ => Ok(()),
        }
    }

    fn of_time_out(
        &mut self,
        runner: &Runner,
        result: &TestResult,
        mut evidence: Evidence,
        options: &StressOptions,
    ) -> Result<(), RunError> {
        self.flaws.extend(slowness::sweeping_flaw(runner, result, options)?);
        if result.map_count() == 1 && !options.shrink_time.is_zero() {
            let (map, time) = (result.wrong_map(), options.shrink_time);
            self.growth = Some(growth::measure(runner, &map, time, &mut evidence)?);
        }
        self.table = Some(AnswerTable::new(runner, &evidence)?);
        Ok(())
    }

    fn of_wrong_outcome(
        &mut self,
        runner: &Runner,
        result: &TestResult,
        evidence: Evidence,
        options: &StressOptions,
    ) -> Result<(), RunError> {
        let mut random = Random::new(options.seed, 1);
        let alone = match result.map_count() {
            1 => result.clone(),
            _ => runner.run(runner.test(&[result.wrong_map()]))?,
        };
        if alone.has_passed() {
            self.left_over_from = Some(result.wrong_index());
            self.name(leftovers::rank(runner, result, options, &mut random)?);
        } else if alone.has_wrong_outcome() {
            let mut inquiry = Inquiry::new(runner, options, evidence, &alone);
            self.step = step::find(&mut inquiry)?;
            self.name(lookalikes::rank(&mut inquiry, &mut random)?);
            if self.flaws.is_empty() {
                self.pattern = Some(Pattern::find(&mut inquiry, &mut random)?);
            }
            self.table = Some(AnswerTable::new(runner, &inquiry.evidence)?);
        }
        Ok(())
    }

    /// Takes in the flaws that the solution is like, each with the number of answers that they share.
    fn name(&mut self, likenesses: Vec<(&'static Flaw, usize)>) {
        self.agreements = likenesses.first().map_or(0, |&(_, agreements)| agreements);
        self.flaws = likenesses.into_iter().map(|(flaw, _)| flaw).collect();
    }

    /// The maps that the diagnosis has no room to show in full. Each begins with an empty line.
    pub fn details(&self) -> String {
        let smallest = |growth: &TimeGrowth| {
            format!(
                "\nThe smallest map that was seen to exceed the time limit:\n{}",
                growth.smallest
            )
        };
        let step = self.step.as_ref().map(WrongStep::details);
        let table = self.table.as_ref().map(AnswerTable::details);
        [step, self.growth.as_ref().map(smallest), table].into_iter().flatten().collect()
    }

    /// The paragraph on left-over state and on known mistakes. It may be empty.
    fn known_mistakes(&self) -> String {
        let mut text = String::new();
        if let Some(earlier) = self.left_over_from {
            let earlier = if earlier == 1 { "the first map" } else { "an earlier map" };
            text += "The program is right when that map is alone in a file, ";
            text += &format!("so some state is left over from {earlier}.\n");
        }
        if !self.flaws.is_empty() {
            text += "Known mistakes that fail in the same way:\n";
        }
        text.extend(self.flaws.iter().map(|flaw| format!("  {}: {}\n", flaw.name(), flaw.about())));
        if let (Some(first), 1..) = (self.flaws.first(), self.agreements) {
            let inputs = counted(self.agreements as u64, "input");
            text += &format!(
                "The program gave the same wrong answer as {} on {inputs}.\n",
                first.name()
            );
        }
        text
    }

    /// A few paragraphs for the solution's author, or nothing.
    pub fn text(&self, detail: Detail) -> String {
        let table = |table: &AnswerTable| match detail {
            Detail::Everything => table.to_string(),
            _ => table.summary(),
        };
        let step = self.step.as_ref().filter(|_| detail != Detail::WithoutTableAndStep);
        let paragraphs = [
            self.sample_fault.as_ref().map(ToString::to_string),
            Some(self.known_mistakes()).filter(|text| !text.is_empty()),
            self.pattern.as_ref().map(ToString::to_string),
            self.growth.as_ref().map(ToString::to_string),
            self.table.as_ref().map(table),
            step.map(ToString::to_string),
        ];
        paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Detail::Everything))
    }
}

//! An audit from start to end, and its result.

use maltius_sets::{TestCase, TestSet};
use maltius_solver::{Dialect, Reason};
use maltius_work::{Cancelled, Progress, Watch};
use rayon::prelude::*;

use super::advice::{self, Coverage};
use super::finding::{AuditFinding, FindingKind};
use super::reading::{self, Reading, Submitted};
use super::trial::{self, BestScore, SlowFlaw};
use crate::flaws::Flaw;
use crate::subtasks::Scoring;

/// [`Audit::of`] lists this many duplicates, and only counts the rest.
const MOST_DUPLICATES_LISTED: usize = 1000;
const STAGES: [&str; 3] = ["checking the answers", "trying the flaws", "weighing the coverage"];

/// What is wrong with a set of tests, and what would pass it.
#[derive(Clone, Debug)]
pub struct Audit {
    /// The dialect that the inputs were held to.
    pub dialect: Dialect,
    /// The first fault of each input and of each answer, and then the duplicates.
    pub findings: Vec<AuditFinding>,
    /// The findings about invalid inputs, as lines.
    pub invalid_inputs: Vec<String>,
    /// The findings about wrong expected outputs, as lines.
    pub wrong_answers: Vec<String>,
    /// The findings about maps that repeat an earlier one up to symmetry, as lines.
    pub duplicates: Vec<String>,
    /// The number of duplicates, of which [`Audit::of`] lists only the first thousand.
    pub duplicate_count: usize,
    /// The number of maps with each reason.
    pub reasons: [(Reason, usize); 4],
    /// The flaws that pass every test.
    pub survivors: Vec<&'static Flaw>,
    /// The flaws that no file in this dialect can expose.
    pub not_applicable: Vec<&'static Flaw>,
    /// The flaws that a huge set left no time to try on every map. Each is taken to pass the rest.
    pub partly_tried: Vec<&'static Flaw>,
    /// The time limit under which the slow flaw fails.
    pub slow_flaw: Option<SlowFlaw>,
    /// The most points that any flaw gets, if the tests are scored.
    pub best_score: Option<BestScore>,
    /// What the tests leave uncovered beyond the flaws. It is advice, and no fault.
    pub coverage: Vec<Coverage>,
    /// The number of maps at the end of a big set that the coverage does not take in.
    pub unweighed_maps: usize,
}

impl Audit {
    /// Audits the tests on rayon's threads. Without a dialect, it takes the one they seem to be in.
    pub fn new(tests: &[Submitted], dialect: Option<Dialect>) -> Audit {
        let dialect = dialect.unwrap_or_else(|| guess_dialect(tests));
        Audit::run(tests, dialect, None, usize::MAX, &Watch::default())
            .expect("nothing cancels the default watch")
    }

    /// Audits a loaded set in a dialect, which is `set.dialect()` unless the caller knows better.
    /// The `scoring` of a package must be for this set. Progress counts three stages.
    pub fn of(
        set: &TestSet,
        dialect: Dialect,
        scoring: Option<&Scoring>,
        watch: &Watch,
    ) -> Result<Audit, Cancelled> {
        let tests = set.tests.iter();
        let tests =
            tests.map(|test| Submitted::new(&test.name, &test.input, test.answer.as_deref()));
        let tests: Vec<_> = tests.collect();
        let mut audit = Audit::run(&tests, dialect, scoring, MOST_DUPLICATES_LISTED, watch)?;
        let finding = |test: &TestCase| AuditFinding {
            test: test.name.clone(),
            kind: FindingKind::MissingAnswer,
        };
        audit.findings.splice(..0, set.tests.iter().filter(|test| test.lacks_answer).map(finding));
        Ok(audit)
    }

    /// Whether there is no invalid input, no wrong or missing answer, and no surviving flaw.
    pub fn is_clean(&self) -> bool {
        self.invalid_inputs.is_empty()
            && self.wrong_answers.is_empty()
            && self.missing_answers().next().is_none()
            && self.survivors.is_empty()
    }

    /// The findings about inputs that lack an answer.
    pub fn missing_answers(&self) -> impl Iterator<Item = &AuditFinding> {
        self.findings.iter().filter(|finding| finding.kind == FindingKind::MissingAnswer)
    }

    fn run(
        tests: &[Submitted],
        dialect: Dialect,
        scoring: Option<&Scoring>,
        most_duplicates: usize,
        watch: &Watch,
    ) -> Result<Audit, Cancelled> {
        let begin = |stage: usize| {
            watch.report(Progress::new(stage as u64, Some(STAGES.len() as u64)).at(STAGES[stage]));
        };
        begin(0);
        let readings = tests.par_iter().map(|&test| Reading::new(test, watch));
        let mut readings: Vec<_> = readings.collect::<Result<_, _>>()?;
        let mut findings: Vec<_> =
            readings.par_iter().flat_map_iter(|reading| reading.faults(dialect)).collect();
        let (duplicate_count, duplicates) =
            reading::duplicates(&mut readings, scoring, most_duplicates);
        findings.extend(duplicates);
        begin(1);
        let records = trial::records(&readings, dialect, scoring, watch)?;
        let slow_flaw = trial::slow_flaw(&readings, watch);
        begin(2);
        let (coverage, unweighed_maps) = advice::coverage(&readings, watch)?;

        let lines = |is_wanted: fn(&FindingKind) -> bool| {
            let wanted = findings.iter().filter(|finding| is_wanted(&finding.kind));
            wanted.map(AuditFinding::to_string).collect()
        };
        let flaws = |is_wanted: fn(&&trial::Record) -> bool| {
            records.iter().filter(is_wanted).map(|record| record.flaw).collect()
        };
        let digests = readings.iter().flat_map(|reading| &reading.digests);
        let count = |reason| digests.clone().filter(|digest| digest.reason == reason).count();
        Ok(Audit {
            dialect,
            invalid_inputs: lines(|kind| matches!(kind, FindingKind::InvalidInput { .. })),
            wrong_answers: lines(|kind| {
                matches!(kind, FindingKind::WrongAnswer { .. } | FindingKind::SurplusAnswer { .. })
            }),
            duplicates: lines(|kind| matches!(kind, FindingKind::Duplicate { .. })),
            duplicate_count,
            reasons: Reason::ALL.map(|reason| (reason, count(reason))),
            survivors: flaws(|record| record.failed_tests.is_empty()),
            not_applicable: Flaw::all().iter().filter(|flaw| !flaw.applies_to(dialect)).collect(),
            partly_tried: flaws(|record| record.is_cut_short),
            slow_flaw,
            best_score: scoring.and_then(|scoring| trial::best_score(&records, scoring)),
            coverage,
            unweighed_maps,
            findings,
        })
    }
}

/// The rule of [`TestSet::dialect`], for tests that come from no loader.
fn guess_dialect(tests: &[Submitted]) -> Dialect {
    let is_terminated = |test: &&Submitted| {
        test.input.iter().rev().filter(|byte| byte.is_ascii_graphic()).take(2).eq(b"00")
    };
    if 2 * tests.iter().filter(is_terminated).count() >= tests.len() {
        Dialect::Zero
    } else if tests.iter().any(|test| test.maps().nth(1).is_some()) {
        Dialect::Eof
    } else {
        Dialect::Single
    }
}

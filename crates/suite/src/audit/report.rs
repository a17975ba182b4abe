//! An audit from start to end, and its result.

use maltius_sets::TestSet;
use maltius_solver::{Dialect, Reason};
use maltius_work::{Cancelled, Progress, Watch};
use rayon::prelude::*;

use super::advice::{self, Coverage};
use super::mutants::{self, BestScore, SlowFlaw};
use super::parsed::{self, AuditFinding, FindingKind, ParsedTest};
use crate::flaws::Flaw;
use crate::subtasks::Scoring;

const STAGES: [&str; 3] =
    ["checking the answers", "running the known wrong solutions", "measuring the coverage"];

/// What is wrong with a set of tests, and what would pass it.
#[derive(Clone, Debug)]
pub struct Audit {
    /// The dialect that the inputs were held to.
    pub dialect: Dialect,
    /// The first fault of each input and of each answer, and then the duplicates.
    pub findings: Vec<AuditFinding>,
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
    /// Audits a loaded set in a dialect, which is `set.dialect()` unless the caller knows better.
    /// The `scoring` of a package must be for this set. Progress counts three stages.
    pub fn of(
        set: &TestSet,
        dialect: Dialect,
        scoring: Option<&Scoring>,
        watch: &Watch,
    ) -> Result<Audit, Cancelled> {
        let begin = |stage: usize| {
            watch.report(Progress::new(stage as u64, Some(STAGES.len() as u64)).at(STAGES[stage]));
        };
        begin(0);
        let tests = set.tests.par_iter().map(|test| ParsedTest::new(test, watch));
        let mut tests: Vec<_> = tests.collect::<Result<_, _>>()?;
        let mut findings: Vec<_> =
            tests.par_iter().flat_map_iter(|parsed| parsed.faults(dialect)).collect();
        let (duplicate_count, duplicates) = parsed::duplicates(&mut tests, scoring);
        findings.extend(duplicates);
        begin(1);
        let mut records = mutants::records(&tests, dialect, scoring, watch)?;
        let slow_flaw = mutants::slow_flaw(&tests, &mut records, watch);
        begin(2);
        let (coverage, unweighed_maps) = advice::coverage(&tests, watch)?;

        let flaws = |is_wanted: fn(&&mutants::Record) -> bool| {
            records.iter().filter(is_wanted).map(|record| record.flaw).collect()
        };
        let digests = tests.iter().flat_map(|parsed| &parsed.digests);
        let count = |reason| digests.clone().filter(|digest| digest.reason == reason).count();
        Ok(Audit {
            dialect,
            duplicate_count,
            reasons: Reason::ALL.map(|reason| (reason, count(reason))),
            survivors: flaws(|record| record.failed_tests.is_empty()),
            not_applicable: Flaw::all().iter().filter(|flaw| !flaw.applies_to(dialect)).collect(),
            partly_tried: flaws(|record| record.is_cut_short),
            slow_flaw,
            best_score: scoring.and_then(|scoring| mutants::best_score(&records, scoring)),
            coverage,
            unweighed_maps,
            findings,
        })
    }

    /// Whether there is no invalid input, no wrong or missing answer, and no surviving flaw.
    pub fn is_clean(&self) -> bool {
        self.findings.iter().all(|finding| finding.kind == FindingKind::Duplicate)
            && self.survivors.is_empty()
    }

    /// The findings of one kind, each as a line.
    pub fn lines(&self, kind: FindingKind) -> Vec<String> {
        let findings = self.findings.iter().filter(|finding| finding.kind == kind);
        findings.map(|finding| finding.line.clone()).collect()
    }
}

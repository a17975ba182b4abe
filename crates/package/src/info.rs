//! The settings that are read from a package.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use maltius_run::{Expected, LimitOverrides, Submission};
use maltius_sets::{Checker, TestSet};
use maltius_solver::Dialect;
use maltius_suite::subtasks::{Constraints, Scoring};
use maltius_suite::{Audit, AuditFinding, FindingKind};
use maltius_work::{Cancelled, Watch};

use crate::judges::Platform;

/// The settings that a package holds beside its tests. They are all empty for a folder of bare
/// tests. Tests are known by their indices in the set.
#[derive(Clone, Debug, Default)]
pub struct PackageInfo {
    /// The judge that the package is for.
    pub platform: Option<Platform>,
    /// Whether a judge that limits the sum of the times of all tests imports the package too.
    pub is_for_summed_time: bool,
    /// The limits on time and memory of the tests that have none of their own.
    pub limits: LimitOverrides,
    /// How the judge derives its time limit from the solutions, if it does.
    pub derived_time: Option<DerivedTime>,
    /// The factors on the time limit that replace the judge's, by the label of the compiler.
    pub time_factors: BTreeMap<&'static str, f64>,
    /// The dialect that the package's manifest states. Without a manifest, it must be guessed from
    /// the tests.
    pub dialect: Option<Dialect>,
    /// The rules of each test. Tests past the end of this list have the default rules.
    pub tests: Vec<TestRules>,
    /// The subtasks. An incomplete package has none.
    pub scoring: Option<Scoring>,
    /// The constraints that the package states for its subtasks.
    pub constraints: Vec<SubtaskConstraints>,
    /// The package's own solutions, the right ones first.
    pub solutions: Vec<Solution>,
    /// The names of the tests that the package lists and does not hold.
    pub missing_tests: Vec<String>,
    /// A line for each file with settings that are not applied, which names those settings.
    pub not_applied: Vec<String>,
    /// A sentence on each setting that lies on the judge's site, and had to be assumed.
    pub assumptions: Vec<String>,
    /// A warning for each part of the package that is left out.
    pub warnings: Vec<String>,
}

/// How one test is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TestRules {
    /// The limits that replace the package's.
    pub limits: LimitOverrides,
    /// How the judge compares an output with the answer.
    pub checker: Checker,
}

/// How a judge derives its time limit from the slowest run that must not time out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DerivedTime {
    /// The run's time is multiplied by this.
    pub factor: f64,
    /// The product is rounded up to a multiple of this.
    pub step: Duration,
}

/// The constraints of a subtask, and the tests that must keep them.
#[derive(Clone, Debug)]
pub struct SubtaskConstraints {
    /// The subtask's name.
    pub name: String,
    /// What each map must keep to.
    pub constraints: Constraints,
    /// The subtask's own tests, and those of the subtasks that it includes.
    pub tests: Vec<usize>,
}

/// A solution, and what a package says of it.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Its source code, and the verdict of its folder.
    pub submission: Submission,
    /// The label of the judge's compiler that the package chooses for it.
    pub label: Option<&'static str>,
    /// Whether it must get the verdict of its folder. A package can state another rule for a folder.
    pub is_held_to_folder: bool,
    /// What else must hold of its runs.
    pub requirements: Vec<Requirement>,
    /// Whether its runs may count when the judge derives the time limit.
    pub may_set_time_limit: bool,
}

/// What must hold of a solution's runs on some tests. Verdicts are named by their folders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Requirement {
    /// Where the requirement is stated, for messages.
    pub source: String,
    /// The name of a subtask or a folder, and its tests. `None` stands for all tests.
    pub scope: Option<(String, Vec<usize>)>,
    /// Every run must get one of these verdicts, unless the list is empty.
    pub permitted: Vec<Expected>,
    /// Some run must get one of these verdicts, unless the list is empty.
    pub required: Vec<Expected>,
    /// The first run that fails must get this verdict.
    pub first_failure: Option<Expected>,
    /// The points of the subtask, or of the whole problem.
    pub score: Option<RangeInclusive<f64>>,
}

impl PackageInfo {
    /// The sentence that goes above the lines of [`PackageInfo::not_applied`].
    pub const NOT_APPLIED: &str =
        "These settings are not applied, so the judge's results may differ:";

    /// The rules of one test.
    pub fn rules(&self, test: usize) -> TestRules {
        self.tests.get(test).copied().unwrap_or_default()
    }

    /// Puts the tests that `new_indices` gives in the place of each test, wherever one is listed.
    pub fn renumber(&mut self, new_indices: impl Fn(usize) -> Range<usize>) {
        let groups = self.scoring.iter_mut().flat_map(|it| &mut it.groups).map(|it| &mut it.tests);
        let constrained = self.constraints.iter_mut().map(|it| &mut it.tests);
        let requirements = self.solutions.iter_mut().flat_map(|it| &mut it.requirements);
        let scopes = requirements.filter_map(|it| Some(&mut it.scope.as_mut()?.1));
        for tests in groups.chain(constrained).chain(scopes) {
            *tests = tests.iter().flat_map(|&test| new_indices(test)).collect();
        }
        let copies = |(test, &rules)| new_indices(test).map(move |_| rules);
        self.tests = self.tests.iter().enumerate().flat_map(copies).collect();
    }

    /// Audits the package's tests as [`Audit::of`] does. A test that is missing, or that breaks the
    /// constraints of its subtask, counts as an invalid input.
    pub fn audit(
        &self,
        set: &TestSet,
        dialect: Dialect,
        watch: &Watch,
    ) -> Result<Audit, Cancelled> {
        let mut audit = Audit::of(set, dialect, self.scoring.as_ref(), watch)?;
        let mut add =
            |line| audit.findings.push(AuditFinding { kind: FindingKind::InvalidInput, line });
        for name in &self.missing_tests {
            add(format!("{name}: the package lists this test, but it is missing"));
        }
        for SubtaskConstraints { name, constraints, tests } in &self.constraints {
            for test in tests.iter().map(|&test| &set.tests[test]) {
                watch.check()?;
                if let Some(map) = test.maps().flatten().position(|map| !constraints.admits(&map)) {
                    add(format!(
                        "{}: map {map} breaks the constraints of the subtask {name} ({constraints})",
                        test.name
                    ));
                }
            }
        }
        Ok(audit)
    }
}

impl DerivedTime {
    /// The limit, if the slowest run takes this long.
    pub fn limit(self, slowest: Duration) -> Duration {
        let steps = (slowest.div_duration_f64(self.step) * self.factor).ceil();
        self.step.saturating_mul((steps as u32).max(1))
    }
}

impl From<Submission> for Solution {
    fn from(submission: Submission) -> Solution {
        Solution {
            submission,
            label: None,
            is_held_to_folder: true,
            requirements: Vec::new(),
            may_set_time_limit: true,
        }
    }
}

impl Requirement {
    /// Whether no run on its tests may time out.
    pub fn forbids_time_outs(&self) -> bool {
        !self.permitted.is_empty() && !self.permitted.contains(&Expected::TimeLimitExceeded)
    }
}

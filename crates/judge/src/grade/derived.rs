//! The time limit that a judge derives from a package's own solutions.

use std::collections::BTreeSet;
use std::time::Duration;

use maltius_package::{Built, DerivedTime, Solution};
use maltius_run::Expected;
use maltius_work::Watch;

use super::error::GradeError;
use super::limits::Conditions;
use super::results::run_until;
use super::solutions::{Candidate, Role};
use crate::prepared::PreparedTests;
use crate::result::TestResult;
use crate::settings::JudgeOptions;

/// The runs from which a time limit is derived.
#[derive(Default)]
pub(super) struct Derivation {
    /// The limit, unless no run could be timed.
    pub limit: Option<Duration>,
    /// For each solution, its runs with the indices of their tests. They need not be made again.
    pub runs: Vec<Vec<(usize, TestResult)>>,
    /// A line on each solution that was too slow to be timed.
    pub not_applied: Vec<String>,
}

/// How the time limit is to be derived, unless the package or the user has stated one.
pub(super) fn rule(tests: &PreparedTests, options: &JudgeOptions) -> Option<DerivedTime> {
    let is_stated =
        options.judge.is_some() || options.limits.or(tests.package.limits).time.is_some();
    tests.package.derived_time.filter(|_| !is_stated)
}

/// The tests on which a solution's time counts. Of a repeated test, only the first is given.
pub(super) fn timed_tests(solution: &Solution, tests: &PreparedTests) -> BTreeSet<usize> {
    let all = || Vec::from_iter(0..tests.tests.len());
    let is_right = solution.is_held_to_folder && solution.submission.expected == Expected::Accepted;
    let binding = solution.requirements.iter().filter(|it| it.forbids_time_outs());
    let scopes = binding.map(|it| it.scope.as_ref().map_or_else(all, |(_, tests)| tests.clone()));
    let timed = scopes.chain(is_right.then(all)).flatten().filter(|_| solution.may_set_time_limit);
    timed.map(|test| tests.original(test)).collect()
}

/// Times the package's own solutions under the limit that would apply without the rule.
pub(super) fn derive(
    rule: DerivedTime,
    conditions: Conditions,
    solutions: &[(&Candidate, Built)],
    watch: &Watch,
) -> Result<Derivation, GradeError> {
    let mut derivation = Derivation::default();
    for (Candidate { solution, role }, built) in solutions {
        let mut indices = timed_tests(solution, conditions.tests);
        indices.retain(|_| *role != Role::Named);
        let tests: Vec<_> =
            indices.iter().map(|&test| conditions.tests.tests[test].clone()).collect();
        let mut results = [conditions.results(solution, built, indices.iter().copied(), watch)];
        run_until(&mut results, &tests, watch, |run| run.is_cut_short)?;
        let [mut results] = results;
        if let Some(run) = results.runs.pop_if(|run| run.is_cut_short) {
            derivation.not_applied.push(format!(
                "{} is not used to derive the time limit, because it was stopped at {}",
                results.name,
                run.time_in_words()
            ));
        }
        let slowest = results.slowest_run().map(|run| rule.limit(run.execution.time));
        derivation.limit = derivation.limit.max(slowest);
        derivation.runs.push(indices.into_iter().zip(results.runs).collect());
    }
    Ok(derivation)
}

//! Checking what a package or `problem.toml` requires of a solution, beyond its folder's verdict.

use maltius_package::Requirement;
use maltius_run::Verdict;
use maltius_suite::subtasks::Scoring;
use maltius_work::words::{listed, points};

use super::results::Results;

/// A sentence on each requirement that the runs break. `names` are the names of the tests. What
/// only further runs could show is not reported.
pub(super) fn unmet(
    solution: &Results,
    scoring: Option<&Scoring>,
    names: &[String],
) -> Vec<String> {
    let faults = solution.requirements.iter().flat_map(|requirement| {
        let faults = [
            wrong_verdict(solution, requirement, names),
            wrong_score(solution, requirement, scoring),
        ];
        faults.into_iter().flatten()
    });
    faults.map(|fault| format!("{} {fault}.", solution.name)).collect()
}

/// The words ` in NAME`, if the requirement is for some tests only.
fn place(requirement: &Requirement) -> String {
    requirement.scope.as_ref().map(|(name, _)| format!(" in {name}")).unwrap_or_default()
}

fn wrong_verdict(
    solution: &Results,
    requirement: &Requirement,
    names: &[String],
) -> Option<String> {
    let Requirement { source, permitted, required, first_failure, .. } = requirement;
    let place = place(requirement);
    let mut runs = solution.runs_in(requirement).map(|(test, run)| (run.verdict, &names[test]));

    if let Some((verdict, test)) =
        runs.clone().find(|it| !permitted.is_empty() && !permitted.contains(&it.0.folder()))
    {
        // The folder's own verdict gets another sentence.
        let is_told = !solution.gets_folders_verdict() && verdict == solution.verdict();
        let permitted = listed(permitted, "or");
        return (!is_told).then(|| {
            format!("gets {verdict} on {test}, but {source} permits only {permitted}{place}")
        });
    }
    if solution.has_all_runs
        && !required.is_empty()
        && !runs.clone().any(|it| required.contains(&it.0.folder()))
    {
        return Some(format!(
            "never gets {}{place}, but {source} requires that",
            listed(required, "or")
        ));
    }
    let expected = (*first_failure)?;
    match runs.find(|&(verdict, _)| verdict != Verdict::Accepted) {
        Some((verdict, test)) => (!expected.allows(verdict))
            .then(|| format!("gets {verdict} on {test}, but {source} expects {expected}{place}")),
        None => (solution.has_all_runs && !expected.allows(Verdict::Accepted))
            .then(|| format!("passes every test{place}, but {source} expects {expected}")),
    }
}

fn wrong_score(
    solution: &Results,
    requirement: &Requirement,
    scoring: Option<&Scoring>,
) -> Option<String> {
    let (range, score) = (requirement.score.as_ref()?, solution.score.as_ref()?);
    let earned = match &requirement.scope {
        Some((name, _)) => {
            scoring?.names().position(|it| it == name).map_or(0.0, |at| score.by_subtask[at])
        }
        None => score.total,
    };
    let [earned_text, least, most] = [earned, *range.start(), *range.end()].map(points);
    // Scores are compared as they are shown, since shares of points are seldom exact.
    let is_met = range.contains(&earned) || earned_text == least || earned_text == most;
    let wanted = if least == most { least } else { format!("{least} to {most}") };
    let (place, source) = (place(requirement), &requirement.source);
    (!is_met).then(|| format!("scores {earned_text}{place}, but {source} expects {wanted}"))
}

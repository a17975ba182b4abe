//! Chooses the solutions that a package ships. They are the setter's, or else our own examples.

use std::collections::BTreeMap;
use std::time::Duration;

use super::files::Contents;
use super::problem::Problem;
use super::text;
use crate::judges::{Origin, Platform};
use maltius_run::{Expected, Language, Submission};
use maltius_suite::Flaw;

/// PyPy does not start with less memory than this.
const LEAST_MEMORY_FOR_PYTHON_MIB: u64 = 128;

/// The accepted solutions were written to meet this limit.
const LEAST_TIME: Duration = Duration::from_millis(500);

/// The work of the flaw `sweeps` that our slow solution may get through in a second. It is twice
/// what we measured, so that the solution times out on a faster judge too.
const MOST_WORK_IN_A_SECOND: f64 = 15e6;

macro_rules! example {
    ($path:literal, $flaw:expr) => {
        ($path, include_str!(concat!("../assets/solutions/", $path)), $flaw)
    };
}

/// The path and the source of each of our solutions, and the flaw that fails the same tests. Our
/// Java solutions are left out, because `verifyproblem` fails them on any JDK before 21.
const EXAMPLES: [(&str, &str, Option<&str>); 10] = [
    example!("accepted/retrograde.cpp", None),
    example!("accepted/guard_sets.py", None),
    example!("time_limit_exceeded/sweeps.cpp", Some("sweeps")),
    example!("wrong_answer/dead_ends.py", Some("dead-end-as-loop")),
    example!("wrong_answer/depth_limit.cpp", Some("depth-75")),
    example!("wrong_answer/escape_on_arrival.cpp", Some("escape-on-arrival")),
    example!("wrong_answer/no_staying.cpp", Some("both-must-move")),
    example!("wrong_answer/race_only.py", Some("distances-only")),
    example!("wrong_answer/safe_cell.cpp", Some("safe-cell")),
    example!("wrong_answer/stale_exits.cpp", Some("stale-exits")),
];

/// A new problem starts with these examples, which get their verdicts in every dialect. The right one
/// in Python is not among them, since some interpreters take a third of the new limit to start.
const FOR_NEW_PROBLEM: [&str; 4] =
    ["retrograde.cpp", "sweeps.cpp", "race_only.py", "safe_cell.cpp"];

/// The path and the source of each solution that a new problem starts with.
pub fn for_new_problem() -> impl Iterator<Item = (&'static str, &'static str)> {
    let examples = EXAMPLES.into_iter().map(|(path, source, _)| (path, source));
    examples.filter(|(path, _)| FOR_NEW_PROBLEM.iter().any(|name| path.ends_with(name)))
}

/// Whether the solution is one of our examples, unchanged. The tests are chosen to fail the wrong
/// ones among them, so no search against them is needed.
pub fn is_example(solution: &Submission) -> bool {
    let is_same = |source: &str| solution.files.values().eq([source.as_bytes()]);
    EXAMPLES.iter().any(|(_, source, _)| is_same(source))
}

#[cfg(test)]
pub fn flaws() -> impl Iterator<Item = &'static str> {
    EXAMPLES.iter().filter_map(|(_, _, flaw)| *flaw)
}

/// The setter's solutions if there are any, and else ours.
pub fn all(problem: &Problem, contents: &mut Contents) -> Vec<Submission> {
    problem.solutions.map_or_else(|| ours(problem, contents), <[Submission]>::to_vec)
}

/// Returns the setter's accepted solutions, or our textbook solution if the setter gave no
/// solutions.
pub fn accepted(problem: &Problem, contents: &mut Contents) -> Vec<Submission> {
    let Some(own) = problem.solutions else { return vec![examples(problem).remove(0)] };
    let (right, wrong): (Vec<_>, Vec<_>) =
        own.iter().cloned().partition(|solution| solution.expected == Expected::Accepted);
    note_left_out(contents, "the judge takes only accepted solutions", wrong.iter().map(path_of));
    right
}

/// Returns our textbook solution, for a judge that needs an accepted one when the setter has none.
pub fn fallback(problem: &Problem, contents: &mut Contents) -> Submission {
    contents.warn(format!(
        "the judge needs an accepted solution, so the package has the built-in {}",
        EXAMPLES[0].0
    ));
    examples(problem).remove(0)
}

/// Turns each solution into a single file, and pairs it with the judge's name for its compiler. Any
/// other solution is left out with a warning.
pub fn single_files(
    solutions: Vec<Submission>,
    judge: Platform,
    problem: &Problem,
    contents: &mut Contents,
) -> Vec<(Submission, &'static str)> {
    let single = |solution: &Submission| {
        let only = solution.files.iter().next().filter(|_| solution.files.len() == 1);
        let (path, source) =
            only.or(solution.as_one_file.as_ref().map(|(name, text)| (name, text)))?;
        let name = text::line(path.rsplit('/').next()?);
        let label = problem.compilers.get(&solution.place()).copied();
        let compilers = judge.compilers_for(Language::of(&name)?, Origin::Package(label));
        Some((Submission::new(&name, solution.expected, source.clone()), compilers.first()?.label))
    };
    let others = solutions.iter().filter(|solution| single(solution).is_none());
    let cause = "the judge takes only single files in the languages that it supports";
    warn_left_out(contents, cause, others.map(path_of));
    solutions.iter().filter_map(single).collect()
}

/// Stores the setter's solutions beside the manifest, for a judge that does not import solutions.
pub fn add_as_notes(problem: &Problem, contents: &mut Contents) {
    let solutions = problem.solutions.unwrap_or_default();
    let Some(notes) = problem.profile.notes_folder else {
        let cause = "the format has no place for solutions";
        return note_left_out(contents, cause, solutions.iter().map(path_of));
    };
    for Submission { expected, files, .. } in solutions {
        for (path, bytes) in files {
            contents.add(format!("{notes}submissions/{expected}/{path}"), bytes.clone());
        }
    }
}

/// Names the solutions that the format cannot hold, whatever the setter does.
pub fn note_left_out(contents: &mut Contents, cause: &str, names: impl Iterator<Item = String>) {
    let names: Vec<String> = names.collect();
    if !names.is_empty() {
        contents.note(format!(
            "These solutions are not in the package, because {cause}: {}",
            names.join(", ")
        ));
    }
}

/// Names the solutions that a change of the setter's could bring into the package.
pub fn warn_left_out(contents: &mut Contents, cause: &str, names: impl Iterator<Item = String>) {
    let names: Vec<String> = names.collect();
    if !names.is_empty() {
        contents
            .warn(format!("these solutions are left out, because {cause}: {}", names.join(", ")));
    }
}

pub fn path_of(solution: &Submission) -> String {
    format!("{}/{}", solution.expected, text::line(&solution.name))
}

/// Returns our solutions, except those that might miss their verdicts and so fail the package.
fn ours(problem: &Problem, contents: &mut Contents) -> Vec<Submission> {
    let (mut usable, mut left_out) = (Vec::new(), BTreeMap::<&str, Vec<String>>::new());
    for solution in examples(problem) {
        match reason_to_leave_out(&solution, problem) {
            Some(cause) => left_out.entry(cause).or_default().push(path_of(&solution)),
            None => usable.push(solution),
        }
    }
    for (cause, paths) in left_out {
        warn_left_out(contents, cause, paths.into_iter());
    }
    if problem.limits.time < LEAST_TIME {
        contents.warn(format!("the accepted solutions may need a time limit of {LEAST_TIME:?}"));
    }
    usable
}

/// Returns those of our solutions that apply to the dialect. The textbook solution is the first.
fn examples(problem: &Problem) -> Vec<Submission> {
    let mut examples = Vec::new();
    for (path, source, flaw) in EXAMPLES {
        if flaw.and_then(Flaw::named).is_some_and(|flaw| !flaw.applies_to(problem.dialect)) {
            continue;
        }
        let (folder, name) = path.split_once('/').expect("each example has a folder");
        let expected = folder.parse().expect("each example's folder is a verdict");
        let fails =
            |&test: &usize| flaw.is_some_and(|it| problem.tests[test].exposes.contains(&it));
        let failed_tests = Some((0..problem.tests.len()).filter(fails).collect());
        examples.push(Submission { failed_tests, ..Submission::new(name, expected, source) });
    }
    examples
}

fn reason_to_leave_out(solution: &Submission, problem: &Problem) -> Option<&'static str> {
    let limits = problem.limits;
    let is_slow = solution.expected == Expected::TimeLimitExceeded;
    if solution.expected != Expected::Accepted && solution.failed_tests == Some(Vec::new()) {
        Some("no test would fail them")
    } else if solution.name.ends_with(".py") && limits.memory_mib < LEAST_MEMORY_FOR_PYTHON_MIB {
        Some("PyPy needs a higher memory limit")
    } else if is_slow && !makes_sweeping_time_out(problem) {
        Some("they might finish within the time limit")
    } else {
        None
    }
}

/// Whether some test is too much work for our slow solution under the package's time limit.
fn makes_sweeping_time_out(problem: &Problem) -> bool {
    let sweeps = Flaw::named("sweeps").expect("the catalogue has this flaw");
    let most = problem.limits.time.as_secs_f64() * MOST_WORK_IN_A_SECOND;
    let mut slow = problem.tests.iter().filter(|test| test.exposes.contains(&sweeps.name()));
    slow.any(|test| sweeps.work(test.maps()) as f64 > most)
}

//! Reads Hydro's test data, and its whole problems.

use std::time::Duration;

use maltius_run::{Expected, LimitOverrides};
use maltius_sets::{Checker, LoadError};

use super::listing::{Label, ListedSubtask, Listing, Part};
use super::root::Root;
use super::section::{Section, words};
use crate::formats::hydro::{MOST_MEMORY_MIB, MOST_RUNS};
use crate::info::{Solution, TestRules};
use crate::judges::Platform;
use crate::profile::HYDRO_TIME;

const FULL_SCORE: f64 = 100.0;
/// Hydro submits this many of the programs in `std/`.
const MOST_SOLUTIONS: usize = 5;

/// How the scores of a subtask's tests make the subtask's score.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Min,
    Sum,
    Max,
}

pub fn read_test_data(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    read_config(root, listing, "")
}

pub fn read_problem(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    let about = "title pid tag owner content difficulty hidden nSubmit nAccept";
    root.yaml("problem.yaml")?.ignore(about);
    let solutions = root.solutions("std", Expected::Accepted)?;
    if solutions.len() > MOST_SOLUTIONS {
        root.not_applied("std", &format!("Hydro's limit of {MOST_SOLUTIONS} solutions"));
    }
    for name in solutions.iter().map(|solution| &solution.name) {
        let language = name.split('.').nth(1).unwrap_or_default();
        if Platform::HYDRO.compilers.iter().all(|compiler| compiler.label != language) {
            let setting = format!("the language `{language}`, which Hydro takes from the name");
            root.not_applied(&format!("std/{name}"), &setting);
        }
    }
    listing.info.solutions.extend(solutions.into_iter().map(Solution::from));
    listing.info.is_for_summed_time = true;
    read_config(root, listing, "testdata/")
}

/// Reads `config.yaml`, which lies in `folder` with the tests.
fn read_config(root: &Root, listing: &mut Listing, folder: &str) -> Result<(), LoadError> {
    let file = format!("{folder}config.yaml");
    let mut config = root.yaml(&file)?;
    listing.info.platform = Some(Platform::HYDRO);
    listing.info.limits = limits(&mut config);
    listing.default_limits.time = Some(Duration::from_secs(1));
    listing.default_limits.memory_mib = Some(256);
    config.allow("type", &["default"]);
    config.ignore("detail");
    let checkers = [("default", Checker::Lines), ("strict", Checker::Strict)];
    let checker = config.choice("checker_type", &checkers).unwrap_or_default();
    let mut factors = config.section("time_limit_rate");
    for label in Platform::HYDRO.compilers.iter().map(|compiler| compiler.label) {
        let factor =
            factors.parse(label, |it| it.parse().ok().filter(|it| (0.01..=100.0).contains(it)));
        listing.info.time_factors.extend(factor.map(|factor| (label, factor)));
    }

    let add_cases = |listing: &mut Listing, section: &mut Section, outer: LimitOverrides| {
        let mut cases = section.sections("cases");
        let mut add = |case: &mut Section| {
            let [input, answer] = ["input", "output"].map(|key| case.text(key));
            let path = |name: String| format!("{folder}{name}");
            let input = path(input.unwrap_or_else(|| "(a test with no input)".into()));
            let rules = TestRules { limits: limits(case).or(outer), checker };
            (listing.add(input, answer.map(path), rules), score(case))
        };
        in_order(&mut cases).into_iter().map(|(at, _)| add(&mut cases[at])).collect::<Vec<_>>()
    };
    let mut subtasks = config.sections("subtasks");
    if subtasks.is_empty() {
        let mut cases = add_cases(listing, &mut config, LimitOverrides::default());
        if cases.is_empty() {
            let inputs = found_inputs(root, folder, &file);
            let tests = listing.add_found(inputs, TestRules { checker, ..TestRules::default() });
            cases = tests.into_iter().map(|test| (test, None)).collect();
        }
        let parts = parts(Kind::Sum, score(&mut config).unwrap_or(FULL_SCORE), &cases);
        listing.subtasks.push(ListedSubtask::new(1, Label::named("tests"), parts));
        note_caps(listing);
        return Ok(());
    }

    let labels = Label::all(&root.text(&file)?, "- score: ", subtasks.len());
    let order = in_order(&mut subtasks);
    let stated: Vec<_> = order.iter().map(|&(at, _)| score(&mut subtasks[at])).collect();
    for ((at, id), points) in order.into_iter().zip(filled(FULL_SCORE, &stated)) {
        let subtask = &mut subtasks[at];
        let kinds = [("min", Kind::Min), ("sum", Kind::Sum), ("max", Kind::Max)];
        let (kind, own_limits) =
            (subtask.choice("type", &kinds).unwrap_or(Kind::Min), limits(subtask));
        let parts = parts(kind, points, &add_cases(listing, subtask, own_limits));
        listing.subtasks.push(ListedSubtask {
            dependencies: subtask.take("if", words).unwrap_or_default(),
            takes_best: kind == Kind::Max,
            ..ListedSubtask::new(id, labels[at].clone(), parts)
        });
    }
    note_caps(listing);
    Ok(())
}

/// Says so if the problem is too large for a site with Hydro's default settings.
pub fn note_caps(listing: &mut Listing) {
    let mut runs: Vec<_> = listing.subtasks.iter().flat_map(ListedSubtask::tests).collect();
    if runs.is_empty() {
        runs.extend(0..listing.tests.len());
    }
    let usual = listing.info.limits.or(listing.default_limits);
    let limits = runs.iter().map(|&test| listing.tests[test].rules.limits.or(usual));
    if runs.len() > MOST_RUNS
        || limits.clone().filter_map(|it| it.time).sum::<Duration>() > HYDRO_TIME
        || limits.filter_map(|it| it.memory_mib).max() > Some(MOST_MEMORY_MIB)
    {
        listing.info.assumptions.push(format!(
            "The results assume that the site has raised Hydro's limits. By default, Hydro fails every \
             submission if a problem has over {MOST_RUNS} tests, over {HYDRO_TIME:?} of time limits \
             in total, or over {MOST_MEMORY_MIB} MB of memory."
        ));
    }
}

fn limits(section: &mut Section) -> LimitOverrides {
    section.limits(["time", "ms"], ["memory", "m"])
}

/// Hydro takes a score of 0 as one that is not stated.
fn score(section: &mut Section) -> Option<f64> {
    section.number("score").filter(|&score| score > 0.0)
}

/// The index and the id of each subtask or test, in the order of the ids.
fn in_order(sections: &mut [Section]) -> Vec<(usize, usize)> {
    let id = |(at, it): (usize, &mut Section)| {
        (at, it.parse("id", |id| id.parse().ok()).unwrap_or(at + 1))
    };
    let mut order: Vec<_> = sections.iter_mut().enumerate().map(id).collect();
    order.sort_by_key(|&(_, id)| id);
    order
}

/// Shares the points that are left among the scores that are not stated. The shares are whole
/// numbers, and the last ones get the remainder.
fn filled(total: f64, stated: &[Option<f64>]) -> Vec<f64> {
    let left = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let count = stated.iter().filter(|score| score.is_none()).count();
    let mut shares = (0..count).map(|rank| ((left + rank as f64) / count as f64).floor());
    stated.iter().filter_map(|score| score.or_else(|| shares.next())).collect()
}

/// The parts of a subtask, given each of its tests with the score that the test states.
fn parts(kind: Kind, points: f64, cases: &[(usize, Option<f64>)]) -> Vec<Part> {
    let (tests, stated): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
    let scores = match kind {
        Kind::Sum => filled(points, &stated),
        Kind::Min | Kind::Max => stated.iter().map(|score| score.unwrap_or(points)).collect(),
    };
    match kind {
        Kind::Min => Part::whole(scores.into_iter().fold(points, f64::min), tests),
        _ => scores.into_iter().zip(tests).map(|(score, test)| Part::single(score, test)).collect(),
    }
}

/// The inputs of a problem that lists none. Hydro finds them by their names.
fn found_inputs(root: &Root, folder: &str, file: &str) -> Vec<String> {
    let mut inputs = root.found_inputs();
    inputs.retain(|path| path.strip_prefix(folder).is_some_and(|name| !name.contains('/')));
    let has_two_numbers = |path: &String| {
        path.split(|it: char| !it.is_ascii_digit()).filter(|run| !run.is_empty()).count() > 1
    };
    if inputs.iter().any(has_two_numbers) {
        root.not_applied(file, "the subtasks that Hydro works out from the files' names");
    }
    inputs
}

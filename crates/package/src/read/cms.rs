//! Reads CMS's `italy_yaml` layout.

use maltius_sets::{Checker, LoadError};
use regex_lite::Regex;
use serde_json::Value;

use super::listing::{Label, ListedSubtask, Listing, MOST_TESTS, Part};
use super::root::Root;
use super::section::{self, Section};
use crate::info::TestRules;
use crate::judges::Platform;

const FILE: &str = "task.yaml";
const GENERATOR: &str = "gen/GEN";
const FULL_SCORE: f64 = 100.0;

/// These keys concern the statement, the feedback, and how a contestant's submissions add up.
const HARMLESS: &str = "name nome_breve title nome version primary_language public_testcases \
    risultati feedback_level score_mode score_precision max_submission_number max_user_test_number \
    min_submission_interval min_user_test_interval token_mode token_max_number token_min_interval \
    token_gen_initial token_gen_number token_gen_interval token_gen_max";

pub fn read(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    let mut config = root.yaml(FILE)?;
    listing.info.platform = Some(Platform::CMS);
    let older_limits = config.limits(["timeout", "s"], ["memlimit", "m"]);
    listing.info.limits =
        config.limits(["time_limit", "s"], ["memory_limit", "m"]).or(older_limits);
    config.ignore(HARMLESS);
    config.allow("output_only", &["false", "False"]);
    for (key, default) in [("infile", "input.txt"), ("outfile", "output.txt")] {
        if !config.keys().iter().any(|own| own == key) {
            config.not_applied(key, &format!("{default}, which is the default"));
        }
    }
    let programs = ["check/", "cor/", "sol/grader.", "sol/stub."];
    root.files_not_applied(&programs, "the package's own program");

    let stated_count = config.parse("n_input", |it| it.parse().ok().filter(|&it| it <= MOST_TESTS));
    // The scoring in `task.yaml` counts only if all three of its keys are there.
    let has_scoring =
        stated_count.is_some() && config.has("score_type") && config.has("score_type_parameters");
    let generated = if has_scoring { Vec::new() } else { generated(&root.text(GENERATOR)?) };
    let count = match generated.iter().map(|(_, count)| count).sum() {
        0 => stated_count.unwrap_or_else(|| root.under("input").len()),
        count => count,
    };
    let rules = TestRules { checker: Checker::WordsByLine, ..TestRules::default() };
    let add = |test| {
        listing.add(
            format!("input/input{test}.txt"),
            Some(format!("output/output{test}.txt")),
            rules,
        )
    };
    let tests: Vec<usize> = (0..count).map(add).collect();

    let subtasks = if has_scoring {
        stated_subtasks(&mut config, &tests)
    } else if generated.iter().any(|(points, _)| points.is_some()) {
        let mut rest = tests.iter().copied();
        let subtask = |&(points, count): &(Option<f64>, usize)| {
            Part::whole(points.unwrap_or(0.0), rest.by_ref().take(count).collect())
        };
        generated.iter().filter(|it| **it != (None, 0)).map(subtask).collect()
    } else {
        vec![Part::shares(config.number("total_value").unwrap_or(FULL_SCORE), &tests)]
    };
    let labels = Label::all(&root.text(FILE)?, "- - ", subtasks.len());
    let subtasks = labels.into_iter().zip(subtasks);
    listing.subtasks.extend(subtasks.map(|(label, parts)| ListedSubtask::new("", label, parts)));
    Ok(())
}

/// The parts of each subtask that `score_type` and its parameters state.
fn stated_subtasks(config: &mut Section, tests: &[usize]) -> Vec<Vec<Part>> {
    let key = "score_type_parameters";
    // A test here scores 0 or 1, so the product of a group's scores is their minimum.
    let kinds = [("Sum", false), ("GroupMin", true), ("GroupMul", true)];
    let subtasks = match config.choice("score_type", &kinds) {
        Some(true) => config.take(key, |pairs| groups(pairs, tests.len())),
        Some(false) => {
            config.number(key).map(|each| vec![Part::shares(each * tests.len() as f64, tests)])
        }
        None => None,
    };
    subtasks.unwrap_or_default()
}

/// Reads pairs of points and tests. The tests are either a count of consecutive tests, or a regular
/// expression on the names `000`, `001` and so on.
fn groups(pairs: &Value, count: usize) -> Option<Vec<Vec<Part>>> {
    let mut rest = 0..count;
    let group = |pair: &Value| {
        let tests: Vec<usize> = match &pair[1] {
            Value::String(pattern) => {
                let pattern = Regex::new(&format!("^(?:{pattern})")).ok()?;
                (0..count).filter(|test| pattern.is_match(&format!("{test:03}"))).collect()
            }
            wanted => {
                let wanted = wanted.as_u64().filter(|&it| it <= rest.len() as u64)?;
                rest.by_ref().take(wanted as usize).collect()
            }
        };
        Some(Part::whole(section::number(&pair[0])?, tests))
    };
    pairs.as_array()?.iter().map(group).collect()
}

/// The points and the number of tests of each subtask in `gen/GEN`. The first entry has no points,
/// and counts the tests before any subtask.
fn generated(source: &str) -> Vec<(Option<f64>, usize)> {
    let mut subtasks = vec![(None, 0)];
    for line in source.lines() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            subtasks.push((section::number(&points.into()), 0));
        } else if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
            subtasks.last_mut().into_iter().for_each(|(_, count)| *count += 1);
        }
    }
    subtasks
}

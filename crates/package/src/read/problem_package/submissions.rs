//! The solutions of a package in version 2025-09, and what `submissions.yaml` requires of them.

use std::collections::BTreeMap;

use maltius_run::Expected::{self, *};
use maltius_sets::LoadError;
use regex_lite::Regex;
use serde_json::Value;

use super::name_of;
use crate::info::{Requirement, Solution};
use crate::read::listing::Listing;
use crate::read::root::Root;
use crate::read::section::{self, Section};

const FILE: &str = "submissions/submissions.yaml";
const VERDICTS: [(&str, Expected); 4] =
    [("AC", Accepted), ("WA", WrongAnswer), ("TLE", TimeLimitExceeded), ("RTE", RunTimeError)];

/// The verdicts that each usual folder permits, and those of which it requires one.
const FOLDERS: [(&str, &[Expected], &[Expected]); 6] = [
    ("accepted", &[Accepted], &[]),
    ("wrong_answer", &[Accepted, WrongAnswer], &[WrongAnswer]),
    ("time_limit_exceeded", &[Accepted, TimeLimitExceeded], &[TimeLimitExceeded]),
    ("run_time_error", &[Accepted, RunTimeError], &[RunTimeError]),
    ("rejected", &[], &[WrongAnswer, TimeLimitExceeded, RunTimeError]),
    (
        "brute_force",
        &[Accepted, TimeLimitExceeded, RunTimeError],
        &[TimeLimitExceeded, RunTimeError],
    ),
];

pub fn read(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    // Any folder may hold solutions here, since the file can say what is required of them.
    let mut solutions: Vec<(String, Solution)> = Vec::new();
    for folder in root.folders_in("submissions") {
        let expected = Expected::of_folder(&folder).unwrap_or_default();
        for submission in root.solutions(&format!("submissions/{folder}"), expected)? {
            solutions.push((format!("{folder}/{}", submission.name), submission.into()));
        }
    }

    let mut config = root.yaml(FILE)?;
    let mut defaults = BTreeMap::from(FOLDERS.map(|(folder, permitted, required)| {
        let (source, permitted, required) =
            ("its folder".into(), permitted.into(), required.into());
        (folder.to_owned(), Requirement { source, permitted, required, ..Requirement::default() })
    }));
    for pattern in config.keys() {
        let Some(glob) = glob(&pattern) else { continue };
        let mut rule = config.section(&pattern);
        rule.ignore("authors model_solution");
        let mut matching: Vec<_> =
            solutions.iter_mut().filter(|(path, _)| glob.is_match(path)).collect();
        if matching.is_empty() && !defaults.contains_key(&pattern) {
            config.not_applied(&pattern, "a rule that fits no solution");
            rule.ignore_rest();
        }
        // A rule that is named exactly like a usual folder replaces that folder's own keys.
        let default = defaults.remove(&pattern);
        let is_held_to_folder =
            default.is_none() || !rule.has("permitted") && !rule.has("required");
        let mut requirements = vec![requirement(&mut rule, default, listing)];
        requirements.extend(requirements_of_groups(&mut rule, listing));
        let uses = [("false", false), ("upper", false), ("true", true)];
        let may_set_time_limit = rule.choice("use_for_time_limit", &uses);
        let compilers = listing.info.platform.map_or(&[][..], |platform| platform.compilers);
        let label = rule
            .parse("language", |name| Some(compilers.iter().find(|it| it.label == name)?.label));
        let entry = rule.text("entrypoint");
        for (_, solution) in &mut matching {
            solution.requirements.extend(requirements.iter().cloned());
            solution.is_held_to_folder &= is_held_to_folder;
            solution.may_set_time_limit &= may_set_time_limit.unwrap_or(true);
            solution.label = label.or(solution.label);
            solution.submission.entry = entry.clone().or(solution.submission.entry.take());
        }
    }
    for (path, mut solution) in solutions {
        // The folder's verdict already demands a failure where one is required.
        let default = path.split('/').next().and_then(|folder| defaults.get(folder));
        solution
            .requirements
            .extend(default.map(|it| Requirement { required: Vec::new(), ..it.clone() }));
        listing.info.solutions.push(solution);
    }
    Ok(())
}

/// Reads the verdicts and the score of a rule. What it does not state comes from `default`.
fn requirement(rule: &mut Section, default: Option<Requirement>, listing: &Listing) -> Requirement {
    let verdict = |name: &Value| Some(VERDICTS.iter().find(|(own, _)| name == own)?.1);
    let mut verdicts = |key| rule.take(key, |names| section::list(names, verdict));
    let default = default.unwrap_or_default();
    Requirement {
        source: "submissions.yaml".into(),
        permitted: verdicts("permitted").unwrap_or(default.permitted),
        required: verdicts("required").unwrap_or(default.required),
        score: rule.take("score", |score| match section::list(score, section::number)?[..] {
            _ if listing.subtasks.is_empty() => None,
            [exact] => Some(exact..=exact),
            [least, most] => Some(least..=most),
            _ => None,
        }),
        ..Requirement::default()
    }
}

/// Reads the rules within a rule, each of which is named for some tests.
fn requirements_of_groups(rule: &mut Section, listing: &Listing) -> Vec<Requirement> {
    let mut requirements = Vec::new();
    for pattern in rule.keys() {
        let Some(glob) = glob(&pattern) else { continue };
        let is_named = |&test: &usize| {
            glob.is_match(
                listing.tests[test].input.trim_start_matches("data/").trim_end_matches(".in"),
            )
        };
        let tests: Vec<_> = (0..listing.tests.len()).filter(is_named).collect();
        if tests.is_empty() {
            continue;
        }
        let mut inner = rule.section(&pattern);
        let mut requirement = requirement(&mut inner, None, listing);
        let is_subtask = listing.subtasks.iter().any(|subtask| subtask.id == pattern);
        if !is_subtask && let Some(score) = requirement.score.take() {
            match pattern.as_str() {
                // The points of the secret tests are those of the whole problem.
                "secret" => requirements.push(Requirement {
                    source: requirement.source.clone(),
                    score: Some(score),
                    ..Requirement::default()
                }),
                _ => inner.not_applied("score", &score.start().to_string()),
            }
        }
        let name = if is_subtask { name_of(&pattern) } else { &pattern };
        requirements
            .push(Requirement { scope: Some((crate::text::line(name), tests)), ..requirement });
    }
    requirements
}

/// Makes an expression that matches the paths which a glob names, and all paths under them. A glob
/// may have `*`, and choices such as `{a,b}`.
fn glob(pattern: &str) -> Option<Regex> {
    let (mut expression, mut depth) = (String::new(), 0);
    for symbol in pattern.trim_end_matches('/').chars() {
        depth += i32::from(symbol == '{') - i32::from(symbol == '}');
        match symbol {
            '*' => expression += "[^/]*",
            '{' => expression += "(?:",
            '}' => expression += ")",
            ',' if depth > 0 => expression += "|",
            _ => expression += &regex_lite::escape(&symbol.to_string()),
        }
    }
    Regex::new(&format!("^{expression}(?:/|$)")).ok()
}

//! Reads both versions of the problem package format, with or without DOMjudge's additions.

mod legacy;
mod modern;
mod submissions;

use std::time::Duration;

use maltius_run::is_leftover;
use maltius_sets::{Checker, LoadError};
use maltius_suite::subtasks::Constraints;
use maltius_work::units::time;
use serde_json::Value;

use super::listing::{Listing, constraints_of};
use super::root::Root;
use super::section::{self, Section};
use crate::info::{DerivedTime, TestRules};
use crate::judges::Platform;

const INI: &str = "domjudge-problem.ini";
const TIME_FILE: &str = ".timelimit";
/// Tests are looked for in folders up to this deep.
const MOST_DEPTH: usize = 32;
const SECOND: Duration = Duration::from_secs(1);

pub fn read(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    let mut config = root.yaml("problem.yaml")?;
    config.ignore("name uuid version author credits source source_url license rights_owner");
    config.ignore("keywords embargo_until");
    config.allow("validation", &["default"]);
    config.allow("languages", &["all"]);
    for key in ["grading", "scoring"] {
        let mut grading = config.section(key);
        grading.ignore("show_test_data_groups");
        grading.allow("objective", &["max"]);
    }
    let versions = [
        ("legacy", false),
        ("legacy-icpc", false),
        ("2025-09", true),
        ("2023-07", true),
        ("2023-07-draft", true),
    ];
    let is_modern = config.choice("problem_format_version", &versions).unwrap_or(false);
    let kinds = config.take("type", section::words).unwrap_or_default();
    for kind in kinds.iter().filter(|kind| !matches!(kind.as_str(), "pass-fail" | "scoring")) {
        config.not_applied("type", kind);
    }
    let is_scored = kinds.iter().any(|kind| kind == "scoring");
    read_limits(root, config.section("limits"), is_modern, listing)?;

    if is_modern {
        modern::read(root, is_scored, listing)?;
        submissions::read(root, listing)?;
    } else {
        let comparison = Comparison::default().with(&mut config, "validator_flags");
        legacy::read(root, is_scored, comparison, listing)?;
    }
    let programs = ["output_validator", "static_validator", "graders/"];
    root.files_not_applied(&programs, "the package's own program");
    root.files_not_applied(&["include/"], "a file that is added to solutions");
    let folders = ["data/sample/", "data/secret/", "data/test", "submissions/submissions."];
    root.name_unopened(|path| folders.iter().any(|folder| path.starts_with(folder)));
    if root.has(INI) {
        name_domjudges_rules(root)?;
    }
    if listing.tests.is_empty() {
        root.not_applied("data", "the judge's rule that tests are files *.in in sample or secret");
    }
    Ok(())
}

/// Names the solutions that DOMjudge treats in ways of its own.
fn name_domjudges_rules(root: &Root) -> Result<(), LoadError> {
    for path in root.under("submissions").iter().filter(|path| !is_leftover(path.as_ref())) {
        let file = format!("submissions/{path}");
        if path.matches('/').count() > 2 {
            root.not_applied(&file, "DOMjudge's rule that a solution has no subfolders");
        } else if root.text(&file)?.contains("@EXPECTED_RESULTS@") {
            root.not_applied(&file, "the verdicts after @EXPECTED_RESULTS@");
        }
    }
    Ok(())
}

/// Reads the limits, and tells Kattis from DOMjudge.
fn read_limits(
    root: &Root,
    mut limits: Section,
    is_modern: bool,
    listing: &mut Listing,
) -> Result<(), LoadError> {
    let mut ini = Section::new(root, INI, section::of_ini(&root.text(INI)?));
    ini.ignore("name short-name probid externalid color allow_submit allow_judge");
    ini.allow("points", &["1"]);
    limits.ignore("validation_time validation_memory validation_output");

    let Listing { info, default_limits, .. } = listing;
    info.limits = limits.limits(["time_limit", "s"], ["memory", "m"]);
    let is_time_in_config = info.limits.time.is_some();
    let in_file = Value::from(root.text(TIME_FILE)?.trim());
    let mut file = Section::new(root, TIME_FILE, Value::from_iter([("time limit", in_file)]));
    // The first source that states a time limit decides, and a later one that disagrees is named.
    for (source, key) in [(&mut ini, "timelimit"), (&mut file, "time limit")] {
        let so_far = info.limits.time;
        let agreeing =
            |text: &str| time(text, "s").filter(|&own| so_far.is_none_or(|it| it == own));
        info.limits.time = so_far.or(source.parse(key, agreeing));
    }

    let factor = |value: &Value| section::number(value).filter(|it| (1.0..=100.0).contains(it));
    let derived = match is_modern {
        true => DerivedTime {
            factor: limits
                .section("time_multipliers")
                .take("ac_to_time_limit", factor)
                .unwrap_or(2.0),
            step: limits.time("time_resolution", "s").unwrap_or(SECOND),
        },
        false => DerivedTime {
            factor: limits.take("time_multiplier", factor).unwrap_or(5.0),
            step: SECOND,
        },
    };
    default_limits.memory_mib = Some(if is_modern || root.has(INI) { 2048 } else { 1024 });
    if root.has(INI) {
        (info.platform, default_limits.time) = (Some(Platform::DOMJUDGE), Some(10 * SECOND));
    } else {
        (info.platform, info.derived_time) =
            (Some(Platform::KATTIS), (!is_time_in_config).then_some(derived));
    }
    Ok(())
}

/// The flags of the default output validator.
#[derive(Clone, Copy, Default)]
struct Comparison {
    minds_case: bool,
    minds_space: bool,
}

impl Comparison {
    /// Adds the flags under a key. If we cannot compare as they ask, the key is left in place.
    fn with(self, section: &mut Section, key: &str) -> Comparison {
        let read = |value: &Value| {
            let mut flags = self;
            for word in section::words(value)? {
                match word.as_str() {
                    "case_sensitive" => flags.minds_case = true,
                    "space_change_sensitive" => flags.minds_space = true,
                    // No answer to this problem holds a number.
                    word if word.starts_with("float_") || word.parse::<f64>().is_ok() => {}
                    _ => return None,
                }
            }
            (flags.minds_case || !flags.minds_space).then_some(flags)
        };
        section.take(key, read).unwrap_or(self)
    }

    fn rules(self) -> TestRules {
        let checker = match self {
            Comparison { minds_space: true, .. } => Checker::Strict,
            Comparison { minds_case: true, .. } => Checker::Words,
            _ => Checker::WordsInAnyCase,
        };
        TestRules { checker, ..TestRules::default() }
    }
}

/// The constraints in the flags of our input validator, such as `width=1-10 exits=1-1`. Flags for
/// any other validator cannot change a verdict.
fn constraints(section: &mut Section, key: &str) -> Option<Constraints> {
    let flags = section.take(key, section::words);
    section.ignore(key);
    constraints_of(flags?.iter().map(|flag| {
        let (name, range) = flag.split_once('=')?;
        Some((name, range.split_once('-')?))
    }))
}

/// What a folder of tests holds.
enum Entry {
    /// A test, by its path without `.in`.
    Test(String),
    Folder(String),
}

/// The paths of all the tests that a judge runs, without `.in` and in the judge's order.
fn test_stems(root: &Root) -> Vec<String> {
    let is_run = |stem: &&str| {
        (stem.starts_with("data/sample/") || stem.starts_with("data/secret/"))
            && !stem.contains(".files/")
            && stem.matches('/').count() <= MOST_DEPTH
            && !["data/sample/statement/", "data/sample/download/"]
                .iter()
                .any(|it| stem.starts_with(it))
    };
    let paths = root.under("");
    let stems = paths.iter().filter_map(|path| path.strip_suffix(".in")).filter(is_run);
    let mut stems: Vec<String> = stems.map(String::from).collect();
    stems.sort_by(|a, b| a.split('/').cmp(b.split('/')));
    stems
}

/// The tests and the folders of tests that lie directly in a folder.
fn entries(stems: &[String], folder: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    let first = stems.partition_point(|stem| stem.split('/').le(folder.split('/')));
    for stem in &stems[first..] {
        let Some(rest) = stem.strip_prefix(folder).and_then(|it| it.strip_prefix('/')) else {
            break;
        };
        match rest.split_once('/').map(|(inner, _)| format!("{folder}/{inner}")) {
            None => entries.push(Entry::Test(stem.clone())),
            Some(inner) if matches!(entries.last(), Some(Entry::Folder(last)) if *last == inner) => {
            }
            Some(inner) => entries.push(Entry::Folder(inner)),
        }
    }
    entries
}

fn add_test(listing: &mut Listing, stem: &str, comparison: Comparison) -> usize {
    listing.add(format!("{stem}.in"), Some(format!("{stem}.ans")), comparison.rules())
}

/// The name of the subtask that a folder is.
fn name_of(folder: &str) -> &str {
    folder.rsplit('/').next().unwrap_or(folder)
}

//! What the versions of the problem package format have in common.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::Value;
use uuid::Uuid;

use crate::files::{Contents, distinct, stem};
use crate::groups::TestGroup;
use crate::problem::Problem;
use crate::profile::{Profile, Slot};
use crate::yaml::{List, Scalar};
use crate::{solutions, statement, text, validators};
use maltius_run::{Expected, Submission};

/// Where the problem comes from.
const SOURCE: &str =
    "Queen's Case, problem 2172 at Aizu Online Judge, 3514 at HDU and formerly 22631 at Baekjoon";

pub const PROFILE: Profile = Profile {
    paths,
    uses_latex: true,
    imports_solution: |_| true,
    is_problem_package: true,
    zips_its_folder: true,
    ..Profile::BARE
};

fn paths(slot: &Slot) -> [String; 2] {
    let group = match slot.folder {
        Some(folder) => format!("secret/{folder}"),
        None => (if slot.is_sample { "sample" } else { "secret" }).into(),
    };
    ["in", "ans"].map(|extension| format!("data/{group}/{}.{extension}", slot.padded))
}

/// The file `problem.yaml`, with the keys of both versions.
#[derive(Default, Serialize)]
pub struct Config {
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub problem_format_version: Scalar,
    /// Version 2025-09 also allows a list here.
    #[serde(rename = "type", skip_serializing_if = "Value::is_null")]
    pub kind: Value,
    /// Version 2025-09 also allows a name for each language here.
    pub name: Value,
    pub uuid: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub source: Scalar,
    pub license: Scalar,
    pub rights_owner: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub author: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub credits: Scalar,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub grading: Value,
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub validator_flags: Scalar,
    pub limits: ConfigLimits,
}

#[derive(Default, Serialize)]
pub struct ConfigLimits {
    pub memory: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub time_limit: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub time_resolution: Scalar,
}

/// The file `testdata.yaml`, which configures a folder of tests in the legacy version.
#[derive(Default, Serialize)]
pub struct LegacyGroup {
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub accept_score: Scalar,
    pub range: Scalar,
    pub on_reject: Scalar,
    pub grader_flags: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    pub input_validator_flags: Scalar,
}

/// The file `test_group.yaml`, which configures a folder of tests in version 2025-09.
#[derive(Default, Serialize)]
pub struct ModernGroup {
    pub output_validator_args: List<Scalar>,
}

/// Returns the settings that both versions have.
pub fn config(problem: &Problem) -> Config {
    let (Problem { profile, dialect, author, limits, .. }, title) =
        (problem, &problem.main().title);
    let is_credited = problem.statements.credits_source != Some(false);
    // A judge may show the uuid. If it depended on the seed or the tests, anyone could try seeds
    // against it.
    let setter = author.as_deref().unwrap_or_default();
    let identity = format!("maltius:{}/{dialect}/{title}\n{setter}", profile.name);
    let uuid = Uuid::new_v5(&Uuid::NAMESPACE_URL, identity.as_bytes());
    let owner = match author {
        Some(author) => author,
        None if problem.has_setters_work => "The setter of this problem",
        None => "The Maltius developers",
    };
    Config {
        name: title.as_str().into(),
        uuid: Scalar::Text(uuid.to_string()),
        source: if is_credited { SOURCE.into() } else { Scalar::Absent },
        license: "permission".into(),
        rights_owner: owner.into(),
        limits: ConfigLimits { memory: Scalar::integer(limits.memory_mib), ..Default::default() },
        ..Config::default()
    }
}

/// Adds the tests, the statement, the input validator and the solutions. Beside each test goes a
/// file with the `extension`, whose line `describe` makes from the test's purpose.
pub fn write(
    problem: &Problem,
    contents: &mut Contents,
    statement_folder: &str,
    extension: &str,
    describe: fn(String) -> String,
) {
    contents.files.extend(problem.test_files());
    for (test, files) in problem.originals() {
        let path = format!("{}.{extension}", stem(&files.input));
        contents.add(path, describe(text::line(&test.purpose)));
    }
    for edition in &problem.editions {
        let path = format!("{statement_folder}/problem.{}.tex", edition.language);
        contents.add(path, statement::latex_page(problem, edition));
        contents.add_all(&format!("{statement_folder}/"), &edition.pictures);
        statement::warn_of_fonts(problem, edition, contents);
    }
    contents.add("input_validators/validate.py", validators::input(problem));
    add_solutions(problem, contents);
}

fn add_solutions(problem: &Problem, contents: &mut Contents) {
    let mut all = solutions::all(problem, contents);
    if problem.profile.name == "domjudge" {
        let is_nested =
            |it: &mut Submission| it.files.keys().any(|path| path.matches('/').count() > 1);
        let nested = all.extract_if(.., is_nested).map(|solution| solutions::path_of(&solution));
        solutions::warn_left_out(
            contents,
            "DOMjudge does not allow subfolders in a solution",
            nested,
        );
    }
    if !all.iter().any(|solution| solution.expected == Expected::Accepted) {
        all.push(solutions::fallback(problem, contents));
    }
    let (mut taken, mut without_folder) = (HashMap::<String, HashSet<String>>::new(), Vec::new());
    for solution in &all {
        let Some(folder) = folder_for(solution, problem) else {
            without_folder.push(solutions::path_of(solution));
            continue;
        };
        let allowed = allowed_name(&solution.name);
        let taken = taken.entry(folder.clone()).or_default();
        let mut name = distinct(&allowed, taken);
        // These judges run the class that a Java file is named after. A file that would have another
        // name gets a folder, in which it can have the right one.
        if solution.name.ends_with(".java") {
            let class = solution.entry.as_deref().and_then(|class| class.rsplit('.').next());
            let file = class.map_or(solution.name.clone(), |class| format!("{class}.java"));
            if name != file {
                name = format!("{}/{file}", distinct(stem(&name), taken));
            }
        }
        if name != solution.name {
            let old = solutions::path_of(solution);
            contents.warn(format!(
                "{old} is renamed to {folder}/{name}, so that the judge accepts the name"
            ));
        }
        for (path, bytes) in &solution.files {
            let inner = &path[solution.name.len()..];
            contents.add(format!("submissions/{folder}/{name}{inner}"), bytes.clone());
        }
    }
    let cause = "this version of the format has no folder for a solution that may fail in any way";
    solutions::warn_left_out(contents, cause, without_folder.into_iter());
}

/// Returns the folder under `submissions` for the solution's verdict, if the format has one.
fn folder_for(solution: &Submission, problem: &Problem) -> Option<String> {
    let passes = |group: &TestGroup| {
        let failed = solution.failed_tests.as_ref();
        failed.is_some_and(|failed| !group.listed.iter().any(|test| failed.contains(test)))
    };
    match solution.expected {
        Expected::Accepted => Some(solution.expected.to_string()),
        _ if problem.groups.iter().any(passes) => Some("partially_accepted".into()),
        Expected::Rejected if problem.profile.name != "icpc" => None,
        expected => Some(expected.to_string()),
    }
}

/// The name with `_` for each character that the format forbids in one.
fn allowed_name(name: &str) -> String {
    let is_allowed = |(place, symbol): (usize, char)| {
        symbol.is_ascii_alphanumeric() || place > 0 && ".-".contains(symbol)
    };
    name.char_indices().map(|pair| if is_allowed(pair) { pair.1 } else { '_' }).collect()
}

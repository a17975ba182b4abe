//! What the versions of the problem package format have in common.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use crate::batches::Batch;
use crate::files::{Contents, stem};
use crate::problem::Problem;
use crate::profile::{Profile, Slot};
use crate::{solutions, statement, text, validators};
use maltius_run::{Expected, Submission};

pub const PROFILE: Profile = Profile {
    paths,
    has_statement: true,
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

/// `problem.yaml`, with the lines that only one version has. It ends inside `limits`.
pub fn config(problem: &Problem, more_lines: &str) -> String {
    let Problem { profile, dialect, title, author, limits, .. } = problem;
    // A judge may show the uuid. If it depended on the seed or the tests, anyone could try seeds
    // against it.
    let setter = author.as_deref().unwrap_or_default();
    let identity = format!("maltius:{}/{dialect}/{title}\n{setter}", profile.name);
    let uuid = Uuid::new_v5(&Uuid::NAMESPACE_URL, identity.as_bytes());
    let (name, source) = (text::yaml(title), text::yaml(statement::SOURCE));
    let owner = match author {
        Some(author) => text::yaml(author),
        None if problem.has_setters_work => "The setter of this problem".into(),
        None => "The Maltius developers".into(),
    };
    format!(
        "name: {name}\nuuid: {uuid}\nsource: {source}\nlicense: permission\n\
         rights_owner: {owner}\n{more_lines}limits:\n  memory: {}\n",
        limits.memory_mib
    )
}

/// Adds the tests, the statement, the input validator and the solutions. Beside each test goes a
/// file with the `extension`, whose line `describe` makes from the test's purpose.
pub fn write(
    problem: &Problem,
    contents: &mut Contents,
    statement_folder: &str,
    extension: &str,
    describe: fn(&str) -> String,
) {
    contents.files.extend(problem.test_files());
    for case in &problem.cases {
        let path = format!("{}.{extension}", stem(&case.places[0].input));
        contents.add(path, describe(&case.test.purpose) + "\n");
    }
    contents.add(format!("{statement_folder}/problem.en.tex"), statement::latex_page(problem));
    contents.add("input_validators/validate.py", validators::input(problem));
    add_solutions(problem, contents);
    statement::warn_of_fonts(problem, contents);
}

fn add_solutions(problem: &Problem, contents: &mut Contents) {
    let mut all = solutions::all(problem, contents);
    if !all.iter().any(|solution| solution.expected == Expected::Accepted) {
        all.push(solutions::stand_in(problem, contents));
    }
    let (mut taken, mut homeless) = (HashMap::<String, HashSet<String>>::new(), Vec::new());
    for solution in &all {
        let Some(folder) = folder_for(solution, problem) else {
            homeless.push(solutions::path_of(solution));
            continue;
        };
        let allowed = allowed_name(&solution.name);
        let name = solutions::distinct(&allowed, taken.entry(folder.clone()).or_default());
        if name != solution.name {
            let old = solutions::path_of(solution);
            contents.warn(format!("{old} is named {folder}/{name}, so that the judge takes it"));
        }
        for (path, bytes) in &solution.files {
            let inner = &path[solution.name.len()..];
            contents.add(format!("submissions/{folder}/{name}{inner}"), bytes.clone());
        }
    }
    let cause = "this version of the format has no folder for a solution that may fail in any way";
    solutions::warn_left_out(contents, cause, homeless.into_iter());
}

/// The folder that declares what the solution will get, if the format has one.
fn folder_for(solution: &Submission, problem: &Problem) -> Option<String> {
    let passes = |batch: &Batch| {
        let failed = solution.failed_tests.as_ref();
        failed.is_some_and(|failed| !batch.listed.iter().any(|test| failed.contains(test)))
    };
    match solution.expected {
        Expected::Accepted => Some(solution.expected.to_string()),
        _ if problem.batches.iter().any(passes) => Some("partially_accepted".into()),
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

//! Which files of a folder or an archive are its tests.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::tree::Tree;
use super::{ANSWER_EXTENSIONS, Allowance, TestCase};

/// Where a problem package keeps the cases that test its validators.
const VALIDATOR_CASES: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_answer", "invalid_output", "valid_output"];

/// The `*.in` files; or else those of a DMOJ package's archive; or else the `*.txt` files.
pub fn tests(mut tree: Tree, allowance: &mut Allowance) -> Result<Vec<TestCase>> {
    let mut archives = with_extension(&tree, "zip");
    archives.retain(|archive| tree.has(&archive.with_file_name("init.yml")));
    if archives.is_empty() || !with_extension(&tree, "in").is_empty() {
        return loose_tests(tree, allowance);
    }
    let mut tests = Vec::new();
    for archive in archives {
        let inner = Tree::of_zip(tree.name_of(&archive), tree.read(&archive, allowance)?)?;
        tests.extend(loose_tests(inner, allowance)?);
    }
    Ok(tests)
}

fn loose_tests(mut tree: Tree, allowance: &mut Allowance) -> Result<Vec<TestCase>> {
    let mut kinds = ["in", "txt"].into_iter().map(|extension| with_extension(&tree, extension));
    let Some(inputs) = kinds.find(|paths| !paths.is_empty()) else {
        bail!("{} has no *.in or *.txt files", tree.name());
    };
    let read = |input: PathBuf| {
        let mut answers = ANSWER_EXTENSIONS.iter().map(|extension| input.with_extension(extension));
        let answer = answers.find(|answer| tree.has(answer));
        Ok(TestCase {
            name: tree.name_of(&input),
            input: tree.read(&input, allowance)?,
            answer: answer.map(|answer| tree.read(&answer, allowance)).transpose()?,
        })
    };
    inputs.into_iter().map(read).collect()
}

/// In natural order.
fn with_extension(tree: &Tree, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = (tree.paths())
        .filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)))
        .filter(|path| !is_not_for_solutions(path, |other| tree.has(other)))
        .map(PathBuf::from)
        .collect();
    paths.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
    paths
}

/// A problem package has files that look like tests, but that no solution is run on.
pub fn is_not_for_solutions(path: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    path.ancestors().skip(1).any(|folder| {
        let is = |names: &[&str]| names.iter().any(|name| folder.ends_with(name));
        is(&VALIDATOR_CASES)
            || is(&["attachments", "generators", "problem_statement", "statement", "submissions"])
                && exists(&folder.with_file_name("problem.yaml"))
    })
}

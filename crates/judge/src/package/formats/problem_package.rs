//! What the versions of the problem package format have in common.

use uuid::Uuid;

use super::{Package, Problem};
use crate::package::{solutions, statement, text, validators};

pub fn paths(number: &str, is_sample: bool) -> [String; 2] {
    let group = if is_sample { "sample" } else { "secret" };
    ["in", "ans"].map(|extension| format!("data/{group}/{number}.{extension}"))
}

/// `problem.yaml`, which ends inside `limits`.
pub fn config(problem: &Problem) -> String {
    let Problem { format, dialect, seed, title, limits, .. } = problem;
    let identity = format!("maltius:{format}/{dialect}/{seed}/{title}");
    let uuid = Uuid::new_v5(&Uuid::NAMESPACE_URL, identity.as_bytes());
    let (name, source) = (text::yaml(title), text::yaml(statement::SOURCE));
    format!(
        "name: {name}\nuuid: {uuid}\nsource: {source}\nlicense: permission\n\
         rights_owner: The Maltius developers\nlimits:\n  memory: {}\n",
        limits.memory_mib
    )
}

/// Adds the tests, the statement, the input validator and the solutions. `describe` turns a test's
/// purpose into the line of the file beside it.
pub fn write(
    problem: &Problem,
    package: &mut Package,
    statement_folder: &str,
    describe: fn(&str) -> String,
) {
    package.files.extend(problem.test_files());
    if let Some(extension) = problem.format.packager().description_extension() {
        for case in &problem.cases {
            let stem = case.input_path.trim_end_matches(".in");
            package.add(format!("{stem}.{extension}"), describe(&case.test.purpose) + "\n");
        }
    }
    package.add(format!("{statement_folder}/problem.en.tex"), statement::latex(problem));
    package.add("input_validators/validate.py", validators::input(problem));
    solutions::add(problem, package);

    let is_in_latex_fonts = |c: char| c <= '\u{17f}' || "–—‘’“”…≤".contains(c);
    if let Some(symbol) = problem.title.chars().find(|&symbol| !is_in_latex_fonts(symbol)) {
        package
            .warnings
            .push(format!("the statement's LaTeX fonts may lack the title's {symbol:?}"));
    }
}

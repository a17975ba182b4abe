//! The problem package of version 2025-09, which `bt` takes.

use super::problem_package;
use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::Profile;
use crate::{text, validators};

pub const PACKAGER: Packager =
    Packager { profile: Profile { name: "icpc", ..problem_package::PROFILE }, write };

fn write(problem: &Problem, contents: &mut Contents) {
    let credits = problem.author.as_ref().map(|name| format!("credits: {}\n", text::yaml(name)));
    let mut config = format!(
        "problem_format_version: 2025-09\ntype: pass-fail\n{}  time_limit: {}\n",
        problem_package::config(problem, &credits.unwrap_or_default()),
        problem.seconds()
    );
    // The limit must be a multiple of the resolution, which is otherwise a second.
    if problem.limits.time.subsec_millis() != 0 {
        config += "  time_resolution: 0.001\n";
    }
    contents.add("problem.yaml", config);
    for group in ["sample", "secret"] {
        let rules = "output_validator_args: [case_sensitive]\n";
        contents.add(format!("data/{group}/test_group.yaml"), rules);
    }
    let describe = |purpose: &str| format!("description: {}", text::yaml(purpose));
    problem_package::write(problem, contents, "statement", "yaml", describe);
    contents.add("answer_validators/validate.py", validators::ANSWER);
    for (fault, input) in validators::invalid_inputs(problem) {
        contents.add(format!("data/invalid_input/{fault}.in"), input);
    }
    warn_of_pasting(problem, contents);
}

/// `problem.yaml` holds plain text, but `bt pdf` copies the names there into LaTeX unescaped.
fn warn_of_pasting(problem: &Problem, contents: &mut Contents) {
    for (owner, words) in [("title", Some(&problem.title)), ("author", problem.author.as_ref())] {
        let mut symbols = words.into_iter().flat_map(|words| words.chars());
        if let Some(symbol) = symbols.find(|&symbol| "%#{}".contains(symbol)) {
            contents.warn(format!(
                "`bt pdf` copies the {owner} from problem.yaml into LaTeX as it is, and may fail \
                 on its {symbol:?}; other commands of bt are not affected"
            ));
        }
    }
}

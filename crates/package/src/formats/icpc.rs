//! The problem package of version 2025-09, which `bt` takes.

use std::collections::BTreeMap;

use super::problem_package::{self, ModernGroup};
use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::Profile;
use crate::statement::LanguageCode;
use crate::validators;
use crate::yaml::{self, List, Scalar};

/// The languages that `bt pdf` typesets.
const BT_LANGUAGES: [&str; 8] = ["da", "de", "en", "es", "fr", "id", "is", "nl"];

pub const PACKAGER: Packager =
    Packager { profile: Profile { name: "icpc", ..problem_package::PROFILE }, write };

fn write(problem: &Problem, contents: &mut Contents) {
    let mut config = problem_package::config(problem);
    config.problem_format_version = "2025-09".into();
    config.kind = "pass-fail".into();
    // A plain name would stand for English alone.
    if problem.editions.iter().any(|edition| edition.language != LanguageCode::english()) {
        let names = problem.editions.iter().map(|it| (it.language.to_string(), it.title.clone()));
        config.name = names.collect();
    }
    config.credits = problem.author.as_deref().map(Scalar::from).unwrap_or_default();
    config.limits.time_limit = Scalar::integer(problem.limits.time.as_secs());
    // The limit must be a multiple of the resolution, which is a second by default.
    if problem.limits.time.subsec_millis() != 0 {
        config.limits.time_limit = Scalar::Real(problem.limits.time.as_millis() as f64 / 1000.0);
        config.limits.time_resolution = Scalar::Real(0.001);
    }
    contents.add("problem.yaml", yaml::write(&config));
    let output_validator_args = List(vec!["case_sensitive".into()]);
    let rules = yaml::write(&ModernGroup { output_validator_args });
    for folder in ["sample", "secret"] {
        contents.add(format!("data/{folder}/test_group.yaml"), rules.clone());
    }
    let describe = |purpose| yaml::write(&BTreeMap::from([("description", purpose)]));
    problem_package::write(problem, contents, "statement", "yaml", describe);
    // The names in `problem.yaml` must match the statements, and `bt` counts only those in LaTeX.
    for language in problem.editions.iter().map(|edition| &edition.language) {
        if let Some(pdf) = problem.statements.pdfs.get(language) {
            contents.add(format!("statement/problem.{language}.pdf"), pdf.clone());
        } else if !BT_LANGUAGES.contains(&&*language.to_string()) {
            contents.note(format!(
                "`bt pdf` has no settings for the language {language}. You can give a PDF of your \
                 own as statement.{language}.pdf."
            ));
        }
    }
    contents.add("answer_validators/validate.py", validators::ANSWER);
    for (fault, input) in validators::invalid_inputs(problem) {
        contents.add(format!("data/invalid_input/{fault}.in"), input);
    }
    warn_of_latex_symbols(problem, contents);
}

/// `problem.yaml` holds plain text, but `bt pdf` copies the names there into LaTeX unescaped.
fn warn_of_latex_symbols(problem: &Problem, contents: &mut Contents) {
    for (owner, words) in
        [("title", Some(&problem.main().title)), ("author", problem.author.as_ref())]
    {
        let mut symbols = words.into_iter().flat_map(|words| words.chars());
        if let Some(symbol) = symbols.find(|&symbol| "%#{}".contains(symbol)) {
            contents.warn(format!(
                "`bt pdf` copies the {owner} from problem.yaml into LaTeX as it is, and may fail \
                 on its {symbol:?}; other commands of bt are not affected"
            ));
        }
    }
}

//! A task for CMS, in the layout that its loader `italy_yaml` reads.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::files::{Contents, short_name};
use crate::groups::TestGroup;
use crate::problem::{Packager, Problem};
use crate::profile::{Profile, Sharing};
use crate::solutions;
use crate::statement::{self, LanguageCode};
use crate::yaml::{self, Scalar};

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "cms",
        paths: |slot| {
            ["input", "output"].map(|side| format!("{side}/{side}{}.txt", slot.number - 1))
        },
        sharing: Some(Sharing::Lists),
        is_scored_by_default: true,
        ..Profile::BARE
    },
    write,
};

/// The file `task.yaml`.
#[derive(Serialize)]
struct Config {
    name: String,
    title: String,
    primary_language: String,
    time_limit: f64,
    memory_limit: u64,
    /// This and `outfile` are empty for standard input and output.
    infile: &'static str,
    outfile: &'static str,
    n_input: usize,
    /// Contestants see their score on these tests, but not the tests themselves.
    public_testcases: &'static str,
    token_mode: &'static str,
    score_mode: &'static str,
    score_type: &'static str,
    score_type_parameters: Vec<(Scalar, String)>,
}

fn write(problem: &Problem, contents: &mut Contents) {
    let primary_language = add_statements(problem, contents);
    let (name, title) = (short_name(&problem.main().title), problem.main().title.clone());
    let subtask = |group: &TestGroup| {
        (Scalar::integer(group.points).with_comment(&group.comment()), pattern(&group.required))
    };
    let config = Config {
        // The loader warns of a title that equals the name.
        name: if name == title { name + "_task" } else { name },
        title,
        primary_language: primary_language.to_string().replace('-', "_"),
        time_limit: problem.limits.time.as_millis() as f64 / 1000.0,
        memory_limit: problem.limits.memory_mib,
        infile: "",
        outfile: "",
        n_input: problem.tests.len(),
        public_testcases: "all",
        token_mode: "disabled",
        score_mode: "max_subtask",
        score_type: "GroupMin",
        score_type_parameters: problem.groups_or_all().iter().map(subtask).collect(),
    };
    contents.add("task.yaml", yaml::write(&config));
    contents.files.extend(problem.test_files());
    statement::add_markdown(problem, contents, statement::markdown);
    solutions::add_as_notes(problem, contents);
}

/// The regular expression for the tests with these indices, which CMS names `000`, `001` and so on.
pub fn pattern(tests: &[usize]) -> String {
    format!("({})$", tests.iter().map(|test| format!("{test:03}")).collect::<Vec<_>>().join("|"))
}

/// Adds a PDF for each language, which is the setter's or else is typeset here. Returns the primary
/// language, which must be among them.
fn add_statements(problem: &Problem, contents: &mut Contents) -> LanguageCode {
    let (own, main) = (&problem.statements.pdfs, problem.statements.main_language());
    let mut pdfs: BTreeMap<LanguageCode, Vec<u8>> = own.clone();
    // Our own text is not put beside a PDF of the setter's.
    let is_wanted = own.is_empty() || !problem.statements.texts.is_empty();
    for edition in problem.editions.iter().filter(|it| is_wanted && !own.contains_key(&it.language))
    {
        let language = &edition.language;
        match problem.typst.map(|typst| statement::typeset(typst, problem, edition)) {
            Some(Ok(pdf)) => _ = pdfs.insert(language.clone(), pdf),
            Some(Err(cause)) => contents.warn(format!(
                "typst could not typeset the statement in {language}: {cause}; install any missing \
                 font, or give a PDF named statement.{language}.pdf"
            )),
            None => contents.note(format!(
                "CMS needs the statement as a PDF, and there is none in {language}. Pass a PDF to \
                 --statement, or install the program typst and run this command again."
            )),
        }
    }
    for (language, pdf) in &pdfs {
        let name = if pdfs.len() == 1 {
            "statement".into()
        } else {
            problem.language_name(language, contents)
        };
        contents.add(format!("statement/{name}.pdf"), pdf.clone());
    }
    contents.import_command =
        Some(if pdfs.is_empty() { "cmsImportTask --no-statement" } else { "cmsImportTask" });
    pdfs.keys().min_by_key(|language| **language != main).cloned().unwrap_or(main)
}

//! Hydro's whole problem: the test data with a title, a statement and right solutions.

use std::collections::HashSet;

use maltius_run::Expected;
use serde::Serialize;

use super::hydro;
use crate::files::{Contents, distinct, stem};
use crate::judges::Platform;
use crate::problem::{Packager, Problem};
use crate::profile::{Caps, Profile};
use crate::{solutions, statement, yaml};

const MOST_SOLUTIONS: usize = 5;
const ATTACHMENTS: &str = "additional_file/";

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "hydro-problem",
        paths: |slot| (hydro::PACKAGER.profile.paths)(slot).map(|name| format!("testdata/{name}")),
        imports_solution: |expected| expected == Expected::Accepted,
        zips_its_folder: true,
        caps: Caps::HYDRO,
        ..hydro::PACKAGER.profile
    },
    write,
};

/// The file `problem.yaml`. It must hold no limits, or Hydro would overwrite `config.yaml`.
#[derive(Serialize)]
struct Config<'a> {
    title: &'a str,
    tag: Vec<String>,
}

/// Adds a page for each language, with its pictures, and with links to the setter's PDFs.
fn add_statements(problem: &Problem, contents: &mut Contents) {
    let (editions, pdfs) = (&problem.editions, &problem.statements.pdfs);
    for edition in editions {
        let page = statement::hydro_markdown(problem, edition);
        let mut page = statement::relinked(&page, |name| format!("file://{name}"));
        contents.add_all(ATTACHMENTS, &edition.pictures);
        for (language, pdf) in pdfs {
            contents.add(format!("{ATTACHMENTS}statement.{language}.pdf"), pdf.clone());
            page += &format!("\n[PDF ({language})](file://statement.{language}.pdf)\n");
        }
        // Hydro ignores the pages that name a language if there is one that names none.
        let name = match &*edition.language.to_string() {
            "en" if editions.len() == 1 => "problem.md".into(),
            code => format!("problem_{}.md", code.replace('-', "_")),
        };
        contents.add(name, page);
    }
    if !["problem.md", "problem_zh.md"].iter().any(|name| contents.files.contains_key(*name)) {
        contents.note("HUSTOJ cannot read this package's statement. For HUSTOJ, use --format fps.");
    }
}

fn write(problem: &Problem, contents: &mut Contents) {
    contents.add(
        "problem.yaml",
        yaml::write(&Config { title: &problem.main().title, tag: Vec::new() }),
    );
    add_statements(problem, contents);
    hydro::add_test_data(problem, contents, "testdata/");

    let accepted = solutions::accepted(problem, contents);
    let mut singles =
        solutions::single_files(accepted, Platform::HYDRO, problem, contents).into_iter();
    let mut taken = HashSet::new();
    for (solution, language) in singles.by_ref().take(MOST_SOLUTIONS) {
        let source = solution.files[&solution.name].clone();
        // Hydro takes the text after the first dot for the name of the language.
        let name = format!("{}.{language}", stem(&solution.name).replace('.', "_"));
        contents.add(format!("std/{}", distinct(&name, &mut taken)), source);
    }
    let cause = format!("Hydro takes at most {MOST_SOLUTIONS} solutions");
    solutions::warn_left_out(contents, &cause, singles.map(|(solution, _)| solution.name));
}

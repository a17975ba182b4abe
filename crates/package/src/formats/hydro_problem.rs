//! Hydro's whole problem: the test data with a title, a statement and right solutions.

use std::collections::HashSet;

use serde::Serialize;

use super::hydro;
use crate::files::{Contents, stem};
use crate::problem::{Packager, Problem};
use crate::profile::{Caps, Profile};
use crate::{solutions, statement, yaml};

const MOST_SOLUTIONS: usize = 5;

/// Hydro takes a program's extension for the name of its language.
const LANGUAGES: &[(&str, &str)] = &[
    ("cpp", "cc"),
    ("cc", "cc"),
    ("cxx", "cc"),
    ("c", "c"),
    ("java", "java"),
    ("py", "py"),
    ("rs", "rs"),
];

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "hydro-problem",
        paths: |slot| (hydro::PACKAGER.profile.paths)(slot).map(|name| format!("testdata/{name}")),
        has_statement: true,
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

fn write(problem: &Problem, contents: &mut Contents) {
    contents.add("problem.yaml", yaml::write(&Config { title: &problem.title, tag: Vec::new() }));
    contents.add("problem.md", statement::markdown(problem));
    hydro::add_test_data(problem, contents, "testdata/");

    let accepted = solutions::accepted(problem, contents);
    let mut singles = solutions::single_files(accepted, LANGUAGES, contents).into_iter();
    let mut taken = HashSet::new();
    for (solution, language) in singles.by_ref().take(MOST_SOLUTIONS) {
        let source = solution.files[&solution.name].clone();
        let name = format!("{}.{language}", stem(&solution.name).replace('.', "_"));
        contents.add(format!("std/{}", solutions::distinct(&name, &mut taken)), source);
    }
    let cause = format!("Hydro takes {MOST_SOLUTIONS} solutions");
    solutions::warn_left_out(contents, &cause, singles.map(|(solution, _)| solution.name));
}

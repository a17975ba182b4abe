//! Hydro's whole problem: the test data with a title, a statement and right solutions.

use std::collections::HashSet;

use super::hydro;
use crate::files::{Contents, stem};
use crate::problem::{Packager, Problem};
use crate::profile::{Caps, Profile};
use crate::solutions::{self, Single};
use crate::{statement, text};

const MOST_SOLUTIONS: usize = 5;

/// Hydro takes a program's extension for the name of its language.
const LANGUAGES: [(&str, &str); 7] = [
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

fn write(problem: &Problem, contents: &mut Contents) {
    // With limits in it, this file would overwrite the list of the tests.
    contents.add("problem.yaml", format!("title: {}\ntag: []\n", text::yaml(&problem.title)));
    contents.add("problem.md", statement::markdown(problem));
    hydro::add_test_data(problem, contents, "testdata/");

    let accepted = solutions::accepted(problem, contents);
    let mut singles = solutions::singles(accepted, &LANGUAGES, contents).into_iter();
    let mut taken = HashSet::new();
    for Single { name, language, source, .. } in singles.by_ref().take(MOST_SOLUTIONS) {
        let name = format!("{}.{language}", stem(&name).replace('.', "_"));
        contents.add(format!("std/{}", solutions::distinct(&name, &mut taken)), source);
    }
    let cause = format!("Hydro takes {MOST_SOLUTIONS} solutions");
    solutions::warn_left_out(contents, &cause, singles.map(|single| single.name));
}

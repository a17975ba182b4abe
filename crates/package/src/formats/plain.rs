//! `01.in`, `01.out`, …, as HUSTOJ and `oj test` take them.

use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::Profile;
use crate::solutions;

pub const PACKAGER: Packager = Packager {
    // The notes have a folder, because `oj` stops at any other name with a dot beside the tests.
    profile: Profile { name: "plain", notes_folder: Some("about/"), ..Profile::BARE },
    write,
};

fn write(problem: &Problem, contents: &mut Contents) {
    contents.files.extend(problem.test_files());
    solutions::add_as_notes(problem, contents);
}

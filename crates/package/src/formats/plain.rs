//! `01.in`, `01.out`, …, as HUSTOJ and `oj test` take them.

use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::Profile;
use crate::{solutions, statement};

pub const PACKAGER: Packager = Packager {
    // The manifest and the statement go in a folder, because `oj` stops if a file beside the tests
    // has a dot in its name and is not a test.
    profile: Profile { name: "plain", notes_folder: Some("about/"), ..Profile::BARE },
    write,
};

fn write(problem: &Problem, contents: &mut Contents) {
    contents.files.extend(problem.test_files());
    statement::add_markdown(problem, contents, statement::markdown);
    solutions::add_as_notes(problem, contents);
}

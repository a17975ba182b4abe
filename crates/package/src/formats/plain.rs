//! `01.in`, `01.out`, …, as HUSTOJ and `oj test` take them.

use crate::files::{Contents, STATEMENT};
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use crate::problem::{Packager, Problem};
use crate::profile::Profile;
use crate::root::{Root, between};
use crate::solutions;
use maltius_work::units::{mebibytes, time};

pub const PACKAGER: Packager = Packager {
    // The manifest and the statement go in a folder, because `oj` stops if a file beside the tests
    // has a dot in its name and is not a test.
    profile: Profile { name: "plain", notes_folder: Some("about/"), ..Profile::BARE },
    write,
};

fn write(problem: &Problem, contents: &mut Contents) {
    contents.files.extend(problem.test_files());
    solutions::add_as_notes(problem, contents);
}

/// Reads the limits from the statement, because the first release stated them nowhere else.
pub fn read(root: &Root, info: &mut PackageInfo) -> Result<Vec<ListedSubtask>, InfoError> {
    let statement = root.text(&format!("about/{STATEMENT}"))?;
    info.limits.time = between(&statement, "Time limit: ", " s").and_then(|it| time(it, "s"));
    info.limits.memory_mib =
        between(&statement, "Memory limit: ", " MiB").and_then(|it| mebibytes(it, "m"));
    Ok(Vec::new())
}

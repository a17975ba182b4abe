//! `01.in`, `01.out`, …, as HUSTOJ and `oj test` take them.

use crate::files::{Contents, STATEMENT};
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use crate::problem::{Packager, Problem};
use crate::profile::Profile;
use crate::root::{Root, between};
use crate::solutions;
use maltius_work::units::{mebibytes, time};

pub const PACKAGER: Packager = Packager {
    // The notes have a folder, because `oj` stops at any other name with a dot beside the tests.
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
    info.time_limit = between(&statement, "Time limit: ", " s").and_then(|it| time(it, "s"));
    info.memory_limit_mib =
        between(&statement, "Memory limit: ", " MiB").and_then(|it| mebibytes(it, "m"));
    Ok(Vec::new())
}

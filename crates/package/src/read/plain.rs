//! Reads a folder of plain tests.

use super::root::{Root, between};
use crate::files::STATEMENT;
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use maltius_work::units::{mebibytes, time};

/// Reads the limits from the statement, because the first release stated them nowhere else.
pub fn read(root: &Root, info: &mut PackageInfo) -> Result<Vec<ListedSubtask>, InfoError> {
    let statement = root.text(&format!("about/{STATEMENT}"))?;
    info.limits.time = between(&statement, "Time limit: ", " s").and_then(|it| time(it, "s"));
    info.limits.memory_mib =
        between(&statement, "Memory limit: ", " MiB").and_then(|it| mebibytes(it, "m"));
    Ok(Vec::new())
}

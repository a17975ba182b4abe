//! Reads a folder of plain tests, with the points that HUSTOJ takes from their names.

use maltius_sets::LoadError;
use maltius_work::units::{mebibytes, time};

use super::listing::{Label, ListedSubtask, Listing, Part};
use super::root::{Root, between};
use crate::files::STATEMENT;
use crate::info::TestRules;

/// HUSTOJ gives this many points to a test whose name states none.
const USUAL_POINTS: u32 = 10;

pub fn read(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    // The first release stated the limits nowhere but in the statement.
    let statement = root.text(&format!("about/{STATEMENT}"))?;
    let limits = &mut listing.info.limits;
    limits.time = between(&statement, "Time limit: ", " s").and_then(|it| time(it, "s"));
    limits.memory_mib =
        between(&statement, "Memory limit: ", " MiB").and_then(|it| mebibytes(it, "m"));
    root.files_not_applied(&["spj", "tpj", "upj", "interactor"], "the package's own program");
    root.files_not_applied(
        &["input.name", "output.name"],
        "files in place of the standard streams",
    );

    let inputs = root.found_inputs();
    let points = |input: &String| between(input.rsplit('/').next()?, "[", "]")?.parse::<u32>().ok();
    if inputs.iter().all(|input| points(input).is_none()) {
        return Ok(());
    }
    // Neighbours that have one name up to the first dot fail together.
    let name = |input: &String| input.rsplit('/').next()?.split('.').next().map(String::from);
    for group in inputs.chunk_by(|input, next| name(input) == name(next)) {
        let sum = group.iter().map(|it| f64::from(points(it).unwrap_or(USUAL_POINTS))).sum();
        let parts = Part::whole(sum, listing.add_found(group.into(), TestRules::default()));
        let label = Label::named(name(&group[0]).unwrap_or_default());
        listing.subtasks.push(ListedSubtask::new("", label, parts));
    }
    listing.info.is_for_summed_time = true;
    let assumption = "The points come from the files' names, as on HUSTOJ in its OI mode.";
    listing.info.assumptions.push(assumption.into());
    Ok(())
}

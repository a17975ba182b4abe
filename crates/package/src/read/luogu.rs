//! Reads Luogu's `config.yml`, which maps the name of each input to that test's settings.

use std::collections::{BTreeMap, BTreeSet};

use maltius_sets::LoadError;

use super::listing::{Label, ListedSubtask, Listing, Part};
use super::root::{Root, between};
use crate::info::TestRules;
use crate::judges::Platform;

const FILE: &str = "config.yml";

pub fn read(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    let (source, mut config) = (root.text(FILE)?, root.yaml(FILE)?);
    listing.info.platform = Some(Platform::LUOGU);
    root.files_not_applied(&["checker.", "interactive_lib."], "the package's own program");

    // Luogu runs every test that it finds, whether or not the file has settings for it.
    let mut inputs = root.found_inputs();
    let found: BTreeSet<_> = inputs.iter().cloned().collect();
    inputs.extend(
        config.keys().into_iter().filter(|key| key.ends_with(".in") && !found.contains(key)),
    );
    let mut subtasks = BTreeMap::<u32, Vec<Part>>::new();
    for input in inputs {
        let mut entry = config.section(&input);
        let limits = entry.limits(["timeLimit", "ms"], ["memoryLimit", "k"]);
        entry.allow("isPretest", &["false"]);
        let (id, points) = (entry.parse("subtaskId", |id| id.parse().ok()), entry.number("score"));
        if points.is_none() {
            root.not_applied(&input, "the score that Luogu gives a test with none in config.yml");
        }
        let test = listing.add(input, None, TestRules { limits, ..TestRules::default() });
        subtasks
            .entry(id.unwrap_or(0))
            .or_default()
            .push(Part::single(points.unwrap_or(0.0), test));
    }

    let has_subtasks = subtasks.keys().any(|&id| id != 0);
    for (id, mut parts) in subtasks {
        if has_subtasks {
            let tests = parts.iter().map(|part| part.tests[0]).collect();
            parts = Part::whole(parts.iter().map(|part| part.points).sum(), tests);
        }
        let comment = between(&source, &format!("# subtask {id} "), "\n");
        let label = comment.and_then(Label::of_comment).unwrap_or(Label::named(id));
        listing.subtasks.push(ListedSubtask::new(id, label, parts));
    }
    if has_subtasks {
        let assumption = "The scores assume that each subtask is all or nothing on Luogu's site.";
        listing.info.assumptions.push(assumption.into());
    }
    Ok(())
}

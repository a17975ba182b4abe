//! The list of subtasks in a `problem.toml`.

use maltius_suite::subtasks::Subtasks;
use serde::Deserialize;
use toml::Spanned;
use toml::de::DeValue;

use super::Extras;
use super::source::Source;
use crate::job::JobError;

/// This word takes the place of the constraints in a group that holds only the samples.
const SAMPLES: &str = "samples";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with name, points and constraints")]
struct Entry {
    name: String,
    points: u32,
    #[serde(default)]
    constraints: String,
}

/// Reads the list into `extras`.
pub fn read(source: &Source, list: Spanned<DeValue>, extras: &mut Extras) -> Result<(), JobError> {
    let (span, mut subtasks) = (list.span(), Subtasks::none());
    for entry in source.typed::<Vec<Spanned<Entry>>>(list)? {
        let Entry { name, points, constraints } = entry.get_ref();
        let is_samples = constraints == SAMPLES;
        if is_samples && (*points > 0 || !subtasks.is_empty()) {
            let cause = "the subtask that holds the samples must come first and be worth 0 points";
            return Err(source.fault(entry.span(), cause));
        }
        // The group of the samples is listed too for now, so that its name is checked.
        let added = subtasks.push(name, *points, if is_samples { "" } else { constraints });
        added.map_err(|cause| source.fault(entry.span(), cause))?;
        extras.sample_group = extras.sample_group.take().or(is_samples.then(|| name.clone()));
    }
    if subtasks.iter().all(|subtask| subtask.points == 0) {
        return Err(source.fault(span, "at least one subtask must be worth points"));
    }
    extras.subtasks = Some(subtasks.without_first(usize::from(extras.sample_group.is_some())));
    Ok(())
}

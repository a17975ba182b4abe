//! Reads Luogu's `config.yml`.

use std::collections::BTreeMap;

use super::root::Root;
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use crate::yaml::{List, Scalar};
use maltius_work::units::{mebibytes, time};
use serde::Deserialize;

/// The settings of one test. `config.yml` maps the name of each input file to these.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    time_limit: Scalar,
    memory_limit: Scalar,
    score: Scalar,
    subtask_id: Scalar,
}

/// Reads each subtask as all or nothing. That is the custom, but the real rule is set on the site.
pub fn read(root: &Root, info: &mut PackageInfo) -> Result<Vec<ListedSubtask>, InfoError> {
    let mut subtasks = BTreeMap::<i64, ListedSubtask>::new();
    for (input, entries) in root.yaml::<BTreeMap<String, List<Entry>>>("config.yml")? {
        let entry = entries.0.into_iter().next().unwrap_or_default();
        let [millis, kib] =
            [entry.time_limit, entry.memory_limit].map(|it| it.text().unwrap_or_default());
        info.limits.time = info.limits.time.max(time(&millis, "ms"));
        info.limits.memory_mib = info.limits.memory_mib.max(mebibytes(&kib, "k"));
        let id = entry.subtask_id.number().unwrap_or(0.0) as i64;
        let subtask = subtasks.entry(id).or_default();
        subtask.name = id.to_string();
        subtask.points += entry.score.number().unwrap_or(0.0);
        subtask.inputs.push(input);
    }
    let has_subtasks = subtasks.keys().any(|&id| id != 0);
    Ok(subtasks.into_values().filter(|_| has_subtasks).collect())
}

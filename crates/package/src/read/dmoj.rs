//! Reads DMOJ's `init.yml`.

use super::root::{Root, between};
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use crate::yaml::{self, List, Scalar};
use maltius_work::units::{mebibytes, time};
use serde::Deserialize;

/// The file `init.yml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    archive: Scalar,
    /// The points of each entry that states none.
    points: Scalar,
    test_cases: List<Entry>,
}

/// A single test, or a batch of tests.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    points: Scalar,
    #[serde(rename = "in")]
    input: Scalar,
    /// The numbers of earlier batches, counted from 1.
    dependencies: List<Scalar>,
    batched: Option<List<Entry>>,
}

pub fn read(root: &Root, info: &mut PackageInfo) -> Result<Vec<ListedSubtask>, InfoError> {
    let (source, config) = (root.text("init.yml")?, root.yaml::<Config>("init.yml")?);
    let limits = between(&source, "on the problem's page: ", " KB");
    if let Some((seconds, kib)) = limits.and_then(|limits| limits.split_once(" and ")) {
        (info.limits.time, info.limits.memory_mib) = (time(seconds, "s"), mebibytes(kib, "k"));
    }
    let archive = config.archive.text().unwrap_or_default();
    let (mut names, mut batch_number) = (yaml::comments(&source, "- ").into_iter(), 0);
    let subtask = |(number, entry): (usize, &Entry)| {
        batch_number += usize::from(entry.batched.is_some());
        let tests = entry.batched.as_ref().map_or(std::slice::from_ref(entry), |tests| &tests.0);
        let inputs = tests.iter().filter_map(|test| test.input.text());
        ListedSubtask {
            id: if entry.batched.is_some() { batch_number.to_string() } else { String::new() },
            name: names.next().flatten().unwrap_or(number.to_string()),
            points: entry.points.number().or(config.points.number()).unwrap_or(0.0),
            inputs: inputs.map(|input| format!("{archive}/{input}")).collect(),
            dependencies: entry.dependencies.texts(),
            is_summed: false,
        }
    };
    Ok((1..).zip(&config.test_cases.0).map(subtask).collect())
}

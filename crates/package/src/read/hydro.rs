//! Reads Hydro's `config.yaml`.

use super::root::Root;
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use crate::yaml::{self, List, Scalar};
use maltius_run::Expected;
use maltius_work::units::{mebibytes, time};
use serde::Deserialize;

/// The file `config.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    time: Scalar,
    memory: Scalar,
    subtasks: List<Subtask>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Subtask {
    score: Scalar,
    id: Scalar,
    #[serde(rename = "if")]
    dependencies: List<Scalar>,
    #[serde(rename = "type")]
    aggregation: Scalar,
    cases: List<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    input: Scalar,
}

/// Reads the test data in `folder`, and the solutions if the package is a whole problem.
pub fn read(
    root: &Root,
    info: &mut PackageInfo,
    folder: &str,
) -> Result<Vec<ListedSubtask>, InfoError> {
    let path = format!("{folder}config.yaml");
    let config: Config = root.yaml(&path)?;
    info.limits.time = config.time.text().and_then(|limit| time(&limit, "ms"));
    info.limits.memory_mib = config.memory.text().and_then(|limit| mebibytes(&limit, "m"));
    info.solutions = root.solutions("std", Expected::Accepted)?;

    // Hydro shares the points that are left among the subtasks that state none.
    let scores = config.subtasks.0.iter().map(|subtask| subtask.score.number().unwrap_or(0.0));
    let unstated = scores.clone().filter(|&score| score == 0.0).count();
    let share = (100.0 - scores.sum::<f64>()).max(0.0) / unstated.max(1) as f64;
    let mut names = yaml::comments(&root.text(&path)?, "- score: ").into_iter();
    let listed = |(number, subtask): (usize, &Subtask)| {
        let inputs = subtask.cases.0.iter().filter_map(|entry| entry.input.text());
        ListedSubtask {
            id: subtask.id.text().unwrap_or(number.to_string()),
            name: names.next().flatten().unwrap_or(number.to_string()),
            points: subtask.score.number().filter(|&score| score > 0.0).unwrap_or(share),
            inputs: inputs.map(|input| format!("{folder}{input}")).collect(),
            dependencies: subtask.dependencies.texts(),
            is_summed: subtask.aggregation.text().as_deref() == Some("sum"),
        }
    };
    Ok((1..).zip(&config.subtasks.0).map(listed).collect())
}

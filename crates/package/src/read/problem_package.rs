//! Reads both versions of the problem package format.

use std::collections::BTreeMap;

use super::root::{Root, between};
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use crate::text;
use crate::yaml::{self, List, Scalar};
use maltius_work::units::{mebibytes, time};
use serde::Deserialize;
use serde_json::Value;

/// The file `problem.yaml`, with the keys of both versions.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    /// Version 2025-09 also allows a list here.
    #[serde(rename = "type")]
    kind: Value,
    #[serde(deserialize_with = "yaml::or_default")]
    limits: ConfigLimits,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ConfigLimits {
    memory: Scalar,
    time_limit: Scalar,
}

/// The file `testdata.yaml`, which configures a folder of tests in the legacy version.
#[derive(Default, Deserialize)]
#[serde(default)]
struct LegacyGroup {
    accept_score: Scalar,
    grader_flags: Scalar,
}

/// The file `test_group.yaml`, which configures a folder of tests in version 2025-09.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ModernGroup {
    max_score: Scalar,
    score_aggregation: Scalar,
    require_pass: List<Scalar>,
}

/// Reads a package of either version, with or without DOMjudge's additions.
pub fn read(root: &Root, info: &mut PackageInfo) -> Result<Vec<ListedSubtask>, InfoError> {
    let Config { kind, limits, .. } = root.yaml("problem.yaml")?;
    let ini = root.text("domjudge-problem.ini")?.replace([' ', '\'', '"'], "");
    let times = [
        limits.time_limit.text(),
        between(&ini, "timelimit=", ";").map(String::from),
        Some(root.text(".timelimit")?),
    ];
    info.limits.time = times.iter().flatten().find_map(|limit| time(limit, "s"));
    info.limits.memory_mib = limits.memory.text().and_then(|limit| mebibytes(&limit, "m"));

    if !kind.to_string().contains("scoring") {
        return Ok(Vec::new());
    }
    let mut folders = BTreeMap::<String, Vec<String>>::new();
    for path in root.under("data/secret").iter().filter(|path| path.ends_with(".in")) {
        if let Some((folder, _)) = path.split_once('/') {
            folders.entry(folder.into()).or_default().push(format!("data/secret/{path}"));
        }
    }
    folders.into_iter().map(|(folder, inputs)| read_group(root, &folder, inputs)).collect()
}

fn read_group(root: &Root, folder: &str, inputs: Vec<String>) -> Result<ListedSubtask, InfoError> {
    let legacy_path = format!("data/secret/{folder}/testdata.yaml");
    let legacy: LegacyGroup = root.yaml(&legacy_path)?;
    let modern: ModernGroup = root.yaml(&format!("data/secret/{folder}/test_group.yaml"))?;
    let each = legacy.accept_score.number().unwrap_or(1.0);
    let (points, is_summed) = match modern.max_score.number() {
        Some(points) => (points, modern.score_aggregation.text().as_deref() == Some("sum")),
        None if legacy.grader_flags.text().is_some_and(|it| it.contains("min")) => (each, false),
        None => (each * inputs.len() as f64, true),
    };
    let comment = yaml::comments(&root.text(&legacy_path)?, "accept_score: ").pop().flatten();
    Ok(ListedSubtask {
        id: format!("secret/{folder}"),
        name: comment.unwrap_or(text::line(folder)),
        dependencies: modern.require_pass.texts(),
        points,
        inputs,
        is_summed,
    })
}

//! The formats that list their tests and subtasks in one YAML file: DMOJ, Hydro and Luogu.

use std::collections::BTreeMap;

use yaml_rust2::Yaml;

use super::facts::{InfoError, Listing, PackageInfo};
use super::root::{Root, between, comments};
use super::yaml::{items, mebibytes, number, time, word};
use crate::text;
use maltius_run::Expected;

pub fn dmoj(root: &Root, info: &mut PackageInfo) -> Result<Vec<Listing>, InfoError> {
    let (source, config) = (root.text("init.yml")?, root.yaml("init.yml")?);
    let limits = between(&source, "on the problem's page: ", " KB");
    if let Some((seconds, kib)) = limits.and_then(|limits| limits.split_once(" and ")) {
        (info.limits.time, info.limits.memory_mib) = (time(seconds, "s"), mebibytes(kib, "k"));
    }
    let archive = word(&config["archive"]).unwrap_or_default();
    let names = comments(&source, "- ");
    let mut batches = 0;
    let listing = |(index, entry): (usize, &Yaml)| {
        let is_batch = entry["batched"].is_array();
        batches += usize::from(is_batch);
        let cases = if is_batch { items(&entry["batched"]) } else { std::slice::from_ref(entry) };
        let inputs = cases.iter().filter_map(|case| word(&case["in"]));
        Listing {
            id: if is_batch { batches.to_string() } else { String::new() },
            name: name(&names, index),
            points: number(&entry["points"]).or(number(&config["points"])).unwrap_or(0.0),
            inputs: inputs.map(|input| format!("{archive}/{input}")).collect(),
            needs: items(&entry["dependencies"]).iter().filter_map(word).collect(),
            is_summed: false,
        }
    };
    Ok(items(&config["test_cases"]).iter().enumerate().map(listing).collect())
}

/// Reads the test data in `folder`, and the solutions of a whole problem.
pub fn hydro(root: &Root, info: &mut PackageInfo, folder: &str) -> Result<Vec<Listing>, InfoError> {
    let path = format!("{folder}config.yaml");
    let (source, config) = (root.text(&path)?, root.yaml(&path)?);
    info.limits.time = word(&config["time"]).and_then(|limit| time(&limit, "ms"));
    info.limits.memory_mib = word(&config["memory"]).and_then(|limit| mebibytes(&limit, "m"));
    info.solutions = root.solutions("std", Expected::Accepted)?;

    let (names, subtasks) = (comments(&source, "- score: "), items(&config["subtasks"]));
    // Hydro shares the points that are left among the subtasks that state none.
    let scores = subtasks.iter().map(|subtask| number(&subtask["score"]).unwrap_or(0.0));
    let unstated = scores.clone().filter(|&score| score == 0.0).count();
    let share = (100.0 - scores.sum::<f64>()).max(0.0) / unstated.max(1) as f64;
    let listing = |(index, subtask): (usize, &Yaml)| {
        let inputs = items(&subtask["cases"]).iter().filter_map(|case| word(&case["input"]));
        Listing {
            id: word(&subtask["id"]).unwrap_or((index + 1).to_string()),
            name: name(&names, index),
            points: number(&subtask["score"]).filter(|&score| score > 0.0).unwrap_or(share),
            inputs: inputs.map(|input| format!("{folder}{input}")).collect(),
            needs: items(&subtask["if"]).iter().filter_map(word).collect(),
            is_summed: subtask["type"].as_str() == Some("sum"),
        }
    };
    Ok(subtasks.iter().enumerate().map(listing).collect())
}

/// How a subtask adds up is set on Luogu's site. Here it is all or nothing, as is the custom.
pub fn luogu(root: &Root, info: &mut PackageInfo) -> Result<Vec<Listing>, InfoError> {
    let mut listings = BTreeMap::<i64, Listing>::new();
    for (input, test) in root.yaml("config.yml")?.as_hash().into_iter().flatten() {
        let limit = |key: &str| word(&test[key]).unwrap_or_default();
        info.limits.time = info.limits.time.max(time(&limit("timeLimit"), "ms"));
        info.limits.memory_mib = info.limits.memory_mib.max(mebibytes(&limit("memoryLimit"), "k"));
        let id = test["subtaskId"].as_i64().unwrap_or(0);
        let listing = listings.entry(id).or_default();
        listing.name = id.to_string();
        listing.points += number(&test["score"]).unwrap_or(0.0);
        listing.inputs.extend(word(input));
    }
    let has_subtasks = listings.keys().any(|&id| id != 0);
    Ok(listings.into_values().filter(|_| has_subtasks).collect())
}

/// The name in a subtask's comment, or else its number.
fn name(comments: &[Option<&str>], index: usize) -> String {
    comments.get(index).copied().flatten().map_or((index + 1).to_string(), text::line)
}

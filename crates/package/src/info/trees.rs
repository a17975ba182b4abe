//! The formats that hold a whole problem: the problem package, Polygon and FPS.

use std::collections::BTreeMap;

use super::facts::{InfoError, Listing, PackageInfo};
use super::root::{Root, between, comments};
use super::yaml::{items, mebibytes, number, time, word};
use crate::text;
use crate::xml::Element;
use maltius_run::{Expected, Submission};

pub fn problem_package(root: &Root, info: &mut PackageInfo) -> Result<Vec<Listing>, InfoError> {
    let config = root.yaml("problem.yaml")?;
    let ini = root.text("domjudge-problem.ini")?.replace([' ', '\'', '"'], "");
    let times = [
        word(&config["limits"]["time_limit"]),
        between(&ini, "timelimit=", ";").map(String::from),
        Some(root.text(".timelimit")?),
    ];
    info.limits.time = times.iter().flatten().find_map(|limit| time(limit, "s"));
    info.limits.memory_mib = word(&config["limits"]["memory"]).and_then(|it| mebibytes(&it, "m"));

    let kinds = items(&config["type"]).iter().chain([&config["type"]]).filter_map(word);
    if !kinds.into_iter().any(|kind| kind.contains("scoring")) {
        return Ok(Vec::new());
    }
    let mut folders = BTreeMap::<String, Vec<String>>::new();
    for path in root.under("data/secret").iter().filter(|path| path.ends_with(".in")) {
        if let Some((folder, _)) = path.split_once('/') {
            folders.entry(folder.into()).or_default().push(format!("data/secret/{path}"));
        }
    }
    let listing = |(folder, inputs): (String, Vec<String>)| {
        let [legacy, modern] =
            ["testdata", "test_group"].map(|name| format!("data/secret/{folder}/{name}.yaml"));
        let (source, legacy, modern) =
            (root.text(&legacy)?, root.yaml(&legacy)?, root.yaml(&modern)?);
        let comment = comments(&source, "accept_score: ").first().copied().flatten();
        let needs = items(&modern["require_pass"]).iter().chain([&modern["require_pass"]]);
        let flags = word(&legacy["grader_flags"]).unwrap_or_default();
        let each = number(&legacy["accept_score"]).unwrap_or(1.0);
        let (points, is_summed) = match number(&modern["max_score"]) {
            Some(points) => (points, modern["score_aggregation"].as_str() == Some("sum")),
            None if flags.contains("min") => (each, false),
            None => (each * inputs.len() as f64, true),
        };
        Ok(Listing {
            id: format!("secret/{folder}"),
            name: text::line(comment.unwrap_or(&folder)),
            needs: needs.filter_map(word).collect(),
            points,
            inputs,
            is_summed,
        })
    };
    folders.into_iter().map(listing).collect()
}

pub fn polygon(
    root: &Root,
    info: &mut PackageInfo,
    problem: &Element,
) -> Result<Vec<Listing>, InfoError> {
    for solution in problem.find("assets/solutions/solution") {
        let path = solution.find("source").first().and_then(|source| source.attribute("path"));
        let Some(path) = path.filter(|path| root.has(path)) else {
            info.warnings.push(format!(
                "{} names a solution that is not there",
                root.name_of("problem.xml")
            ));
            continue;
        };
        let expected = match solution.attribute("tag").unwrap_or_default() {
            "main" | "accepted" => Expected::Accepted,
            "wrong-answer" => Expected::WrongAnswer,
            "time-limit-exceeded" => Expected::TimeLimitExceeded,
            "do-not-run" | "time-limit-exceeded-or-accepted" => {
                info.warnings.push(format!(
                    "{} is left out: it declares no one verdict",
                    root.name_of(path)
                ));
                continue;
            }
            _ => Expected::Rejected,
        };
        let name = path.rsplit('/').next().unwrap_or(path);
        info.solutions.push(Submission::new(name, expected, root.bytes(path)?));
    }

    let testsets = problem.find("judging/testset");
    let main = testsets.iter().find(|testset| testset.attribute("name") == Some("tests"));
    let Some(testset) = main.or(testsets.first()) else { return Ok(Vec::new()) };
    info.limits.time = testset.text_at("time-limit").and_then(|limit| time(limit, "ms"));
    info.limits.memory_mib = testset.text_at("memory-limit").and_then(|it| mebibytes(it, "b"));

    let (pattern, tests) = (testset.text_at("input-path-pattern"), testset.find("tests/test"));
    let points = |element: &Element| element.attribute("points")?.parse::<f64>().ok();
    let listing = |group: &Element| {
        let id = group.attribute("name").unwrap_or_default();
        let own = (1..).zip(&tests).filter(|(_, test)| test.attribute("group") == Some(id));
        let needs = group.find("dependencies/dependency").into_iter();
        Listing {
            id: id.into(),
            name: text::line(id),
            points: points(group).unwrap_or(own.clone().filter_map(|(_, test)| points(test)).sum()),
            inputs: own.map(|(number, _)| numbered(pattern.unwrap_or_default(), number)).collect(),
            needs: needs.filter_map(|need| Some(need.attribute("group")?.into())).collect(),
            is_summed: group.attribute("points-policy") == Some("each-test"),
        }
    };
    Ok(testset.find("groups/group").into_iter().map(listing).collect())
}

/// The path that a pattern such as `tests/%02d` gives for a number.
fn numbered(pattern: &str, number: usize) -> String {
    let (before, rest) = pattern.split_once('%').unwrap_or((pattern, ""));
    let (digits, after) = rest.split_once('d').unwrap_or_default();
    format!(
        "{before}{number:0width$}{after}",
        width = usize::from(digits.parse::<u8>().unwrap_or(0))
    )
}

/// Reads a file of one problem. That has no subtasks.
pub fn fps(root: &Root, info: &mut PackageInfo, fps: &Element) {
    let [item] = fps.find("item")[..] else {
        let name = root.tree.name();
        return info.warnings.push(format!("{name} is not one problem, so no limits are read"));
    };
    let limit = |name: &str, bare: &str| {
        let element = *item.find(name).first()?;
        Some(format!("{} {}", element.text, element.attribute("unit").unwrap_or(bare)))
    };
    info.limits.time = limit("time_limit", "s").and_then(|limit| time(&limit, "s"));
    info.limits.memory_mib = limit("memory_limit", "mb").and_then(|limit| mebibytes(&limit, "m"));
    for (number, solution) in (1..).zip(item.find("solution")) {
        let name = format!("solution{number}");
        let path = match solution.attribute("language").unwrap_or_default() {
            "C" => format!("{name}.c"),
            "C++" => format!("{name}.cpp"),
            "Python" => format!("{name}.py"),
            // These judges run the class `Main`, whose file must have its name.
            "Java" => format!("{name}/Main.java"),
            other => {
                info.warnings.push(format!("the solution in {other:?} is left out"));
                continue;
            }
        };
        let single = Submission::new(&path, Expected::Accepted, solution.text.as_str());
        info.solutions.push(Submission { name: path.replace("/Main.java", ""), ..single });
    }
}

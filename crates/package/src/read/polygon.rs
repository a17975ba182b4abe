//! Reads Polygon's `problem.xml`.

use super::root::Root;
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use crate::text;
use maltius_run::{Expected, Submission};
use maltius_sets::xml::{find, text_at};
use maltius_work::units::{mebibytes, time};
use roxmltree::Node;

/// Reads the solutions, the limits and the groups from the root element of `problem.xml`.
pub fn read(
    root: &Root,
    info: &mut PackageInfo,
    problem: Node,
) -> Result<Vec<ListedSubtask>, InfoError> {
    for solution in find(problem, "assets/solutions/solution") {
        let path = find(solution, "source").first().and_then(|source| source.attribute("path"));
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

    let testsets = find(problem, "judging/testset");
    let main = testsets.iter().find(|testset| testset.attribute("name") == Some("tests"));
    let Some(&testset) = main.or(testsets.first()) else { return Ok(Vec::new()) };
    info.limits.time = text_at(testset, "time-limit").and_then(|limit| time(&limit, "ms"));
    info.limits.memory_mib = text_at(testset, "memory-limit").and_then(|it| mebibytes(&it, "b"));

    let (pattern, tests) = (text_at(testset, "input-path-pattern"), find(testset, "tests/test"));
    let points = |element: Node| element.attribute("points")?.parse::<f64>().ok();
    let listing = |group: Node| {
        let id = group.attribute("name").unwrap_or_default();
        let own = (1..).zip(&tests).filter(|(_, test)| test.attribute("group") == Some(id));
        let needs = find(group, "dependencies/dependency").into_iter();
        ListedSubtask {
            id: id.into(),
            name: text::line(id),
            points: points(group)
                .unwrap_or(own.clone().filter_map(|(_, &test)| points(test)).sum()),
            inputs: own
                .map(|(number, _)| numbered(pattern.as_deref().unwrap_or_default(), number))
                .collect(),
            dependencies: needs.filter_map(|need| Some(need.attribute("group")?.into())).collect(),
            is_summed: group.attribute("points-policy") == Some("each-test"),
        }
    };
    Ok(find(testset, "groups/group").into_iter().map(listing).collect())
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

//! Reads FPS XML.

use super::root::Root;
use crate::info::PackageInfo;
use maltius_run::{Expected, Submission};
use maltius_sets::xml::{content, find};
use maltius_work::units::{mebibytes, time};
use roxmltree::Node;

/// Reads the limits and the solutions, if the file holds exactly one problem.
pub fn read(root: &Root, info: &mut PackageInfo, fps: Node) {
    let [item] = find(fps, "item")[..] else {
        let name = root.tree.name();
        return info.warnings.push(format!("{name} is not one problem, so no limits are read"));
    };
    let limit = |name: &str, bare: &str| {
        let element = *find(item, name).first()?;
        Some(format!("{} {}", content(element), element.attribute("unit").unwrap_or(bare)))
    };
    info.limits.time = limit("time_limit", "s").and_then(|limit| time(&limit, "s"));
    info.limits.memory_mib = limit("memory_limit", "mb").and_then(|limit| mebibytes(&limit, "m"));
    for (number, solution) in (1..).zip(find(item, "solution")) {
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
        let single = Submission::new(&path, Expected::Accepted, content(solution));
        info.solutions.push(Submission { name: path.replace("/Main.java", ""), ..single });
    }
}

//! The example solutions, and which of them get the verdict that their folder declares.

use std::time::Duration;

use super::Package;
use super::problem::Problem;
use crate::Flaw;

/// PyPy does not start in less.
const LEAST_MEMORY_FOR_PYTHON_MIB: u64 = 128;

/// The accepted solutions were written to meet this limit.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// With more, a fast machine might let the slow solution through.
const MOST_TIME_FOR_A_TIME_OUT: Duration = Duration::from_secs(20);

struct Solution {
    /// Its folder is the verdict.
    path: &'static str,
    source: &'static str,
    /// The flaw in the catalogue that fails on the same tests.
    flaw: Option<&'static str>,
}

macro_rules! solution {
    ($path:literal, $flaw:expr) => {
        Solution {
            path: concat!("submissions/", $path),
            source: include_str!(concat!("../../assets/solutions/", $path)),
            flaw: $flaw,
        }
    };
}

/// Not those in Java: `verifyproblem` would fail the package on any JDK before 21.
static SOLUTIONS: [Solution; 10] = [
    solution!("accepted/guard_sets.py", None),
    solution!("accepted/retrograde.cpp", None),
    solution!("time_limit_exceeded/sweeps.cpp", Some("sweeps")),
    solution!("wrong_answer/dead_ends.py", Some("dead-end-as-loop")),
    solution!("wrong_answer/depth_limit.cpp", Some("depth-75")),
    solution!("wrong_answer/escape_on_arrival.cpp", Some("escape-on-arrival")),
    solution!("wrong_answer/no_staying.cpp", Some("both-must-move")),
    solution!("wrong_answer/race_only.py", Some("distances-only")),
    solution!("wrong_answer/safe_cell.cpp", Some("safe-cell")),
    solution!("wrong_answer/stale_exits.cpp", Some("stale-exits")),
];

/// Every path that [`add`] may use.
pub fn paths() -> impl Iterator<Item = &'static str> {
    SOLUTIONS.iter().map(|solution| solution.path)
}

#[cfg(test)]
pub fn flaws() -> impl Iterator<Item = &'static str> {
    SOLUTIONS.iter().filter_map(|solution| solution.flaw)
}

/// A solution with another verdict than it declares would fail the whole package, so such a one
/// is left out.
pub fn add(problem: &Problem, package: &mut Package) {
    let mut left_out: Vec<(&str, Vec<&str>)> = Vec::new();
    for solution in SOLUTIONS.iter().filter(|solution| solution.applies_to(problem)) {
        let name = solution.path.trim_start_matches("submissions/");
        match solution.obstacle(problem) {
            None => package.add(solution.path, solution.source),
            Some(cause) => match left_out.iter_mut().find(|(known, _)| *known == cause) {
                Some((_, names)) => names.push(name),
                None => left_out.push((cause, vec![name])),
            },
        }
    }
    for (cause, names) in left_out {
        package.warnings.push(format!("left out, because {cause}: {}", names.join(", ")));
    }
    if problem.limits.time < LEAST_TIME {
        let warning = format!("the accepted solutions may need a time limit of {LEAST_TIME:?}");
        package.warnings.push(warning);
    }
}

impl Solution {
    fn applies_to(&self, problem: &Problem) -> bool {
        let mut flaws = Flaw::all().iter().filter(|flaw| Some(flaw.name()) == self.flaw);
        flaws.all(|flaw| flaw.applies_to(problem.dialect))
    }

    fn obstacle(&self, problem: &Problem) -> Option<&'static str> {
        let is_exposed = |flaw| problem.cases.iter().any(|case| case.test.exposes.contains(&flaw));
        let limits = problem.limits;
        if self.flaw.is_some_and(|flaw| !is_exposed(flaw)) {
            Some("no test would fail them")
        } else if self.path.ends_with(".py") && limits.memory_mib < LEAST_MEMORY_FOR_PYTHON_MIB {
            Some("PyPy needs a higher memory limit")
        } else if self.path.contains("time_limit") && limits.time > MOST_TIME_FOR_A_TIME_OUT {
            Some("the time limit may let it pass")
        } else {
            None
        }
    }
}

//! The problem package of version 2025-09, which `bt` takes.

use super::{Package, Packager, Problem, problem_package};
use crate::package::{text, validators};

pub struct Icpc;

impl Packager for Icpc {
    fn name(&self) -> &'static str {
        "icpc"
    }

    fn paths(&self, number: &str, is_sample: bool) -> [String; 2] {
        problem_package::paths(number, is_sample)
    }

    fn write(&self, problem: &Problem, package: &mut Package) {
        let mut config = format!(
            "problem_format_version: 2025-09\ntype: pass-fail\n{}  time_limit: {}\n",
            problem_package::config(problem),
            problem.seconds()
        );
        // The limit must be a multiple of this, which is otherwise a second.
        if problem.limits.time.subsec_millis() != 0 {
            config += "  time_resolution: 0.001\n";
        }
        package.add("problem.yaml", config);
        let describe = |purpose: &str| format!("description: {}", text::yaml(purpose));
        problem_package::write(problem, package, "statement", describe);
        package.add("answer_validators/validate.py", validators::ANSWER);
        for (fault, input) in validators::invalid_inputs(problem) {
            package.add(format!("data/invalid_input/{fault}.in"), input);
        }
    }

    fn description_extension(&self) -> Option<&'static str> {
        Some("yaml")
    }

    fn zips_its_folder(&self) -> bool {
        true
    }
}

//! The legacy problem package, which Kattis and `verifyproblem` take.

use super::{Package, Packager, Problem, problem_package};

pub struct Kattis;

impl Packager for Kattis {
    fn name(&self) -> &'static str {
        "kattis"
    }

    fn paths(&self, number: &str, is_sample: bool) -> [String; 2] {
        problem_package::paths(number, is_sample)
    }

    fn write(&self, problem: &Problem, package: &mut Package) {
        package.add("problem.yaml", problem_package::config(problem));
        // This version has no key for the time limit.
        package.add(".timelimit", problem.seconds() + "\n");
        problem_package::write(problem, package, "problem_statement", str::to_string);
    }

    fn description_extension(&self) -> Option<&'static str> {
        Some("desc")
    }

    fn zips_its_folder(&self) -> bool {
        true
    }
}

//! A legacy problem package with DOMjudge's additions.

use super::kattis::Kattis;
use super::{Package, Packager, Problem};
use crate::package::statement;

pub struct Domjudge;

impl Packager for Domjudge {
    fn name(&self) -> &'static str {
        "domjudge"
    }

    fn paths(&self, number: &str, is_sample: bool) -> [String; 2] {
        Kattis.paths(number, is_sample)
    }

    fn write(&self, problem: &Problem, package: &mut Package) {
        Kattis.write(problem, package);
        package.add("domjudge-problem.ini", format!("timelimit = {}\n", problem.seconds()));
        package.add("problem.html", statement::html(problem));
    }

    fn description_extension(&self) -> Option<&'static str> {
        Kattis.description_extension()
    }
}

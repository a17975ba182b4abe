//! `01.in`, `01.out`, …, as HUSTOJ and `oj test` take them.

use super::{Package, Packager, Problem};

pub struct Plain;

impl Packager for Plain {
    fn name(&self) -> &'static str {
        "plain"
    }

    fn write(&self, problem: &Problem, package: &mut Package) {
        package.files.extend(problem.test_files());
    }

    /// `oj` stops at any other name with a dot beside the tests.
    fn notes_folder(&self) -> Option<&'static str> {
        Some("about/")
    }
}

//! DMOJ's `init.yml`, and the archive of tests that it names.

use super::{Package, Packager, Problem, Scoring};
use crate::package::{archive, subtasks};

const ARCHIVE: &str = "tests.zip";
const SCORING: Scoring = Scoring::BySubtask;

pub struct Dmoj;

impl Packager for Dmoj {
    fn name(&self) -> &'static str {
        "dmoj"
    }

    fn write(&self, problem: &Problem, package: &mut Package) {
        let mut config = format!(
            "# DMOJ keeps the limits on the problem's page: {} s and {} KB.\n\
             archive: {ARCHIVE}\ntest_cases:\n",
            problem.seconds(),
            problem.limits.memory_mib * 1024
        );
        for subtask in subtasks::group(&problem.cases, SCORING) {
            config +=
                &format!("- points: {}  # {}\n  batched:\n", subtask.score, subtask.kind.name);
            for case in subtask.cases {
                let (input, answer) = (&case.input_path, &case.answer_path);
                config += &format!("  - {{in: {input}, out: {answer}}}  # {}\n", case.test.purpose);
            }
        }
        package.add("init.yml", config);
        package.add(ARCHIVE, archive::zip("", &problem.test_files()));
    }

    fn path_from_root(&self, path: &str) -> String {
        format!("{ARCHIVE}/{path}")
    }

    fn scoring(&self) -> Option<Scoring> {
        Some(SCORING)
    }
}

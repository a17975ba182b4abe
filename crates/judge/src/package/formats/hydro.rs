//! Hydro's test data: `1.in`, `1.out`, … and `config.yaml`.

use std::time::Duration;

use super::plain::Plain;
use super::{Caps, Package, Packager, Problem, Scoring};
use crate::package::subtasks;

const SCORING: Scoring = Scoring::BySubtask;

pub struct Hydro;

impl Packager for Hydro {
    fn name(&self) -> &'static str {
        "hydro"
    }

    fn paths(&self, number: &str, is_sample: bool) -> [String; 2] {
        Plain.paths(number.trim_start_matches('0'), is_sample)
    }

    fn write(&self, problem: &Problem, package: &mut Package) {
        let (time, memory) = (problem.limits.time.as_millis(), problem.limits.memory_mib);
        let mut config = format!("time: {time}ms\nmemory: {memory}m\nsubtasks:\n");
        for subtask in subtasks::group(&problem.cases, SCORING) {
            let (score, kind) = (subtask.score, subtask.kind.name);
            config += &format!("- score: {score}  # {kind}\n  type: min\n  cases:\n");
            for case in subtask.cases {
                let (input, answer) = (&case.input_path, &case.answer_path);
                let purpose = &case.test.purpose;
                config += &format!("  - {{input: {input}, output: {answer}}}  # {purpose}\n");
            }
        }
        package.add("config.yaml", config);
        package.files.extend(problem.test_files());
    }

    fn notes_folder(&self) -> Option<&'static str> {
        None
    }

    fn scoring(&self) -> Option<Scoring> {
        Some(SCORING)
    }

    fn caps(&self) -> Caps {
        Caps { tests: Some(100), bytes: None, summed_time: Some(Duration::from_secs(60)) }
    }
}

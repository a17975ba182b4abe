//! Luogu's test data: `1.in`, `1.out`, … and `config.yml`, and nothing else.

use super::hydro::Hydro;
use super::{Caps, Package, Packager, Problem, Scoring};
use crate::package::subtasks;

const SCORING: Scoring = Scoring::ByTest;

pub struct Luogu;

impl Packager for Luogu {
    fn name(&self) -> &'static str {
        "luogu"
    }

    fn paths(&self, number: &str, is_sample: bool) -> [String; 2] {
        Hydro.paths(number, is_sample)
    }

    fn write(&self, problem: &Problem, package: &mut Package) {
        let (time, memory) = (problem.limits.time.as_millis(), problem.limits.memory_mib * 1024);
        let mut config = String::new();
        for (id, subtask) in subtasks::group(&problem.cases, SCORING).iter().enumerate() {
            for (rank, case) in subtask.cases.iter().enumerate() {
                // Equal parts, with the spare points on the last tests.
                let score = (subtask.score + rank) / subtask.cases.len();
                config += &format!(
                    "{}:\n  timeLimit: {time}\n  memoryLimit: {memory}\n  score: {score}\n  \
                     subtaskId: {}\n",
                    case.input_path,
                    id + 1
                );
            }
        }
        package.add("config.yml", config);
        package.files.extend(problem.test_files());
    }

    fn notes_folder(&self) -> Option<&'static str> {
        None
    }

    fn scoring(&self) -> Option<Scoring> {
        Some(SCORING)
    }

    /// Scores are whole numbers, so beyond 100 tests some would count for nothing.
    fn caps(&self) -> Caps {
        Caps { tests: Some(100), bytes: Some(50_000_000), summed_time: None }
    }
}

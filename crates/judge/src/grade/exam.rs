//! The tests as solutions get them, with the limits and the points.

use maltius_solver::{Dialect, Map};

use crate::judges::Judge;
use crate::stress::{self, GivenTest, GivenTests, Rules, Terms};
use crate::subtasks::{Scoring, Subtasks};

/// The tests as solutions get them, with the limits and the points.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exam {
    /// The tests, in the order in which a judge runs them.
    pub tests: Vec<ExamTest>,
    /// What a solution is held to, unless it runs on a JVM.
    pub rules: Rules,
    /// What a solution that runs on a JVM is held to.
    pub java_rules: Rules,
    /// Which tests earn which points, if the problem has subtasks.
    pub scoring: Option<Scoring>,
    /// The judge whose time limit applies, if neither the package nor the terms gave one.
    pub default_judge: Option<Judge>,
    /// What is amiss with the tests, a sentence each.
    pub warnings: Vec<String>,
}

/// One input, and its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExamTest {
    name: String,
    pub(super) maps: Vec<Map>,
    pub(super) input: Vec<u8>,
    pub(super) answer: Vec<u8>,
}

impl ExamTest {
    /// A test of these maps, written in this dialect.
    pub fn new(name: impl Into<String>, maps: Vec<Map>, dialect: Dialect) -> ExamTest {
        let input = dialect.write(&maps).into_bytes();
        let answer = stress::answers(&maps).into_bytes();
        ExamTest { name: name.into(), maps, input, answer }
    }

    /// The path of the test's file. A file that was split has `#` and the map's index after that.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The maps in the input.
    pub fn maps(&self) -> &[Map] {
        &self.maps
    }
}

impl Exam {
    /// These tests under one set of rules for every language, with no subtasks.
    pub fn new(tests: Vec<ExamTest>, rules: Rules) -> Exam {
        let warnings = Vec::new();
        Exam { tests, rules, java_rules: rules, scoring: None, default_judge: None, warnings }
    }

    /// Someone's tests. What the terms leave open comes from the package, and what that leaves open
    /// from the judge of the tests' dialect. `subtasks` replace the package's, and each test counts
    /// for those whose promise it keeps.
    pub fn of_given(given: GivenTests, terms: &Terms, subtasks: Option<&Subtasks>) -> Exam {
        let GivenTests { tests, remarks, dialect, package } = given;
        let terms = terms.or_limits_of(&package);
        let tests: Vec<_> = tests.into_iter().map(ExamTest::from).collect();
        let mut warnings: Vec<_> = remarks.iter().map(ToString::to_string).collect();

        let maps = tests.iter().map(ExamTest::maps);
        let own = subtasks.map(|subtasks| Scoring::by_promises(subtasks, maps));
        let scoring = own.or(package.scoring).filter(|scoring| !scoring.groups.is_empty());
        let groups = scoring.as_ref().map_or(&[][..], |scoring| &scoring.groups);
        for name in subtasks.iter().flat_map(|subtasks| subtasks.iter()).map(|it| &it.name) {
            if groups.iter().all(|group| group.name != *name) {
                warnings.push(format!("no test fits the subtask {name}, so it earns nothing"));
            }
        }
        let is_time_open = terms.time_limit.is_none() && terms.judge.is_none();
        Exam {
            tests,
            rules: terms.rules(dialect, false),
            java_rules: terms.rules(dialect, true),
            scoring,
            default_judge: is_time_open.then(|| Judge::of(dialect)),
            warnings,
        }
    }
}

impl From<GivenTest> for ExamTest {
    fn from(GivenTest { file, maps, indices, dialect, is_part }: GivenTest) -> ExamTest {
        let name = if is_part { format!("{file}#{}", indices[0]) } else { file };
        ExamTest::new(name, maps, dialect)
    }
}

//! The tests as solutions get them, with the limits and the points.

use maltius_sets::Test;

use crate::stress::{GivenTest, GivenTests, Remark, Rules, Terms};
use maltius_package::Judge;
use maltius_suite::subtasks::{Scoring, Subtasks};

/// The tests as solutions get them, with the limits and the points.
#[derive(Clone, Debug)]
pub struct Exam {
    /// The tests, in the order in which a judge runs them.
    pub tests: Vec<Test>,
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
    /// The answer files that are wrong or missing. A judge would reject a right solution there.
    pub bad_answer_files: Vec<Remark>,
}

impl Exam {
    /// These tests under one set of rules for every language, with no subtasks.
    pub fn new(tests: Vec<Test>, rules: Rules) -> Exam {
        let (warnings, bad_answer_files) = (Vec::new(), Vec::new());
        Exam {
            tests,
            rules,
            java_rules: rules,
            scoring: None,
            default_judge: None,
            warnings,
            bad_answer_files,
        }
    }

    /// Someone's tests. What the terms leave open comes from the package, and what that leaves open
    /// from the judge of the tests' dialect. `subtasks` replace the package's, and each test counts
    /// for those whose promise it keeps.
    pub fn of_given(given: GivenTests, terms: &Terms, subtasks: Option<&Subtasks>) -> Exam {
        let GivenTests { tests, remarks, dialect, package } = given;
        let terms = terms.or_limits_of(&package);
        let tests: Vec<_> = tests.into_iter().map(named).collect();
        let (bad_answer_files, others): (Vec<_>, Vec<_>) =
            remarks.into_iter().partition(Remark::is_bad_answer_file);
        let mut warnings: Vec<_> = others.iter().map(ToString::to_string).collect();

        let maps = tests.iter().map(Test::maps);
        let own = subtasks.map(|subtasks| Scoring::by_constraints(subtasks, maps));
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
            bad_answer_files,
        }
    }
}

/// A test that was split from a file has `#` and the map's index after the file's name.
fn named(GivenTest { mut test, indices, is_part }: GivenTest) -> Test {
    if is_part {
        test.name += &format!("#{}", indices[0]);
    }
    test
}

//! The tests as solutions get them, with the limits and the points.

use std::borrow::Cow;
use std::time::Duration;

use maltius_sets::{LoadError, TestCase, TestSet};
use maltius_solver::{Dialect, Map};
use maltius_work::words::counted;
use rayon::prelude::*;

use crate::judges::{Judge, Limits};
use crate::package::PackageInfo;
use crate::stress::{self, Mismatch, Rules};
use crate::subtasks::{Scoring, Subtasks};

/// What replaces a package's own settings. The default replaces none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Terms {
    /// This judge's dialect and limits apply, with its own limits for Java.
    pub judge: Option<Judge>,
    /// The tests are converted to this dialect.
    pub dialect: Option<Dialect>,
    /// CPU time for one test.
    pub time_limit: Option<Duration>,
    /// Resident memory, in MiB.
    pub memory_limit_mib: Option<u64>,
    /// The stack, in MiB, if that is not to be as large as the memory.
    pub stack_limit_mib: Option<u64>,
    /// Whether the output must be right byte for byte.
    pub is_strict: bool,
    /// Each test counts for those of these subtasks whose promise it keeps.
    pub subtasks: Option<Subtasks>,
}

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

    /// The tests of a set. What the terms leave open comes from the package, and what that leaves
    /// open from the judge of the tests' dialect. The answers are our own, so that a wrong answer
    /// file cannot fail a right solution.
    pub fn of_set(set: &TestSet, info: &PackageInfo, terms: &Terms) -> Result<Exam, LoadError> {
        let asked = terms.dialect.or(terms.judge.map(Judge::dialect));
        let dialect = asked.or(info.dialect).unwrap_or_else(|| set.dialect());
        let judge = terms.judge.unwrap_or(Judge::of(dialect));
        let time = terms.time_limit.or(info.time_limit.filter(|_| terms.judge.is_none()));
        let memory =
            terms.memory_limit_mib.or(info.memory_limit_mib.filter(|_| terms.judge.is_none()));
        let rules = |usual: Limits| Rules {
            time: time.unwrap_or(usual.time),
            memory_mib: memory.unwrap_or(usual.memory_mib),
            stack_mib: terms.stack_limit_mib,
            is_strict: terms.is_strict,
            ..Rules::new(dialect, usual)
        };
        let mut exam = Exam::new(Vec::new(), rules(judge.limits()));
        exam.java_rules = rules(judge.java_limits());
        exam.default_judge = (time.is_none() && terms.judge.is_none()).then_some(judge);

        let read = |case| read(case, asked);
        let files: Vec<_> = set.tests.par_iter().map(read).collect();
        let mut tests_of_file = Vec::new();
        for file in files {
            let (tests, warnings) = file?;
            tests_of_file.push(exam.tests.len()..exam.tests.len() + tests.len());
            exam.tests.extend(tests);
            exam.warnings.extend(warnings);
        }
        exam.warnings.extend(cleaning(set).filter(|_| asked.is_none()));

        let maps = exam.tests.iter().map(ExamTest::maps);
        let own = terms.subtasks.as_ref().map(|subtasks| Scoring::by_promises(subtasks, maps));
        let packaged = info.scoring.clone().map(|mut scoring| {
            for group in &mut scoring.groups {
                let tests = group.tests.iter().flat_map(|&file| tests_of_file[file].clone());
                group.tests = tests.collect();
            }
            scoring
        });
        exam.scoring = own.or(packaged).filter(|scoring| !scoring.groups.is_empty());
        let groups = exam.scoring.iter().flat_map(|scoring| &scoring.groups);
        let scored: Vec<_> = groups.map(|group| &group.name).collect();
        for subtask in terms.subtasks.iter().flat_map(|subtasks| subtasks.iter()) {
            if !scored.contains(&&subtask.name) {
                let name = &subtask.name;
                exam.warnings.push(format!("no test fits the subtask {name}, so it earns nothing"));
            }
        }
        Ok(exam)
    }
}

/// The tests that one file gives, and the warnings about it.
fn read(case: &TestCase, asked: Option<Dialect>) -> Result<(Vec<ExamTest>, Vec<String>), LoadError> {
    let (name, maps) = (&case.name, case.maps()?);
    let mut warnings: Vec<_> = case.notes.iter().map(ToString::to_string).collect();
    if let Some(index) = maps.iter().position(|map| !map.is_valid()) {
        warnings.push(format!("{name}: map {index} has an exit out of reach, as no test may"));
    }
    let dialect = asked.or(case.dialect()).unwrap_or(Dialect::Eof);
    let whole = ExamTest::new(name, maps, if dialect.holds_many() { dialect } else { Dialect::Eof });
    let theirs = case.answer.as_ref();
    if let Some(at) = theirs.and_then(|theirs| Mismatch::find(&whole.answer, theirs, false)) {
        let line = at.line + 1;
        warnings.push(format!("{name}: line {line} of its answer is wrong; the right one is used"));
    } else if case.lacks_answer {
        warnings.push(format!("{name} has no answer file, although other tests have"));
    }
    if dialect.holds_many() || whole.maps.len() <= 1 {
        return Ok((vec![whole], warnings));
    }
    let part = |(index, &map)| ExamTest::new(format!("{name}#{index}"), vec![map], dialect);
    Ok((whole.maps.iter().enumerate().map(part).collect(), warnings))
}

/// The warning that some inputs are not sent as they were saved.
fn cleaning(set: &TestSet) -> Option<String> {
    let is_cleaned = |case: &&TestCase| matches!(case.as_judged(), Cow::Owned(_));
    let cleaned: Vec<_> = set.tests.par_iter().filter(is_cleaned).collect();
    Some(format!(
        "the input is tidied before it is sent for {}, such as {}; `maltius validate` shows what \
         a judge would mind",
        counted(cleaned.len() as u64, "test"),
        cleaned.first()?.name,
    ))
}

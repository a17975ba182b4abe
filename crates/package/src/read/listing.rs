//! What a reader makes of a package: its tests, and the subtasks that they are in.

use std::collections::{BTreeSet, HashMap};

use maltius_run::LimitOverrides;
use maltius_suite::subtasks::{Constraints, Group, Scoring};

use crate::info::{PackageInfo, SubtaskConstraints, TestRules};

/// A package may list at most this many tests.
pub const MOST_TESTS: usize = 100_000;
/// All groups together may require this many tests. Chains of dependencies make the number grow
/// with the square of the number of tests.
const MOST_REQUIRED: usize = 5_000_000;

/// A package as its configuration describes it. Tests are known by their indices in `tests`, also
/// in `info`.
#[derive(Default)]
pub struct Listing {
    pub info: PackageInfo,
    /// The tests that the judge runs, in its order.
    pub tests: Vec<ListedTest>,
    pub subtasks: Vec<ListedSubtask>,
    /// The limits that the judge sets when a package states none.
    pub default_limits: LimitOverrides,
    /// The tests that each input is used for.
    uses: HashMap<String, Vec<usize>>,
}

/// A test, with its paths from the package's root.
#[derive(Clone, PartialEq, Eq)]
pub struct ListedTest {
    pub input: String,
    /// If the configuration names no answer, the input keeps the one that was found for it.
    pub answer: Option<String>,
    pub rules: TestRules,
}

#[derive(Default)]
pub struct ListedSubtask {
    /// The name by which other subtasks refer to this one.
    pub id: String,
    pub label: Label,
    /// The subtask's points, in parts that are earned one by one.
    pub parts: Vec<Part>,
    /// Whether the subtask is worth only its best part, and not their sum.
    pub takes_best: bool,
    /// The ids of the subtasks that it includes.
    pub dependencies: Vec<String>,
    /// The ids of other subtasks that must pass, or the judge does not run this one.
    pub preconditions: Vec<String>,
}

/// Points that are earned if some tests all pass.
#[derive(Clone)]
pub struct Part {
    pub points: f64,
    pub tests: Vec<usize>,
}

/// The name of a subtask, and its constraints if they are known.
#[derive(Clone, Default)]
pub struct Label {
    pub name: String,
    pub constraints: Option<Constraints>,
}

impl Listing {
    /// Adds a test unless it is listed already, and returns its index.
    pub fn add(&mut self, input: String, answer: Option<String>, rules: TestRules) -> usize {
        let uses = self.uses.entry(input.clone()).or_default();
        let test = ListedTest { input, answer, rules };
        uses.iter().copied().find(|&index| self.tests[index] == test).unwrap_or_else(|| {
            uses.push(self.tests.len());
            self.tests.push(test);
            self.tests.len() - 1
        })
    }

    /// Adds inputs that keep the answers which were found for them, and returns their indices.
    pub fn add_found(&mut self, inputs: Vec<String>, rules: TestRules) -> Vec<usize> {
        inputs.into_iter().map(|input| self.add(input, None, rules)).collect()
    }

    /// Works out which tests each part of each subtask requires, and which constraints each test
    /// must keep. The result is `None` if that takes too much memory.
    pub fn resolve_subtasks(&self) -> Option<(Option<Scoring>, Vec<SubtaskConstraints>)> {
        let by_id: HashMap<&str, &ListedSubtask> =
            self.subtasks.iter().map(|it| (it.id.as_str(), it)).collect();
        let (mut groups, mut constrained, mut room) = (Vec::new(), Vec::new(), MOST_REQUIRED);
        for subtask in &self.subtasks {
            let needed = subtask.tests_of_others(&by_id, true, &mut room)?;
            let Label { name, constraints } = subtask.label.clone();
            for part in subtask.parts.iter().filter(|it| it.points > 0.0 && !it.tests.is_empty()) {
                let mut tests = needed.clone();
                tests.extend(&part.tests);
                room = room.checked_sub(tests.len())?;
                groups.push(Group {
                    name: name.clone(),
                    points: part.points,
                    tests: tests.into_iter().collect(),
                    is_alternative: subtask.takes_best,
                });
            }
            if let Some(constraints) = constraints {
                let mut included = subtask.tests_of_others(&by_id, false, &mut room)?;
                included.extend(subtask.tests());
                let tests = included.into_iter().collect();
                constrained.push(SubtaskConstraints { name, constraints, tests });
            }
        }
        // Some formats demand a group, so our packages without subtasks have one group named `all`.
        let is_unscored = matches!(&groups[..], [only] if only.name == "all") || groups.is_empty();
        Some(((!is_unscored).then_some(Scoring { groups }), constrained))
    }
}

impl ListedSubtask {
    pub fn new(id: impl ToString, label: Label, parts: Vec<Part>) -> ListedSubtask {
        ListedSubtask { id: id.to_string(), label, parts, ..ListedSubtask::default() }
    }

    pub fn tests(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|part| part.tests.iter().copied())
    }

    /// The tests of the subtasks that this one depends on, directly or not. The work is taken from
    /// `room`, and the result is `None` if that runs out.
    fn tests_of_others(
        &self,
        by_id: &HashMap<&str, &ListedSubtask>,
        with_preconditions: bool,
        room: &mut usize,
    ) -> Option<BTreeSet<usize>> {
        let (mut tests, mut seen) = (BTreeSet::new(), BTreeSet::from([&self.id]));
        let mut waiting = vec![self];
        while let Some(subtask) = waiting.pop() {
            let preconditions = subtask.preconditions.iter().filter(|_| with_preconditions);
            for id in subtask.dependencies.iter().chain(preconditions) {
                *room = room.checked_sub(1)?;
                if let Some(&other) = by_id.get(id.as_str()).filter(|_| seen.insert(id)) {
                    *room = room.checked_sub(other.tests().count())?;
                    tests.extend(other.tests());
                    waiting.push(other);
                }
            }
        }
        Some(tests)
    }
}

impl Part {
    /// The one part of a subtask that is all or nothing.
    pub fn whole(points: f64, tests: Vec<usize>) -> Vec<Part> {
        vec![Part { points, tests }]
    }

    /// A part that one test earns by itself.
    pub fn single(points: f64, test: usize) -> Part {
        Part { points, tests: vec![test] }
    }

    /// An equal share of the points for each test.
    pub fn shares(points: f64, tests: &[usize]) -> Vec<Part> {
        tests.iter().map(|&test| Part::single(points / tests.len() as f64, test)).collect()
    }
}

impl Label {
    pub fn named(name: impl ToString) -> Label {
        Label { name: crate::text::line(&name.to_string()), constraints: None }
    }

    /// Reads a comment such as `small: size<=10`. No judge has keys for the name and the constraints
    /// of a subtask, so our packages keep them in such a comment.
    pub fn of_comment(comment: &str) -> Option<Label> {
        let (name, constraints) = comment.split_once(':').unwrap_or((comment, ""));
        let constraints = constraints.parse().ok().filter(|it| *it != Constraints::default());
        (name.split_whitespace().count() == 1).then(|| Label { constraints, ..Label::named(name) })
    }

    /// The labels of `count` subtasks, from the comments on the lines that begin with `start`. A
    /// subtask without such a comment is named by its number.
    pub fn all(source: &str, start: &str, count: usize) -> Vec<Label> {
        let mut lines: Vec<_> = source.lines().filter(|line| line.starts_with(start)).collect();
        if lines.len() != count {
            lines = vec![""; count];
        }
        let label = |(number, line): (usize, &str)| {
            let comment = line.split_once("# ").and_then(|(_, it)| Label::of_comment(it));
            comment.unwrap_or_else(|| Label::named(number))
        };
        (1..).zip(lines).map(label).collect()
    }
}

/// Makes constraints of a validator's bounds. Each is a feature with its least and its most value,
/// or `None` if it could not be read.
pub fn constraints_of<'a>(
    bounds: impl Iterator<Item = Option<(&'a str, (&'a str, &'a str))>>,
) -> Option<Constraints> {
    let bound = |(name, (least, most))| format!("{name}>={least} {name}<={most} ");
    bounds.map(|it| it.map(bound)).collect::<Option<String>>()?.parse().ok()
}

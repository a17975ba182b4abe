//! Turning someone's test files into the tests that a judge would send.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use maltius_package::PackageInfo;
use maltius_sets::{Checker, LoadError, Test, TestFile, TestSet};
use maltius_solver::{Dialect, Size};
use maltius_suite::subtasks::{Scoring, Subtasks};
use maltius_work::words::counted;

/// Files are split into at most this many tests, because each test takes a run and some memory.
const MOST_SPLIT_TESTS: usize = 100_000;

/// The tests of a [`TestSet`], ready to send. Their answers are always ours, so that a wrong answer
/// file cannot fail a right solution.
#[derive(Clone, Debug)]
pub struct PreparedTests {
    /// The tests, in the set's order.
    pub tests: Vec<Arc<Test>>,
    /// The dialect that was asked for, or that the package states, or that most files are in.
    pub dialect: Dialect,
    /// What the package states, if the files come from one. Its scoring has indices into `tests`,
    /// and is absent if any map was left out.
    pub package: PackageInfo,
    /// For each test that the package repeats, the index of its first appearance.
    originals: HashMap<usize, usize>,
    /// A sentence on each answer file that is wrong or missing.
    pub bad_answer_files: Vec<String>,
    /// A sentence on each other fault of the files.
    pub warnings: Vec<String>,
    /// A sentence on the files that are not spelt exactly as a judge's are, if there are any.
    pub respelling: Option<String>,
    /// A sentence on each other way in which the tests differ from the files.
    pub notes: Vec<String>,
}

impl PreparedTests {
    /// Writes each file in `dialect` if one is given, and otherwise in its own dialect. Maps that
    /// are wider or higher than `max_size` are left out. The set is left with the tests that its
    /// package lists.
    pub fn new(
        set: &mut TestSet,
        dialect: Option<Dialect>,
        max_size: Size,
    ) -> Result<PreparedTests, LoadError> {
        let mut package = PackageInfo::read(set)?;
        let usual = dialect.or(package.dialect).unwrap_or_else(|| set.dialect());
        let mut prepared = PreparedTests {
            warnings: std::mem::take(&mut package.warnings),
            ..PreparedTests::of(Vec::new(), usual, package)
        };
        let (mut respelt, mut converted, mut left_out) = (Vec::new(), Vec::new(), 0);
        let mut tests_of_file: Vec<Range<usize>> = Vec::new();
        for (index, file) in set.tests.iter().enumerate() {
            if let Some(error) = file.maps().find_map(Result::err) {
                return Err(error);
            }
            // A file of one map is in the dialect `Eof` too.
            let own = match (file.dialect(), usual) {
                (Some(Dialect::Single), Dialect::Eof) => Dialect::Eof,
                (own, wanted) => own.unwrap_or(wanted),
            };
            let whole = Test::new(&file.name, file.maps().flatten(), own);
            let rules = prepared.package.rules(index);
            prepared.check_file(file, &whole, rules.checker);
            respelt.extend((whole.input().as_bytes() != file.input).then_some(&file.name));
            converted.extend(dialect.filter(|&dialect| dialect != own).map(|_| &file.name));

            let first = prepared.tests.len();
            left_out += prepared.add(&whole, dialect.unwrap_or(own), max_size)?;
            tests_of_file.push(first..prepared.tests.len());
            if let Some(original) = file.repeats.filter(|&it| prepared.package.rules(it) == rules) {
                prepared.originals.extend((first..).zip(tests_of_file[original].clone()));
            }
        }

        prepared.package.scoring.take_if(|_| left_out > 0);
        prepared.package.renumber(|file| tests_of_file[file].clone());
        prepared.respelling = named(&respelt).map(|files| {
            format!(
                "{files}: the maps are sent as a judge would send them, in plain ASCII and capital \
                 letters, without a byte-order mark, CRLF or extra white space"
            )
        });
        if let Some(files) = named(&converted) {
            prepared.notes.push(format!("{files}: the maps are converted to the dialect {usual}"));
        }
        if left_out > 0 {
            let maps = counted(left_out as u64, "map");
            prepared.notes.push(format!("skipped {maps} wider or higher than {max_size}"));
        }
        Ok(prepared)
    }

    /// Takes tests that come from no files, and so have nothing to warn of.
    pub fn of(tests: Vec<Arc<Test>>, dialect: Dialect, package: PackageInfo) -> PreparedTests {
        let [bad_answer_files, warnings, notes] = Default::default();
        PreparedTests {
            tests,
            dialect,
            package,
            originals: HashMap::new(),
            bad_answer_files,
            warnings,
            respelling: None,
            notes,
        }
    }

    /// The index of the first test that is the same as this one, and is judged in the same way.
    pub fn original(&self, test: usize) -> usize {
        self.originals.get(&test).copied().unwrap_or(test)
    }

    /// Every sentence on the files, other than those on the answers.
    pub fn all_warnings(&self) -> impl Iterator<Item = &String> {
        self.warnings.iter().chain(&self.respelling).chain(&self.notes)
    }

    /// Replaces the package's scoring. Each test counts in every subtask whose constraints it keeps.
    pub fn score_by(&mut self, subtasks: &Subtasks) {
        let scoring = Scoring::by_constraints(subtasks, self.tests.iter().map(|test| test.maps()));
        for name in subtasks.iter().map(|subtask| &subtask.name) {
            if scoring.groups.iter().all(|group| group.name != *name) {
                self.warnings.push(format!(
                    "no test fits the subtask {name}, so no solution can earn its points"
                ));
            }
        }
        // What the package says of its own subtasks no longer holds.
        let requirements = self.package.solutions.iter_mut().flat_map(|it| &mut it.requirements);
        requirements.for_each(|requirement| requirement.score = None);
        self.package.assumptions.clear();
        self.package.scoring = Some(scoring).filter(|scoring| !scoring.groups.is_empty());
    }

    /// Records the faults of a file, whose maps are those of `whole`.
    fn check_file(&mut self, file: &TestFile, whole: &Test, checker: Checker) {
        let name = &file.name;
        if let Some(index) = whole.maps().position(|map| !map.is_valid()) {
            let warning =
                "is not valid, because the queen or the army cannot reach one of its exits";
            self.warnings.push(format!("{name}: map {index} {warning}"));
        }
        // An answer file is held to no stricter rule than the usual one.
        let checker = if checker == Checker::Strict { Checker::Lines } else { checker };
        let check = |answer: &Vec<u8>| checker.check(whole.outcomes(), answer);
        if let Some(line) = file.answer.as_ref().and_then(check).map(|at| at.line + 1) {
            self.bad_answer_files.push(format!("{name}: line {line} of its answer file is wrong"));
        }
        if file.lacks_answer {
            self.bad_answer_files
                .push(format!("{name} has no answer file, although other tests have one"));
        }
    }

    /// Adds the maps of a file as one test, or as a test each if the dialect holds only one map.
    /// Returns the number of maps that are too large, and so are left out.
    fn add(&mut self, whole: &Test, dialect: Dialect, max_size: Size) -> Result<usize, LoadError> {
        let kept = || whole.maps().enumerate().filter(|(_, map)| map.size().fits_in(max_size));
        let indices: Vec<_> = kept().map(|(index, _)| index).collect();
        let (len, is_split) = (whole.outcomes().len(), !dialect.holds_many());
        if is_split && len > 1 && self.tests.len() + indices.len() > MOST_SPLIT_TESTS {
            return Err(LoadError::TooManyTests {
                name: whole.name.clone(),
                most: MOST_SPLIT_TESTS,
            });
        }
        let mut maps = kept().map(|(_, map)| map);
        for part in indices.chunks(if is_split { 1 } else { usize::MAX }) {
            let mut test = Test::new(&whole.name, maps.by_ref().take(part.len()), dialect);
            test.indices = (part.len() < len).then(|| part.into());
            self.tests.push(test.into());
        }
        Ok(len - indices.len())
    }
}

/// The first of these files and the number of the others, or `None` if there are no files.
fn named(files: &[&String]) -> Option<String> {
    Some(match files.split_first()? {
        (only, []) => only.to_string(),
        (first, others) => format!("{first} and {}", counted(others.len() as u64, "other file")),
    })
}

//! Someone's own tests, made ready to send as a judge would.

use std::fmt;

use maltius_sets::{LoadError, Test, TestFile, TestSet};
use maltius_solver::{Dialect, Size};
use maltius_work::words::counted;

use super::options::fits;
use maltius_package::PackageInfo;

/// Files are split into at most this many tests, because each test takes a run and some memory.
const MOST_SPLIT_TESTS: usize = 100_000;

/// One input, ready to send. Its answer is always ours, so that a wrong answer file cannot fail a
/// right program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenTest {
    /// The input, named after the file that its maps come from.
    pub test: Test,
    /// The number of each map in that file, from 0.
    pub indices: Vec<usize>,
    /// Whether it is one map of a file that was split for the dialect `Single`.
    pub is_part: bool,
}

/// The tests of a [`TestSet`], made ready to send.
#[derive(Clone, Debug)]
pub struct GivenTests {
    /// The inputs, in the set's order.
    pub tests: Vec<GivenTest>,
    /// What the user should know about them.
    pub remarks: Vec<Remark>,
    /// The dialect that was asked for, or that the package states, or that most files are in.
    pub dialect: Dialect,
    /// What the package says, if the tests come from one. Its scoring has indices into `tests`,
    /// and is absent if any map was left out.
    pub package: PackageInfo,
}

/// A fault in someone's tests, or a way in which what is sent differs from what they saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's own line explains its fields")]
pub enum Remark {
    /// The map with this index has an exit that a side cannot reach.
    OutOfReach { file: String, index: usize },
    /// This line of the file's answer, from 1, is wrong.
    WrongAnswerFile { file: String, line: usize },
    /// This file has no answer, although other tests have.
    NoAnswerFile { file: String },
    /// A part of the package's settings cannot be used, as this sentence says.
    Package(String),
    /// These files are not spelt as a judge's are, and their maps are sent as a judge writes them.
    Cleaned { files: Vec<String> },
    /// These files are in another dialect, and their maps are sent in this one.
    Converted { files: Vec<String>, dialect: Dialect },
    /// This many maps are wider or higher than `size`, and are not sent.
    TooLarge { maps: usize, size: Size },
}

impl GivenTests {
    /// Each file is sent in `dialect` if there is one, and else in its own. Maps that are wider or
    /// higher than `max_size` are left out.
    pub fn new(
        set: &TestSet,
        dialect: Option<Dialect>,
        max_size: Option<Size>,
    ) -> Result<GivenTests, LoadError> {
        let mut package = PackageInfo::read_or_warn(set)?;
        let usual = dialect.or(package.dialect).unwrap_or_else(|| set.dialect());
        let remarks = package.warnings.drain(..).map(Remark::Package).collect();
        let mut given = GivenTests { tests: Vec::new(), remarks, dialect: usual, package };
        let (mut cleaned, mut converted, mut too_large) = (Vec::new(), Vec::new(), 0);
        let mut tests_of_file = Vec::new();
        for test in &set.tests {
            if let Some(error) = test.maps().find_map(Result::err) {
                return Err(error);
            }
            let whole = Test::new("", test.maps().flatten(), test.dialect().unwrap_or(usual));
            given.remarks.extend(faults(test, &whole));
            // A file of one map is in the dialect `Eof` too.
            let own = match (test.dialect(), usual) {
                (Some(Dialect::Single), Dialect::Eof) => Dialect::Eof,
                (own, wanted) => own.unwrap_or(wanted),
            };
            if dialect.is_some_and(|dialect| dialect != own) {
                converted.push(test.name.clone());
            }
            if whole.input().as_bytes() != test.input {
                cleaned.push(test.name.clone());
            }
            let len = whole.outcomes().len();
            let kept = || whole.maps().enumerate().filter(|(_, map)| fits(map, max_size));
            let indices: Vec<_> = kept().map(|(index, _)| index).collect();
            too_large += len - indices.len();

            let dialect = dialect.unwrap_or(own);
            let is_part = len > 1 && !dialect.holds_many();
            let first = given.tests.len();
            if is_part && first + indices.len() > MOST_SPLIT_TESTS {
                return Err(LoadError::TooManyTests {
                    name: test.name.clone(),
                    most: MOST_SPLIT_TESTS,
                });
            }
            let mut maps = kept().map(|(_, map)| map);
            for part in indices.chunks(if is_part { 1 } else { usize::MAX }) {
                let test = Test::new(&test.name, maps.by_ref().take(part.len()), dialect);
                given.tests.push(GivenTest { test, indices: part.into(), is_part });
            }
            tests_of_file.push(first..given.tests.len());
        }
        given.package.scoring.take_if(|_| too_large > 0);
        for group in given.package.scoring.iter_mut().flat_map(|scoring| &mut scoring.groups) {
            group.tests =
                group.tests.iter().flat_map(|&file| tests_of_file[file].clone()).collect();
        }
        let (is_converted, is_cleaned) = (!converted.is_empty(), !cleaned.is_empty());
        let remarks = [
            is_cleaned.then_some(Remark::Cleaned { files: cleaned }),
            (dialect.filter(|_| is_converted))
                .map(|dialect| Remark::Converted { files: converted, dialect }),
            (max_size.filter(|_| too_large > 0))
                .map(|size| Remark::TooLarge { maps: too_large, size }),
        ];
        given.remarks.extend(remarks.into_iter().flatten());
        Ok(given)
    }
}

fn faults(test: &TestFile, whole: &Test) -> impl Iterator<Item = Remark> + use<> {
    let file = || test.name.clone();
    let out_of_reach = whole.maps().position(|map| !map.is_valid());
    let mismatch = (test.answer.as_ref())
        .and_then(|theirs| maltius_sets::Checker::Lines.check(whole.outcomes(), theirs));
    let out_of_reach = out_of_reach.map(|index| Remark::OutOfReach { file: file(), index });
    let mismatch = mismatch.map(|at| Remark::WrongAnswerFile { file: file(), line: at.line + 1 });
    let lack = test.lacks_answer.then(|| Remark::NoAnswerFile { file: file() });
    out_of_reach.into_iter().chain(mismatch).chain(lack)
}

impl Remark {
    /// Whether a judge would reject a right solution because of it.
    pub fn is_bad_answer_file(&self) -> bool {
        matches!(self, Remark::WrongAnswerFile { .. } | Remark::NoAnswerFile { .. })
    }

    /// Whether it is about a fault in the tests, and not only about how they are sent.
    pub fn is_fault(&self) -> bool {
        !matches!(self, Remark::Cleaned { .. } | Remark::Converted { .. } | Remark::TooLarge { .. })
    }
}

impl fmt::Display for GivenTest {
    /// The file's name, with the map's index if the file was split.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_part {
            true => f.pad(&format!("{}, map {}", self.test.name, self.indices[0])),
            false => f.pad(&self.test.name),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |files: &[String]| match files {
            [first, others @ ..] if !others.is_empty() => {
                format!("{first} and {}", counted(others.len() as u64, "other file"))
            }
            _ => files.concat(),
        };
        match self {
            Remark::OutOfReach { file, index } => {
                write!(
                    f,
                    "{file}: map {index} has an exit out of reach, which no judge's input has"
                )
            }
            Remark::WrongAnswerFile { file, line } => {
                write!(f, "{file}: line {line} of its answer file is wrong")
            }
            Remark::NoAnswerFile { file } => {
                write!(f, "{file} has no answer file, although other tests have")
            }
            Remark::Package(sentence) => f.write_str(sentence),
            Remark::Cleaned { files } => write!(
                f,
                "{}: the maps are sent as a judge would send them, not as they were saved: in plain \
                 ASCII and capitals, with no byte-order mark, CRLF or spare white space",
                named(files)
            ),
            Remark::Converted { files, dialect } => {
                write!(f, "{}: the maps are converted to the dialect {dialect}", named(files))
            }
            Remark::TooLarge { maps, size } => {
                write!(f, "left out {} wider or higher than {size}", counted(*maps as u64, "map"))
            }
        }
    }
}

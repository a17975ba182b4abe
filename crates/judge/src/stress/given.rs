//! Someone's own tests, made ready to send as a judge would.

use std::fmt;

use maltius_sets::{LoadError, TestCase, TestSet};
use maltius_solver::{Dialect, Map, Size};
use maltius_work::words::counted;

use super::check::Mismatch;
use super::options::fits;
use super::program::answers;
use crate::package::PackageInfo;

/// One input, ready to send. Its answer is always ours, so that a wrong answer file cannot fail a
/// right program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GivenTest {
    /// The name of the file that its maps come from.
    pub file: String,
    /// Its maps.
    pub maps: Vec<Map>,
    /// The number of each map in that file, from 0.
    pub indices: Vec<usize>,
    /// The dialect that it is sent in.
    pub dialect: Dialect,
    /// Whether it is one map of a file that was split for the dialect `Single`.
    pub is_part: bool,
}

/// The tests of a [`TestSet`], made ready to send.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's own line explains its fields")]
pub enum Remark {
    /// The map with this index has an exit that a side cannot reach.
    #[non_exhaustive]
    OutOfReach { file: String, index: usize },
    /// This line of the file's answer, from 1, is wrong.
    #[non_exhaustive]
    WrongAnswerFile { file: String, line: usize },
    /// This file has no answer, although other tests have.
    #[non_exhaustive]
    NoAnswerFile { file: String },
    /// A part of the package's settings cannot be used, as this sentence says.
    Package(String),
    /// These files are not spelt as a judge's are, and their maps are sent as a judge writes them.
    #[non_exhaustive]
    Cleaned { files: Vec<String> },
    /// These files are in another dialect, and their maps are sent in this one.
    #[non_exhaustive]
    Converted { files: Vec<String>, dialect: Dialect },
    /// This many maps are wider or higher than `size`, and are not sent.
    #[non_exhaustive]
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
            let maps = test.maps()?;
            given.remarks.extend(faults(test, &maps));
            // A file of one map is in the dialect `Eof` too.
            let own = match (test.dialect(), usual) {
                (Some(Dialect::Single), Dialect::Eof) => Dialect::Eof,
                (own, wanted) => own.unwrap_or(wanted),
            };
            if dialect.is_some_and(|dialect| dialect != own) {
                converted.push(test.name.clone());
            }
            if *test.as_judged() != *test.input {
                cleaned.push(test.name.clone());
            }
            let len = maps.len();
            let kept: Vec<_> =
                maps.into_iter().enumerate().filter(|(_, map)| fits(map, max_size)).collect();
            too_large += len - kept.len();

            let dialect = dialect.unwrap_or(own);
            let is_part = len > 1 && !dialect.holds_many();
            let first = given.tests.len();
            given.tests.extend(kept.chunks(if is_part { 1 } else { usize::MAX }).map(|part| {
                let (indices, maps) = part.iter().copied().unzip();
                GivenTest { file: test.name.clone(), maps, indices, dialect, is_part }
            }));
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

fn faults(test: &TestCase, maps: &[Map]) -> impl Iterator<Item = Remark> + use<> {
    let file = || test.name.clone();
    let out_of_reach = maps.iter().position(|map| !map.is_valid());
    let mismatch = (test.answer.as_ref())
        .and_then(|theirs| Mismatch::find(answers(maps).as_bytes(), theirs, false));
    let out_of_reach = out_of_reach.map(|index| Remark::OutOfReach { file: file(), index });
    let mismatch = mismatch.map(|at| Remark::WrongAnswerFile { file: file(), line: at.line + 1 });
    let lack = test.lacks_answer.then(|| Remark::NoAnswerFile { file: file() });
    out_of_reach.into_iter().chain(mismatch).chain(lack)
}

impl Remark {
    /// Whether it is about a fault in the tests, and not only about how they are sent.
    pub fn is_fault(&self) -> bool {
        !matches!(self, Remark::Cleaned { .. } | Remark::Converted { .. } | Remark::TooLarge { .. })
    }
}

impl fmt::Display for GivenTest {
    /// The file's name, with the map's index if the file was split.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_part {
            true => f.pad(&format!("{}, map {}", self.file, self.indices[0])),
            false => f.pad(&self.file),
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
                write!(
                    f,
                    "{file}: line {line} of its answer file is wrong; the right answer is used"
                )
            }
            Remark::NoAnswerFile { file } => {
                write!(f, "{file} has no answer file, although other tests have; ours is used")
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

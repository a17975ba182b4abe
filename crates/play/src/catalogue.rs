//! The maps of the user's file, folder or package, as one numbered list.

use maltius_sets::{LoadError, TestFile, TestSet};
use maltius_solver::{Dialect, Map};

/// The maps of a set of tests, numbered from 0 across its files.
pub struct Catalogue {
    pub(crate) name: String,
    pub(crate) dialect: Dialect,
    /// The number of the map on which the page opens.
    pub(crate) first_shown: usize,
    tests: Vec<ListedTest>,
}

struct ListedTest {
    file: TestFile,
    purpose: Option<String>,
    numbers: std::ops::Range<usize>,
}

/// One map of the list.
pub(crate) struct Entry<'a> {
    pub map: Map,
    pub file: &'a TestFile,
    /// The map's index in its file, if the file holds several.
    pub part: Option<usize>,
    pub purpose: Option<&'a str>,
    /// The map's line in the answer file, if there is such a file. A missing line is empty.
    pub answer: Option<String>,
}

impl Catalogue {
    /// Lists the maps of the set, and fails if one is malformed. `purposes` has an item for each
    /// of the set's tests.
    pub fn new(
        name: String,
        set: TestSet,
        purposes: Vec<Option<String>>,
    ) -> Result<Catalogue, LoadError> {
        let (dialect, mut tests, mut start) = (set.dialect(), Vec::new(), 0);
        for (file, purpose) in set.tests.into_iter().zip(purposes) {
            let end = file.maps().try_fold(start, |number, map| map.map(|_| number + 1))?;
            tests.push(ListedTest { file, purpose, numbers: start..end });
            start = end;
        }
        Ok(Catalogue { name, dialect, first_shown: 0, tests })
    }

    /// The number of maps.
    pub fn map_count(&self) -> usize {
        self.tests.last().map_or(0, |test| test.numbers.end)
    }

    /// Lets the page open on the map with this number. The result is `None` if there is no such map.
    pub fn opened_at(self, number: usize) -> Option<Catalogue> {
        (number < self.map_count()).then_some(Catalogue { first_shown: number, ..self })
    }

    /// The maps from the one with this number on.
    pub(crate) fn entries_from(&self, number: usize) -> impl Iterator<Item = Entry<'_>> {
        let tests = self.tests.iter().filter(move |test| test.numbers.end > number);
        tests.flat_map(move |ListedTest { file, purpose, numbers }| {
            let skipped = number.saturating_sub(numbers.start);
            let mut lines =
                file.answer.as_ref().map(|it| it.split(|&byte| byte == b'\n').skip(skipped));
            file.maps().flatten().enumerate().skip(skipped).map(move |(index, map)| Entry {
                map,
                file,
                part: (numbers.len() > 1).then_some(index),
                purpose: purpose.as_deref(),
                answer: lines.as_mut().map(|lines| {
                    String::from_utf8_lossy(lines.next().unwrap_or_default()).trim_end().into()
                }),
            })
        })
    }
}

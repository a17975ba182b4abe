//! A setter's own files of maps, on their way into a suite.

use maltius_sets::{Input, LoadError, Note};
use maltius_solver::{Dialect, Map, MapReader};
use maltius_work::words::counted;

use crate::suite::Suite;

/// Where each map becomes a test, more would not fit in a suite.
const MOST_SINGLE_MAPS: usize = 400;
const MOST_MAPS: usize = 20_000;
/// Only this many duplicates get a warning each.
const MOST_DUPLICATES_TOLD: usize = 10;

/// A setter's files of valid maps, for [`SuiteOptions::include_files`].
///
/// ```
/// use maltius_suite::{Included, Suite, SuiteOptions};
/// use maltius_sets::Inputs;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("mine.txt");
///
/// std::fs::write(&path, "3 1\nQAE\n")?;
/// let mut options = SuiteOptions::default();
/// let included = Included::read(&Inputs::new(&[path])?, options.dialect)?;
/// (options.include_files, options.tests) = (included.files.clone(), Some(6));
///
/// // The sample has that map already.
/// let suite = Suite::build(&options, &Default::default())?;
/// assert!(included.warnings(&suite)[0].contains("mine.txt: map 0 is left out"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`SuiteOptions::include_files`]: crate::SuiteOptions::include_files
#[derive(Clone, Debug, Default)]
pub struct Included {
    /// The maps of each file.
    pub files: Vec<Vec<Map>>,
    /// What reading the files tolerated, such as a title above the first map.
    pub notes: Vec<Note>,
    names: Vec<String>,
}

/// Why a setter's files cannot go into a suite. Each message names the file and the place.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum IncludeError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(
        "{place}: map {map}: a player cannot reach every exit, so this map is not a valid test"
    )]
    InvalidMap { place: String, map: usize },
    #[error("{place}: you can include at most {} with --dialect {dialect}", counted(*most as u64, "map"))]
    TooManyMaps { place: String, most: usize, dialect: Dialect },
}

impl Included {
    /// The number of maps that a suite in this dialect can include.
    pub fn most_maps(dialect: Dialect) -> usize {
        if dialect.holds_many() { MOST_MAPS } else { MOST_SINGLE_MAPS }
    }

    /// Reads the files for a suite in this dialect. A judge may be sent only valid maps, so any
    /// other is an error.
    pub fn read(inputs: &[Input], dialect: Dialect) -> Result<Included, IncludeError> {
        let most = Included::most_maps(dialect);
        let (mut included, mut room) = (Included::default(), most);
        for input in inputs {
            let (mut reader, mut maps) = (MapReader::new(input.open()?), Vec::new());
            while let Some(map) = reader.next() {
                let map = map.map_err(|error| input.blame(error))?;
                let place = || format!("{input}:{}", reader.place());
                if !map.is_valid() {
                    return Err(IncludeError::InvalidMap { place: place(), map: maps.len() });
                }
                if maps.len() == room {
                    return Err(IncludeError::TooManyMaps { place: place(), most, dialect });
                }
                maps.push(map);
            }
            room -= maps.len();
            included.notes.extend(input.take_notes(&mut reader));
            included.files.push(maps);
            included.names.push(input.to_string());
        }
        Ok(included)
    }

    /// Which of the files the suite has split, and which of their maps it had already, a sentence each.
    pub fn warnings(&self, suite: &Suite) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.splitting(suite.dialect));
        let dropped = suite.repeats.iter().filter(|repeat| repeat.is_dropped);
        for repeat in dropped.clone().take(MOST_DUPLICATES_TOLD) {
            let name = &self.names[repeat.file];
            warnings.push(format!(
                "{name}: map {} is left out: it is a duplicate, rotation or reflection of a \
                 sample map or of an earlier included map",
                repeat.map
            ));
        }
        if let Some(more @ 1..) = dropped.count().checked_sub(MOST_DUPLICATES_TOLD) {
            warnings.push(format!("{more} more of the included maps are left out as duplicates"));
        }
        warnings
    }

    /// The warning that files of several maps are split, if the dialect does that to any.
    fn splitting(&self, dialect: Dialect) -> Option<String> {
        let mut several = self.names.iter().zip(&self.files).filter(|(_, maps)| maps.len() > 1);
        let (name, _) = several.next().filter(|_| !dialect.holds_many())?;
        let others = match several.count() {
            0 => String::new(),
            more => format!(" (like {})", counted(more as u64, "other file")),
        };
        Some(format!(
            "{name}{others} is split into a test for each map, because --dialect {dialect} allows \
             only one map in a file; use --dialect eof or zero to keep the file whole"
        ))
    }
}

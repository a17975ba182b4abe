//! The maps of `--include`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use maltius_judge::Suite;
use maltius_sets::Input;
use maltius_solver::{Map, MapReader};

use crate::message;

/// Where each map becomes a test, more would not fit in a suite.
const MOST_SINGLE_MAPS: usize = 400;
const MOST_MAPS: usize = 20_000;
/// Only this many repeats get a line each.
const MOST_REPEATS_TOLD: usize = 10;

/// The setter's files, each with its name.
#[derive(Default)]
pub struct Included {
    pub files: Vec<Vec<Map>>,
    names: Vec<String>,
}

impl Included {
    pub fn read(paths: &[PathBuf], holds_many: bool) -> Result<Included> {
        let mut included = Included::default();
        if !paths.is_empty() {
            let most = if holds_many { MOST_MAPS } else { MOST_SINGLE_MAPS };
            crate::input::find(paths)?.iter().try_for_each(|input| included.add(input, most))?;
        }
        Ok(included)
    }

    /// A judge may be sent only valid maps, so any other is an error.
    fn add(&mut self, input: &Input, most: usize) -> Result<()> {
        let room = most - self.files.iter().map(Vec::len).sum::<usize>();
        let (mut reader, mut maps) = (MapReader::new(input.open()?), Vec::new());
        while let Some(map) = reader.next() {
            let (map, place) = (map.map_err(|error| input.blame(error))?, reader.place());
            if !map.is_valid() {
                let index = maps.len();
                bail!(
                    "{input}:{place}: map {index}: a side cannot reach every exit, as it must in a test"
                );
            }
            if maps.len() == room {
                let most = message::counted(most as u64, "map");
                bail!("{input}:{place}: --include takes at most {most} in this dialect");
            }
            maps.push(map);
        }
        message::warnings(input.take_notes(&mut reader));
        self.files.push(maps);
        self.names.push(input.to_string());
        Ok(())
    }

    /// Tells which files were split, and which maps the suite had already.
    pub fn report(&self, suite: &Suite) {
        let mut several = self.names.iter().zip(&self.files).filter(|(_, maps)| maps.len() > 1);
        if let Some((name, _)) = several.next().filter(|_| !suite.dialect.holds_many()) {
            let others = match several.count() {
                0 => String::new(),
                more => format!(", like {},", message::counted(more as u64, "other file")),
            };
            message::warning(format_args!(
                "{name}{others} is split into a test for each map, since a file of the dialect {} \
                 holds one; --dialect eof or zero would keep it whole",
                suite.dialect
            ));
        }
        let dropped: Vec<_> = suite.repeats.iter().filter(|repeat| repeat.is_dropped).collect();
        for repeat in dropped.iter().take(MOST_REPEATS_TOLD) {
            message::warning(format_args!(
                "{}: map {} is left out: it is a duplicate, up to symmetry, of a map in the sample \
                 or of one included before it",
                self.names[repeat.file], repeat.map
            ));
        }
        if let Some(more @ 1..) = dropped.len().checked_sub(MOST_REPEATS_TOLD) {
            message::warning(format_args!("{more} more included maps are left out as duplicates"));
        }
    }
}

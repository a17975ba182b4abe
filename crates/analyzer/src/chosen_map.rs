//! The options by which `explain` and `moves` choose one map of their input.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use maltius_generator::Generator;
use maltius_sets::{Input, Inputs};
use maltius_solver::{Layout, Map, MapReader};

use crate::{input, message};

/// A layout, and its map if it has both starts.
pub type Board = (Layout, Option<Map>);

#[derive(clap::Args)]
pub struct ChosenMap {
    /// A file or folder of maps [default: standard input]
    file: Option<PathBuf>,
    /// Which map to use. Maps are numbered from 0, across all files of a folder [default: 0]
    #[arg(long, value_name = "N")]
    index: Option<u64>,
    /// Use the generated map with this id, as in the `id` column that `analyze` writes
    #[arg(long, conflicts_with_all = ["file", "index"])]
    id: Option<String>,
}

impl ChosenMap {
    /// The files to read. There are none for a map that is given by its id.
    pub fn inputs(&self) -> Result<Option<Inputs>> {
        self.id.is_none().then(|| input::find(self.file.as_slice())).transpose()
    }

    /// Whether the user has asked for one particular map.
    pub fn is_named(&self) -> bool {
        self.index.is_some() || self.id.is_some()
    }

    pub fn index(&self) -> u64 {
        self.index.unwrap_or(0)
    }

    /// Reads the chosen map. If the user has not chosen, that is the first.
    pub fn read(&self, inputs: &[Input]) -> Result<Board> {
        if let Some(id) = &self.id {
            return Generator::map_of_id(id).map(|map| (*map.layout(), Some(map))).context("--id");
        }
        let (mut boards, mut count) = (boards(inputs), 0);
        while let Some(board) = boards.next().transpose()? {
            if count == self.index() {
                let is_typed = inputs.iter().any(Input::is_terminal);
                if !self.is_named() && !is_typed && boards.next().is_some() {
                    message::note(
                        "the input has several maps, and this is the first (map 0); choose another with --index",
                    );
                }
                return Ok(board);
            }
            count += 1;
        }
        let count = message::counted(count, "map");
        bail!("there is no map {}: the input has {count}, numbered from 0", self.index())
    }
}

/// Every map or layout of the inputs. The reader's warnings are shown on the way.
pub fn boards(inputs: &[Input]) -> impl Iterator<Item = Result<Board>> + Send {
    inputs.iter().flat_map(|input| {
        let (mut reader, failure) = match input.open() {
            Ok(bytes) => (Some(MapReader::new(bytes)), None),
            Err(error) => (None, Some(Err(error.into()))),
        };
        failure.into_iter().chain(std::iter::from_fn(move || {
            let reader = reader.as_mut()?;
            let board = reader.next_layout();
            message::warnings(input.take_notes(reader));
            Some(board?.map_err(|error| input.blame(error).into()))
        }))
    })
}

/// Warns if the map could not be a judge's input.
pub fn warn_if_invalid(map: &Map) {
    if !map.is_valid() {
        message::warning(
            "the queen or the army cannot reach every exit; the map is solved, but it is not a valid test",
        );
    }
}

//! The setter's own maps, made into tests.

use std::collections::HashSet;

use maltius_solver::Map;

use super::error::SuiteError;
use super::options::SuiteOptions;

/// An included map that the sample or an earlier included map has already, up to symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// The number of its file in [`SuiteOptions::include_files`], from 0.
    pub file: usize,
    /// Its number in that file, from 0.
    pub map: usize,
    /// Whether it was left out. A file of several maps is kept whole unless it is itself a repeat.
    pub is_dropped: bool,
}

/// The maps of each included test, and the repeats among them.
pub(super) fn tests(
    options: &SuiteOptions,
    sample: &[Map],
) -> Result<(Vec<Vec<Map>>, Vec<Repeat>), SuiteError> {
    let files = options.include_files.iter().map(Vec::as_slice);
    if let Some(number) = files.clone().flatten().position(|map| !map.is_valid()) {
        return Err(SuiteError::InvalidMap(number));
    }
    let mut seen_maps: HashSet<_> = sample.iter().map(Map::canonical).collect();
    let mut seen_files = HashSet::from([sample]);
    let (mut tests, mut repeats) = (Vec::new(), Vec::new());
    for (file, maps) in files.enumerate() {
        let is_whole = options.dialect.holds_many() && maps.len() > 1 && seen_files.insert(maps);
        if is_whole {
            tests.push(maps.to_vec());
        }
        for (number, map) in maps.iter().enumerate() {
            if !seen_maps.insert(map.canonical()) {
                repeats.push(Repeat { file, map: number, is_dropped: !is_whole });
            } else if !is_whole {
                tests.push(vec![*map]);
            }
        }
    }
    Ok((tests, repeats))
}

//! Maps that are part of the program.

use maltius_solver::{Map, MapReader};

/// The six maps of the problem statement.
pub fn sample() -> Vec<Map> {
    embedded_maps(include_str!("../assets/sample.txt"))
}

/// Reads the text of a file under `assets/`.
pub(crate) fn embedded_maps(text: &str) -> Vec<Map> {
    MapReader::new(text.as_bytes())
        .collect::<Result<_, _>>()
        .expect("the tests read every embedded map")
}

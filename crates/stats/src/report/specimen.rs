//! Example maps for the report.

use maltius_solver::Map;

/// A map to draw in the report.
#[derive(Clone, Debug)]
pub struct Specimen {
    /// The number of the summary's row that the map belongs to.
    pub row: usize,
    /// The map itself.
    pub map: Map,
    /// A command that shows the map again, if there is one.
    pub command: Option<String>,
}

impl Specimen {
    /// A map from this row.
    pub fn new(row: usize, map: Map, command: Option<String>) -> Specimen {
        Specimen { row, map, command }
    }
}

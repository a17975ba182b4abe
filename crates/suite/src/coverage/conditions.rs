//! The rows of the coverage tables as conditions on a map, with thresholds of any value.
//!
//! The tables list what a wrong solution might assume. So they also serve to say what the maps that
//! a solution gets wrong have in common.

use std::collections::BTreeSet;
use std::fmt;

use maltius_solver::{Map, Side};

use super::analysis::Analysis;
use super::features::FEATURES;
use super::moves;
use super::properties::PROPERTIES;
use super::required_moves::KINDS;
use super::structures::STRUCTURES;

/// What each row of the coverage tables says about one map.
#[derive(Clone, Debug)]
pub struct Facts {
    features: Vec<Option<i32>>,
    properties: Vec<bool>,
    structures: Vec<bool>,
    /// The side whose moves are judged, and whether it needs each kind of move.
    needed_moves: (Side, [bool; KINDS]),
}

/// A condition on a map. Its text follows a noun, as in "forks in which the map has no loop".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(Kind);

/// Each `usize` is a place in the table that the variant is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    AtLeast(usize, i32),
    AtMost(usize, i32),
    Property(usize, bool),
    Structure(usize),
    NeededMove(Side, usize),
}

impl Facts {
    /// Studies a valid map, which takes up to a few milliseconds.
    pub fn new(map: &Map) -> Facts {
        let it = Analysis::new(map);
        Facts {
            features: FEATURES.iter().map(|feature| (feature.value)(&it)).collect(),
            properties: PROPERTIES.iter().map(|property| (property.holds)(&it)).collect(),
            structures: STRUCTURES.iter().map(|property| (property.holds)(&it)).collect(),
            needed_moves: (
                it.judged_side(),
                std::array::from_fn(|kind| it.required.has(kind, kind)),
            ),
        }
    }
}

impl Condition {
    /// For each row of the tables, the conditions that can be made from it. The thresholds of a
    /// feature are the values that it has on these maps.
    pub fn by_row(maps: &[Facts]) -> Vec<Vec<Condition>> {
        let features = (0..FEATURES.len()).map(|row| {
            let values: BTreeSet<_> = maps.iter().filter_map(|facts| facts.features[row]).collect();
            values
                .into_iter()
                .flat_map(|it| [Kind::AtLeast(row, it), Kind::AtMost(row, it)])
                .collect()
        });
        let properties = (0..PROPERTIES.len())
            .map(|row| vec![Kind::Property(row, true), Kind::Property(row, false)]);
        let moves = (0..KINDS).map(|row| Side::ALL.map(|side| Kind::NeededMove(side, row)).into());
        let structures = (0..STRUCTURES.len()).map(|row| vec![Kind::Structure(row)]);
        let rows = features.chain(properties).chain(moves).chain(structures);
        rows.map(|kinds: Vec<Kind>| kinds.into_iter().map(Condition).collect()).collect()
    }

    /// Whether the map meets the condition.
    pub fn holds(self, facts: &Facts) -> bool {
        match self.0 {
            Kind::AtLeast(row, least) => facts.features[row].is_some_and(|value| value >= least),
            Kind::AtMost(row, most) => facts.features[row].is_some_and(|value| value <= most),
            Kind::Property(row, has) => facts.properties[row] == has,
            Kind::Structure(row) => facts.structures[row],
            Kind::NeededMove(side, row) => {
                facts.needed_moves.0 == side && facts.needed_moves.1[row]
            }
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clause = match self.0 {
            Kind::AtLeast(row, least) => FEATURES[row].at_least(least),
            Kind::AtMost(row, most) => FEATURES[row].at_most(most),
            Kind::Property(row, has) => PROPERTIES[row].clause(has),
            Kind::Structure(row) => STRUCTURES[row].clause.clone(),
            Kind::NeededMove(side, row) => moves::clause(side, row, row),
        };
        write!(f, "in which {clause}")
    }
}

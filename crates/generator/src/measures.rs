//! Measures of a map that need no solving: places, distances and counts of cells.
//!
//! ```
//! use maltius_generator::measures::Measure;
//!
//! let map = "6 1 A..Q.E".parse()?;
//! assert_eq!(Measure::SidesDistance.of(&map), Some(3));
//! // The army needs five steps to the exit, and the queen two.
//! assert_eq!(Measure::Lead.of(&map), Some(3));
//! // A corridor has no loop to measure from.
//! assert_eq!(Measure::LoopDistance.of(&map), None);
//! # Ok::<(), maltius_solver::ReadError>(())
//! ```

use maltius_solver::{Cell, Cells, Map, Size, UnknownName};
use strum::VariantArray;

/// How far the army is from a cell that it cannot reach. Every real path is shorter.
const OUT_OF_REACH: i32 = (Size::MAX_SIDE * Size::MAX_SIDE) as i32;

/// A whole number that describes a map. Distances are in steps over open cells.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case", parse_err_ty = UnknownName, parse_err_fn = unknown)]
pub enum Measure {
    /// The queen's column, from 0 at the left.
    QueenX,
    /// The queen's row, from 0 at the top.
    QueenY,
    /// The army's column, from 0 at the left.
    ArmyX,
    /// The army's row, from 0 at the top.
    ArmyY,
    /// The distance between the queen and the army, if there is a way.
    SidesDistance,
    /// 1 if both sides can reach every exit, and else 0.
    Valid,
    /// The greatest d(army, e) − d(queen, e) over the exits e that the queen can reach. It is
    /// positive exactly for a race. An exit that the army cannot reach is 900 steps from it.
    Lead,
    /// The number of exits that are strictly nearer to the queen than to the army.
    WonExits,
    /// The number of exits that both sides reach in the same number of steps.
    TiedExits,
    /// The number of open cells that are strictly nearer to the queen than to the army.
    Territory,
    /// The queen's distance to the nearest cell on a loop or between loops.
    LoopDistance,
    /// The army's distance to the nearest cell on a loop or between loops.
    ArmyLoopDistance,
    /// Like [`Measure::Lead`], over the cells on a loop or between loops in place of the exits.
    LoopLead,
    /// The number of cells on a loop or between loops.
    LoopCells,
    /// The number of open cells with exactly one open neighbour.
    DeadEnds,
    /// The greatest distance from any cell to a cell on a loop or between loops.
    DeadEndDepth,
    /// The number of open cells with three or four open neighbours.
    Junctions,
    /// The number of open cells from which no exit can be reached.
    SealedOff,
}

fn unknown(text: &str) -> UnknownName {
    UnknownName::new("measure", text, Measure::ALL)
}

impl Measure {
    /// Every measure, in the order of the columns of `analyze --features`.
    pub const ALL: &[Measure] = Measure::VARIANTS;

    /// The name of the measure's column.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether two maps on one layout can differ in this measure.
    pub fn depends_on_starts(self) -> bool {
        use Measure::*;
        !matches!(self, LoopCells | DeadEnds | DeadEndDepth | Junctions | SealedOff)
    }

    /// Whether turning or mirroring a map can change this measure.
    pub fn depends_on_orientation(self) -> bool {
        matches!(self, Measure::QueenX | Measure::QueenY | Measure::ArmyX | Measure::ArmyY)
    }

    /// The value for this map, if it has one. A [`Gauge`] is quicker for several measures or maps.
    pub fn of(self, map: &Map) -> Option<i32> {
        Gauge::default().measure(self, map)
    }
}

/// The distance to each cell in reach, by [`Cell::index`].
type Distances = [Option<u16>; Cell::TABLE_LEN];

/// Takes measures, and keeps what it has worked out for as long as the walls stay the same.
#[derive(Clone, Debug, Default)]
pub struct Gauge {
    open: Cells,
    core: Option<Cells>,
    /// The cells from which distances are known, in the order of `distances`.
    origins: Vec<Cell>,
    distances: Vec<Distances>,
}

impl Gauge {
    /// The measure's value for this map, if it has one.
    pub fn measure(&mut self, measure: Measure, map: &Map) -> Option<i32> {
        let layout = map.layout();
        let (open, exits) = (layout.open(), layout.exits());
        if self.open != *open {
            self.open = *open;
            self.core = None;
            self.origins.clear();
            self.distances.clear();
        }
        let count = match measure {
            Measure::QueenX => map.queen().x(),
            Measure::QueenY => map.queen().y(),
            Measure::ArmyX => map.army().x(),
            Measure::ArmyY => map.army().y(),
            Measure::SidesDistance => self.distances(map, map.queen())[map.army().index()]?.into(),
            Measure::Valid => map.is_valid().into(),
            Measure::Lead => return self.leads(map, exits).max(),
            Measure::WonExits => self.leads(map, exits).filter(|&lead| lead > 0).count(),
            Measure::TiedExits => self.leads(map, exits).filter(|&lead| lead == 0).count(),
            Measure::Territory => self.leads(map, open).filter(|&lead| lead > 0).count(),
            Measure::LoopDistance => self.steps_to_core(map, map.queen())?.into(),
            Measure::ArmyLoopDistance => self.steps_to_core(map, map.army())?.into(),
            Measure::LoopLead => {
                let core = self.core(map);
                return self.leads(map, &core).max();
            }
            Measure::LoopCells => self.core(map).len(),
            Measure::DeadEnds => dead_ends(open).len(),
            Measure::DeadEndDepth => dead_end_depth(open, &self.core(map))?,
            Measure::Junctions => junctions(open).len(),
            Measure::SealedOff => (*open - exits.flood(open)).len(),
        };
        Some(count as i32)
    }

    fn core(&mut self, map: &Map) -> Cells {
        *self.core.get_or_insert_with(|| map.layout().core())
    }

    fn steps_to_core(&mut self, map: &Map, start: Cell) -> Option<u16> {
        let core = self.core(map);
        let steps = self.distances(map, start);
        core.iter().filter_map(|cell| steps[cell.index()]).min()
    }

    /// Where in `self.distances` those from `origin` are, once they have been worked out.
    fn place(&mut self, map: &Map, origin: Cell) -> usize {
        self.origins.iter().position(|&known| known == origin).unwrap_or_else(|| {
            self.origins.push(origin);
            self.distances.push(map.layout().distances(&origin.into()));
            self.origins.len() - 1
        })
    }

    fn distances(&mut self, map: &Map, origin: Cell) -> &Distances {
        let place = self.place(map, origin);
        &self.distances[place]
    }

    /// For each of the goals that the queen can reach, by how many steps she is nearer than the army.
    fn leads(&mut self, map: &Map, goals: &Cells) -> impl Iterator<Item = i32> {
        let places = [map.queen(), map.army()].map(|start| self.place(map, start));
        let [queen, army] = places.map(|place| &self.distances[place]);
        goals.iter().filter_map(move |goal| {
            let army_steps = army[goal.index()].map_or(OUT_OF_REACH, i32::from);
            Some(army_steps - i32::from(queen[goal.index()]?))
        })
    }
}

/// The cells of `open` that have exactly one neighbour in it.
pub fn dead_ends(open: &Cells) -> Cells {
    with_neighbours(open, 1) - with_neighbours(open, 2)
}

/// The cells of `open` that have three or four neighbours in it.
pub fn junctions(open: &Cells) -> Cells {
    with_neighbours(open, 3)
}

/// The steps from `core` to the farthest cell of `open` in its reach, unless the core is empty.
pub fn dead_end_depth(open: &Cells, core: &Cells) -> Option<usize> {
    let grown = |cells: &Cells| Some(cells.grow(open)).filter(|more| more != cells);
    (!core.is_empty()).then(|| std::iter::successors(grown(core), grown).count())
}

/// The cells of `open` that have at least so many neighbours in it, from one to three.
fn with_neighbours(open: &Cells, fewest: usize) -> Cells {
    Cells::from_rows((0..Size::MAX_SIDE).map(|y| {
        let (row, above) = (open.row(y), y.checked_sub(1).map_or(0, |y| open.row(y)));
        let (mut has_one, mut has_two, mut has_three) = (0, 0, 0);
        for neighbours in [above, open.row(y + 1), row << 1, row >> 1] {
            has_three |= has_two & neighbours;
            has_two |= has_one & neighbours;
            has_one |= neighbours;
        }
        row & [has_one, has_two, has_three][fewest - 1]
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(text: &str) -> String {
        let (map, mut gauge) = (text.parse().unwrap(), Gauge::default());
        let values = Measure::ALL.iter().map(|&measure| gauge.measure(measure, &map));
        values
            .map(|value| value.map_or("-".into(), |n| n.to_string()))
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_loop_with_a_tail_and_a_sealed_cell() {
        let map = "6 3
                   A...QE
                   .#.###
                   ..E#.#";
        assert_eq!(all(map), "4 0 0 0 4 1 4 1 1 3 2 0 0 8 1 3 1 1");
    }

    #[test]
    fn a_tied_race_is_no_lead() {
        let map = "3 1 QEA".parse().unwrap();
        let values = [Measure::Lead, Measure::WonExits, Measure::TiedExits].map(|it| it.of(&map));
        assert_eq!(values, [0, 0, 1].map(Some));
    }

    #[test]
    fn walls_between_the_sides_leave_the_lead_true_to_the_race() {
        assert_eq!(all("4 1 A#QE"), "2 0 0 0 - 0 899 1 0 2 - - - 0 2 - 0 1");
        assert_eq!(all("4 1 Q#AE"), "0 0 2 0 - 0 - 0 0 1 - - - 0 2 - 0 1");
    }
}

//! The table of map features, from which `analyze`, `stress`, subtasks and coverage goals pick rows.

use maltius_solver::{Cell, Cells, Map, Size, Survey, exact};

use crate::geometry::{dead_end_depth, dead_ends, junctions};

/// How far the army is from a cell that it cannot reach. Every real path is shorter.
const OUT_OF_REACH: i32 = (Size::MAX_SIDE * Size::MAX_SIDE) as i32;

/// Defines [`MapFeature`] from rows of a name, a column name, a phrase and a function.
macro_rules! features {
    ($($(#[$doc:meta])* $feature:ident, $name:literal, $phrase:literal,
        |$cache:pat_param, $map:ident| $value:expr;)*) => {
        /// A whole number that describes a map. Distances are in steps over open cells.
        ///
        /// ```
        /// use maltius_generator::MapFeature;
        ///
        /// let map = "6 1 A..Q.E".parse()?;
        /// assert_eq!(MapFeature::SidesDistance.of(&map), Some(3));
        /// // A corridor has no loop to measure from.
        /// assert_eq!(MapFeature::LoopDistance.of(&map), None);
        /// # Ok::<(), maltius_solver::ReadError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
        pub enum MapFeature {
            $(#[doc = concat!("The number of ", $phrase, ".")] $(#[$doc])* $feature),*
        }

        impl MapFeature {
            /// The name in a CSV header or in a subtask's constraints.
            pub const fn name(self) -> &'static str {
                match self { $(MapFeature::$feature => $name),* }
            }

            /// What is counted, in the plural. It follows a number in a message.
            pub const fn phrase(self) -> &'static str {
                match self { $(MapFeature::$feature => $phrase),* }
            }
        }

        impl FeatureCache {
            fn compute(&mut self, feature: MapFeature, map: &Map) -> Option<i32> {
                match feature {
                    $(MapFeature::$feature => {
                        let ($cache, $map) = (self, map);
                        Some($value as i32)
                    })*
                }
            }
        }
    };
}

features! {
    // These rows are the columns of `analyze --features`, in order.
    QueenX, "queen_x", "columns to the left of the queen", |_, map| map.queen().x();
    QueenY, "queen_y", "rows above the queen", |_, map| map.queen().y();
    ArmyX, "army_x", "columns to the left of the army", |_, map| map.army().x();
    ArmyY, "army_y", "rows above the army", |_, map| map.army().y();
    SidesDistance, "sides_distance", "steps between the starts", |cache, map| cache.distances(map, map.queen())[map.army().index()]?;
    /// It is 1 if both sides can reach every exit, and 0 if not.
    Valid, "valid", "valid maps", |_, map| map.is_valid();
    /// It is the greatest d(army, e) − d(queen, e) over the exits e that the queen can reach, and is
    /// positive exactly for a race. An exit that the army cannot reach is 900 steps from it.
    Lead, "lead", "steps by which the queen leads at her best exit", |cache, map| cache.leads(map, map.layout().exits()).max()?;
    WonExits, "won_exits", "exits that the queen reaches first", |cache, map| cache.leads(map, map.layout().exits()).filter(|&lead| lead > 0).count();
    TiedExits, "tied_exits", "exits that both sides reach at once", |cache, map| cache.leads(map, map.layout().exits()).filter(|&lead| lead == 0).count();
    Territory, "territory", "cells that the queen reaches first", |cache, map| cache.leads(map, map.layout().open()).filter(|&lead| lead > 0).count();
    /// A cell between loops counts as part of a loop, here and in the next three features.
    LoopDistance, "loop_distance", "steps from the queen to a loop", |cache, map| cache.steps_to_core(map, map.queen())?;
    ArmyLoopDistance, "army_loop_distance", "steps from the army to a loop", |cache, map| cache.steps_to_core(map, map.army())?;
    LoopLead, "loop_lead", "steps by which the queen leads at her best loop", |cache, map| { let core = cache.core(map); cache.leads(map, &core).max()? };
    LoopCells, "loop_cells", "cells on or between loops", |cache, map| cache.core(map).len();
    DeadEnds, "dead_ends", "dead ends", |_, map| dead_ends(map.layout().open()).len();
    DeadEndDepth, "dead_end_depth", "steps in the deepest dead end", |cache, map| dead_end_depth(map.layout().open(), &cache.core(map))?;
    /// A junction has three or four open neighbours.
    Junctions, "junctions", "junctions", |_, map| junctions(map.layout().open()).len();
    /// No exit can be reached from such a cell.
    SealedOff, "sealed_off", "sealed-off cells", |_, map| (*map.layout().open() - map.layout().exits().flood(map.layout().open())).len();

    Width, "width", "columns", |_, map| map.size().width();
    Height, "height", "rows", |_, map| map.size().height();
    Exits, "exits", "exits", |_, map| map.layout().exits().len();
    Walls, "walls", "walls", |_, map| map.layout().walls().len();
    OpenCells, "open_cells", "open cells", |_, map| map.layout().open().len();
    /// These are the independent cycles among all open cells, so an open 2×2 block is one loop.
    Loops, "loops", "loops", |_, map| survey(map).loops;
    QueenDistance, "queen_distance", "steps from the queen to her nearest exit", |_, map| survey(map).queen_distance?;
    ArmyDistance, "army_distance", "steps from the army to its nearest exit", |_, map| survey(map).army_distance?;
    FarthestExit, "farthest_exit", "steps from the queen to her farthest exit", |cache, map| cache.steps_to(map, map.queen(), map.layout().exits()).max()?;
    /// A draw has none.
    Rounds, "rounds", "rounds", |_, map| exact::solve(map).rounds?;
}

fn survey(map: &Map) -> Survey {
    exact::with_solver(|solver| solver.survey(map))
}

impl MapFeature {
    /// The features that `analyze --features` writes, in the order of its columns.
    pub const COLUMNS: &[MapFeature] =
        <MapFeature as strum::VariantArray>::VARIANTS.split_at(MapFeature::Width as usize).0;

    /// Whether two maps on one layout can differ in this feature.
    pub fn depends_on_starts(self) -> bool {
        use MapFeature::*;
        !matches!(self, LoopCells | DeadEnds | DeadEndDepth | Junctions | SealedOff)
            && !matches!(self, Width | Height | Exits | Walls | OpenCells | Loops)
    }

    /// Whether turning or mirroring a map can change this feature.
    pub fn depends_on_orientation(self) -> bool {
        use MapFeature::*;
        matches!(self, QueenX | QueenY | ArmyX | ArmyY | Width | Height)
    }

    /// The value for this map, if it has one. A [`FeatureCache`] is quicker for several features.
    pub fn of(self, map: &Map) -> Option<i32> {
        FeatureCache::default().value(self, map)
    }
}

/// The distance to each cell in reach, by [`Cell::index`].
type Distances = [Option<u16>; Cell::TABLE_LEN];

/// Computes features, and keeps the distances that they share for as long as the walls stay the same.
#[derive(Clone, Debug, Default)]
pub struct FeatureCache {
    open: Cells,
    core: Option<Cells>,
    /// The cells from which distances are known, in the order of `distances`.
    origins: Vec<Cell>,
    distances: Vec<Distances>,
}

impl FeatureCache {
    /// The feature's value for this map, if it has one.
    pub fn value(&mut self, feature: MapFeature, map: &Map) -> Option<i32> {
        let open = map.layout().open();
        if self.open != *open {
            self.open = *open;
            self.core = None;
            self.origins.clear();
            self.distances.clear();
        }
        self.compute(feature, map)
    }

    fn core(&mut self, map: &Map) -> Cells {
        *self.core.get_or_insert_with(|| map.layout().core())
    }

    fn steps_to_core(&mut self, map: &Map, start: Cell) -> Option<u16> {
        let core = self.core(map);
        self.steps_to(map, start, &core).min()
    }

    /// The steps from `start` to each of the goals that can be reached.
    fn steps_to(&mut self, map: &Map, start: Cell, goals: &Cells) -> impl Iterator<Item = u16> {
        let steps = self.distances(map, start);
        goals.iter().filter_map(|goal| steps[goal.index()])
    }

    /// The index in `self.distances` of the distances from `origin`, which are computed if needed.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn all(text: &str) -> String {
        let (map, mut cache) = (text.parse().unwrap(), FeatureCache::default());
        let values = MapFeature::COLUMNS.iter().map(|&feature| cache.value(feature, &map));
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
    fn the_features_that_are_no_columns_have_their_values() {
        use MapFeature::*;
        let map = "6 3 A...QE .#.### ..E#.#".parse().unwrap();
        let counts = [Width, Height, Exits, Walls, OpenCells, Loops];
        assert_eq!(counts.map(|it| it.of(&map)), [6, 3, 2, 6, 12, 1].map(Some));
        let steps = [QueenDistance, ArmyDistance, FarthestExit, Rounds];
        assert_eq!(steps.map(|it| it.of(&map)), [1, 4, 4, 1].map(Some));
    }

    #[test]
    fn a_tied_race_is_no_lead() {
        let map = "3 1 QEA".parse().unwrap();
        let values =
            [MapFeature::Lead, MapFeature::WonExits, MapFeature::TiedExits].map(|it| it.of(&map));
        assert_eq!(values, [0, 0, 1].map(Some));
    }

    #[test]
    fn walls_between_the_sides_leave_the_lead_true_to_the_race() {
        assert_eq!(all("4 1 A#QE"), "2 0 0 0 - 0 899 1 0 2 - - - 0 2 - 0 1");
        assert_eq!(all("4 1 Q#AE"), "0 0 2 0 - 0 - 0 0 1 - - - 0 2 - 0 1");
    }
}

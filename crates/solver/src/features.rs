//! The features of a map, from which `analyze`, subtasks and coverage goals pick.

use crate::{Map, Size, exact};

/// How far the army is from a cell that it cannot reach. Every real path is shorter.
pub(crate) const OUT_OF_REACH: i32 = (Size::MAX_SIDE * Size::MAX_SIDE) as i32;

/// A whole number that describes a map. Distances are in steps over open cells.
///
/// ```
/// use maltius_solver::MapFeature;
///
/// let map = "6 1 A..Q.E".parse()?;
/// assert_eq!(MapFeature::SidesDistance.of(&map), Some(3));
/// // A corridor has no loop to measure from.
/// assert_eq!(MapFeature::LoopDistance.of(&map), None);
/// # Ok::<(), maltius_solver::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum MapFeature {
    // The features before `Width` are the columns of `analyze --features`, in order.
    /// The number of columns to the left of the queen.
    QueenX,
    /// The number of rows above the queen.
    QueenY,
    /// The number of columns to the left of the army.
    ArmyX,
    /// The number of rows above the army.
    ArmyY,
    /// The distance between the starts.
    SidesDistance,
    /// The value is 1 if both sides can reach every exit, and 0 if not.
    Valid,
    /// The greatest d(army, e) − d(queen, e) over the exits e that the queen can reach. It is
    /// positive exactly for a race. An exit that the army cannot reach is 900 steps from the army.
    Lead,
    /// The number of exits that the queen reaches first.
    WonExits,
    /// The number of exits that both sides reach at once.
    TiedExits,
    /// The number of cells that the queen reaches first.
    Territory,
    /// The distance from the queen to a loop. A cell between loops counts as part of a loop, here
    /// and in the next three features.
    LoopDistance,
    /// The distance from the army to a loop.
    ArmyLoopDistance,
    /// The queen's [lead](MapFeature::Lead), over the cells of loops in place of the exits.
    LoopLead,
    /// The number of cells on loops.
    LoopCells,
    /// The number of open cells that have exactly one open neighbour.
    DeadEnds,
    /// The greatest distance from a cell to a loop, among the cells that can reach a loop.
    DeadEndDepth,
    /// The number of open cells that have three or four open neighbours.
    Junctions,
    /// The number of open cells from which no exit can be reached.
    SealedOff,
    /// The number of columns.
    Width,
    /// The number of rows.
    Height,
    /// The number of exits.
    Exits,
    /// The number of walls.
    Walls,
    /// The number of independent cycles among all open cells, so an open 2×2 block is one loop.
    Loops,
    /// The distance from the queen to her nearest exit.
    QueenDistance,
    /// The distance from the army to its nearest exit.
    ArmyDistance,
    /// The distance from the queen to the farthest exit that she can reach.
    FarthestExit,
}

impl MapFeature {
    /// Every feature.
    pub const ALL: &[MapFeature] = <MapFeature as strum::VariantArray>::VARIANTS;

    /// The features that `analyze --features` writes, in the order of its columns.
    pub const COLUMNS: &[MapFeature] = MapFeature::ALL.split_at(MapFeature::Width as usize).0;

    /// The name in a CSV header or in a subtask's constraints.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether two maps on one layout can differ in this feature.
    pub fn depends_on_starts(self) -> bool {
        use MapFeature::*;
        !matches!(self, LoopCells | DeadEnds | DeadEndDepth | Junctions | SealedOff)
            && !matches!(self, Width | Height | Exits | Walls | Loops)
    }

    /// Whether turning or mirroring a map can change this feature.
    pub fn depends_on_orientation(self) -> bool {
        use MapFeature::*;
        matches!(self, QueenX | QueenY | ArmyX | ArmyY | Width | Height)
    }

    /// The value for this map, if it has one. [`Solver::features`](crate::Solver::features) is
    /// quicker for several features.
    pub fn of(self, map: &Map) -> Option<i32> {
        exact::with_solver(|solver| solver.features(map, FeatureSet::of(&[self])).get(self))
    }
}

/// A choice of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FeatureSet(u32);

impl FeatureSet {
    /// The set of these features.
    #[inline(always)]
    pub fn of(features: &[MapFeature]) -> FeatureSet {
        FeatureSet(features.iter().fold(0, |bits, &feature| bits | 1 << feature as u32))
    }

    /// This set and one more feature.
    #[inline(always)]
    pub fn with(self, feature: MapFeature) -> FeatureSet {
        FeatureSet(self.0 | 1 << feature as u32)
    }

    /// Whether the set has no features.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has at least one of these features.
    #[inline(always)]
    pub(crate) fn has_any(self, features: &[MapFeature]) -> bool {
        self.0 & FeatureSet::of(features).0 != 0
    }
}

/// The values of some features of one map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    /// The features that have a value.
    known: FeatureSet,
    values: [i16; MapFeature::ALL.len()],
}

impl Features {
    /// The feature's value. It is `None` if the map has none, or if it was not asked for.
    #[inline]
    pub fn get(&self, feature: MapFeature) -> Option<i32> {
        self.known.has_any(&[feature]).then_some(self.values[feature as usize].into())
    }

    /// Gives a feature its value, which for every feature lies between −900 and 900.
    #[inline(always)]
    pub(crate) fn set(&mut self, feature: MapFeature, value: impl Into<Option<i32>>) {
        if let Some(value) = value.into() {
            (self.known, self.values[feature as usize]) = (self.known.with(feature), value as i16);
        }
    }

    /// Forgets the features that were found on the way to the wanted ones.
    #[inline(always)]
    pub(crate) fn only(self, wanted: FeatureSet) -> Features {
        Features { known: FeatureSet(self.known.0 & wanted.0), ..self }
    }
}

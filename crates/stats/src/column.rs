//! The columns that describe a map.

use std::fmt;

use maltius_generator::Target;
use maltius_solver::MapFeature;

use crate::targets::TARGETS;

/// Something that is known of each map: a column of `analyze --out`, or one to group by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    /// The file that the map is from.
    Source,
    /// The map's number from 0, in its file or combination of options.
    Index,
    /// The text from which a generated map can be made again.
    Id,
    /// The family that made a generated map, never `mixed`.
    Family,
    /// Width and height together, as `WxH`. It is only for grouping.
    Size,
    /// The number of columns of cells.
    Width,
    /// The number of rows of cells.
    Height,
    /// The number of walls.
    Walls,
    /// The number of exits.
    Exits,
    /// The number of independent cycles among the open cells.
    Loops,
    /// The steps from the queen to the nearest exit.
    QueenDistance,
    /// The army's steps to its nearest exit.
    ArmyDistance,
    /// How the game ends.
    Outcome,
    /// Why it ends so.
    Reason,
    /// The game's length.
    Rounds,
    /// For a layout, the number of its pairs of starts.
    Maps,
    /// For a layout, the number of its pairs of starts that end this way.
    Pairs(Target),
    /// One of the columns that `--features` adds.
    Feature(MapFeature),
}

/// The type of the values in a [`Column`]. Any of them may also be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Words or other text.
    Text,
    /// Whole numbers.
    Integer,
    /// True or false.
    Flag,
}

impl Column {
    const OF_EVERY_MAP: [Column; 14] = [
        Column::Source,
        Column::Index,
        Column::Id,
        Column::Family,
        Column::Width,
        Column::Height,
        Column::Walls,
        Column::Exits,
        Column::Loops,
        Column::QueenDistance,
        Column::ArmyDistance,
        Column::Outcome,
        Column::Reason,
        Column::Rounds,
    ];

    /// The columns of `analyze --out` in their order, with or without `--all-starts` and `--features`.
    pub(crate) fn of_rows(all_starts: bool, features: bool) -> Vec<Column> {
        let mut columns = Vec::from(Column::OF_EVERY_MAP);
        if all_starts {
            columns.push(Column::Maps);
            columns.extend(TARGETS.map(Column::Pairs));
        }
        if features {
            columns.extend(Column::features());
        }
        columns
    }

    /// The columns that a summary can be grouped by.
    pub fn for_grouping() -> impl Iterator<Item = Column> {
        use Column::*;
        let plain =
            [Source, Family, Size, Width, Height, Walls, Exits, Loops, QueenDistance, ArmyDistance];
        plain.into_iter().chain(Column::features())
    }

    fn features() -> impl Iterator<Item = Column> {
        MapFeature::COLUMNS.iter().copied().map(Column::Feature)
    }

    /// The column's name in a CSV header, and in `--by`.
    pub fn name(self) -> &'static str {
        match self {
            Column::Pairs(target) => target.name(),
            Column::Feature(measure) => measure.name(),
            _ => self.into(),
        }
    }

    /// The type of the column's values.
    pub fn kind(self) -> Kind {
        use Column::*;
        match self {
            Source | Id | Family | Size | Outcome | Reason => Kind::Text,
            Feature(MapFeature::Valid) => Kind::Flag,
            _ => Kind::Integer,
        }
    }

    /// Whether two maps on one layout can differ in this column, so that a layout has no value in it.
    pub(crate) fn depends_on_starts(self) -> bool {
        use Column::*;
        match self {
            QueenDistance | ArmyDistance | Outcome | Reason | Rounds => true,
            Feature(measure) => measure.depends_on_starts(),
            _ => false,
        }
    }

    /// The feature that the solver must measure for this column, if there is one.
    #[inline]
    pub(crate) fn feature(self) -> Option<MapFeature> {
        match self {
            Column::Walls => Some(MapFeature::Walls),
            Column::Exits => Some(MapFeature::Exits),
            Column::Loops => Some(MapFeature::Loops),
            Column::QueenDistance => Some(MapFeature::QueenDistance),
            Column::ArmyDistance => Some(MapFeature::ArmyDistance),
            Column::Feature(feature) => Some(feature),
            _ => None,
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

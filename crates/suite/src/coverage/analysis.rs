//! A [`Study`] of a map, with the results of the searches that several features draw on.

use std::ops::Deref;

use maltius_solver::{Cells, FeatureSet, Features, Map, MapFeature, Outcome, Symmetry};

use super::cell_kinds::CELL_KINDS;
use super::exits::{Cut, NeededExits, Order};
use super::moves::{self, Span};
use super::required_moves::Requirements;
use super::study::{Study, starts};
use maltius_solver::exact;

pub(crate) struct Analysis {
    study: Study,
    features: Features,
    /// The map with rows and columns swapped, so that a test of rows serves for columns too.
    pub(crate) transposed: Map,
    /// The cells of each of the [`CELL_KINDS`].
    pub(crate) cells_by_kind: Vec<Cells>,
    /// The moves that a fork or a draw needs.
    pub(crate) required: Requirements,
    /// The moves that it needs in the first round.
    pub(crate) opening: Requirements,
    /// The exits that an escape needs.
    pub(crate) needed: Option<NeededExits>,
}

impl Deref for Analysis {
    type Target = Study;

    fn deref(&self) -> &Study {
        &self.study
    }
}

impl Analysis {
    /// Analyses a valid map.
    pub(crate) fn new(map: &Map) -> Analysis {
        let study = Study::new(map);
        let is_escape = study.solution.outcome() == Outcome::Escape;
        let needed = is_escape.then(|| NeededExits::new(&study));
        let transposed = Symmetry::TRANSPOSE.map(map);
        Analysis {
            transposed,
            cells_by_kind: CELL_KINDS.iter().map(|kind| (kind.cells)(&study)).collect(),
            required: moves::needed(&study, Span::WholeGame),
            opening: moves::needed(&study, Span::FirstRound),
            needed,
            study,
            features: exact::with_solver(|it| it.features(map, FeatureSet::of(MapFeature::ALL))),
        }
    }

    pub(crate) fn feature(&self, feature: MapFeature) -> Option<i32> {
        self.features.get(feature)
    }

    pub(crate) fn cut(&self, order: Order) -> Option<Cut> {
        Some(self.needed.as_ref()?.cut(self, order))
    }

    /// The exits without any one of which the escape fails. Other outcomes have none.
    pub(crate) fn needed_exits(&self) -> Cells {
        self.needed.as_ref().map_or(Cells::EMPTY, |needed| needed.each)
    }

    /// Whether this is an escape that fails when only the exits in `kept` count.
    pub(crate) fn needs_exits_beyond(&self, kept: impl FnOnce() -> Cells) -> bool {
        self.needed.as_ref().is_some_and(|needed| !needed.are_among(self, kept()))
    }

    /// Whether the outcome changes when neither side may step on a cell outside `kept`.
    pub(crate) fn needs_cells_beyond(&self, kept: Cells) -> bool {
        let open = self.reach & (kept | starts(&self.map));
        open != self.reach
            && exact::rebuilt(&self.map, open, *self.exits() & open)
                .is_none_or(|map| exact::outcome(&map) != self.solution.outcome())
    }
}

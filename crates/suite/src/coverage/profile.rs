//! What one map is good for.

use maltius_solver::{Dialect, Map, Reason, Side};

use super::analysis::Analysis;
use super::dependences::DEPENDENCES;
use super::marks::STRUCTURES;
use super::measures::MEASURES;
use super::moves::WINDING_KINDS;
use super::need::{AT_LEAST, AT_MOST, Class, Need};
use super::toll::KINDS;
use crate::flaws::Flaw;

/// A flaw that goes through all positions is tried only on maps up to this size. Each such flaw
/// fails on plenty of them.
const MOST_CELLS_FOR_COSTLY_FLAWS: usize = 120;
/// The amount of a draw's toll that tells how deep a fork one wrong move allows.
const TRAP_DEPTH: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) map: Map,
    /// The narrowest class that the map is in.
    pub(crate) class: Class,
    /// The numbers of the needs that the map meets.
    pub(crate) needs: Vec<u32>,
}

impl Profile {
    /// The needs that a valid map meets, but for the flaws. It takes up to a few milliseconds.
    pub(crate) fn new(map: &Map) -> Profile {
        let it = Analysis::new(map);
        let is_winding = WINDING_KINDS.iter().any(|&kind| it.toll.has(kind, kind));
        let classes: &[Class] = match it.solution.reason {
            Reason::Race => &[Class::Race],
            Reason::Cornered => &[Class::Catch],
            Reason::Fork if is_winding => &[Class::WindingFork, Class::Fork],
            Reason::Fork => &[Class::Fork],
            Reason::Standoff if it.toll.amounts[TRAP_DEPTH] > 0 => &[Class::TightDraw, Class::Draw],
            Reason::Standoff => &[Class::Draw],
        };
        let values: Vec<_> = MEASURES.iter().map(|measure| (measure.value)(&it)).collect();
        let structures: Vec<_> = STRUCTURES.iter().map(|mark| (mark.holds)(&it)).collect();
        let dependences: Vec<_> = DEPENDENCES.iter().map(|mark| (mark.holds)(&it)).collect();

        let mut needs = Vec::new();
        let mut meet = |need: Need| needs.push(need.number());
        for &class in classes {
            for (measure, value) in values.iter().enumerate() {
                let Some(value) = *value else { continue };
                let reached = AT_LEAST.partition_point(|&rung| i32::from(rung) <= value);
                (0..reached).for_each(|rung| meet(Need::AtLeast(class, measure, rung)));
                let passed = AT_MOST.partition_point(|&rung| i32::from(rung) < value);
                let kept = (passed..AT_MOST.len()).filter(|_| MEASURES[measure].seeks_least);
                kept.for_each(|rung| meet(Need::AtMost(class, measure, rung)));
            }
            for (first, &has) in structures.iter().enumerate() {
                meet(Need::Structure(class, first, has));
                let seconds = (0..first).filter(|&second| has && structures[second]);
                let seconds = seconds.filter(|_| class.is_reason());
                seconds.for_each(|second| meet(Need::Structures(class, first, second)));
            }
            let marks = (0..dependences.len()).filter(|&mark| dependences[mark]);
            marks.for_each(|mark| meet(Need::Dependence(class, mark)));
        }
        let side = if it.is(Reason::Fork) { Side::Queen } else { Side::Army };
        for first in 0..KINDS {
            let seconds = (0..=first).filter(|&second| it.toll.has(first, second));
            seconds.for_each(|second| meet(Need::Move(side, first, second)));
        }
        Profile { map: *map, class: classes[0], needs }
    }

    /// Adds the flaws that fail on the map.
    pub(crate) fn with_flaws(self) -> Profile {
        self.with_flaws_if(|_| true)
    }

    /// Tries only the flaws whose need has a wanted number.
    pub(crate) fn with_flaws_if(mut self, is_wanted: impl Fn(u32) -> bool) -> Profile {
        let map = self.map;
        let is_tried = |flaw: &Flaw| {
            flaw.applies_to(Dialect::Single)
                && (!flaw.is_costly() || map.size().area() <= MOST_CELLS_FOR_COSTLY_FLAWS)
        };
        for (place, flaw) in Flaw::all().iter().enumerate() {
            let need = Need::Flaw(place).number();
            if is_tried(flaw) && is_wanted(need) && flaw.is_exposed_by(&[map]) {
                self.needs.push(need);
            }
        }
        self
    }

    /// The places in the catalogue of the flaws that [`Profile::with_flaws`] added.
    pub(crate) fn flaws(&self) -> impl Iterator<Item = usize> {
        self.needs.iter().rev().map_while(|&need| match Need::with_number(need) {
            Need::Flaw(flaw) => Some(flaw),
            _ => None,
        })
    }
}

/// The value of one measure on a valid map, if it has a meaning there.
#[cfg(test)]
pub(crate) fn value_of(measure: usize, map: &Map) -> Option<i32> {
    (MEASURES[measure].value)(&Analysis::new(map))
}

/// The [`value_of`] each measure, with its weight.
#[cfg(test)]
pub(crate) fn values(map: &Map) -> Vec<(Option<i32>, u32)> {
    let it = Analysis::new(map);
    MEASURES.iter().map(|measure| ((measure.value)(&it), measure.weight)).collect()
}

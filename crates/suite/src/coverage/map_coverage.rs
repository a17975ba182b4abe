//! What one map is good for.

use maltius_solver::{Dialect, Map, Reason};

use super::analysis::Analysis;
use super::features::FEATURES;
use super::goal::{AT_LEAST, AT_MOST, Class, CoverageGoal, GOALS};
use super::moves::WINDING_KINDS;
use super::properties::PROPERTIES;
use super::required_moves::KINDS;
use super::special_cases::SPECIAL_CASES;
use super::structures::STRUCTURES;
use crate::flaws::Flaw;

/// A flaw that goes through all positions is tried only on maps up to this size. Each such flaw
/// fails on plenty of them.
const MOST_CELLS_FOR_COSTLY_FLAWS: usize = 120;
/// The index of the amount that tells, in a draw, how deep a fork one wrong move of the army
/// allows.
const TRAP_DEPTH: usize = 5;

/// A map, with the coverage goals that it meets.
#[derive(Clone, Debug)]
pub struct MapCoverage {
    /// The map.
    pub map: Map,
    /// The narrowest class that the map is in.
    pub(crate) class: Class,
    /// The number of cells in reach.
    cells: usize,
    /// For each of the [`SPECIAL_CASES`], whether the map is in it.
    pub(super) special_cases: Vec<bool>,
    /// The numbers of the goals that the map meets.
    pub(crate) goals: Vec<u32>,
    /// The value of each feature.
    values: Vec<Option<i32>>,
}

/// How far a map goes towards one goal, or along one feature's thresholds.
#[derive(Clone, Copy, Debug)]
pub struct Attainment {
    /// The number of the goal, or of the feature's first threshold.
    pub goal: u32,
    /// The weight of that goal.
    pub weight: u32,
    /// A higher value is farther. For a structure in any map it is the number of cells in reach, and
    /// for other goals without thresholds it is 0.
    pub value: i32,
}

impl MapCoverage {
    /// Finds the goals that a valid map meets, except for failing flaws. It takes up to a few
    /// milliseconds.
    pub fn new(map: &Map) -> MapCoverage {
        let it = Analysis::new(map);
        let is_winding = WINDING_KINDS.iter().any(|&kind| it.required.has(kind, kind));
        let classes: &[Class] = match it.solution.reason {
            Reason::Race => &[Class::Race],
            Reason::Cornered => &[Class::Catch],
            Reason::Fork if is_winding => &[Class::WindingFork, Class::Fork],
            Reason::Fork => &[Class::Fork],
            Reason::Standoff if it.required.amounts[TRAP_DEPTH] > 0 => {
                &[Class::TightDraw, Class::Draw]
            }
            Reason::Standoff => &[Class::Draw],
        };
        let values: Vec<_> = FEATURES.iter().map(|feature| (feature.value)(&it)).collect();
        let properties: Vec<_> = PROPERTIES.iter().map(|property| (property.holds)(&it)).collect();
        let structures: Vec<_> = STRUCTURES.iter().map(|property| (property.holds)(&it)).collect();

        let mut goals = Vec::new();
        let mut meet = |goal: CoverageGoal| goals.push(goal.number());
        for &class in classes {
            for (feature, value) in values.iter().enumerate() {
                let Some(value) = *value else { continue };
                let reached = AT_LEAST.partition_point(|&threshold| i32::from(threshold) <= value);
                (0..reached)
                    .for_each(|threshold| meet(CoverageGoal::AtLeast(class, feature, threshold)));
                let passed = AT_MOST.partition_point(|&threshold| i32::from(threshold) < value);
                let kept = (passed..AT_MOST.len()).filter(|_| FEATURES[feature].seeks_least);
                kept.for_each(|threshold| meet(CoverageGoal::AtMost(class, feature, threshold)));
            }
            for (first, &has) in properties.iter().enumerate() {
                meet(CoverageGoal::Property(class, first, has));
                let seconds = (0..first).filter(|&second| has && properties[second]);
                let seconds = seconds.filter(|_| class.is_reason());
                seconds.for_each(|second| meet(CoverageGoal::Properties(class, first, second)));
            }
        }
        let is_contested = it.is(Reason::Fork) || it.is(Reason::Standoff);
        for &class in classes.iter().chain(&[Class::Any]) {
            let counts =
                |it: usize| class != Class::Any || is_contested || !STRUCTURES[it].needs_a_contest;
            let properties = (0..structures.len()).filter(|&it| structures[it] && counts(it));
            properties.for_each(|property| meet(CoverageGoal::Structure(class, property)));
        }
        for first in 0..KINDS {
            let seconds = (0..=first).filter(|&second| it.required.has(first, second));
            seconds.for_each(|second| meet(CoverageGoal::Move(it.judged_side(), first, second)));
        }
        let special_cases = SPECIAL_CASES.iter().map(|case| (case.holds)(&it)).collect();
        let cells = it.reach.len();
        MapCoverage { map: *map, class: classes[0], cells, special_cases, goals, values }
    }

    /// How far the map goes in each respect. A search needs this, because a feature may have to
    /// grow for many steps before it meets its next goal.
    pub fn attainments(&self) -> impl Iterator<Item = Attainment> {
        self.goals.iter().filter_map(|&number| {
            let (goal, weight) = GOALS[number as usize];
            let value = match goal {
                CoverageGoal::Properties(..) => return None,
                _ if goal.threshold_before().is_some() => return None,
                CoverageGoal::AtLeast(_, feature, _) => self.values[feature]?,
                CoverageGoal::AtMost(_, feature, _) => -self.values[feature]?,
                CoverageGoal::Structure(Class::Any, _) => self.cells as i32,
                _ => 0,
            };
            Some(Attainment { goal: number, weight, value })
        })
    }

    /// Adds the flaws that fail on the map.
    pub fn with_flaws(self) -> MapCoverage {
        self.with_flaws_if(|_| true)
    }

    /// Tries only the flaws whose goal has a wanted number.
    pub(crate) fn with_flaws_if(mut self, is_wanted: impl Fn(u32) -> bool) -> MapCoverage {
        let map = self.map;
        let is_tried = |flaw: &Flaw| {
            flaw.applies_to(Dialect::Single)
                && (!flaw.is_costly() || map.size().area() <= MOST_CELLS_FOR_COSTLY_FLAWS)
        };
        for (place, flaw) in Flaw::all().iter().enumerate() {
            let goal = CoverageGoal::Flaw(place).number();
            if is_tried(flaw) && is_wanted(goal) && flaw.is_exposed_by(&[map]) {
                self.goals.push(goal);
            }
        }
        self
    }

    /// The places in the catalogue of the flaws that [`MapCoverage::with_flaws`] added.
    pub(crate) fn flaws(&self) -> impl Iterator<Item = usize> {
        self.goals.iter().rev().map_while(|&goal| match CoverageGoal::with_number(goal) {
            CoverageGoal::Flaw(flaw) => Some(flaw),
            _ => None,
        })
    }
}

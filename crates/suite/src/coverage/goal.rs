//! Coverage goals. Each is a kind of map that a test set should have, and has a number and a
//! weight.

use std::fmt;
use std::sync::LazyLock;

use maltius_solver::Side;

use super::features::FEATURES;
use super::moves;
use super::properties::PROPERTIES;
use super::required_moves::KINDS;
use super::structures::STRUCTURES;
use crate::flaws::Flaw;

/// The thresholds towards a feature's greatest value.
pub(crate) const AT_LEAST: [u16; 58] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 17, 19, 21, 23, 26, 28, 30, 31, 33, 37, 41, 46, 51,
    57, 61, 65, 72, 81, 91, 101, 114, 129, 151, 176, 201, 226, 257, 301, 351, 401, 451, 501, 513,
    541, 556, 569, 601, 651, 701, 751, 801, 851, 881, 896, 900,
];
/// The thresholds that lie just past a limit that people like to choose, and so count more.
const PAST_ROUND_NUMBERS: [u16; 18] =
    [5, 9, 11, 17, 21, 31, 33, 51, 61, 65, 101, 129, 201, 257, 301, 401, 501, 513];
/// The thresholds towards a feature's least value.
pub(crate) const AT_MOST: [u16; 12] = [0, 1, 2, 3, 4, 5, 6, 8, 12, 20, 40, 100];

/// A sort of map for which features and properties are covered separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Class {
    Race,
    Fork,
    Catch,
    Draw,
    /// A fork in which the queen must leave her territory or turn back, so that no shortcut sees
    /// it. A solver that falls back on a shortcut for some maps fails only on these.
    WindingFork,
    /// A draw in which the army must shun a move that loses no race, but allows a fork.
    TightDraw,
    /// Any map. Only structures are covered for it, since one map can refute a shortcut.
    Any,
}

impl Class {
    const ALL: [Class; 7] = {
        use Class::*;
        [Race, Fork, Catch, Draw, WindingFork, TightDraw, Any]
    };

    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Class::Race => "a race",
            Class::Fork => "a fork",
            Class::Catch => "a catch",
            Class::Draw => "a draw",
            Class::WindingFork => "a fork that needs a detour",
            Class::TightDraw => "a draw that the army can lose to a fork",
            Class::Any => "a map",
        }
    }

    /// A weight as it counts for this class. Most rare mistakes are about forks, since races and
    /// catches have simple rules.
    fn scale(self, weight: u32) -> u32 {
        let quarters = [4, 24, 8, 10, 4, 4, 4][self as usize];
        (weight * quarters).div_ceil(4)
    }

    /// Whether the class is one of the four reasons, and not a part of one.
    pub(crate) fn is_reason(self) -> bool {
        self <= Class::Draw
    }
}

/// Each `usize` is a place in the table that the variant is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CoverageGoal {
    /// A feature reaches a threshold of [`AT_LEAST`].
    AtLeast(Class, usize, usize),
    /// A feature stays within a threshold of [`AT_MOST`].
    AtMost(Class, usize, usize),
    /// The side needs a move that is of two kinds, the second no later in its table than the first.
    Move(Side, usize, usize),
    /// The map has a property, or lacks it.
    Property(Class, usize, bool),
    /// The map has two properties, the second earlier in the table than the first.
    Properties(Class, usize, usize),
    /// The map has one of the [`STRUCTURES`].
    Structure(Class, usize),
    /// A flaw of the catalogue fails on the map.
    Flaw(usize),
}

/// Every goal with its weight, at its [`CoverageGoal::number`]. Unused numbers have the weight 0.
pub(crate) static GOALS: LazyLock<Vec<(CoverageGoal, u32)>> = LazyLock::new(|| {
    let mut table =
        vec![(CoverageGoal::Flaw(0), 0); CoverageGoal::Flaw(Flaw::all().len()).number() as usize];
    let mut put = |goal: CoverageGoal| table[goal.number() as usize] = (goal, goal.weight());
    for class in Class::ALL {
        for feature in 0..FEATURES.len() {
            (0..AT_LEAST.len())
                .for_each(|threshold| put(CoverageGoal::AtLeast(class, feature, threshold)));
            (0..AT_MOST.len())
                .for_each(|threshold| put(CoverageGoal::AtMost(class, feature, threshold)));
        }
        for first in 0..PROPERTIES.len() {
            [true, false]
                .into_iter()
                .for_each(|has| put(CoverageGoal::Property(class, first, has)));
            (0..first).for_each(|second| put(CoverageGoal::Properties(class, first, second)));
        }
        (0..STRUCTURES.len()).for_each(|property| put(CoverageGoal::Structure(class, property)));
    }
    for (side, first) in [Side::Queen, Side::Army]
        .into_iter()
        .flat_map(|side| (0..KINDS).map(move |kind| (side, kind)))
    {
        (0..=first).for_each(|second| put(CoverageGoal::Move(side, first, second)));
    }
    (0..Flaw::all().len()).for_each(|flaw| put(CoverageGoal::Flaw(flaw)));
    table
});

impl CoverageGoal {
    /// The goal's place in [`GOALS`]. Each class has a block, and moves and flaws come last.
    pub(crate) fn number(self) -> u32 {
        let (thresholds, count) = (AT_LEAST.len() + AT_MOST.len(), PROPERTIES.len());
        let properties = FEATURES.len() * thresholds;
        let structures = properties + count * (count + 2);
        let block = |class: usize| class * (structures + STRUCTURES.len());
        let of_property = |class: Class, property: usize| {
            block(class as usize) + properties + property * (count + 2)
        };
        let moves = block(Class::ALL.len());
        let number = match self {
            CoverageGoal::AtLeast(class, feature, threshold) => {
                block(class as usize) + feature * thresholds + threshold
            }
            CoverageGoal::AtMost(class, feature, threshold) => {
                block(class as usize) + feature * thresholds + AT_LEAST.len() + threshold
            }
            CoverageGoal::Property(class, property, has) => {
                of_property(class, property) + usize::from(has)
            }
            CoverageGoal::Properties(class, first, second) => {
                of_property(class, first) + 2 + second
            }
            CoverageGoal::Structure(class, property) => {
                block(class as usize) + structures + property
            }
            CoverageGoal::Move(side, first, second) => {
                moves + (side as usize * KINDS + first) * KINDS + second
            }
            CoverageGoal::Flaw(flaw) => moves + 2 * KINDS * KINDS + flaw,
        };
        number as u32
    }

    pub(crate) fn with_number(number: u32) -> CoverageGoal {
        GOALS[number as usize].0
    }

    /// For a threshold of a feature, the next one towards the extreme.
    pub(crate) fn next_threshold(self) -> Option<CoverageGoal> {
        match self {
            CoverageGoal::AtLeast(class, feature, threshold) if threshold + 1 < AT_LEAST.len() => {
                Some(CoverageGoal::AtLeast(class, feature, threshold + 1))
            }
            CoverageGoal::AtMost(class, feature, threshold) => {
                Some(CoverageGoal::AtMost(class, feature, threshold.checked_sub(1)?))
            }
            _ => None,
        }
    }

    /// For a threshold of a feature, the one before it on the way to the extreme.
    pub(crate) fn threshold_before(self) -> Option<CoverageGoal> {
        match self {
            CoverageGoal::AtLeast(class, feature, threshold) => {
                Some(CoverageGoal::AtLeast(class, feature, threshold.checked_sub(1)?))
            }
            CoverageGoal::AtMost(class, feature, threshold) if threshold + 1 < AT_MOST.len() => {
                Some(CoverageGoal::AtMost(class, feature, threshold + 1))
            }
            _ => None,
        }
    }

    /// Whether `audit` tells of the goal. The others only steer the choice of maps.
    pub(crate) fn is_reported(self) -> bool {
        match self {
            CoverageGoal::AtLeast(class, ..)
            | CoverageGoal::AtMost(class, ..)
            | CoverageGoal::Property(class, ..)
            | CoverageGoal::Structure(class, _) => class.is_reason(),
            CoverageGoal::Move(..) => true,
            CoverageGoal::Properties(..) | CoverageGoal::Flaw(_) => false,
        }
    }

    /// How likely a wrong solution is to fail on a map for this goal alone, by our judgement.
    pub(crate) fn weight(self) -> u32 {
        match self {
            CoverageGoal::AtLeast(class, feature, threshold) => {
                let is_likely = PAST_ROUND_NUMBERS.contains(&AT_LEAST[threshold]);
                class.scale(FEATURES[feature].weight * if is_likely { 8 } else { 2 })
            }
            CoverageGoal::AtMost(class, feature, threshold) => {
                class.scale(FEATURES[feature].weight * if threshold < 4 { 100 } else { 32 })
            }
            // Few properties are rare, so having every one costs few maps.
            CoverageGoal::Property(class, property, _) if class.is_reason() => {
                class.scale(PROPERTIES[property].weight * 400)
            }
            CoverageGoal::Property(class, property, _) => {
                class.scale(PROPERTIES[property].weight * 40)
            }
            CoverageGoal::Properties(class, ..) => class.scale(5),
            CoverageGoal::Structure(Class::Any, property) => STRUCTURES[property].weight * 1000,
            // The first map with a structure counts most, and one for each further reason less.
            CoverageGoal::Structure(class, property) => {
                let share = if STRUCTURES[property].needs_a_contest { 20 } else { 50 };
                class.scale(STRUCTURES[property].weight.min(12) * share)
            }
            CoverageGoal::Move(_, first, second) if first == second => 400_000,
            CoverageGoal::Move(..) => 1000,
            // A flaw outweighs any other goal, because a suite promises to fail it.
            CoverageGoal::Flaw(_) => 800_000,
        }
    }
}

impl fmt::Display for CoverageGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (class, clause) = match *self {
            CoverageGoal::AtLeast(class, feature, threshold) => {
                (class, FEATURES[feature].at_least(AT_LEAST[threshold].into()))
            }
            CoverageGoal::AtMost(class, feature, threshold) => {
                (class, FEATURES[feature].at_most(AT_MOST[threshold].into()))
            }
            CoverageGoal::Property(class, property, has) => {
                (class, PROPERTIES[property].clause(has))
            }
            CoverageGoal::Properties(class, first, second) => {
                (class, [second, first].map(|it| PROPERTIES[it].clause(true)).join(", and "))
            }
            CoverageGoal::Structure(class, property) => {
                (class, STRUCTURES[property].clause.clone())
            }
            CoverageGoal::Move(side, first, second) => {
                let class = if side == Side::Queen { Class::Fork } else { Class::Draw };
                (class, moves::clause(side, first, second))
            }
            CoverageGoal::Flaw(flaw) => {
                (Class::Any, format!("the known wrong solution {} fails", Flaw::all()[flaw]))
            }
        };
        write!(f, "{} in which {clause}", class.phrase())
    }
}

#[test]
fn each_goal_has_a_finished_phrase_of_its_own() {
    let goals = GOALS.iter().filter(|(goal, weight)| *weight > 0 && goal.is_reported());
    let mut phrases = std::collections::HashSet::new();
    for phrase in goals.map(|(goal, _)| goal.to_string()) {
        assert!(!phrase.contains(['{', '}', '[', '|', ']', ';']), "{phrase}");
        assert!(phrases.insert(phrase.clone()), "{phrase}");
    }
    for phrase in [
        "a race in which the map has at least 1 exit",
        "a fork in which the players start at most 2 steps apart",
        "a catch in which the map has 0 walls",
        "a draw in which the width exceeds the height by at least 3",
        "a draw in which the queen does not start on a loop",
    ] {
        assert!(phrases.contains(phrase), "{phrase}");
    }
}

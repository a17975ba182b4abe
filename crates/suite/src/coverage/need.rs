//! Needs: the things that a test set should have a map for, each with a number and a weight.

use std::fmt;
use std::sync::LazyLock;

use maltius_solver::Side;
use maltius_work::words::grouped;

use super::dependences::DEPENDENCES;
use super::marks::STRUCTURES;
use super::measures::MEASURES;
use super::moves::{ARMYS, QUEENS};
use super::toll::KINDS;
use crate::flaws::Flaw;

/// The rungs towards a measure's greatest value.
pub(crate) const AT_LEAST: [u16; 58] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 17, 19, 21, 23, 26, 28, 30, 31, 33, 37, 41, 46, 51,
    57, 61, 65, 72, 81, 91, 101, 114, 129, 151, 176, 201, 226, 257, 301, 351, 401, 451, 501, 513,
    541, 556, 569, 601, 651, 701, 751, 801, 851, 881, 896, 900,
];
/// The rungs that lie just past a limit that people like to choose, and so count more.
const PAST_ROUND_NUMBERS: [u16; 18] =
    [5, 9, 11, 17, 21, 31, 33, 51, 61, 65, 101, 129, 201, 257, 301, 401, 501, 513];
/// The rungs towards a measure's least value.
pub(crate) const AT_MOST: [u16; 12] = [0, 1, 2, 3, 4, 5, 6, 8, 12, 20, 40, 100];

/// A sort of map for which measures and structures are covered separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Class {
    Race,
    Fork,
    Catch,
    Draw,
    /// A fork in which she must leave her territory or turn back, so that no shortcut sees it. A
    /// solver that falls back on a shortcut for some maps fails only on these.
    WindingFork,
    /// A draw in which the army must shun a move that loses no race, but allows a fork.
    TightDraw,
}

impl Class {
    const ALL: [Class; 6] =
        [Class::Race, Class::Fork, Class::Catch, Class::Draw, Class::WindingFork, Class::TightDraw];

    pub(crate) fn phrase(self) -> &'static str {
        ["a race", "a fork", "a catch", "a draw", "a winding fork", "a tight draw"][self as usize]
    }

    /// Most rare mistakes are about forks, since races and catches have simple rules.
    fn weight(self) -> u32 {
        [2, 6, 2, 3, 1, 1][self as usize]
    }

    /// Whether the class is one of the four reasons, and not a part of one.
    pub(crate) fn is_reason(self) -> bool {
        self <= Class::Draw
    }
}

/// Each `usize` is a place in the table that the variant is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    /// A measure reaches a rung of [`AT_LEAST`].
    AtLeast(Class, usize, usize),
    /// A measure stays within a rung of [`AT_MOST`].
    AtMost(Class, usize, usize),
    /// The side needs a move that is of two kinds, the second no later in its table than the first.
    Move(Side, usize, usize),
    /// The map has a structure, or lacks it.
    Structure(Class, usize, bool),
    /// The map has two structures, the second earlier in the table than the first.
    Structures(Class, usize, usize),
    Dependence(Class, usize),
    /// A flaw of the catalogue fails on the map.
    Flaw(usize),
}

/// Every need, at its [`Need::number`], with its weight. Some numbers are of no need, and weigh 0.
pub(crate) static NEEDS: LazyLock<Vec<(Need, u32)>> = LazyLock::new(|| {
    let mut table = vec![(Need::Flaw(0), 0); Need::Flaw(Flaw::all().len()).number() as usize];
    let mut put = |need: Need| table[need.number() as usize] = (need, need.weight());
    for class in Class::ALL {
        for measure in 0..MEASURES.len() {
            (0..AT_LEAST.len()).for_each(|rung| put(Need::AtLeast(class, measure, rung)));
            (0..AT_MOST.len()).for_each(|rung| put(Need::AtMost(class, measure, rung)));
        }
        for first in 0..STRUCTURES.len() {
            [true, false].into_iter().for_each(|has| put(Need::Structure(class, first, has)));
            (0..first).for_each(|second| put(Need::Structures(class, first, second)));
        }
        (0..DEPENDENCES.len()).for_each(|mark| put(Need::Dependence(class, mark)));
    }
    for (side, first) in [Side::Queen, Side::Army]
        .into_iter()
        .flat_map(|side| (0..KINDS).map(move |kind| (side, kind)))
    {
        (0..=first).for_each(|second| put(Need::Move(side, first, second)));
    }
    (0..Flaw::all().len()).for_each(|flaw| put(Need::Flaw(flaw)));
    table
});

impl Need {
    /// The need's place in [`NEEDS`]. Each class has a block, and moves and flaws come last.
    pub(crate) fn number(self) -> u32 {
        let (rungs, marks) = (AT_LEAST.len() + AT_MOST.len(), STRUCTURES.len());
        let structures = MEASURES.len() * rungs;
        let dependences = structures + marks * (marks + 2);
        let block = |class: usize| class * (dependences + DEPENDENCES.len());
        let of_mark =
            |class: Class, mark: usize| block(class as usize) + structures + mark * (marks + 2);
        let moves = block(Class::ALL.len());
        let number = match self {
            Need::AtLeast(class, measure, rung) => block(class as usize) + measure * rungs + rung,
            Need::AtMost(class, measure, rung) => {
                block(class as usize) + measure * rungs + AT_LEAST.len() + rung
            }
            Need::Structure(class, mark, has) => of_mark(class, mark) + usize::from(has),
            Need::Structures(class, first, second) => of_mark(class, first) + 2 + second,
            Need::Dependence(class, mark) => block(class as usize) + dependences + mark,
            Need::Move(side, first, second) => {
                moves + (side as usize * KINDS + first) * KINDS + second
            }
            Need::Flaw(flaw) => moves + 2 * KINDS * KINDS + flaw,
        };
        number as u32
    }

    pub(crate) fn with_number(number: u32) -> Need {
        NEEDS[number as usize].0
    }

    /// For a rung of a measure, the next one towards the extreme.
    pub(crate) fn next_rung(self) -> Option<Need> {
        match self {
            Need::AtLeast(class, measure, rung) if rung + 1 < AT_LEAST.len() => {
                Some(Need::AtLeast(class, measure, rung + 1))
            }
            Need::AtMost(class, measure, rung) => {
                Some(Need::AtMost(class, measure, rung.checked_sub(1)?))
            }
            _ => None,
        }
    }

    /// For a rung of a measure, the one before it on the way to the extreme.
    pub(crate) fn rung_before(self) -> Option<Need> {
        match self {
            Need::AtLeast(class, measure, rung) => {
                Some(Need::AtLeast(class, measure, rung.checked_sub(1)?))
            }
            Need::AtMost(class, measure, rung) if rung + 1 < AT_MOST.len() => {
                Some(Need::AtMost(class, measure, rung + 1))
            }
            _ => None,
        }
    }

    /// For a rung of a measure, its value.
    pub(crate) fn bound(self) -> Option<u16> {
        match self {
            Need::AtLeast(_, _, rung) => Some(AT_LEAST[rung]),
            Need::AtMost(_, _, rung) => Some(AT_MOST[rung]),
            _ => None,
        }
    }

    /// Whether `audit` tells of the need. The others only steer the choice of maps.
    pub(crate) fn is_reported(self) -> bool {
        match self {
            Need::AtLeast(class, ..)
            | Need::AtMost(class, ..)
            | Need::Structure(class, ..)
            | Need::Dependence(class, _) => class.is_reason(),
            Need::Move(..) => true,
            Need::Structures(..) | Need::Flaw(_) => false,
        }
    }

    /// How likely a wrong solution is to fail on a map for this need alone, by our judgement.
    pub(crate) fn weight(self) -> u32 {
        match self {
            Need::AtLeast(class, measure, rung) => {
                let is_likely = PAST_ROUND_NUMBERS.contains(&AT_LEAST[rung]);
                class.weight() * MEASURES[measure].weight * if is_likely { 3 } else { 1 }
            }
            Need::AtMost(class, measure, rung) => {
                class.weight() * MEASURES[measure].weight * if rung < 4 { 5 } else { 2 }
            }
            // Few structures are rare, so having every one costs few maps.
            Need::Structure(class, mark, _) if class.is_reason() => {
                class.weight() * STRUCTURES[mark].weight * 300
            }
            Need::Structure(class, mark, _) => class.weight() * STRUCTURES[mark].weight * 40,
            Need::Structures(class, ..) => class.weight() / 2,
            Need::Dependence(class, mark) => class.weight() * DEPENDENCES[mark].weight * 50,
            Need::Move(_, first, second) if first == second => 2000,
            Need::Move(..) => 60,
            Need::Flaw(_) => 4000,
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Need::AtLeast(class, measure, rung) => {
                let (value, noun) = (grouped(AT_LEAST[rung].into()), MEASURES[measure].noun);
                write!(f, "{} with {value} or more {noun}", class.phrase())
            }
            Need::AtMost(class, measure, rung) => match (AT_MOST[rung], MEASURES[measure].noun) {
                (0, noun) => write!(f, "{} with 0 {noun}", class.phrase()),
                (value, noun) => write!(f, "{} with {value} or fewer {noun}", class.phrase()),
            },
            Need::Structure(class, mark, has) => {
                let link = if has { "with" } else { "without" };
                write!(f, "{} {link} {}", class.phrase(), STRUCTURES[mark].phrase)
            }
            Need::Structures(class, first, second) => {
                let [first, second] = [first, second].map(|mark| STRUCTURES[mark].phrase);
                write!(f, "{} with {second}, and {first}", class.phrase())
            }
            Need::Dependence(class, mark) => {
                write!(f, "{} with {}", class.phrase(), DEPENDENCES[mark].phrase)
            }
            Need::Move(side, first, second) => {
                let (subject, kinds) = match side {
                    Side::Queen => ("a fork in which she", &QUEENS),
                    Side::Army => ("a draw in which the army", &ARMYS),
                };
                write!(f, "{subject} needs a move that {}", kinds[second].phrase)?;
                if first == second { Ok(()) } else { write!(f, " and {}", kinds[first].phrase) }
            }
            Need::Flaw(flaw) => write!(f, "a map that the flaw {} fails on", Flaw::all()[flaw]),
        }
    }
}

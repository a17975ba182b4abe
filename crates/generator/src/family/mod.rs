//! The kinds of palace. Each is a file with a [`Shape`], and a line in [`Family::entry`].

mod caves;
mod lattice;
mod maze;
mod rings;
mod rooms;
mod rubble;
mod snake;

use std::fmt;

use maltius_solver::{Cells, Size};

use crate::Random;

/// A kind of palace.
// The discriminants go into the key of each map's random stream, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Scattered walls.
    Rubble = 1,
    /// A tree of corridors, with some loops opened.
    Maze = 2,
    /// Rectangular rooms, joined by doors.
    Rooms = 3,
    /// Caverns between clumps of rock.
    Caves = 4,
    /// Walls within walls, with gates.
    Rings = 5,
    /// One long corridor.
    Snake = 6,
    /// For each map, one of the six above that can meet the other options.
    Mixed = 0,
}

/// How a family makes its walls.
#[derive(Debug)]
pub(crate) struct Shape {
    /// On a board with a shorter side, the family is rubble.
    shortest_side: usize,
    pub(crate) budget: fn(Size) -> Budget,
    /// Connected open cells, with exactly this many walls, which is within the budget.
    pub(crate) carve: fn(Size, usize, &mut Random) -> Cells,
}

/// The numbers of walls with which a family is still itself.
pub(crate) struct Budget {
    pub(crate) fewest: usize,
    pub(crate) natural: usize,
    pub(crate) most: usize,
    /// From this many on, there is certainly no loop.
    pub(crate) is_tree_from: Option<usize>,
}

impl Budget {
    /// Any number of walls, and naturally this many in a hundred cells.
    fn any(size: Size, percent: usize) -> Budget {
        let natural = (size.area() * percent + 50) / 100;
        Budget { fewest: 0, natural, most: size.area(), is_tree_from: None }
    }
}

impl Family {
    /// Every family, `Mixed` last.
    pub const ALL: &[Family] = &[
        Family::Rubble,
        Family::Maze,
        Family::Rooms,
        Family::Caves,
        Family::Rings,
        Family::Snake,
        Family::Mixed,
    ];

    /// What `Mixed` draws among. This never grows, so that a seed keeps its maps.
    pub const MIXED: [Family; 6] =
        [Family::Rubble, Family::Maze, Family::Rooms, Family::Caves, Family::Rings, Family::Snake];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    /// Whether the board is too small for this family's shape, so that its maps are `rubble`.
    pub fn is_cramped_on(self, size: Size) -> bool {
        self.entry().1.is_some_and(|shape| size.width().min(size.height()) < shape.shortest_side)
    }

    pub(crate) fn shape(self, size: Size) -> &'static Shape {
        self.entry().1.filter(|_| !self.is_cramped_on(size)).unwrap_or(&rubble::SHAPE)
    }

    fn entry(self) -> (&'static str, Option<&'static Shape>) {
        match self {
            Family::Rubble => ("rubble", Some(&rubble::SHAPE)),
            Family::Maze => ("maze", Some(&maze::SHAPE)),
            Family::Rooms => ("rooms", Some(&rooms::SHAPE)),
            Family::Caves => ("caves", Some(&caves::SHAPE)),
            Family::Rings => ("rings", Some(&rings::SHAPE)),
            Family::Snake => ("snake", Some(&snake::SHAPE)),
            Family::Mixed => ("mixed", None),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! The families of maps. Each is a file with a [`Shape`], and a line in [`Family::own_shape`].

mod blocks;
mod caves;
mod grid;
mod lasso;
mod lattice;
mod maze;
mod rings;
mod rooms;
mod rubble;
pub(crate) mod shape;
mod snake;
#[cfg(test)]
mod tests;
pub(crate) mod uniform;

use maltius_solver::{Size, UnknownName};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use shape::Shape;

/// A kind of map. Every random choice in the descriptions below is uniform.
// The discriminants go into the key of each map's random stream, so they never change. A new family
// goes before `Rubble`, so that a range of families on the command line keeps its meaning.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Family::unknown)]
pub enum Family {
    /// Every connected map with the asked size, walls and exits, equally likely.
    Uniform = 7,
    /// One long loop with long dead ends.
    ///
    /// One more door is opened in the tree of a maze. The loop that this makes holds at most two
    /// thirds of the open cells, and is at least half as long as the longest such loop. The longest
    /// remaining branch is then kept, again and again, until the number of walls is exact.
    Lasso = 8,
    /// Scattered walls. Each is put on a random open cell that the others can stay connected without.
    Rubble = 1,
    /// A tree of corridors, with some loops opened.
    ///
    /// Every other cell of every other row is a junction, and a random depth-first search joins the
    /// junctions in a tree. Random closed doors are then opened until the number of walls is exact:
    /// one door in 16 by default, and at most three in four. A side of even length leaves a line of
    /// wall along one of its two edges.
    Maze = 2,
    /// Rectangular rooms, joined by doors.
    ///
    /// The rooms form the coarsest grid, from 2×2 up, that has enough walls. Each room starts two
    /// cells wide and high, and each spare column or row goes to a random column or row of rooms. A
    /// depth-first tree of doors joins the rooms, with each door at a random place in its wall. More
    /// wall cells, but never a crossing, are opened until the number of walls is exact.
    Rooms = 3,
    /// One cave with irregular edges.
    ///
    /// Each cell, and each cell of a margin around the board, is open with a chance of ⌊10 + 13f⌋
    /// in 32, where f is the wanted share of open cells. Twice, each cell then takes the majority of
    /// its 3×3 block, and the largest cave is kept. While that cave is too big, it loses its outer
    /// layer and its largest part is kept. It then gains whole layers, and a random part of the last.
    Caves = 4,
    /// Nested rectangular walls, with gates.
    ///
    /// The rings lie 1, 3, 5, … cells in from the edge. In random order, each ring is dropped if
    /// enough walls remain. The excess walls are shared among the remaining rings by length, and
    /// opened as one to three gates of nearly equal width, at random places.
    Rings = 5,
    /// One long corridor.
    ///
    /// A loop runs around a depth-first tree on blocks of 4×4 cells. The loop is cut at a random
    /// cell, and shortened from one end until the number of walls is exact.
    Snake = 6,
    /// For each map, one of [`Family::MIXED`] that can meet the other options.
    Mixed = 0,
}

impl Family {
    /// Every family, `Mixed` last.
    pub const ALL: &[Family] = Family::VARIANTS;

    /// What `Mixed` draws among. This never grows, so that a seed keeps its maps.
    pub const MIXED: [Family; 6] =
        [Family::Rubble, Family::Maze, Family::Rooms, Family::Caves, Family::Rings, Family::Snake];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the board is too small for this family's shape, so that its maps are `rubble`.
    pub fn is_cramped_on(self, size: Size) -> bool {
        self.own_shape().is_some_and(|shape| size.width().min(size.height()) < shape.shortest_side)
    }

    pub(crate) fn shape(self, size: Size) -> &'static Shape {
        self.own_shape().filter(|_| !self.is_cramped_on(size)).unwrap_or(&rubble::SHAPE)
    }

    fn own_shape(self) -> Option<&'static Shape> {
        match self {
            Family::Uniform => Some(&uniform::SHAPE),
            Family::Lasso => Some(&lasso::SHAPE),
            Family::Rubble => Some(&rubble::SHAPE),
            Family::Maze => Some(&maze::SHAPE),
            Family::Rooms => Some(&rooms::SHAPE),
            Family::Caves => Some(&caves::SHAPE),
            Family::Rings => Some(&rings::SHAPE),
            Family::Snake => Some(&snake::SHAPE),
            Family::Mixed => None,
        }
    }

    fn unknown(text: &str) -> UnknownName {
        UnknownName::new("family", text, Family::ALL)
    }
}

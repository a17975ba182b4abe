//! The families of maps. Each is a file with a [`Shape`], and a line in [`Family::own_shape`].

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
pub(crate) mod uniform;

use maltius_solver::{Size, UnknownName};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use shape::Shape;

/// A kind of map.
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
    /// One long ring, with long tails.
    Lasso = 8,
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

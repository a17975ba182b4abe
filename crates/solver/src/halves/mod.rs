//! Sets of cells, split by the colours of a chessboard.
//!
//! Every step changes a side's colour, so the cells where it can be after some number of steps all
//! have one colour. Such a [`Half`] fits in 512 bits, and a step on it is under half the work of a
//! step on a [`Whole`] set.

mod block;
mod counter;
mod half;
mod spot;
mod table;
mod whole;

pub(crate) use block::Block;
pub(crate) use counter::Counter;
pub(crate) use half::Half;
pub(crate) use spot::{Colour, Spot};
pub(crate) use table::{Table, new_table};
pub(crate) use whole::Whole;

//! Covering the mistakes that no one has listed.
//!
//! A wrong solution is nearly always the right one under an assumption. Four tables list what can
//! be assumed: that a [measure](measures) is small or large, that a kind of [move](moves) or
//! [a part of the map](dependences) is never needed, or that a [structure](marks) settles the
//! answer. Each entry gives [needs](need), a map's [profile] lists those that it meets, and a
//! [ledger] weighs a whole set.

mod analysis;
mod dependences;
mod exits;
pub(crate) mod guards;
pub(crate) mod ledger;
mod marks;
mod measures;
mod moves;
pub(crate) mod need;
mod passes;
pub(crate) mod profile;
pub(crate) mod study;
pub(crate) mod terrain;
mod toll;

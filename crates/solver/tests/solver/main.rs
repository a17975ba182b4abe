//! The solver's tests. They are one program, so that their shared code is compiled once.

mod common;
mod engines;
mod features;
mod text;
mod verify;

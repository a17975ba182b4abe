//! Each test starts a server of its own, and speaks HTTP to it.

mod client;
mod guards;
mod program;
mod questions;

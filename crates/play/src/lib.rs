//! The page of `maltius play`, and the local server that answers its questions.
//!
//! Start reading at [`Server`]. The page itself is in `assets/`, and starts at `main.js`. It knows
//! nothing of the rules: it asks the functions in `api/` about every map and move.
//!
//! The caller decides what the page can reach. It passes a [`Session`], which holds the tests that
//! can be browsed and the program that can be run.

mod api;
mod assets;
mod catalogue;
mod program;
mod server;

pub use catalogue::Catalogue;
pub use program::{CheckedProgram, ReadyProgram};
pub use server::{MOST_BODY_BYTES, Server};

/// All that the page can reach, beyond the solver and the generator.
#[derive(Default)]
pub struct Session {
    /// The maps that the page lists. Without them, it opens on the smallest fork.
    pub catalogue: Option<Catalogue>,
    /// The program that the page compares with perfect play.
    pub program: Option<CheckedProgram>,
}

//! Tests that come from Python: on disk, or in memory.

use std::path::PathBuf;

use maltius_sets::TestSet;
use pyo3::prelude::*;

use crate::call::Context;
use crate::errors::load_error;

#[derive(FromPyObject)]
pub enum GivenTests {
    Paths(Vec<PathBuf>),
    /// Each test's name, input and answer.
    Texts(Vec<(String, String, Option<String>)>),
}

impl GivenTests {
    /// Loads the tests, and warns of what was left out.
    pub fn load(self, context: &Context) -> PyResult<TestSet> {
        let set = match self {
            GivenTests::Paths(paths) => TestSet::load(&paths).map_err(load_error)?,
            GivenTests::Texts(texts) => TestSet::of(texts),
        };
        context.warn(set.notes.iter().filter(|note| note.is_warning()));
        Ok(set)
    }
}

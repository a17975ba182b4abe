//! Options, which come as the text that the command line's flags would have.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::prelude::*;

use crate::errors::value_error;

/// The text of each option that was given, by its name.
#[derive(FromPyObject)]
pub struct Flags(HashMap<String, String>);

impl Flags {
    pub fn read<T, E: Display>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        let Some(text) = self.0.get(name) else { return Ok(None) };
        let refuse = |cause| value_error(format!("invalid value '{text}' for '{name}': {cause}"));
        parse(text).map(Some).map_err(refuse)
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        self.read(name, str::parse)
    }

    /// Replaces a default with the option's value, if it was given.
    pub fn set<T: FromStr<Err: Display>>(&self, name: &str, value: &mut T) -> PyResult<()> {
        if let Some(given) = self.get(name)? {
            *value = given;
        }
        Ok(())
    }

    pub fn is_on(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    pub fn count(&self, name: &str) -> PyResult<Option<u64>> {
        self.read(name, maltius_stats::parse_count)
    }

    pub fn seconds(&self, name: &str) -> PyResult<Option<Duration>> {
        self.read(name, maltius_work::units::seconds)
    }
}

//! The text of a `problem.toml`, which turns offsets into places for messages.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::DeValue;

use crate::job::JobError;
use crate::text;

pub struct Source {
    /// The file's path, as messages show it.
    pub name: String,
    pub text: String,
}

impl Source {
    /// Returns the file and the line, as in `problem.toml:12`.
    pub fn place(&self, span: Range<usize>) -> String {
        format!("{}:{}", self.name, text::line_at(&self.text, span.start))
    }

    pub fn fault(&self, span: Range<usize>, cause: impl Display) -> JobError {
        JobError::Malformed { file: self.place(span), cause: cause.to_string() }
    }

    /// Words an error of the parser. Its own message would quote the line, which may hold the seed.
    pub fn blame(&self, error: &toml::de::Error) -> JobError {
        self.fault(error.span().unwrap_or_default(), error.message())
    }

    /// Reads the value of a key as a typed structure.
    pub fn typed<'a, T: Deserialize<'a>>(
        &self,
        value: Spanned<DeValue<'a>>,
    ) -> Result<T, JobError> {
        T::deserialize(value.into_deserializer()).map_err(|error| self.blame(&error))
    }
}

//! The error for text that names no variant of an enum.

use std::fmt::Display;

/// Text that names no [`Dialect`](crate::Dialect), [`Engine`](crate::Engine) or the like. Its
/// message lists the names that would do.
///
/// ```
/// let error = "EOF".parse::<maltius_solver::Dialect>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown dialect `EOF`: expected eof, zero or single");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} `{}`: expected {expected}", text.escape_debug())]
pub struct UnknownName {
    kind: &'static str,
    text: String,
    expected: String,
}

impl UnknownName {
    /// The error for `text`, which is none of the `names` that a `kind` of thing may have.
    pub fn new(
        kind: &'static str,
        text: &str,
        names: impl IntoIterator<Item: Display>,
    ) -> UnknownName {
        let names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
        let expected = match names.as_slice() {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            _ => names.concat(),
        };
        UnknownName { kind, text: text.into(), expected }
    }
}

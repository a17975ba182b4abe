//! The last line of a report, which says whether the check passed and what to do next.

use std::fmt::Display;

use anyhow::Result;

use crate::{Status, output};

/// The last line of a report, and the exit status that goes with it.
pub struct Conclusion {
    /// The line, after an empty one.
    pub text: String,
    pub status: Status,
}

impl Conclusion {
    pub fn passed(text: impl Display) -> Conclusion {
        Conclusion::new("PASSED", text, Status::Done)
    }

    /// Some runs failed, but nothing required them to pass. "PASSED" would mislead here.
    pub fn done(text: impl Display) -> Conclusion {
        Conclusion::new("DONE", text, Status::Done)
    }

    pub fn failed(text: impl Display) -> Conclusion {
        Conclusion::new("FAILED", text, Status::AtFault)
    }

    pub fn inconclusive(text: impl Display) -> Conclusion {
        Conclusion::new("INCONCLUSIVE", text, Status::Inconclusive)
    }

    fn new(label: &str, text: impl Display, status: Status) -> Conclusion {
        Conclusion { text: format!("\n{label}: {text}\n"), status }
    }

    /// Prints the line on standard output.
    pub fn print(self) -> Result<Status> {
        output::print(self.text).map(|()| self.status)
    }
}

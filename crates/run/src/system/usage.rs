//! One sample of the time and memory of a running program.

use std::time::Duration;

/// What a running program and its descendants use. Sizes are in bytes.
pub struct Usage {
    /// The CPU time so far.
    pub time: Duration,
    /// The resident memory of the largest process.
    pub largest_memory: u64,
    /// The resident memory of all the processes. Wherever this could be a new peak, a page that
    /// they share counts once.
    pub total_memory: u64,
    /// Whether some thread runs, or waits only for a core.
    pub is_busy: bool,
    /// Whether some process carries AddressSanitizer.
    pub is_sanitized: bool,
}

//! What one run may use.

use std::time::Duration;

pub(crate) const MIB: u64 = 1 << 20;

/// Sanitizers make a program about this many times as slow and as large.
pub(crate) const SANITIZER_FACTOR: u32 = 4;
/// AddressSanitizer also holds freed memory back, however small the program is.
const SANITIZER_OWN_MEMORY: u64 = 256 * MIB;

/// What one run may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The CPU time of the program and its descendants. It may also wait idle for this long, and
    /// a second more.
    pub time: Duration,
    /// How much longer a program that is out of time is left to run, so that its real time is
    /// known. It is out of time all the same.
    pub grace: Duration,
    /// The resident memory of the program and its descendants.
    pub memory: u64,
    /// The stack of the program's main thread.
    pub stack: u64,
    /// What the program may print on standard output.
    pub output: u64,
}

impl Bounds {
    /// Bounds with a stack as large as the memory, as at a judge, and 64 MiB of output.
    pub const fn new(time: Duration, memory: u64) -> Bounds {
        Bounds { time, grace: Duration::ZERO, memory, stack: memory, output: 64 * MIB }
    }

    /// The CPU time at which a program is stopped.
    pub(crate) fn longest_time(self) -> Duration {
        self.time.saturating_add(self.grace)
    }

    /// The memory that a program may use if it carries AddressSanitizer.
    pub(crate) fn sanitized_memory(self) -> u64 {
        self.memory.saturating_mul(SANITIZER_FACTOR.into()).saturating_add(SANITIZER_OWN_MEMORY)
    }

    /// The bounds with the time and the stack that a build with sanitizers needs. The supervisor
    /// widens the memory, since it also meets programs that were built so by others.
    pub(crate) fn for_sanitizers(self) -> Bounds {
        let time = self.time.saturating_mul(SANITIZER_FACTOR);
        Bounds { time, stack: self.stack.saturating_mul(SANITIZER_FACTOR.into()), ..self }
    }
}

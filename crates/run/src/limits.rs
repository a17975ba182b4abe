//! What one run may use.

use std::time::Duration;

pub(crate) const MIB: u64 = 1 << 20;

/// Sanitizers make a program about this many times as slow and as large.
pub(crate) const SANITIZER_FACTOR: u32 = 4;
/// AddressSanitizer also holds freed memory back, however small the program is.
const SANITIZER_OWN_MEMORY: u64 = 256 * MIB;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The CPU time of the program and its descendants. The program may also wait idle for this
    /// long, and a second more.
    pub time: Duration,
    /// How long a program may run on past the time limit, so that its real time can be reported.
    /// Its verdict is still a time-out.
    pub grace: Duration,
    /// The resident memory of the program and its descendants, in MiB.
    pub memory_mib: u64,
    /// The stack of the program's main thread in MiB. If this is `None`, the stack may be as large
    /// as the memory.
    pub stack_mib: Option<u64>,
    /// The heap of a JVM in MiB. If this is `None`, the heap may be as large as the memory.
    pub heap_mib: Option<u64>,
    /// What the program may print on standard output.
    pub output_bytes: u64,
}

/// The limits that a flag or a package states. Each may be left open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LimitOverrides {
    /// The CPU time of a run.
    pub time: Option<Duration>,
    /// The resident memory, in MiB.
    pub memory_mib: Option<u64>,
    /// The stack, in MiB.
    pub stack_mib: Option<u64>,
}

impl Limits {
    /// Limits with a stack as large as the memory, as at a judge, and 64 MiB of output.
    pub const fn new(time: Duration, memory_mib: u64) -> Limits {
        Limits {
            time,
            grace: Duration::ZERO,
            memory_mib,
            stack_mib: None,
            heap_mib: None,
            output_bytes: 64 * MIB,
        }
    }

    /// The CPU time at which a program is stopped.
    pub fn longest_time(self) -> Duration {
        self.time.saturating_add(self.grace)
    }

    pub(crate) fn memory_bytes(self) -> u64 {
        self.memory_mib.saturating_mul(MIB)
    }

    pub(crate) fn stack_bytes(self) -> u64 {
        self.stack_mib.unwrap_or(self.memory_mib).saturating_mul(MIB)
    }

    /// The bytes of memory that a program may use if it carries AddressSanitizer.
    pub(crate) fn sanitized_memory(self) -> u64 {
        self.memory_bytes()
            .saturating_mul(SANITIZER_FACTOR.into())
            .saturating_add(SANITIZER_OWN_MEMORY)
    }

    /// Returns these limits with the time and the stack that a build with sanitizers needs. The
    /// supervisor raises the memory limit, because it also detects programs that the user built
    /// with sanitizers.
    pub(crate) fn for_sanitizers(self) -> Limits {
        let stack_mib = Some(self.stack_bytes() / MIB * u64::from(SANITIZER_FACTOR));
        Limits { time: self.time.saturating_mul(SANITIZER_FACTOR), stack_mib, ..self }
    }
}

impl LimitOverrides {
    /// Takes each limit that is left open here from `other`.
    pub fn or(self, other: LimitOverrides) -> LimitOverrides {
        LimitOverrides {
            time: self.time.or(other.time),
            memory_mib: self.memory_mib.or(other.memory_mib),
            stack_mib: self.stack_mib.or(other.stack_mib),
        }
    }

    /// Takes each limit that is left open here from `defaults`.
    pub fn applied_to(self, defaults: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(defaults.time),
            memory_mib: self.memory_mib.unwrap_or(defaults.memory_mib),
            stack_mib: self.stack_mib.or(defaults.stack_mib),
            ..defaults
        }
    }
}

//! What a program did on one input.

use std::time::Duration;

use crate::sanitizer::SanitizerReport;
use crate::system;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program ended by itself, with this status.
    Exited(i32),
    /// This signal ended the program.
    Signalled(i32),
    /// The program used up its CPU time.
    OutOfTime,
    /// The program waited for too long, without using the CPU.
    Blocked,
    /// The program used up its memory.
    OutOfMemory,
    /// The program printed too much.
    TooMuchOutput,
}

impl Ending {
    /// The name of the signal that ended the run, such as `SIGSEGV`, and its usual cause.
    pub fn signal(self) -> Option<(&'static str, &'static str)> {
        match self {
            Ending::Signalled(signal) => system::describe_signal(signal),
            _ => None,
        }
    }
}

/// What a program did on one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Execution {
    /// How the run ended.
    pub ending: Ending,
    /// The CPU time of the program and its descendants, or the wall-clock time on a system where
    /// that is not measured.
    pub time: Duration,
    /// The time on the clock from the program's start to its end.
    pub wall_time: Duration,
    /// The peak of resident memory in bytes, on a system where that is measured. A page that the
    /// program shares with its children counts once.
    pub memory: Option<u64>,
    /// The program's standard output, up to the limit.
    pub output: Vec<u8>,
    /// The program's standard error. If that is over 64 MiB long, only its first MiB is kept.
    pub errors: Vec<u8>,
    /// How many bytes of standard input the program took, if that is known. A program that maps
    /// its input into memory, or opens `/dev/stdin` anew, takes none.
    pub input_read: Option<u64>,
    /// Whether the program was found to carry AddressSanitizer, and so was allowed more memory.
    pub is_sanitized: bool,
}

impl Execution {
    /// The record of a run that took place elsewhere, such as in a closure or a mock.
    pub fn new(ending: Ending, time: Duration, output: Vec<u8>, errors: Vec<u8>) -> Execution {
        Execution {
            ending,
            time,
            wall_time: time,
            memory: None,
            output,
            errors,
            input_read: None,
            is_sanitized: false,
        }
    }

    /// The first error that a sanitizer reported on standard error.
    pub fn sanitizer_report(&self) -> Option<SanitizerReport> {
        SanitizerReport::find(&String::from_utf8_lossy(&self.errors))
    }
}

//! Ways in which a run differs from what was asked for.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use maltius_work::words::{listed, shown};

use crate::limits::MIB;

/// Something that the user should know before trusting a verdict. It displays as a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's own line explains its fields")]
pub enum Caveat {
    /// This system does not measure or enforce everything, as the sentence says.
    Unmeasured(&'static str),
    /// A limit that we inherited keeps the stack to `real` bytes in place of `wanted`.
    SmallStack { wanted: u64, real: u64 },
    /// We built the program with sanitizers, and so allow it this time and these bytes of memory.
    BuiltWithSanitizers { time: Duration, memory: u64 },
    /// The program came with AddressSanitizer and passed its `limit`, but was `allowed` more bytes.
    SanitizerMemory { limit: u64, allowed: u64 },
    /// This argument is a shell's operator, but the program gets it as a word.
    ShellOperator(&'static str),
    /// The source carries these flags in a comment, but was built without them.
    IgnoredFlags(String),
    /// These sources lie in the program's folder, but are no part of it.
    UnusedSources(Vec<PathBuf>),
}

impl Caveat {
    /// Whether the caveat concerns a solution's own files, so that a warning must name the solution.
    pub fn is_about_the_source(&self) -> bool {
        matches!(self, Caveat::IgnoredFlags(_) | Caveat::UnusedSources(_))
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let megabytes = |bytes: u64| (bytes as f64 / MIB as f64 * 100.0).round() / 100.0;
        match *self {
            Caveat::Unmeasured(sentence) => f.write_str(sentence),
            Caveat::SmallStack { wanted, real } => write!(
                f,
                "the stack is only {} MB, not {} MB, so deep recursion may crash here and pass at \
                 the judge. The cause is a hard limit, such as one set by `ulimit -s`; use a new \
                 shell without that limit",
                megabytes(real),
                megabytes(wanted),
            ),
            Caveat::BuiltWithSanitizers { time, memory } => write!(
                f,
                "sanitizers make a program slower and larger, so this one is allowed {} s and {} \
                 MB; measure its speed and memory without sanitizers",
                time.as_secs_f64(),
                megabytes(memory),
            ),
            Caveat::SanitizerMemory { limit, allowed } => write!(
                f,
                "the program is built with AddressSanitizer, whose own memory takes it past {} MB, \
                 so it is allowed {} MB; to check its memory, build it without -fsanitize=address",
                megabytes(limit),
                megabytes(allowed),
            ),
            Caveat::IgnoredFlags(ref flags) => write!(
                f,
                "a comment in the source asks for the flags `{}`, but they are ignored, because a \
                 judge would ignore them too; to use them here, pass them with --flags",
                flags.replace(char::is_control, " "),
            ),
            Caveat::UnusedSources(ref files) => write!(
                f,
                "the folder is treated as one program, which does not use {}; if that is a separate \
                 solution, move it out of the folder",
                listed(files.iter().map(|file| shown(file)), "or"),
            ),
            Caveat::ShellOperator(word) => write!(
                f,
                "no shell is used, so the program gets `{word}` as an argument; to use a shell, \
                 give the command as sh -c '...'"
            ),
        }
    }
}

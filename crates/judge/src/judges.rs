//! The online judges that have this problem.

use std::fmt;
use std::time::Duration;

use maltius_solver::Dialect;

/// An online judge that has this problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Judge {
    /// HDU, problem 3514.
    Hdu,
    /// Aizu, problem 2172. Its limits are not known, and are taken to be Baekjoon's.
    Aizu,
    /// Baekjoon, problem 22631.
    Baekjoon,
}

/// What a solution may use on one input file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Memory, in MiB.
    pub memory_mib: u64,
}

impl Judge {
    /// Every judge.
    pub const ALL: &[Judge] = &[Judge::Hdu, Judge::Aizu, Judge::Baekjoon];

    /// The judge whose limits go with a dialect.
    pub fn of(dialect: Dialect) -> Judge {
        Judge::ALL
            .iter()
            .copied()
            .find(|judge| judge.dialect() == dialect)
            .unwrap_or(Judge::Baekjoon)
    }

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Judge::Hdu => "hdu",
            Judge::Aizu => "aizu",
            Judge::Baekjoon => "baekjoon",
        }
    }

    /// How its input files hold their maps.
    pub fn dialect(self) -> Dialect {
        match self {
            Judge::Hdu => Dialect::Eof,
            Judge::Aizu => Dialect::Zero,
            Judge::Baekjoon => Dialect::Single,
        }
    }

    /// Its limits for every language but Java.
    pub fn limits(self) -> Limits {
        match self {
            Judge::Hdu => Limits { time: Duration::from_secs(5), memory_mib: 64 },
            Judge::Aizu | Judge::Baekjoon => {
                Limits { time: Duration::from_secs(8), memory_mib: 512 }
            }
        }
    }

    /// Its limits for Java.
    pub fn java_limits(self) -> Limits {
        match self {
            Judge::Hdu => Limits { time: Duration::from_secs(10), memory_mib: 128 },
            Judge::Aizu | Judge::Baekjoon => self.limits(),
        }
    }
}

impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Judge::Hdu => "HDU",
            Judge::Aizu => "Aizu",
            Judge::Baekjoon => "Baekjoon",
        })
    }
}

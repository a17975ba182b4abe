//! The judges. A [`Judge`] is a site that has set this problem, and so has a dialect and limits. A
//! [`Platform`] is a judge that imports packages, and `table.rs` says how each builds solutions.

mod platform;
mod table;

use std::str::FromStr;
use std::time::Duration;

use maltius_run::Limits;
use maltius_solver::{Dialect, UnknownName};
use strum::{EnumMessage, VariantArray};

pub use platform::{Built, Compiler, Heap, Origin, Platform, TimeRule};

/// An online judge that has set this problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, EnumMessage, VariantArray)]
pub enum Judge {
    /// HDU, problem 3514.
    #[strum(to_string = "HDU", message = "hdu")]
    Hdu,
    /// Aizu, problem 2172. Its limits are not known, and are assumed to be Baekjoon's.
    #[strum(message = "aizu")]
    Aizu,
    /// Baekjoon, where it was problem 22631. The site announced its closure for April 2026.
    #[strum(message = "baekjoon")]
    Baekjoon,
}

impl Judge {
    /// Every judge.
    pub const ALL: &[Judge] = Judge::VARIANTS;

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
        self.get_message().unwrap_or_default()
    }

    /// How the judge's input files hold their maps.
    pub fn dialect(self) -> Dialect {
        match self {
            Judge::Hdu => Dialect::Eof,
            Judge::Aizu => Dialect::Zero,
            Judge::Baekjoon => Dialect::Single,
        }
    }

    /// The judge's limits for every language but Java.
    pub fn limits(self) -> Limits {
        match self {
            Judge::Hdu => Limits::new(Duration::from_secs(5), 64),
            Judge::Aizu | Judge::Baekjoon => Limits::new(Duration::from_secs(8), 512),
        }
    }

    /// Whether the judge's limits are only our assumption, which a message should then say.
    pub fn has_assumed_limits(self) -> bool {
        self == Judge::Aizu
    }

    /// The judge's limits for Java.
    pub fn java_limits(self) -> Limits {
        match self {
            Judge::Hdu => Limits::new(Duration::from_secs(10), 128),
            Judge::Aizu | Judge::Baekjoon => self.limits(),
        }
    }
}

impl FromStr for Judge {
    type Err = UnknownName;

    /// Reads a judge's [name](Judge::name) in any case, and so also what `Display` writes.
    fn from_str(text: &str) -> Result<Judge, UnknownName> {
        let mut judges = Judge::ALL.iter().copied();
        let names = judges.clone().map(Judge::name);
        let named = judges.find(|judge| judge.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| UnknownName::new("judge", text, names))
    }
}

#[test]
fn a_judge_is_read_from_its_name_or_its_display() {
    for &judge in Judge::ALL {
        assert_eq!([judge.name().parse(), judge.to_string().parse()], [Ok(judge), Ok(judge)]);
    }
    assert!("poj".parse::<Judge>().unwrap_err().to_string().contains("hdu, aizu or baekjoon"));
}

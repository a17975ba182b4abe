//! Parts of a study, for many machines.

use std::ops::Range;
use std::{fmt, str::FromStr};

use maltius_solver::Map;

/// Part `I` of `N`, counted from 1 and written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(crate) number: u32,
    pub(crate) total: u32,
}

/// The error for a text that is not a [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N, such as 3/8, with I from 1 to N and N at most a million")]
pub struct ShardError;

impl Shard {
    /// The one shard that does all of the work.
    pub const WHOLE: Shard = Shard { number: 1, total: 1 };

    /// The number of shards.
    pub fn total(self) -> u32 {
        self.total
    }

    /// The consecutive numbers of `0..count` that fall to this shard.
    pub(crate) fn range(self, count: u64) -> Range<u64> {
        let end =
            |number: u32| (u128::from(count) * u128::from(number) / u128::from(self.total)) as u64;
        end(self.number - 1)..end(self.number)
    }

    /// Whether an item falls to this shard when items are dealt out in turn.
    #[inline]
    pub fn holds(self, index: u64) -> bool {
        index % u64::from(self.total) + 1 == u64::from(self.number)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Shard, ShardError> {
        let (number, total) = text.split_once('/').ok_or(ShardError)?;
        match (number.trim().parse(), total.trim().parse()) {
            (Ok(number @ 1..), Ok(total @ ..=1_000_000)) if number <= total => {
                Ok(Shard { number, total })
            }
            _ => Err(ShardError),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.total)
    }
}

/// A hash of what shards must agree on but their rows do not show, such as the count or the maps in
/// a file. It is the same on every platform. It detects mistakes, and is not cryptographic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Study(pub(crate) u64);

impl Study {
    /// The fingerprint of these numbers, in this order.
    pub fn of(numbers: impl IntoIterator<Item = u64>) -> Study {
        Study(numbers.into_iter().fold(1, |state, number| {
            // Multiplying by an odd number and this shift are both invertible, so changing one
            // number always changes the hash.
            let mixed = (state ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mixed ^ mixed >> 29
        }))
    }

    /// The fingerprint of a map at this place in its file.
    pub(crate) fn of_map(index: u64, map: &Map) -> Study {
        let (size, layout) = (map.size(), map.layout());
        let head = [size.width(), map.queen().index(), map.army().index()].map(|n| n as u64);
        let row = |y| u64::from(layout.open().row(y)) << 32 | u64::from(layout.exits().row(y));
        Study::of([index].into_iter().chain(head).chain((0..size.height()).map(row)))
    }

    /// Combines this fingerprint with another. The order makes no difference.
    pub(crate) fn merge(&mut self, other: Study) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

//! Dividing the sets of a block by the value of a feature.

use super::bits;
use super::block::Block;
use super::plan::{Pair, Plan};
use crate::vector::{Bits, Vector};

/// Something in which all the maps of a [`Group`](super::Group) must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Split {
    /// The number of exits.
    Exits,
    /// The two starts. They decide every feature that does not depend on the exits.
    Starts,
    /// The steps from the queen to her nearest exit.
    QueenDistance,
    /// The steps from the army to its nearest exit.
    ArmyDistance,
    /// The steps by which the queen leads at her best exit.
    Lead,
    /// The number of exits that the queen reaches first.
    WonExits,
    /// The number of exits that both sides reach at once.
    TiedExits,
}

impl Split {
    /// The number of bits that hold a value of [`Split::divide`].
    pub(super) const VALUE_BITS: u32 = 6;

    /// Returns the value after one more exit, which is these many steps from the queen and the
    /// army. Values start at 0 and never fall. They only tell groups apart, so a distance is
    /// counted down from 32, and a lead has 32 added.
    #[inline(always)]
    fn with_exit(self, value: usize, queen: u8, army: u8) -> usize {
        match self {
            Split::Exits => value + 1,
            Split::Starts => value,
            Split::QueenDistance => value.max(usize::from(32 - queen)),
            Split::ArmyDistance => value.max(usize::from(32 - army)),
            Split::Lead => value.max(usize::from(32 + army - queen)),
            Split::WonExits => value + usize::from(queen < army),
            Split::TiedExits => value + usize::from(queen == army),
        }
    }

    /// Divides `sets` by their values for this pair of starts. Bit v of the result says whether
    /// any set has the value v, and if so `by_value[v]` holds those sets.
    #[inline(always)]
    pub(super) fn divide<V: Vector>(
        self,
        plan: &Plan,
        block: &Block,
        pair: Pair,
        sets: V,
        by_value: &mut ByValue,
    ) -> u64 {
        let [queen, army] = pair.map(|cell| &plan.distances[usize::from(cell)]);
        let with_exit = |value, cell: usize| self.with_exit(value, queen[cell], army[cell]);
        let least = bits(block.always).fold(0, with_exit);
        by_value[least] = sets.store();
        let mut values = 1u64 << least;
        for cell in bits(block.sometimes) {
            // The highest value goes first, so that no set moves twice for one cell.
            let mut rest = values;
            while let Some(value) = rest.checked_ilog2().map(|value| value as usize) {
                rest ^= 1 << value;
                let raised = with_exit(value, cell);
                let (old, exit) = (V::load(&by_value[value]), block.exit::<V>(cell));
                if raised == value || old.and(exit).is_empty() {
                    continue;
                }
                let known = if values >> raised & 1 == 1 { &by_value[raised] } else { &Bits::NONE };
                by_value[raised] = V::load(known).or(old.and(exit)).store();
                by_value[value] = old.without(exit).store();
                values = (values | 1 << raised) ^ u64::from(old.without(exit).is_empty()) << value;
            }
        }
        values
    }
}

/// Sets of exits for each value of a [`Split`].
pub(super) type ByValue = [Bits; 1 << Split::VALUE_BITS];

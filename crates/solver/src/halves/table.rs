//! A half board for each cell.

use std::ops::{Index, IndexMut};

use super::half::Half;
use super::spot::{Colour, Spot};
use super::whole::Whole;
use crate::small::bits;
use crate::vector::{Bits, Vector};

/// The bits of a half board for each [`Spot`], or for each number of steps.
pub(crate) type Table = [Bits; Spot::COUNT];

pub(crate) fn new_table(bits: Bits) -> Box<Table> {
    // Going through a `Vec` keeps the table off the stack.
    let table = vec![bits; Spot::COUNT].into_boxed_slice();
    table.try_into().expect("the length is the table's")
}

impl Index<Spot> for [Bits] {
    type Output = Bits;

    #[inline(always)]
    fn index(&self, spot: Spot) -> &Bits {
        &self[spot.index()]
    }
}

impl IndexMut<Spot> for [Bits] {
    #[inline(always)]
    fn index_mut(&mut self, spot: Spot) -> &mut Bits {
        &mut self[spot.index()]
    }
}

impl<V: Vector> Whole<V> {
    /// Gives each cell of this set the same entry in the table.
    #[inline(always)]
    pub(crate) fn fill(&self, table: &mut Table, entry: Bits) {
        for colour in Colour::BOTH {
            for spot in self.half(colour).members() {
                table[spot] = entry;
            }
        }
    }
}

impl<V: Vector> Half<V> {
    /// The cells that the table's sets for all four neighbours of `spot` share. Those sets must
    /// have this colour.
    #[inline(always)]
    pub(crate) fn shared_around(spot: Spot, table: &Table, colour: Colour) -> Self {
        let [a, b, c, d] = spot.around();
        let (a, b) = (V::load(&table[a]), V::load(&table[b]));
        Half::new(colour, a.and(b).and(V::load(&table[c])).and(V::load(&table[d])))
    }

    /// The cells that are in the table's set for any neighbour of `spot`. Those sets must have this
    /// colour.
    #[inline(always)]
    pub(crate) fn any_around(spot: Spot, table: &Table, colour: Colour) -> Self {
        let [a, b, c, d] = spot.around();
        let (a, b) = (V::load(&table[a]), V::load(&table[b]));
        Half::new(colour, a.or(b).or(V::load(&table[c])).or(V::load(&table[d])))
    }

    /// For each cell of this set, makes its entry one [`step`](Half::step) from what is
    /// [`shared_around`](Half::shared_around) it. Returns the cells whose entries changed.
    ///
    /// This is the solver's hottest loop. It goes through the even rows and then the odd ones,
    /// since within each the neighbours' entries lie at fixed offsets.
    #[inline(always)]
    pub(crate) fn update(self, table: &mut Table, open: &Whole<V>) -> Self {
        /// The entries of 15 rows. The 16th is the border.
        const LEN: usize = 240;
        let colour = self.colour();
        let (even, odd) = table.split_at_mut(Spot::COUNT / 2);
        let (own, others) = if colour == Colour::EVEN { (even, &*odd) } else { (odd, &*even) };
        let open = open.half(!colour);
        let (cells, mut changed) = (self.store(), Bits::NONE);
        let occupied = self.bits.occupied_pairs();
        for (group, first) in [(0, 16), (1, 256)] {
            let own = &mut own[first..][..LEN];
            let [a, b, c, d] = Spot::new(colour, first).around().map(Spot::bit);
            let (a, b) = (&others[a..][..LEN], &others[b..][..LEN]);
            let (c, d) = (&others[c..][..LEN], &others[d..][..LEN]);
            for pair in bits(occupied & 15 << (4 * group)) {
                let (mut rest, mut changes) = (cells.pair(pair), 0);
                while rest != 0 {
                    let bit = rest.trailing_zeros();
                    rest &= rest - 1;
                    let i = 64 * pair + bit as usize - first;
                    let shared =
                        V::load(&a[i]).and(V::load(&b[i])).and(V::load(&c[i])).and(V::load(&d[i]));
                    let entry = Half::new(colour, shared).neighbours() & open;
                    changes |= u64::from(!entry.bits.xor(V::load(&own[i])).is_empty()) << bit;
                    own[i] = entry.store();
                }
                changed.set_pair(pair, changes);
            }
        }
        Half::load(colour, &changed)
    }
}

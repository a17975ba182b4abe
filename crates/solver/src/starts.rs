//! A layout, solved for every pair of starts.

use std::fmt;

use crate::halves::{Colour, Half, Spot, Table, Whole, new_table};
use crate::vector::{Bits, Cpu, Portable, Task, Vector};
use crate::{Cell, Cells, Reason};

/// The reason for every pair of starts that makes a layout a valid map.
///
/// [`Solver::all_starts`](crate::Solver::all_starts) fills it in.
#[derive(Clone)]
pub struct AllStarts {
    /// The floor from which every exit can be reached. Only these cells' entries mean anything.
    pub(crate) starts: Cells,
    /// The army's cells from which the queen wins no race.
    pub(crate) no_race: Armies,
    /// The cells of `no_race` from which the army is forked.
    pub(crate) forked: Armies,
    /// The cells of `no_race` from which the army catches the queen.
    pub(crate) caught: Armies,
    /// The number of pairs, by `Reason as usize`.
    pub(crate) counts: [u64; 4],
    cpu: Cpu,
}

/// A set of the army's cells for each start of the queen, on half boards.
#[derive(Clone)]
pub(crate) struct Armies {
    /// The starts whose entries are filled in, by colour. The other starts' sets are empty.
    queens: [Bits; 2],
    /// For each start, the army's cells that have its colour.
    pub(crate) same_colour: Box<Table>,
    /// For each start, the army's cells that have the other colour.
    pub(crate) other_colour: Box<Table>,
}

impl Armies {
    fn new() -> Armies {
        let (same_colour, other_colour) = (new_table(Bits::NONE), new_table(Bits::NONE));
        Armies { queens: [Bits::NONE; 2], same_colour, other_colour }
    }

    /// Says which starts' entries are filled in.
    #[inline(always)]
    pub(crate) fn set_queens<V: Vector>(&mut self, queens: &Whole<V>) {
        self.queens = queens.store();
    }

    fn set(&mut self, queen: Spot, armies: Cells) {
        let (armies, colour) = (Whole::<Portable>::split(&armies), queen.colour());
        self.same_colour[queen] = armies.half(colour).store();
        self.other_colour[queen] = armies.half(!colour).store();
        // Only the starts' entries are ever read, and the caller sets them all.
        self.queens = [Bits::ALL; 2];
    }

    #[inline(always)]
    fn has(&self, queen: Spot) -> bool {
        self.queens[queen.colour().index()].contains(queen)
    }

    #[inline(always)]
    fn bits(&self, queen: Spot, colour: Colour) -> &Bits {
        let table = if colour == queen.colour() { &self.same_colour } else { &self.other_colour };
        if self.has(queen) { &table[queen] } else { &Bits::NONE }
    }

    #[inline(always)]
    fn get<V: Vector>(&self, queen: Spot) -> Whole<V> {
        let [even, odd] = Colour::BOTH;
        Whole::of(Half::load(even, self.bits(queen, even)), Half::load(odd, self.bits(queen, odd)))
    }

    fn contains(&self, queen: Spot, army: Spot) -> bool {
        self.bits(queen, army.colour()).contains(army)
    }
}

/// Gathers the army's cells that give a reason with one start of the queen.
struct Gather<'a>(&'a AllStarts, Spot, Reason);

impl Task for Gather<'_> {
    type Output = Cells;

    #[inline(always)]
    fn run<V: Vector>(self) -> Cells {
        let Gather(AllStarts { no_race, forked, caught, starts, .. }, queen, reason) = self;
        let armies: Whole<V> = match reason {
            Reason::Race => no_race.get(queen) | Whole::single(queen),
            Reason::Fork => forked.get(queen),
            Reason::Cornered => caught.get(queen) - Whole::single(queen),
            Reason::Standoff => {
                no_race.get(queen) - forked.get(queen) - caught.get(queen) - Whole::single(queen)
            }
        };
        if reason == Reason::Race { *starts - armies.join() } else { *starts & armies.join() }
    }
}

impl fmt::Debug for AllStarts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = f.debug_struct("AllStarts");
        for reason in Reason::ALL {
            counts.field(reason.name(), &self.count(reason));
        }
        counts.finish_non_exhaustive()
    }
}

impl AllStarts {
    pub(crate) fn new(cpu: Cpu) -> AllStarts {
        let (no_race, forked, caught) = (Armies::new(), Armies::new(), Armies::new());
        AllStarts { starts: Cells::EMPTY, no_race, forked, caught, counts: [0; 4], cpu }
    }

    /// Fills in one start of the queen from the army's starts, by `Reason as usize`.
    pub(crate) fn set(&mut self, queen: Cell, [_, fork, cornered, standoff]: [Cells; 4]) {
        let queen = Spot::of(queen);
        self.no_race.set(queen, fork | cornered | standoff);
        self.forked.set(queen, fork);
        self.caught.set(queen, cornered);
    }

    /// The floor cells that can reach every exit. Any two of them are a pair of starts.
    pub fn starts(&self) -> &Cells {
        &self.starts
    }

    /// The number of pairs of starts.
    pub fn pairs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The number of pairs of starts that end in each way, in the order of [`Reason::ALL`].
    pub fn counts(&self) -> [u64; 4] {
        Reason::ALL.map(|reason| self.count(reason))
    }

    /// The number of pairs with this reason.
    pub fn count(&self, reason: Reason) -> u64 {
        self.counts[reason as usize]
    }

    /// The army's starts that give this reason when the queen starts at `queen`.
    pub fn armies(&self, queen: Cell, reason: Reason) -> Cells {
        let spot = Spot::of(queen);
        let may_have_some = match reason {
            Reason::Fork => self.forked.has(spot),
            Reason::Cornered => self.caught.has(spot),
            Reason::Race | Reason::Standoff => true,
        };
        if !(may_have_some && self.starts.contains(queen)) {
            return Cells::EMPTY;
        }
        self.cpu.run(Gather(self, spot, reason))
    }

    /// The reason for these starts, or `None` if they make no valid map.
    pub fn reason(&self, queen: Cell, army: Cell) -> Option<Reason> {
        let holds = |armies: &Armies| armies.contains(Spot::of(queen), Spot::of(army));
        let is_pair = queen != army && self.starts.contains(queen) && self.starts.contains(army);
        is_pair.then(|| match () {
            _ if !holds(&self.no_race) => Reason::Race,
            _ if holds(&self.forked) => Reason::Fork,
            _ if holds(&self.caught) => Reason::Cornered,
            _ => Reason::Standoff,
        })
    }
}

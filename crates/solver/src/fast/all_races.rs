//! The race for every start of the queen at once.
//!
//! A queen at q wins no race when the army is within d(q, e) steps of every exit e. So the army's
//! cells for q are an intersection of balls, one around each exit.
//!
//! The queen's distances are taken along paths that cross no other exit, which changes no result.
//! If she wins a race, then the path to the nearest exit that she wins lies in her territory. Any
//! other exit on that path would be a nearer one that she wins.

use crate::halves::{Block, Colour, Half, Spot, Table, Whole};
use crate::vector::{Bits, Vector};

/// The number of exits that are handled in one pass over the queen's starts.
pub(super) const EXITS_IN_A_PASS: usize = 4;

/// The binary digits of half of the longest distance on a board.
const DIGITS: usize = 9;

/// Gives each floor cell the army's cells of the same colour that are at least as near to every
/// exit. They go into `no_race`, and their open neighbours go into `answers`.
#[inline(always)]
pub(super) fn find_no_race<V: Vector>(
    open: &Whole<V>,
    exits: &Whole<V>,
    tables: [&mut Table; EXITS_IN_A_PASS],
    results: [&mut Table; 2],
) {
    let floor = *open - *exits;
    let exits = *exits & floor.neighbours();
    // A table of distances pays only for an exit that many cells can walk to. That is not so on a
    // small board, or where many exits cut the floor into small pieces.
    if floor.len() < exits.len() * 5 / 2 + 32 {
        ring_by_ring(open, &floor, &exits, results);
    } else {
        by_distances(open, &floor, &exits, tables, results);
    }
}

/// Floods from each exit, and narrows the sets of the cells that each step reaches.
#[inline(always)]
fn ring_by_ring<V: Vector>(
    open: &Whole<V>,
    floor: &Whole<V>,
    exits: &Whole<V>,
    [no_race, answers]: [&mut Table; 2],
) {
    floor.fill(no_race, Bits::ALL);
    for exit in exits.members() {
        let mut army = Half::single(exit).step(open);
        let (mut ring, mut inner_ring) = (army & floor, Half::empty(exit.colour()));
        while !ring.is_empty() {
            for queen in ring.members() {
                no_race[queen] = (army & Half::load(army.colour(), &no_race[queen])).store();
            }
            (ring, inner_ring, army) = (ring.step(floor) - inner_ring, ring, army.step(open));
        }
    }
    for colour in Colour::BOTH {
        for queen in floor.half(colour).members() {
            answers[queen] = Half::load(colour, &no_race[queen]).step(open).store();
        }
    }
}

/// Keeps the balls of a few exits in `tables`, and then looks up each cell's balls by its distances.
/// The cells are visited in the order of their entries, which is much quicker than ring by ring.
#[inline(always)]
fn by_distances<V: Vector>(
    open: &Whole<V>,
    floor: &Whole<V>,
    exits: &Whole<V>,
    mut tables: [&mut Table; EXITS_IN_A_PASS],
    [no_race, answers]: [&mut Table; 2],
) {
    let mut distances = [Distances::NONE; EXITS_IN_A_PASS];
    let (mut exits, mut is_first_pass) = (exits.members(), true);
    loop {
        let (mut count, mut unreached) = (0, *floor);
        for exit in exits.by_ref().take(EXITS_IN_A_PASS) {
            unreached = unreached & distances[count].flood(exit, open, floor, tables[count]);
            count += 1;
        }
        if count == 0 {
            return;
        }
        // The tables that are left over get the distance 0 everywhere, and rule out nothing.
        for balls in &mut tables[count..] {
            balls[0] = Bits::ALL;
        }
        let mut radii = [[0; 64]; EXITS_IN_A_PASS];
        let queens = if is_first_pass { *floor } else { *floor - unreached };
        for block in queens.blocks() {
            for (radii, distances) in radii.iter_mut().zip(&distances[..count]) {
                *radii = distances.of_block::<V>(&block);
            }
            let (colour, everywhere) = (block.colour, open.half(block.colour));
            for place in block {
                let queen = block.spot(place);
                let mut armies =
                    if is_first_pass { everywhere } else { Half::load(colour, &no_race[queen]) };
                for (balls, radii) in tables.iter().zip(&radii) {
                    let ball = &balls[usize::from(radii[place]) % Spot::COUNT];
                    armies = armies & Half::load(colour, ball);
                }
                (no_race[queen], answers[queen]) = (armies.store(), armies.step(open).store());
            }
        }
        is_first_pass = false;
    }
}

/// The queen's distance from one exit to each floor cell.
///
/// A cell's colour gives the last binary digit of its distance. Each other digit is a set of cells,
/// so a flood writes the distances without visiting the cells one by one.
struct Distances {
    /// The colour of the exit.
    exit: Colour,
    /// Entry i holds the cells where half the distance has the binary digit of value 2^i: first
    /// those at an even distance, and then those at an odd one.
    digits: [[Bits; 2]; DIGITS],
    /// The number of digits in use.
    len: usize,
}

impl Distances {
    const NONE: Distances =
        Distances { exit: Colour::EVEN, digits: [[Bits::NONE; 2]; DIGITS], len: 0 };

    /// Measures the distances over `floor`, and fills `balls` with the army's balls around the exit.
    /// Returns the floor cells that have no path to the exit. Each of them is given the radius of
    /// an extra ball that holds every cell.
    #[inline(always)]
    fn flood<V: Vector>(
        &mut self,
        exit: Spot,
        open: &Whole<V>,
        floor: &Whole<V>,
        balls: &mut Table,
    ) -> Whole<V> {
        let colour = exit.colour();
        self.digits[..self.len].fill([Bits::NONE; 2]);
        let (mut ring, mut army) = (Half::single(exit), Half::single(exit));
        let (mut even_left, mut odd_left) = (floor.half(colour), floor.half(!colour));
        let mut half_radius = 0;
        while !ring.is_empty() {
            balls[2 * half_radius % Spot::COUNT] = army.store();
            (ring, army) = (ring.neighbours() & odd_left, army.step(open));
            odd_left = odd_left - ring;
            balls[(2 * half_radius + 1) % Spot::COUNT] = army.store();
            half_radius += 1;
            // Half the distance of each cell that is left goes up by one. The digits are kept in a
            // Gray code for now, in which that flips a single digit.
            let [even, odd] = &mut self.digits[half_radius.trailing_zeros() as usize];
            *even = (even_left ^ Half::load(colour, even)).store();
            *odd = (odd_left ^ Half::load(!colour, odd)).store();
            (ring, army) = (ring.neighbours() & even_left, army.step(open));
            even_left = even_left - ring;
        }
        balls[2 * half_radius..][..2].fill(Bits::ALL);

        (self.exit, self.len) = (colour, half_radius.ilog2() as usize + 1);
        // A binary digit is the exclusive or of the Gray code's digits from that one up.
        let mut higher = [V::splat(0); 2];
        for digit in self.digits[..self.len].iter_mut().rev() {
            higher = [higher[0].xor(V::load(&digit[0])), higher[1].xor(V::load(&digit[1]))];
            *digit = [higher[0].store(), higher[1].store()];
        }
        Whole::of(even_left, odd_left)
    }

    /// The distances of the 64 places of a block.
    #[inline(always)]
    fn of_block<V: Vector>(&self, block: &Block) -> [u16; 64] {
        let is_odd = usize::from(block.colour != self.exit);
        let mut lanes = [V::splat(is_odd as u32 * 0x0001_0001); 2];
        for (place, digit) in self.digits[..self.len].iter().enumerate() {
            let (cells, value) = (digit[is_odd].pair(block.pair), 2 << place);
            lanes[0] = lanes[0].or(V::splat_where(cells as u32, value));
            lanes[1] = lanes[1].or(V::splat_where((cells >> 32) as u32, value));
        }
        bytemuck::cast([lanes[0].store().0, lanes[1].store().0])
    }
}

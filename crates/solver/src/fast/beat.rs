//! The beat: the cells between the exits that an army on patrol keeps to.

use crate::vector::Bitboard;
use crate::{Cell, Cells, Map};

/// Each exit costs a flood. With more than these, guard sets are as quick.
pub(super) const MOST_EXITS: usize = 16;

/// Room for the floods of all exits. Only long corridors with many exits need more.
const MOST_BALLS: usize = 2048;

/// Names one of the [`Balls`]. Those around one exit are numbered in order of size.
pub(super) type Ball = u16;

/// For each exit, the cells that are fewer than 0, 1, 2… steps from it.
#[derive(Clone)]
pub(super) struct Balls {
    sets: Box<[Cells; MOST_BALLS]>,
    len: usize,
}

pub(super) struct Beat<B> {
    pub(super) posts: B,
    /// For each exit, the ball of the cells that are nearer to it than the army's start is.
    pub(super) nearer_than_army: [Ball; MOST_EXITS],
}

/// For a step left, right, up and down, the cells from which it is taken.
type Steps<B> = [B; 4];

/// Where the army gets to by steps towards exits. `None` if it cannot reach them all, or they are
/// too many.
#[inline(always)]
pub(super) fn find<B: Bitboard>(map: &Map, balls: &mut Balls, work: &mut u64) -> Option<Beat<B>> {
    let (open, exits) = (B::load(&map.layout.open), B::load(&map.layout.exits));
    if exits.len() as usize > MOST_EXITS {
        return None;
    }
    let (mut to_some, mut to_all) = ([B::splat(0); 4], [open; 4]);
    let mut nearer_than_army = [0; MOST_EXITS];
    balls.len = 0;
    for (exit, nearer) in exits.members().zip(&mut nearer_than_army) {
        let smallest = balls.len;
        let to_exit = steps_inwards(balls.flood(exit, open, work)?);
        let own = &balls.sets[smallest..balls.len];
        *nearer = (smallest + own.iter().position(|ball| ball.contains(map.army))? - 1) as Ball;
        for way in 0..4 {
            to_some[way] = to_some[way].or(to_exit[way]);
            to_all[way] = to_all[way].and(to_exit[way]);
        }
    }

    // A step towards all exits is as good as any other, so it is the only one taken.
    let must_choose = open.without(to_all[0].or(to_all[1]).or(to_all[2]).or(to_all[3]));
    let (mut steps, mut taken) = (to_some, B::splat(0));
    for way in 0..4 {
        steps[way] = to_some[way].and(must_choose).or(to_all[way].without(taken));
        taken = taken.or(to_all[way]);
    }
    Some(Beat { posts: follow(steps, B::single(map.army), work), nearer_than_army })
}

impl Balls {
    pub(super) fn new() -> Balls {
        Balls { sets: crate::starts::table(), len: 0 }
    }

    #[inline(always)]
    pub(super) fn get(&self, ball: Ball) -> &Cells {
        &self.sets[usize::from(ball) % MOST_BALLS]
    }

    /// Adds the balls around an exit, if there is room. Returns the cells that are 0, 1, 2 and 3
    /// steps from it, modulo 4.
    #[inline(always)]
    fn flood<B: Bitboard>(&mut self, exit: Cell, open: B, work: &mut u64) -> Option<[B; 4]> {
        let (mut inner, mut ball) = (B::splat(0), B::single(exit));
        let mut rings = [inner; 4];
        loop {
            let room = self.sets.get_mut(self.len..self.len + 4)?;
            let is_last = inner.covers(ball);
            for (ring, set) in rings.iter_mut().zip(room) {
                (*ring, *set) = (ring.or(ball.without(inner)), inner.store());
                (inner, ball) = (ball, ball.grow(open));
            }
            self.len += 4;
            *work += 4;
            if is_last {
                return Some(rings);
            }
        }
    }
}

/// The steps from each ring to the one before it.
#[inline(always)]
fn steps_inwards<B: Bitboard>(rings: [B; 4]) -> Steps<B> {
    let mut steps = [B::splat(0); 4];
    for (ring, inner) in rings.into_iter().enumerate() {
        let beside = [inner.right(), inner.left(), inner.down(), inner.up()];
        for way in 0..4 {
            steps[way] = steps[way].or(rings[(ring + 1) % 4].and(beside[way]));
        }
    }
    steps
}

#[inline(always)]
fn follow<B: Bitboard>([left, right, up, down]: Steps<B>, mut cells: B, work: &mut u64) -> B {
    loop {
        *work += 1;
        let across = cells.and(left).left().or(cells.and(right).right());
        let farther = across.or(cells.and(up).up()).or(cells.and(down).down());
        if cells.covers(farther) {
            return cells;
        }
        cells = cells.or(farther);
    }
}

//! Floods: where a side can be after each number of steps.

use crate::halves::{Colour, Half, Spot, Table, Whole};
use crate::vector::Vector;

/// A flood that keeps its balls. Ball r is the cells where a walk of exactly r steps from the
/// source can end: those that are at most r steps away and have the right colour.
///
/// It grows two steps at a time, so that its colours stay in registers, and its radius is odd.
pub(super) struct Flood<'a, V> {
    balls: &'a mut Table,
    source: Colour,
    radius: usize,
    /// The ball of that radius.
    largest: Half<V>,
}

/// No two cells of a board are this far apart, so a flood of this radius has stopped growing.
const FULL_RADIUS: usize = 901;

impl<'a, V: Vector> Flood<'a, V> {
    /// The flood whose balls 0 and 1 are these.
    #[inline(always)]
    pub(super) fn new(balls: &'a mut Table, [source, next]: [Half<V>; 2]) -> Self {
        (balls[0], balls[1]) = (source.store(), next.store());
        Flood { balls, source: source.colour(), radius: 1, largest: next }
    }

    /// The flood from one cell.
    #[inline(always)]
    pub(super) fn from(balls: &'a mut Table, source: Spot, open: &Whole<V>) -> Self {
        let source = Half::single(source);
        Flood::new(balls, [source, source.step(open)])
    }

    #[inline(always)]
    pub(super) fn radius(&self) -> usize {
        self.radius
    }

    #[inline(always)]
    pub(super) fn largest(&self) -> Half<V> {
        self.largest
    }

    /// Takes two more steps, and returns their balls.
    #[inline(always)]
    pub(super) fn grow(&mut self, open: &Whole<V>) -> [Half<V>; 2] {
        let even = self.largest.step(open);
        self.largest = even.step(open);
        self.radius += 2;
        self.balls[(self.radius - 1) % Spot::COUNT] = even.store();
        self.balls[self.radius % Spot::COUNT] = self.largest.store();
        [even, self.largest]
    }

    /// Grows until the flood has the ball of this radius.
    #[inline(always)]
    pub(super) fn grow_to(&mut self, radius: usize, open: &Whole<V>) {
        while self.radius < radius {
            self.grow(open);
        }
    }

    /// Grows until the flood holds all of `goals`. Returns false if it never will.
    #[inline(always)]
    pub(super) fn grow_over(&mut self, goals: &Whole<V>, open: &Whole<V>) -> bool {
        while !self.covers(goals) {
            if self.is_full() {
                return false;
            }
            self.grow(open);
        }
        true
    }

    /// Whether the flood has surely stopped growing. Few floods fail to meet their goal, so they
    /// are left to run on rather than tested at each step.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.radius >= FULL_RADIUS
    }

    /// A ball that the flood has.
    #[inline(always)]
    pub(super) fn ball(&self, radius: usize) -> Half<V> {
        debug_assert!(radius <= self.radius);
        Half::load(self.source.after(radius), &self.balls[radius % Spot::COUNT])
    }

    /// The ball that is an even number of steps smaller than `radius`, or else the empty set.
    #[inline(always)]
    pub(super) fn ball_before(&self, radius: usize, steps: usize) -> Half<V> {
        match radius.checked_sub(steps) {
            Some(smaller) => self.ball(smaller),
            None => Half::empty(self.source.after(radius)),
        }
    }

    /// The cells of both colours that are at most `radius` steps away, which is at least 1.
    #[inline(always)]
    pub(super) fn within(&self, radius: usize) -> Whole<V> {
        Whole::of(self.ball(radius - 1), self.ball(radius))
    }

    /// Whether the flood has got to all of `goals`.
    #[inline(always)]
    pub(super) fn covers(&self, goals: &Whole<V>) -> bool {
        let (inner, outer) = (self.ball(self.radius - 1), self.largest);
        (goals.half(inner.colour()) - inner).overlaid(goals.half(outer.colour()) - outer).is_empty()
    }

    /// Whether the flood has got to at least one of `goals`.
    #[inline(always)]
    pub(super) fn touches(&self, goals: &Whole<V>) -> bool {
        !(self.ball(self.radius - 1) & goals).overlaid(self.largest & goals).is_empty()
    }

    /// The steps to the nearest of `goals`, if the flood has got to any.
    #[inline(always)]
    pub(super) fn nearest(&self, goals: &Whole<V>) -> Option<usize> {
        for half_radius in 0..=self.radius / 2 {
            let even = self.ball(2 * half_radius) & goals;
            if !even.overlaid(self.ball(2 * half_radius + 1) & goals).is_empty() {
                return Some(2 * half_radius + usize::from(even.is_empty()));
            }
        }
        None
    }

    /// Whether the flood has got to a cell.
    #[inline(always)]
    pub(super) fn contains(&self, spot: Spot) -> bool {
        let radius = self.radius - usize::from(spot.colour() == self.source);
        self.balls[radius % Spot::COUNT].contains(spot)
    }

    /// The steps to a cell that the flood contains, by a binary search without branches.
    #[inline(always)]
    pub(super) fn distance(&self, spot: Spot) -> usize {
        let mut least = usize::from(spot.colour() != self.source);
        let mut choices = self.radius.div_ceil(2);
        while choices > 1 {
            let half = choices / 2;
            let is_nearer = self.balls[(least + 2 * (half - 1)) % Spot::COUNT].contains(spot);
            least += std::hint::select_unpredictable(is_nearer, 0, 2 * half);
            choices -= half;
        }
        least
    }

    /// One of the farthest of `cells`, which the flood must all contain. `None` if there are none.
    #[inline(always)]
    pub(super) fn farthest(&self, cells: &Whole<V>) -> Option<Spot> {
        for radius in (0..self.radius - 1).rev() {
            let inner = self.ball(radius);
            let beyond = cells.half(inner.colour()) - inner;
            if !beyond.is_empty() {
                return beyond.members().next();
            }
        }
        (self.ball(1) & cells).members().next().or((self.ball(0) & cells).members().next())
    }
}

/// The cells of `open` that can be reached from `cells`. A cell with no open neighbour reaches
/// nothing, not even itself.
#[inline(always)]
pub(super) fn reach<V: Vector>(mut cells: Half<V>, open: &Whole<V>) -> Whole<V> {
    loop {
        let before = cells.step(open).step(open);
        let between = before.step(open);
        cells = between.step(open);
        if (cells - before).is_empty() {
            return Whole::of(cells, between);
        }
    }
}

/// Whether all of `goals` are in the [`reach`] of `cells`.
#[inline(always)]
pub(super) fn reaches_all<V: Vector>(
    mut cells: Half<V>,
    goals: &Whole<V>,
    open: &Whole<V>,
) -> bool {
    let (own_colour, other_colour) = (goals.half(cells.colour()), goals.half(!cells.colour()));
    loop {
        let before = cells.step(open).step(open);
        let between = before.step(open);
        cells = between.step(open);
        let has_all = (own_colour - cells).overlaid(other_colour - between).is_empty();
        if has_all | (cells - before).is_empty() {
            return has_all;
        }
    }
}

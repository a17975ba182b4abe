//! A local search that is generic over what it changes and how that is scored.

use crate::Random;

/// A walk towards higher scores that may step down a little, and remembers its best.
///
/// It uses only whole numbers, so a seed gives the same walk on every platform.
///
/// ```
/// use maltius_generator::{Random, Search, edit};
/// use maltius_solver::{Map, Solver};
///
/// let (mut solver, mut random) = (Solver::default(), Random::new(0, 0));
/// let mut rounds = |map: &Map| u64::from(solver.solve(map).rounds.unwrap_or(0));
/// let start: Map = "3 3 QAE ... ...".parse()?;
/// let mut search = Search::new(start, rounds(&start));
/// for _ in 0..20_000 {
///     search.step(&mut random, 2, |map, random| edit::mutate(map, edit::LOCAL, random).map(|map| (map, rounds(&map))));
/// }
/// assert_eq!(search.best().1, 6);
/// # Ok::<(), maltius_solver::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<T> {
    current: (T, u64),
    best: (T, u64),
}

impl<T: Clone> Search<T> {
    /// A walk that starts here.
    pub fn new(start: T, score: u64) -> Search<T> {
        Search { current: (start.clone(), score), best: (start, score) }
    }

    /// Asks `propose` for a changed state and its score, and goes there unless it is worse. A loss
    /// of `d` is taken with a chance of about 2^(−d / `patience`), and never with a patience of 0.
    pub fn step(
        &mut self,
        random: &mut Random,
        patience: u64,
        propose: impl FnOnce(&T, &mut Random) -> Option<(T, u64)>,
    ) {
        let Some(next) = propose(&self.current.0, random) else { return };
        let loss = self.current.1.saturating_sub(next.1);
        if loss > 0 {
            // Whole halvings from the zeros of one word, and a part of one from another.
            let halvings =
                u128::from(random.word().leading_zeros()) << 32 | u128::from(random.word());
            if u128::from(loss) << 32 > halvings * u128::from(patience) {
                return;
            }
        }
        if next.1 > self.best.1 {
            self.best = next.clone();
        }
        self.current = next;
    }

    /// The best state so far, and its score.
    pub fn best(&self) -> &(T, u64) {
        &self.best
    }
}

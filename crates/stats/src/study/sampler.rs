//! The maps of one combination of options.
//!
//! With `--outcome`, ordinary maps are tried until one has the outcome. The maps that are kept
//! therefore have the same distribution as those that a filter leaves of an ordinary sample. Each
//! map has a run of ordinary maps of its own to try, so threads and shards need not share a count.

use std::ops::Range;

use maltius_generator::{Generated, Generator, Options, Target};
use maltius_solver::Solver;
use maltius_work::Watch;
use rayon::prelude::*;

use crate::error::{Rarity, StudyError};
use crate::interval::Rate;

/// Map number i is sought among the ordinary maps from number i × `RUN` on.
const RUN: u64 = 100_000_000;
/// A combination may take this many tries for each of its maps, whatever its count.
const TRIES_FOR_A_MAP: u64 = 1000;
/// A small count may take more, up to this many batches of the generator. That is about a minute.
const BATCHES_FOR_ANY_COUNT: u64 = 10_000;
/// The estimate of an outcome's rate takes at most this many batches, but this many maps if needed.
const PILOT_BATCHES: u64 = 128;
const FEWEST_PILOT_MAPS: u64 = 4096;

/// Makes the maps of one combination.
pub(crate) struct Sampler {
    options: Options,
    /// The generator of the maps that are tried. It knows nothing of the outcome.
    pub(crate) generator: Generator,
}

/// A map of a sample.
pub(crate) struct Drawn {
    pub(crate) made: Generated,
    /// Its number among the generator's maps, which is the last part of its id.
    pub(crate) number: u64,
    /// How many maps were tried to find it, itself included. It is 0 without `--outcome`.
    pub(crate) tried: u64,
}

/// The generator for a combination, or an error that names the combination.
pub(crate) fn generator(options: &Options) -> Result<Generator, StudyError> {
    Generator::new(options).map_err(StudyError::generating(options))
}

impl Sampler {
    pub(crate) fn new(options: &Options) -> Result<Sampler, StudyError> {
        // The generator refuses an outcome that it knows to be impossible.
        generator(options)?;
        let generator = generator(&Options { outcome: None, ..*options })?;
        Ok(Sampler { options: *options, generator })
    }

    /// The sampler of a summary from before `format_version` 2, whose outcome was the generator's.
    pub(crate) fn biased(options: &Options) -> Result<Sampler, StudyError> {
        let generator = generator(options)?;
        Ok(Sampler { options: Options { outcome: None, ..*options }, generator })
    }

    /// How many maps make a batch of work.
    pub(crate) fn batch_len(&self) -> usize {
        let tries = if self.options.outcome.is_some() { 128 } else { 1 };
        self.generator.batch_len().div_ceil(tries)
    }

    /// Map number `index` of the sample.
    #[inline]
    pub(crate) fn draw(&self, index: u64, watch: &Watch) -> Result<Drawn, StudyError> {
        let Some(target) = self.options.outcome else {
            return Ok(Drawn { made: self.generate(index)?, number: index, tried: 0 });
        };
        let first = index.checked_mul(RUN).filter(|first| *first < u64::MAX - 2 * RUN);
        let (first, mut solver) = (first.ok_or(StudyError::TooManyToFilter)?, Solver::default());
        for number in first..first + RUN {
            watch.check()?;
            let made = self.generate(number)?;
            if has_outcome(&mut solver, &made, target) {
                return Ok(Drawn { made, number, tried: number - first + 1 });
            }
        }
        Err(self.too_rare(target, 0, RUN))
    }

    /// Gives `visit` the index and the three fields of [`Drawn`] for each of these maps, in order.
    pub(crate) fn for_each(
        &self,
        mut indices: Range<u64>,
        watch: &Watch,
        mut visit: impl FnMut(u64, &Generated, u64, u64),
    ) -> Result<(), StudyError> {
        if self.options.outcome.is_none() {
            let result =
                self.generator.for_each(indices, &mut |index, made| visit(index, made, index, 0));
            return result.map_err(StudyError::generating(&self.options));
        }
        indices.try_for_each(|index| {
            let Drawn { made, number, tried } = self.draw(index, watch)?;
            visit(index, &made, number, tried);
            Ok(())
        })
    }

    /// Refuses an outcome that is too rare to give `count` maps in a reasonable number of tries.
    /// The maps that decide this are the generator's last, which no sample uses.
    pub(crate) fn check_rate(&self, count: u64, watch: &Watch) -> Result<(), StudyError> {
        let Some(target) = self.options.outcome else { return Ok(()) };
        let most_tries = self.tries_for_any_count().max(count.saturating_mul(TRIES_FOR_A_MAP));
        let needed = count as f64 / most_tries as f64;
        let most = (PILOT_BATCHES * self.generator.batch_len() as u64).max(FEWEST_PILOT_MAPS);
        let (mut hits, mut tried) = (0, 0);
        while tried < most {
            let end = (2 * tried).max(16);
            let found = (tried..end).into_par_iter().map_init(Solver::default, |solver, offset| {
                watch.check()?;
                Ok(u64::from(has_outcome(solver, &self.generate(u64::MAX - offset)?, target)))
            });
            (hits, tried) = (hits + found.sum::<Result<u64, StudyError>>()?, end);
            // One early hit says little, since the rate is looked at many times.
            let rate = Rate::score(hits as f64 / tried as f64, tried as f64);
            if hits >= 3 && rate.low >= needed || tried >= most && rate.value >= needed {
                return Ok(());
            }
        }
        Err(self.too_rare(target, hits, tried))
    }

    fn tries_for_any_count(&self) -> u64 {
        BATCHES_FOR_ANY_COUNT * self.generator.batch_len() as u64
    }

    fn too_rare(&self, target: Target, hits: u64, tried: u64) -> StudyError {
        let rate = Rate::score(hits as f64 / tried as f64, tried as f64);
        let within_reach = (rate.low * self.tries_for_any_count() as f64) as u64;
        let options = self.options;
        StudyError::TooRare(Box::new(Rarity { options, target, hits, tried, rate, within_reach }))
    }

    #[inline]
    fn generate(&self, number: u64) -> Result<Generated, StudyError> {
        self.generator.generate(number).map_err(StudyError::generating(&self.options))
    }
}

fn has_outcome(solver: &mut Solver, made: &Generated, target: Target) -> bool {
    target.reasons().contains(&solver.solve(&made.map).reason)
}

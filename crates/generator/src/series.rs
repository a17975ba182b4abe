//! Many maps at once, made in parallel and handed over in order.

use std::ops::Range;

use maltius_solver::Map;
use maltius_work::pipeline::{self, Flow};
use maltius_work::{Progress, Watch};

use crate::{Fingerprint, GenerateError, Generator, Unique};

/// The first maps of a [`Generator`]: those that `maltius generate` writes. They are made on the
/// current `rayon` pool, and the progress counts maps.
#[derive(Clone, Copy, Debug)]
pub struct Series<'a> {
    generator: &'a Generator,
    count: u64,
    is_unique: bool,
}

impl Generator {
    /// The first `count` maps.
    pub fn series(&self, count: u64) -> Series<'_> {
        Series { generator: self, count, is_unique: false }
    }
}

impl Series<'_> {
    /// Whether to pass over a map that repeats an earlier one, or is its rotation or reflection.
    /// The count stays the same.
    pub fn unique(self, is_unique: bool) -> Self {
        Series { is_unique, ..self }
    }

    /// The maps, in order.
    pub fn to_vec(self, watch: &Watch) -> Result<Vec<Map>, GenerateError> {
        let mut maps = Vec::new();
        let keep = |batch: Vec<Map>| {
            maps.extend(batch);
            Ok::<(), GenerateError>(())
        };
        self.run(watch, |map| *map, keep)?;
        Ok(maps)
    }

    /// Gives `write` the text of the maps, in order and a few whole maps at a time.
    pub fn write<E: From<GenerateError> + Send>(
        self,
        watch: &Watch,
        mut write: impl FnMut(&str) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.run(watch, Map::to_string, |texts| write(&texts.concat()))
    }

    fn run<T: Send, E: From<GenerateError> + Send>(
        self,
        watch: &Watch,
        convert: impl Fn(&Map) -> T + Sync,
        mut sink: impl FnMut(Vec<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let Series { generator, count, is_unique } = self;
        let mut unique = is_unique.then(|| Unique::new(generator, count)).transpose()?;
        let make = |(): &mut (), indices: Range<u64>| {
            let made = indices.map(|index| {
                watch.check()?;
                let generated = generator.generate(index)?;
                Ok((convert(&generated.map), is_unique.then(|| generated.fingerprint())))
            });
            made.collect::<Result<Vec<_>, GenerateError>>().map_err(E::from)
        };
        let mut done = 0;
        let deliver = |batch: Vec<(T, Option<Fingerprint>)>| {
            let mut kept = Vec::with_capacity(batch.len());
            for (item, fingerprint) in batch {
                let filter = unique.as_mut().zip(fingerprint);
                if done < count && filter.map_or(Ok(true), |(unique, map)| unique.admit(map))? {
                    kept.push(item);
                    done += 1;
                }
            }
            sink(kept)?;
            watch.report(Progress::new(done, Some(count)));
            Ok(if done == count { Flow::Enough } else { Flow::More })
        };
        let indices = if is_unique { u64::MAX } else { count };
        let batches = pipeline::ranges(indices, generator.batch_len().min(64));
        pipeline::run(batches.map(Ok), || (), make, deliver)
    }
}

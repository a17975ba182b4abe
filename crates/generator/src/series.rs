//! Many maps at once, made in parallel and handed over in order.

use std::fmt::Write;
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
        self.run(watch, <[Map]>::to_vec, keep)?;
        Ok(maps)
    }

    /// Gives `write` the text of the maps, in order and a few whole maps at a time.
    pub fn write<E: From<GenerateError> + Send>(
        self,
        watch: &Watch,
        mut write: impl FnMut(&str) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.run(watch, text_of, |text| write(&text))
    }

    /// Gives `sink` each batch of maps, after the thread that made the batch has converted it.
    fn run<T: Send, E: From<GenerateError> + Send>(
        self,
        watch: &Watch,
        convert: fn(&[Map]) -> T,
        mut sink: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let Series { generator, count, is_unique } = self;
        let mut unique = is_unique.then(|| Unique::new(generator, count)).transpose()?;
        let make = |(): &mut (), indices| {
            let (maps, fingerprints) = self.make(indices, watch)?;
            Ok((convert(&maps), maps, fingerprints))
        };
        let mut done = 0;
        let deliver = |(mut converted, mut maps, fingerprints): (T, Vec<Map>, Vec<Fingerprint>)| {
            if let Some(unique) = &mut unique {
                let mut kept = Vec::with_capacity(maps.len());
                for (map, fingerprint) in maps.iter().zip(fingerprints) {
                    if done + (kept.len() as u64) < count && unique.admit(fingerprint)? {
                        kept.push(map);
                    }
                }
                if kept.len() < maps.len() {
                    maps = kept.into_iter().copied().collect();
                    converted = convert(&maps);
                }
            }
            sink(converted)?;
            done += maps.len() as u64;
            watch.report(Progress::new(done, Some(count)));
            Ok(if done == count { Flow::Enough } else { Flow::More })
        };
        let indices = if is_unique { u64::MAX } else { count };
        let batches = pipeline::ranges(indices, generator.batch_len().min(128));
        pipeline::run(batches.map(Ok), || (), make, deliver)
    }

    /// The maps with these numbers, and their fingerprints if repeats are to be left out.
    fn make(
        self,
        indices: Range<u64>,
        watch: &Watch,
    ) -> Result<(Vec<Map>, Vec<Fingerprint>), GenerateError> {
        let mut maps = Vec::with_capacity((indices.end - indices.start) as usize);
        let mut fingerprints = Vec::new();
        for index in indices {
            watch.check()?;
            let generated = self.generator.generate(index)?;
            fingerprints.extend(self.is_unique.then(|| generated.fingerprint()));
            maps.push(generated.map);
        }
        Ok((maps, fingerprints))
    }
}

/// The maps as one text. They all have the same size.
fn text_of(maps: &[Map]) -> String {
    let most_bytes = |map: &Map| "30 30\n".len() + map.size().area() + map.size().height();
    let mut text = String::with_capacity(maps.first().map_or(0, most_bytes) * maps.len());
    maps.iter().for_each(|map| write!(text, "{map}").expect("writing to memory cannot fail"));
    text
}

//! Leaving out repeats, rotations and reflections.

use std::collections::HashSet;

use maltius_solver::{Size, Symmetry};
use xxhash_rust::xxh3::xxh3_128;

use crate::{GenerateError, Generated, Generator};

/// So many layouts without a new map are taken to mean that there are no more.
const PATIENCE: u64 = 300_000;

/// Remembers maps up to symmetry, in 16 bytes each.
#[derive(Debug)]
pub struct Unique {
    seen: HashSet<u128>,
    fruitless_tries: u64,
}

/// A 128-bit hash that a map shares with its rotations and reflections. Making it is the costly
/// part, and can be done on any thread.
#[derive(Clone, Copy, Debug)]
pub struct Fingerprint {
    hash: u128,
    tries: u32,
}

impl Generated {
    /// What [`Unique::admit`] needs to know of the map.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint {
            hash: xxh3_128(self.map.canonical().to_string().as_bytes()),
            tries: self.tries,
        }
    }
}

impl Unique {
    /// A filter for `count` maps of a generator, unless it is certain that there are fewer.
    pub fn new(generator: &Generator, count: u64) -> Result<Unique, GenerateError> {
        let most = most_unique_maps(generator);
        if count as f64 > most {
            let reason = format!("these options allow at most {most} unique maps, not {count}");
            return Err(GenerateError::Impossible(reason));
        }
        Ok(Unique { seen: HashSet::new(), fruitless_tries: 0 })
    }

    /// Whether the map is new. An error when only repeats have come for a long time.
    pub fn admit(&mut self, map: Fingerprint) -> Result<bool, GenerateError> {
        let is_new = self.seen.insert(map.hash);
        self.fruitless_tries = if is_new { 0 } else { self.fruitless_tries + u64::from(map.tries) };
        if self.fruitless_tries > PATIENCE {
            let found = self.seen.len() as u64;
            return Err(GenerateError::OnlyRepeats { found, tries: self.fruitless_tries });
        }
        Ok(is_new)
    }
}

/// An upper bound: every way to put starts, walls and exits on the board, connected or not.
fn most_unique_maps(generator: &Generator) -> f64 {
    let request = &generator.request;
    let others = request.size.area() - 2;
    let wall_counts: HashSet<usize> = match request.outcome {
        None => generator.plans.iter().map(|plan| plan.usual_walls).collect(),
        Some(_) => generator.plans.iter().flat_map(|plan| plan.allowed_walls.clone()).collect(),
    };
    let fillings = wall_counts.into_iter().map(|walls| {
        let exits = request.exits.map_or(1..=8, |exits| exits..=exits);
        choose(others, walls) * exits.map(|exits| choose(others - walls, exits)).sum::<f64>()
    });
    (distinct_starts(request.size) * fillings.sum::<f64>()).round()
}

/// The pairs of starts up to symmetry: by Burnside's lemma, the mean number that one leaves alone.
fn distinct_starts(size: Size) -> f64 {
    let fixed_pairs = |symmetry: Symmetry| {
        let fixed = size.cells().iter().filter(|&cell| symmetry.cell(size, cell) == cell).count();
        fixed * fixed.saturating_sub(1)
    };
    let counts: Vec<_> =
        Symmetry::all().filter(|s| s.size(size) == size).map(fixed_pairs).collect();
    counts.iter().sum::<usize>() as f64 / counts.len() as f64
}

fn choose(n: usize, k: usize) -> f64 {
    (0..k).map(|i| n.saturating_sub(i) as f64 / (i + 1) as f64).product()
}

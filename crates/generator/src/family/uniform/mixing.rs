//! The evidence that the chain runs long enough.
//!
//! For each line of the table, 100 chains from `rubble` and 100 from a solid block are compared with
//! one run that is 100 times as long. *Memory* is the longest integrated autocorrelation time of any
//! feature, in rounds. *Miss* is the greatest of the 16 differences between means, in standard
//! errors. Chance alone gives a miss of about 2.
//!
//! | Board | Walls | Exits on the border | Rounds | Memory | Miss |
//! |---|---|---|---|---|---|
//! | 30×30 | 360 | | 19 | 0.5 | 2.6 |
//! | 30×30 | 450 | | 28 | 0.9 | 2.2 |
//! | 30×30 | 540 | | 48 | 2.7 | 2.0 |
//! | 30×30 | 630 | | 99 | 9.4 | 2.1 |
//! | 30×30 | 720 | | 268 | 26.9 | 1.7 |
//! | 30×30 | 765 | | 417 | 28.9 | 2.2 |
//! | 30×30 | 810 | | 282 | 29.6 | 2.1 |
//! | 30×30 | 870 | | 102 | 6.9 | 2.0 |
//! | 15×15 | 160 | | 108 | 5.5 | 2.4 |
//! | 30×10 | 210 | | 99 | 5.4 | 2.1 |
//! | 30×4 | 80 | | 76 | 2.2 | 1.5 |
//! | 30×2 | 30 | | 28 | 1.5 | 2.5 |
//! | 30×1 | 15 | | 28 | 0.5 | 0.4 |
//! | 30×30 | 360 | 8 | 19 | 0.6 | 1.9 |
//! | 30×30 | 360 | 110 | 19 | 0.6 | 2.6 |
//! | 30×3 | 36 | 8 | 19 | 1.1 | 1.2 |
//!
//! This command prints the table:
//!
//! ```sh
//! cargo test --release -p maltius-generator --lib mixing -- --include-ignored --nocapture
//! ```

use std::collections::HashMap;

use maltius_solver::{Cell, Cells, Layout};

use super::{Floors, chain, rubble};
use crate::{ExitsOn, Random};

const FEATURES: [&str; 8] =
    ["loops", "core", "diameter", "border", "centre", "spread", "slant", "stretch"];

type Features = [f64; FEATURES.len()];

fn floors(size: &str, walls: usize, border_exits: usize) -> Floors {
    Floors { size: size.parse().unwrap(), walls, border_exits }
}

/// The floor's local make-up, then its long paths, its place and its overall shape, which are the
/// slowest to change.
fn features(floors: Floors, open: &Cells) -> Features {
    let layout = Layout::new(floors.size, *open, open.iter().take(1).collect()).unwrap();
    let edges = open.iter().map(|cell| layout.moves(cell).count() - 1).sum::<usize>() / 2;
    let farthest = |from: &Cells| {
        let steps = layout.distances(from);
        open.iter().map(|cell| (steps[cell.index()].unwrap(), cell)).max().unwrap()
    };
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        let values = open.iter().map(|cell| of(cell.x() as f64, cell.y() as f64));
        values.sum::<f64>() / open.len() as f64
    };
    let (centre_x, centre_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let (across, down) =
        (mean(&|x, _| (x - centre_x).powi(2)), mean(&|_, y| (y - centre_y).powi(2)));
    [
        (edges + 1 - open.len()) as f64,
        layout.core().len() as f64,
        farthest(&farthest(layout.exits()).1.into()).0.into(),
        (*open & ExitsOn::Border.cells(floors.size)).len() as f64,
        centre_x + centre_y,
        across + down,
        mean(&|x, y| (x - centre_x) * (y - centre_y)),
        across - down,
    ]
}

/// The values of one feature, in the order in which they came.
struct Trace(Vec<f64>);

impl Trace {
    fn all(floors: Floors, opens: impl Iterator<Item = Cells>) -> [Trace; FEATURES.len()] {
        let samples: Vec<_> = opens.map(|open| features(floors, &open)).collect();
        std::array::from_fn(|feature| Trace(samples.iter().map(|sample| sample[feature]).collect()))
    }

    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    fn covariance(&self, lag: usize) -> f64 {
        let (mean, pairs) = (self.mean(), self.0.iter().zip(&self.0[lag..]));
        pairs.map(|(a, b)| (a - mean) * (b - mean)).sum::<f64>() / self.0.len() as f64
    }

    /// The integrated autocorrelation time, over a window of six times itself. Independent values
    /// have 0.5.
    fn memory(&self) -> f64 {
        let (variance, mut time, mut lag) = (self.covariance(0), 0.5, 1);
        while variance > 1e-9 && (lag as f64) < 6.0 * time {
            time += self.covariance(lag) / variance;
            lag += 1;
        }
        time
    }

    /// By how many standard errors the mean of independent values misses that of the reference.
    fn miss(&self, reference: &Trace) -> f64 {
        let variance = self.covariance(0) / self.0.len() as f64
            + reference.covariance(0) * 2.0 * reference.memory() / reference.0.len() as f64;
        (self.mean() - reference.mean()).abs() / variance.sqrt().max(1e-6)
    }
}

/// A solid block at the top of the board, which is as far from a usual floor as any.
fn slab(floors: Floors) -> Cells {
    floors.size.cells().iter().take(floors.open_cells()).collect()
}

/// The greatest miss of any feature, over chains from rubble and chains from a slab.
fn greatest_miss(floors: Floors, reference: &[Trace], chains: usize, random: &mut Random) -> f64 {
    let mut greatest = 0.0f64;
    for is_from_slab in [false, true] {
        let ends = (0..chains).map(|_| {
            let rubble = rubble::carve(floors.size, floors.walls, random);
            let start = if is_from_slab { slab(floors) } else { rubble };
            chain::run(floors, start, floors.rounds(), random)
        });
        for ((trace, reference), name) in
            Trace::all(floors, ends).iter().zip(reference).zip(FEATURES)
        {
            let miss = trace.miss(reference);
            assert!(miss < 4.5, "{floors:?}, from a slab: {is_from_slab}, {name}: {miss:.1}");
            greatest = greatest.max(miss);
        }
    }
    greatest
}

fn miss_from_scattering(floors: Floors, chains: usize) -> f64 {
    let mut random = Random::new(0, floors.walls as u64);
    let exact = (0..2 * chains).map(|_| floors.scatter(usize::MAX, &mut random).unwrap());
    greatest_miss(floors, &Trace::all(floors, exact), chains, &mut random)
}

#[test]
fn the_chain_agrees_with_scattering_where_both_work() {
    for floors in [floors("7x6", 21, 0), floors("12", 48, 6), floors("14x2", 10, 0)] {
        miss_from_scattering(floors, 300);
    }
}

#[test]
fn both_methods_give_each_floor_of_a_small_board_its_exact_share() {
    const DRAWS: usize = 12_000;
    let mut random = Random::new(0, 0);
    for floors in [floors("4x3", 7, 0), floors("4x3", 3, 0), floors("4x3", 6, 3)] {
        let board: Vec<Cell> = floors.size.cells().iter().collect();
        let subset = |bits: u32| (0..12).filter(|i| bits >> i & 1 == 1).map(|i| board[i]).collect();
        let places = |open: Cells| {
            let border = (open & ExitsOn::Border.cells(floors.size)).len();
            (0..floors.border_exits).map(|taken| (border - taken) as f64).product()
        };
        let weights: HashMap<Cells, f64> = (0..1 << 12)
            .map(subset)
            .filter(|open: &Cells| open.len() == floors.open_cells())
            .filter(|open| open.iter().take(1).collect::<Cells>().flood(open) == *open)
            .map(|open| (open, places(open)))
            .collect();
        for is_chain in [false, true] {
            let mut counts: HashMap<Cells, f64> = weights.keys().map(|&open| (open, 0.0)).collect();
            for _ in 0..DRAWS {
                let open = match is_chain {
                    true => chain::run(floors, slab(floors), floors.rounds(), &mut random),
                    false => floors.scatter(usize::MAX, &mut random).unwrap(),
                };
                *counts.get_mut(&open).expect("the floor is connected") += 1.0;
            }
            let unit = DRAWS as f64 / weights.values().sum::<f64>();
            let misfit = |(open, weight): (&Cells, &f64)| {
                (counts[open] - weight * unit).powi(2) / (weight * unit)
            };
            let (chi_square, freedom) =
                (weights.iter().map(misfit).sum::<f64>(), weights.len() as f64 - 1.0);
            assert!(
                chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(),
                "{floors:?}: {chi_square}"
            );
        }
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_chain_outlasts_its_memory_at_every_density() {
    for floors in [floors("30", 225, 0), floors("30", 200, 8)] {
        println!("{floors:?} misses scattering by {:.1}", miss_from_scattering(floors, 300));
    }
    println!("| Board | Walls | Border exits | Rounds | Memory | Greatest miss |");
    let square = [360, 450, 540, 630, 720, 765, 810, 870].map(|walls| floors("30", walls, 0));
    let others = [("15", 160), ("30x10", 210), ("30x4", 80), ("30x2", 30), ("30x1", 15)];
    let others = others.map(|(size, walls)| floors(size, walls, 0));
    let bordered = [floors("30", 360, 8), floors("30", 360, 110), floors("30x3", 36, 8)];
    for floors in square.into_iter().chain(others).chain(bordered) {
        let (rounds, mut random) = (floors.rounds(), Random::new(0, floors.walls as u64));
        let mut open = chain::run(floors, slab(floors), 4 * rounds, &mut random);
        let long_run = (0..100 * rounds).map(|_| {
            open = chain::run(floors, open, 1, &mut random);
            open
        });
        let reference = Trace::all(floors, long_run);
        let memory = reference.iter().map(Trace::memory).fold(0.0, f64::max);
        let miss = greatest_miss(floors, &reference, 100, &mut random);
        let Floors { size, walls, border_exits } = floors;
        println!("| {size} | {walls} | {border_exits} | {rounds} | {memory:.1} | {miss:.1} |");
        assert!(rounds as f64 >= 6.0 * memory);
    }
}

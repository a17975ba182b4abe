//! Keeping a long seed safe from a spreadsheet, and noticing one that it has rounded.

use maltius_generator::Options;
use maltius_solver::Solver;
use maltius_work::Watch;

use super::row::SummaryRow;
use crate::examples::Examples;
use crate::study::sampler::Drawn;

/// From here on a spreadsheet shows a number with an exponent, and saves only the digits shown.
pub(crate) const FIRST_ROUNDED: u64 = 10u64.pow(11);
/// From here on a spreadsheet cannot hold all the digits of a number.
const FIRST_TOO_LONG: u64 = 10u64.pow(15);
/// From here on a floating-point number cannot hold every whole number.
const FIRST_INEXACT: u64 = 1 << 53;
/// This is the widest gap between two floating-point numbers of 64 bits that a seed can lie in.
const WIDEST_GAP: u64 = 2048;

/// The greatest power of ten that divides the seed.
fn last_place(seed: u64) -> u64 {
    let powers = (0..20).map(|zeros| 10u64.pow(zeros));
    powers.take_while(|&power| power <= seed && seed.is_multiple_of(power)).last().unwrap_or(1)
}

/// Whether a spreadsheet, pandas or R could have made this seed out of another.
pub(crate) fn looks_rounded(seed: u64) -> bool {
    let place = last_place(seed);
    let has_digits = |most: u32| place > 1 && seed / place < 10u64.pow(most);
    seed >= FIRST_ROUNDED && has_digits(6)
        || seed >= FIRST_TOO_LONG && has_digits(17)
        || seed >= FIRST_INEXACT && seed as f64 as u64 == seed
}

/// Whether rounding `original`, or cutting its last digits off, could have given `rounded`.
pub(crate) fn may_round_to(original: u64, rounded: u64) -> bool {
    let gap = if rounded >= FIRST_INEXACT { WIDEST_GAP } else { 0 };
    original.abs_diff(rounded) < last_place(rounded).saturating_add(gap)
}

/// Whether the maps of these options end as the examples say. If not, they are of another seed.
pub(crate) fn gives_examples(options: &Options, row: &SummaryRow, examples: &Examples) -> bool {
    let (Ok(sampler), mut solver) = (row.sampler(options), Solver::default()) else {
        return false;
    };
    examples.iter().all(|(reason, example)| {
        sampler.draw(example.index, &Watch::default()).is_ok_and(|Drawn { made, .. }| {
            if row.all_starts {
                return solver.all_starts(made.map.layout()).count(reason) > 0;
            }
            let solution = solver.solve(&made.map);
            (solution.reason, solution.rounds.unwrap_or(0)) == (reason, example.rounds)
        })
    })
}

#[test]
fn every_rounding_of_a_seed_is_suspected() {
    let seed = 1_234_567_890_123_456_789;
    assert!(!looks_rounded(seed) && !looks_rounded(seed + 1) && !looks_rounded(1_000_000));
    for rounded in [
        1_234_570_000_000_000_000,
        1_234_567_890_123_450_000,
        1_234_567_890_123_460_000,
        1_234_567_890_123_456_800,
        1_234_567_890_123_456_768,
    ] {
        assert!(looks_rounded(rounded) && may_round_to(seed, rounded), "{rounded}");
    }
    assert!(!may_round_to(seed, 1_234_567_890_123_470_000));
}

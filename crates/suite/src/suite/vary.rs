//! Varying a chosen map, so that each seed has its own maps and they meet more of the open goals.

use maltius_generator::Random;
use maltius_solver::{Map, exact};
use rayon::prelude::*;

use crate::coverage::{CoverageCounts, MapCoverage};
use crate::sources::mutation::{mutated, similar, turned};

/// This many variants are analysed side by side.
const VARIANTS_IN_A_ROUND: usize = 4;
/// Analysing a map takes as much effort as it has open cells, and this much more.
const EFFORT_FOR_ANY_MAP: usize = 60;
/// The first variant may gain this much less than its map, which is about one minor goal.
const TOLERANCE: u64 = 30_000;
/// A later one may gain this much less than the best so far, so that the search gets far from where
/// it started.
const DRIFT: u64 = 4_000;

/// The variant that a local search finds for the place of `member`, which `counts` must not
/// hold. It has the same outcome. It is the member itself only if every variant loses too much.
pub(super) fn varied(
    member: &MapCoverage,
    counts: &CoverageCounts,
    is_allowed: impl Fn(&Map) -> bool,
    effort: usize,
    random: &mut Random,
) -> MapCoverage {
    let (outcome, gain) = (exact::outcome(&member.map), counts.gain(member));
    let (mut best, mut least) = (member.clone(), gain.saturating_sub(TOLERANCE));
    let each = VARIANTS_IN_A_ROUND * (member.map.layout().open().len() + EFFORT_FOR_ANY_MAP);
    for round in 0..effort.div_ceil(each) {
        let propose = |number: usize| {
            let is_bold = number % 2 == 1;
            let changed = match is_bold {
                true => mutated(&best.map, random)?,
                false => similar(&best.map, 1, random),
            };
            Some(if round == 0 { turned(&changed, random) } else { changed })
        };
        let is_fit = |map: &Map| exact::outcome(map) == outcome && is_allowed(map);
        let variants = (0..8 * VARIANTS_IN_A_ROUND).filter_map(propose).filter(is_fit);
        let variants: Vec<_> = variants.take(VARIANTS_IN_A_ROUND).collect();
        let mut variants: Vec<_> = variants.par_iter().map(MapCoverage::new).collect();
        variants.sort_by_cached_key(|variant| std::cmp::Reverse(counts.gain(variant)));
        if let Some(better) = variants.iter().find_map(|it| counts.successor(&best, it, least)) {
            let gain = counts.gain(&better);
            (least, best) = (least.max(gain.saturating_sub(DRIFT)), better);
        }
    }
    best
}

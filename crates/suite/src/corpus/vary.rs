//! Varying a map of the corpus, so that no seed's tests can be looked up in the program.

use maltius_generator::Random;
use maltius_solver::{Map, Symmetry};

use super::mutation::{mutated, slightly_mutated};
use crate::coverage::counts::CoverageCounts;
use crate::coverage::map_coverage::MapCoverage;
use crate::flaws::Flaw;
use maltius_solver::exact;

/// A variant may lose this part of what its map adds to the set.
const PARTS_OF_TOLERANCE: u64 = 40;
/// The changes that are tried in search of one that keeps the reason and about the rounds.
const TRIES_FOR_A_CHANGE: usize = 60;
/// One try in this many makes an edit of any size, because few small edits keep a map extreme.
const TRIES_TO_A_BOLD_ONE: usize = 4;
/// While no variant is good enough, the search goes on for this many times its usual tries. It goes
/// on longer still if the map is small, which makes it quick to analyse, or if the best variant is
/// poor.
const PATIENCE: usize = 4;
const MOST_PATIENCE: usize = 20;
const MOST_CELLS_OF_A_SMALL_MAP: usize = 40;
/// A variant is poor if it loses this many times what is tolerated.
const POOR: u64 = 8;

/// The map with up to `count` small changes that keep its reason, and nearly its rounds.
pub(crate) fn similar(map: &Map, count: usize, random: &mut Random) -> Map {
    let solution = exact::solve(map);
    let is_alike = |changed: &Map| {
        exact::reason(changed) == solution.reason
            && exact::solve(changed).rounds >= solution.rounds.map(|rounds| rounds - rounds / 100)
    };
    (0..count).fold(*map, |map, _| {
        let mut changes = (0..TRIES_FOR_A_CHANGE).filter_map(|_| slightly_mutated(&map, random));
        changes.find(is_alike).unwrap_or(map)
    })
}

pub(crate) fn turned(map: &Map, random: &mut Random) -> Map {
    Symmetry::all().nth(random.below(8)).map_or(*map, |symmetry| symmetry.map(map))
}

/// Finds a variant of `member` that meets nearly all the goals for which the set in `counts`
/// depends on it, and on which the flaws in `required_kills` still fail. The result is the best of
/// at least `tries` variants, each made from the best so far.
pub(crate) fn varied(
    member: &MapCoverage,
    counts: &CoverageCounts,
    required_kills: &[&Flaw],
    is_allowed: impl Fn(&Map) -> bool,
    tries: usize,
    random: &mut Random,
) -> MapCoverage {
    let goals = &member.goals[..member.goals.len() - member.flaws().count()];
    let tolerance = counts.loss(member, goals) / PARTS_OF_TOLERANCE;
    let loss = |variant: &MapCoverage| {
        let mut kept = variant.goals.clone();
        kept.sort_unstable();
        let lost = goals.iter().copied().filter(|goal| kept.binary_search(goal).is_err());
        counts.loss(member, &lost.collect::<Vec<_>>())
    };
    let is_fit = |map: &Map| {
        is_allowed(map) && required_kills.iter().all(|flaw| flaw.is_exposed_by(&[*map]))
    };

    let upright = member.map;
    let (mut base, mut best) = (upright, None::<(MapCoverage, u64)>);
    let is_small = upright.layout().open().len() <= MOST_CELLS_OF_A_SMALL_MAP;
    for attempt in 0..MOST_PATIENCE * tries * if is_small { 3 } else { 1 } {
        let is_late = attempt >= PATIENCE * tries && !is_small;
        let bearable = if is_late { POOR * tolerance } else { tolerance };
        if attempt >= tries && best.as_ref().is_some_and(|(_, lost)| *lost <= bearable) {
            break;
        }
        let is_bold = (attempt + 1) % TRIES_TO_A_BOLD_ONE == 0;
        let bold = is_bold.then(|| mutated(&base, random)).flatten();
        let changed = bold
            .filter(|bold| exact::reason(bold) == exact::reason(&base))
            .unwrap_or_else(|| similar(&base, if attempt < tries { 2 } else { 1 }, random));
        let changed = if attempt < 2 { turned(&changed, random) } else { changed };
        if changed.canonical() == upright.canonical() || !is_fit(&changed) {
            continue;
        }
        let variant = MapCoverage::new(&changed);
        let lost = loss(&variant);
        if lost <= tolerance {
            base = changed;
        }
        if best.as_ref().is_none_or(|(_, least)| lost <= tolerance.max(*least)) {
            best = Some((variant, lost));
        }
    }
    best.map_or_else(|| member.clone(), |(variant, _)| variant)
}

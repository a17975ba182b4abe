//! Varying a map of the stock, so that no seed's tests can be looked up in the program.

use maltius_generator::Random;
use maltius_solver::{Map, Symmetry};

use super::reshape::{reshaped, touched};
use crate::coverage::ledger::Ledger;
use crate::coverage::profile::Profile;
use crate::flaws::Flaw;
use maltius_solver::exact;

/// A variant may lose this part of what its map adds to the set.
const PARTS_OF_TOLERANCE: u64 = 40;
/// The changes that are tried in search of one that keeps the reason and about the rounds.
const TRIES_FOR_A_CHANGE: usize = 60;
/// One try in so many is a change of any size, since an extreme map has few near neighbours.
const TRIES_TO_A_BOLD_ONE: usize = 4;
/// While no variant is good enough, the search goes on for so many times as long. It goes on
/// longer for a small map, which is quick to study, and while the best variant is poor.
const PATIENCE: usize = 4;
const MOST_PATIENCE: usize = 20;
const MOST_CELLS_OF_A_SMALL_MAP: usize = 40;
/// A variant is poor if it loses so many times what is tolerated.
const POOR: u64 = 8;

/// The map with up to `count` small changes that keep its reason, and nearly its rounds.
pub(crate) fn tweaked(map: &Map, count: usize, random: &mut Random) -> Map {
    let solution = exact::solve(map);
    let is_alike = |changed: &Map| {
        exact::reason(changed) == solution.reason
            && exact::solve(changed).rounds >= solution.rounds.map(|rounds| rounds - rounds / 100)
    };
    (0..count).fold(*map, |map, _| {
        let mut changes = (0..TRIES_FOR_A_CHANGE).filter_map(|_| touched(&map, random));
        changes.find(is_alike).unwrap_or(map)
    })
}

pub(crate) fn turned(map: &Map, random: &mut Random) -> Map {
    Symmetry::all().nth(random.below(8)).map_or(*map, |symmetry| symmetry.map(map))
}

/// A variant that does nearly all that the ledger's set needs of this member, and on which its
/// `duties` still fail. It is the best of `tries`, each of which starts from the best so far.
pub(crate) fn varied(
    member: &Profile,
    ledger: &Ledger,
    duties: &[&Flaw],
    is_allowed: impl Fn(&Map) -> bool,
    tries: usize,
    random: &mut Random,
) -> Profile {
    let needs = &member.needs[..member.needs.len() - member.flaws().count()];
    let tolerance = ledger.loss(member, needs) / PARTS_OF_TOLERANCE;
    let loss = |variant: &Profile| {
        let mut kept = variant.needs.clone();
        kept.sort_unstable();
        let lost = needs.iter().copied().filter(|need| kept.binary_search(need).is_err());
        ledger.loss(member, &lost.collect::<Vec<_>>())
    };
    let is_fit =
        |map: &Map| is_allowed(map) && duties.iter().all(|flaw| flaw.is_exposed_by(&[*map]));

    let upright = member.map;
    let (mut base, mut best) = (upright, None::<(Profile, u64)>);
    let is_small = upright.layout().open().len() <= MOST_CELLS_OF_A_SMALL_MAP;
    for attempt in 0..MOST_PATIENCE * tries * if is_small { 3 } else { 1 } {
        let is_weary = attempt >= PATIENCE * tries && !is_small;
        let bearable = if is_weary { POOR * tolerance } else { tolerance };
        if attempt >= tries && best.as_ref().is_some_and(|(_, lost)| *lost <= bearable) {
            break;
        }
        let is_bold = (attempt + 1) % TRIES_TO_A_BOLD_ONE == 0;
        let bold = is_bold.then(|| reshaped(&base, random)).flatten();
        let changed = bold
            .filter(|bold| exact::reason(bold) == exact::reason(&base))
            .unwrap_or_else(|| tweaked(&base, if attempt < tries { 2 } else { 1 }, random));
        let changed = if attempt < 2 { turned(&changed, random) } else { changed };
        if changed.canonical() == upright.canonical() || !is_fit(&changed) {
            continue;
        }
        let variant = Profile::new(&changed);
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

//! Putting maps into files, for the dialects that have several in one.

use maltius_solver::Dialect;

use super::choose::Candidate;
use crate::Flaw;
use crate::subtasks::Subtasks;

/// The squares of the maps' open cells, summed: as much as three empty 30×30 boards, on which the
/// textbook method needs under 0.1 s.
const MOST_WORK: usize = 3 * 900 * 900;
const MOST_MAPS: usize = 8;

/// Fills `count` files with the first candidates that fit.
pub(super) fn pack(
    candidates: impl Iterator<Item = Candidate>,
    count: usize,
    subtasks: &Subtasks,
) -> Vec<Vec<Candidate>> {
    let work = |candidate: &Candidate| candidate.map.layout().open().len().pow(2);
    let mut files: Vec<Vec<Candidate>> = Vec::new();
    for candidate in candidates.take(count * MOST_MAPS) {
        let has_room = |file: &&mut Vec<Candidate>| {
            subtasks.first_fit(&file[0].map) == subtasks.first_fit(&candidate.map)
                && file.len() < MOST_MAPS
                && file.iter().map(work).sum::<usize>() + work(&candidate) <= MOST_WORK
        };
        if let Some(file) = files.iter_mut().find(has_room) {
            file.push(candidate);
        } else if files.len() < count {
            files.push(vec![candidate]);
        }
    }
    files.into_iter().map(in_treacherous_order).collect()
}

pub(super) fn most_maps(files: usize, dialect: Dialect) -> usize {
    files * if dialect.holds_many() { MOST_MAPS } else { 1 }
}

/// The biggest map first, and then each time the one on which most left-over state shows.
fn in_treacherous_order(mut rest: Vec<Candidate>) -> Vec<Candidate> {
    let stale_flaws = || Flaw::all().iter().filter(|flaw| !flaw.applies_to(Dialect::Single));
    let mut file: Vec<Candidate> = Vec::new();
    while let Some(next) = (0..rest.len()).max_by_key(|&i| {
        let exposed = |last: &Candidate| {
            stale_flaws().filter(|flaw| flaw.is_exposed_by(&[last.map, rest[i].map])).count()
        };
        (file.last().map(exposed), rest[i].map.size().area())
    }) {
        file.push(rest.remove(next));
    }
    file
}

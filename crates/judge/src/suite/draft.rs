//! The chosen tests of a suite, before they are confirmed.

use std::collections::BTreeSet;

use maltius_solver::Map;
use maltius_work::Cancelled;
use rayon::prelude::*;

use super::choose::{self, Candidate};
use super::error::SuiteError;
use super::options::SuiteOptions;
use super::{files, needs};
use crate::exact;

/// Hears how many tests' worth of choosing is done, and fails if the work is to stop.
pub(super) type OnProgress<'a> = dyn Fn(usize) -> Result<(), Cancelled> + Sync + 'a;

pub(super) struct Draft {
    pub(super) tests: Vec<DraftTest>,
    /// The kinds of map that there was no room for.
    pub(super) unmet: Vec<String>,
}

pub(super) struct DraftTest {
    pub(super) purpose: String,
    pub(super) maps: Vec<Map>,
}

impl Draft {
    /// Chooses `room` tests to go with the `given` maps.
    pub(super) fn new(
        options: &SuiteOptions,
        given: &[Map],
        room: usize,
        on_progress: &OnProgress,
    ) -> Result<Draft, SuiteError> {
        let pool = match files::most_maps(room, options.dialect) {
            0 => Vec::new(),
            maps => choose::pool(options.seed, maps, given),
        };
        on_progress(room)?;
        let given: Vec<_> = given.par_iter().map(|&map| Candidate::new(map)).collect();
        let mut unmet: BTreeSet<_> = pool.iter().flat_map(|one| one.needs.clone()).collect();
        let ranked = choose::ranked(pool, &given);
        let mut chosen: Vec<_> = match options.dialect.holds_many() {
            true => files::pack(ranked, room, &options.subtasks),
            false => ranked.take(room).map(|candidate| vec![candidate]).collect(),
        };
        let subtask = |file: &[Candidate]| options.subtasks.first_fit(&file[0].map);
        chosen.sort_by_key(|file| (subtask(file), file[0].map.size().area()));
        for need in chosen.iter().flatten().chain(&given).flat_map(|candidate| &candidate.needs) {
            unmet.remove(need);
        }
        let test = |file: Vec<Candidate>| DraftTest {
            purpose: purpose(&file),
            maps: file.iter().map(|candidate| candidate.map).collect(),
        };
        Ok(Draft { tests: chosen.into_iter().map(test).collect(), unmet: Vec::from_iter(unmet) })
    }
}

fn purpose(file: &[Candidate]) -> String {
    let about = |Candidate { map, needs, .. }: &Candidate, most: usize| match needs.len().min(most)
    {
        0 => format!("{} on {}, to expose flaws", needs::phrase(exact::reason(map)), map.size()),
        count => needs[..count].join("; "),
    };
    if let [only] = file {
        return about(only, 4);
    }
    let phrases: Vec<_> = file.iter().map(|candidate| about(candidate, 1)).collect();
    format!("{} maps, in an order that shows stale state: {}", file.len(), phrases.join("; "))
}

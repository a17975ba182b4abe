//! Putting maps into files, for the dialects that have several in one.

use std::collections::HashSet;

use maltius_generator::Random;
use maltius_solver::Map;
use rayon::prelude::*;

use super::bulk::{self, MOST_WORK, Sequence, work};
use super::choose::Choice;
use super::constrained::is_scored;
use super::options::SuiteOptions;
use crate::subtasks::{Constraints, Subtasks};

/// About this many of the corpus's maps fit in a file.
pub(super) const CHOICES_IN_A_FILE: usize = 14;

type Recipe<'a> = Box<dyn Fn(&mut Random) -> Sequence + Send + Sync + 'a>;

/// Fills up to `count` files with the first choices that fit. A file keeps to one subtask.
pub(super) fn pack(choices: Vec<Choice>, count: usize, subtasks: &Subtasks) -> Vec<Vec<Choice>> {
    let mut files: Vec<Vec<Choice>> = Vec::new();
    for choice in choices {
        let has_room = |file: &&mut Vec<Choice>| {
            subtasks.first_fit(&file[0].map) == subtasks.first_fit(&choice.map)
                && file.iter().chain([&choice]).map(|one| work(&one.map)).sum::<usize>()
                    <= MOST_WORK
        };
        if let Some(file) = files.iter_mut().find(has_room) {
            file.push(choice);
        } else if files.len() < count {
            files.push(vec![choice]);
        }
    }
    files
}

/// Up to `count` files of maps in bulk, the most valuable first, with no map that is `seen`.
/// Each comes with what it is for.
pub(super) fn sequences(
    options: &SuiteOptions,
    count: usize,
    mut seen: HashSet<Map>,
    is_wanted: impl Fn() -> bool + Sync,
) -> Vec<(&'static str, Vec<Map>)> {
    let make = |(place, recipe): (usize, Recipe)| {
        is_wanted().then(|| recipe(&mut Random::new(options.seed, (1 << 32) + place as u64)))
    };
    let recipes: Vec<_> = recipes(&options.subtasks).take(count).collect();
    let files: Vec<_> = recipes.into_par_iter().enumerate().filter_map(make).collect();
    let mut is_new = |map: &Map| is_scored(&options.subtasks, map) && seen.insert(map.canonical());
    let files = files.into_iter().map(|file| (file.about, file.maps_if(&mut is_new)));
    files.filter(|(_, maps)| !maps.is_empty()).collect()
}

/// The recipes for files, without end.
fn recipes(subtasks: &Subtasks) -> impl Iterator<Item = Recipe<'_>> {
    let is_general = |constraints: &Constraints| *constraints == Constraints::default();
    let all_constraints = subtasks.iter().map(|subtask| &subtask.constraints);
    let narrow = all_constraints.clone().filter(move |constraints| !is_general(constraints));
    let within = narrow.map(|constraints| -> Recipe {
        Box::new(move |random| bulk::pairs_within(constraints, random))
    });
    let takes_any = subtasks.is_empty() || all_constraints.clone().any(is_general);
    let general = move |recipes: &'static [fn(&mut Random) -> Sequence]| {
        let recipes = recipes.iter().filter(move |_| takes_any);
        recipes.map(|recipe| -> Recipe { Box::new(recipe) })
    };
    let first = general(&[
        bulk::small_pairs,
        bulk::small_mutants,
        bulk::stamps,
        bulk::slow_games,
        bulk::big_pairs,
        bulk::smallest_forks,
        bulk::full_boards,
        bulk::shrinking_pairs,
    ]);
    let more_within = within.clone().cycle().take(if takes_any { 0 } else { usize::MAX });
    first.chain(within).chain(more_within).chain(general(&[bulk::small_mutants]).cycle())
}

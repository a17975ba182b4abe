//! The loop that chooses a suite's tests. In each turn it takes the candidate that meets the most
//! open goals.

use std::collections::HashSet;

use maltius_generator::Random;
use maltius_sets::Test;
use maltius_solver::{Map, Symmetry, exact};
use maltius_work::Cancelled;
use rayon::prelude::*;

use super::candidates::{Candidate, Pool};
use super::error::SuiteError;
use super::options::SuiteOptions;
use super::plan::Plan;
use crate::corpus::CORPUS;
use crate::coverage::{Annealing, CoverageCounts, MapCoverage};
use crate::sources::mutation::is_distinctive;
use crate::sources::new_pair;
use crate::subtasks::{Constraints, Subtask, Subtasks};

/// Only this many of the given maps count as cover, which bounds the time that they take.
const MOST_GIVEN: usize = 100;
/// A subtask with constraints of its own gets up to this many turns before all others.
const MOST_TURNS_FOR_A_SUBTASK: usize = 8;
/// A twin is a map that looks like another of the suite, and has another answer.
/// Where a test is one map, one of this many tests is a twin. So an answer cannot be told from the
/// most similar test of another seed.
const TESTS_FOR_A_TWIN: usize = 3;
/// A file of many maps holds about this many of those that are chosen one by one.
const MAPS_IN_A_FILE: usize = 8;
/// Three twins are chosen from those of this many maps, which the seed picks. With more choice,
/// different seeds would take the same twins.
const PARENTS_FOR_THREE_TWINS: usize = 4;
/// The first so many maps get the full effort when they are varied. A map in a file of many gets
/// little, since further maps cover more.
const MOST_WITH_FULL_EFFORT: usize = 54;
const FULL_EFFORT: usize = 32_000;
const LITTLE_EFFORT: usize = 1_500;
/// Each chosen map is compared with the other candidates this many times.
const PASSES_OF_SWAPS: usize = 2;

/// Hears which share of the choosing is done, and fails if the work is to stop.
pub(super) type OnProgress<'a> = dyn Fn(f64) -> Result<(), Cancelled> + Sync + 'a;

/// The maps that may take the place of a chosen one.
enum Rivals {
    /// The candidates that have not been taken.
    Candidates,
    /// The variants that a local search finds with this effort.
    Variants { effort: usize },
    /// Those of the variants that still look like the map, so that a twin stays near its parent.
    Lookalikes { effort: usize },
}

struct Chooser<'a> {
    options: &'a SuiteOptions,
    on_progress: &'a OnProgress<'a>,
    pool: Pool<'a>,
    plan: Plan<'a>,
    counts: CoverageCounts,
    /// The canonical forms of the given maps and of all that have been in the plan.
    used: HashSet<Map>,
    /// About how many maps are to be chosen one by one.
    wanted: usize,
    random: Random,
}

/// Chooses `room` tests to go with the `given` maps. Also returns how many of their maps were
/// chosen one by one, and not as part of a whole file.
pub(super) fn chosen_tests(
    options: &SuiteOptions,
    given: &[Map],
    room: usize,
    on_progress: &OnProgress,
) -> Result<(Vec<Test>, usize), SuiteError> {
    if room == 0 {
        return Ok((Vec::new(), 0));
    }
    let (subtasks, holds_many) = (&options.subtasks, options.dialect.holds_many());
    let mut counts = CoverageCounts::new(subtasks.iter().map(|subtask| &subtask.constraints));
    let counted = given.par_iter().take(MOST_GIVEN).map(|map| MapCoverage::new(map).with_flaws());
    counted.collect::<Vec<_>>().iter().for_each(|coverage| counts.add(coverage));
    let check = || on_progress(0.0);
    let mut chooser = Chooser {
        options,
        on_progress,
        pool: Pool::new(given, subtasks, &check),
        plan: Plan::new(options, room),
        counts,
        used: given.iter().map(Map::canonical).collect(),
        wanted: if holds_many { (room * MAPS_IN_A_FILE).min(CORPUS.len()) } else { room },
        random: Random::new(options.seed, 0),
    };
    let twins = room / TESTS_FOR_A_TWIN;
    chooser.choose(if holds_many { 0 } else { twins })?;

    let Chooser { plan, counts, mut random, .. } = chooser;
    let chosen = plan.maps.len();
    let tests = plan.into_tests(given, &counts, &|| on_progress(1.0), &mut random)?;
    Ok((tests, chosen))
}

impl Chooser<'_> {
    /// Fills the plan. The last `twins` of its tests go to twins of the maps before them.
    fn choose(&mut self, twins: usize) -> Result<(), SuiteError> {
        let subtasks = &self.options.subtasks;
        let own = with_own_constraints(subtasks);
        // Together these subtasks get up to half of the turns.
        let turns = (self.wanted / (2 * own.len()).max(1)).clamp(1, MOST_TURNS_FOR_A_SUBTASK);
        self.pool.add_stored(self.wanted, &mut self.random)?;
        for subtask in &own {
            self.pool.add_constrained(subtask, turns, &mut self.random)?;
        }
        self.pool.add_new(self.wanted, &mut self.random)?;
        if self.options.dialect.holds_many() {
            self.pool.add_files();
        }

        for subtask in own.iter().cycle().take(turns * own.len()) {
            self.take(twins, |candidate| keeps(candidate, &subtask.constraints));
        }
        while self.take(twins, |_| true) {}
        let maps = self.plan.maps.len();
        // A map that was taken early may have become needless since.
        for place in (0..maps).cycle().take(PASSES_OF_SWAPS * maps) {
            self.replace(place, Rivals::Candidates);
        }
        let is_room_scarce = !self.options.dialect.holds_many();
        for place in 0..maps {
            let is_full = is_room_scarce && place < MOST_WITH_FULL_EFFORT;
            let effort = if is_full { FULL_EFFORT } else { LITTLE_EFFORT };
            self.vary(place, Rivals::Variants { effort })?;
        }
        if twins > 0 {
            self.take_twins(twins)?;
        }
        Ok(())
    }

    /// Fills the rest of the plan with twins of the maps that it has.
    fn take_twins(&mut self, twins: usize) -> Result<(), Cancelled> {
        let mut parents: Vec<_> = self.plan.maps.iter().map(|coverage| coverage.map).collect();
        let maps = parents.len();
        self.random.shuffle(&mut parents);
        parents.sort_by_key(|map| !is_distinctive(map));
        let all = self.options.subtasks.iter().map(|subtask| &subtask.constraints);
        let narrow: Vec<_> = all.filter(|it| **it != Constraints::default()).collect();
        let is_twin = |candidate: &Candidate| matches!(candidate, Candidate::Twin(_));
        // A subtask has few maps, whose twins other seeds may have too. A new pair is this seed's own.
        for constraints in &narrow {
            let pair = new_pair(constraints, &mut self.random);
            self.pool.add_maps(pair.into_iter().flatten(), 2, Candidate::Twin)?;
            while self.take(0, is_twin) {}
        }
        let unvaried = self.plan.maps.len();
        let edited = &parents[..maps.min(PARENTS_FOR_THREE_TWINS * twins / 3)];
        self.pool.add_twins(edited, &mut self.random)?;
        for constraints in &narrow {
            self.take(0, |candidate| is_twin(candidate) && keeps(candidate, constraints));
        }
        // A small edit seldom meets a rare goal, so the other twins may hold a whole small map.
        let left = twins.saturating_sub(self.plan.maps.len() - maps);
        self.pool.add_insets(&parents, left, &mut self.random)?;
        while self.take(0, is_twin) || self.take(0, |_| true) {}
        for place in unvaried..self.plan.maps.len() {
            let effort = if place < MOST_WITH_FULL_EFFORT { FULL_EFFORT } else { LITTLE_EFFORT };
            self.vary(place, Rivals::Lookalikes { effort })?;
        }
        // The twins may have made some of the other maps needless.
        for place in 0..maps.min(MOST_WITH_FULL_EFFORT) {
            let before = self.plan.maps[place].map;
            (self.on_progress)(1.0)?;
            self.replace(place, Rivals::Candidates);
            if self.plan.maps[place].map != before {
                self.replace(place, Rivals::Variants { effort: FULL_EFFORT });
            }
        }
        Ok(())
    }

    /// Takes the best of the wanted candidates that leave room for `reserved` more tests. Returns
    /// whether there was one.
    fn take(&mut self, reserved: usize, is_wanted: impl Fn(&Candidate) -> bool) -> bool {
        // A variant may by chance have become the same map as a candidate.
        let is_used = |it: &MapCoverage| self.used.contains(&it.map.canonical());
        let is_allowed = |it: &Candidate| is_wanted(it) && self.plan.has_room_for(it, reserved);
        let mut taken = std::iter::from_fn(|| self.pool.take_best(&self.counts, is_allowed));
        let Some(best) = taken.find(|it| !it.coverage().is_some_and(is_used)) else { return false };
        if let Some(coverage) = best.coverage() {
            self.used.insert(coverage.map.canonical());
            self.counts.add(coverage);
        }
        self.plan.add(best);
        true
    }

    fn vary(&mut self, place: usize, rivals: Rivals) -> Result<(), Cancelled> {
        (self.on_progress)((place as f64 / self.wanted as f64).min(1.0))?;
        self.replace(place, rivals);
        Ok(())
    }

    /// Gives a map's place to the best of its rivals, unless none is good enough.
    fn replace(&mut self, place: usize, rivals: Rivals) {
        let mut member = self.plan.maps[place].clone();
        let subtasks = self.options.subtasks.iter().map(|subtask| &subtask.constraints);
        let kept: Vec<_> = subtasks.filter(|it| it.admits(&member.map)).collect();
        let is_allowed = |map: &Map| {
            kept.iter().all(|constraints| constraints.admits(map))
                && self.plan.has_room_in_place_of(place, map)
                && !self.used.contains(&map.canonical())
        };
        self.counts.remove(&member);
        match rivals {
            Rivals::Candidates => self.pool.swap(&mut member, &self.counts, is_allowed),
            Rivals::Variants { effort } | Rivals::Lookalikes { effort } => {
                let outcome = exact::outcome(&member.map);
                let is_free = matches!(rivals, Rivals::Variants { .. });
                let is_fit = |map: &Map| {
                    (is_free || looks_like(map, &member.map))
                        && exact::outcome(map) == outcome
                        && is_allowed(map)
                };
                let annealing = Annealing { counts: &self.counts, is_allowed: &is_fit, effort };
                member = annealing.vary(&member, &mut self.random);
            }
        }
        self.counts.add(&member);
        self.used.insert(member.map.canonical());
        self.plan.maps[place] = member;
    }
}

/// Whether the maps differ in at most an eighth of their cells, after some rotation or reflection.
fn looks_like(map: &Map, other: &Map) -> bool {
    let (layout, size) = (other.layout(), other.size());
    Symmetry::all().map(|symmetry| symmetry.map(map)).filter(|it| it.size() == size).any(|turned| {
        let walls = *turned.layout().open() ^ *layout.open();
        let exits = *turned.layout().exits() ^ *layout.exits();
        8 * (walls | exits).len() <= size.area()
    })
}

fn keeps(candidate: &Candidate, constraints: &Constraints) -> bool {
    candidate.coverage().is_some_and(|coverage| constraints.admits(&coverage.map))
}

/// The subtasks whose constraints are not standard ones, so that the corpus was not evolved for
/// them.
fn with_own_constraints(subtasks: &Subtasks) -> Vec<&Subtask> {
    let standard = Subtasks::standard();
    let is_own = |own: &&Subtask| standard.iter().all(|known| known.constraints != own.constraints);
    subtasks.iter().filter(is_own).collect()
}

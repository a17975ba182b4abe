//! One of a hunt's independent searches.

use maltius_generator::{Family, Generator, Options, Random, Search, choose_starts, edit};
use maltius_solver::{Layout, Map, Reason, Size};

use super::corridor::Corridor;
use super::goal::Goal;
use crate::sources::mutation::slightly_mutated;
use crate::sources::starts::hard_starts;
use maltius_solver::exact;

/// A corridor's score is this many times its length, so that patience can be a part of a cell.
const CELL: u64 = 100;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a hunt has only a few walkers")]
pub(super) enum Climber {
    /// Making a corridor as long as it can.
    Digging(Search<Corridor>),
    /// Changing a whole map, by the goal's own score.
    Tuning(Search<Map>),
}

impl Climber {
    pub(super) fn new(goal: Goal, size: Size, random: &mut Random) -> Climber {
        if matches!(goal, Goal::Slowest | Goal::DeepestFork) {
            let map = best_of_a_family(goal, size, random);
            return Climber::Tuning(Search::new(map, goal.score(&map)));
        }
        let (corridor, score) = scored(Corridor::staircases(size, random));
        Climber::Digging(Search::new(corridor, score))
    }

    /// Stops digging, and goes on from the best map so far.
    pub(super) fn start_tuning(&mut self, goal: Goal, size: Size) {
        if let (Climber::Digging(_), Some(map)) = (&self, self.best_map(goal, size)) {
            *self = Climber::Tuning(Search::new(map, goal.score(&map)));
        }
    }

    pub(super) fn step(&mut self, goal: Goal, size: Size, random: &mut Random) {
        match self {
            Climber::Digging(search) => {
                // On a big board, small losses all over it would add up faster than they are mended.
                let patience = if size.area() > 200 { CELL / 8 } else { CELL * 3 / 10 };
                search.step(random, patience, |corridor, random| {
                    Some(scored(corridor.rerouted(size, random)))
                });
            }
            Climber::Tuning(search) => {
                search.step(random, search.best().1 / 2000, |map, random| {
                    let next = match (goal, random.below(2)) {
                        (Goal::LongestFork, 0) => with_new_fork(map, random),
                        (Goal::DeepestFork, 0) => deepened(&slightly_mutated(map, random)?, random),
                        (Goal::DeepestFork, _) => slightly_mutated(map, random),
                        _ => edit::mutate(map, edit::LOCAL, random),
                    }?;
                    Some((next, goal.score(&next)))
                })
            }
        }
    }

    /// The climber's best score, which compares only with those of climbers in the same stage.
    pub(super) fn merit(&self) -> u64 {
        match self {
            Climber::Digging(search) => search.best().1,
            Climber::Tuning(search) => search.best().1,
        }
    }

    pub(super) fn best_map(&self, goal: Goal, size: Size) -> Option<Map> {
        let corridor = match self {
            Climber::Digging(search) => &search.best().0,
            Climber::Tuning(search) => return Some(search.best().0),
        };
        let [near, far] = corridor.ends;
        let (army, exit, queen) = match goal {
            // The army passes the exit on its way to the far end.
            Goal::LongestCatch | Goal::MostSweeps => (near, corridor.beside(near)?, far),
            // The queen is one step ahead all the way.
            _ => (near, far, corridor.beside(near)?),
        };
        Map::new(Layout::new(size, corridor.cells, exit.into()).ok()?, queen, army).ok()
    }
}

/// The best of some maps of a random family.
fn best_of_a_family(goal: Goal, size: Size, random: &mut Random) -> Map {
    let mut options = Options::default();
    (options.size, options.seed) = (size, random.word().into());
    options.family = match goal {
        Goal::DeepestFork => Family::Lasso,
        _ => *random.pick(&[Family::Rubble, Family::Maze, Family::Rings, Family::Lasso]),
    };
    let generator = Generator::new(&options).expect("the board has room for a map");
    let maps = (0..200).filter_map(|index| Some(generator.generate(index).ok()?.map));
    let maps = maps.map(|map| match goal {
        Goal::DeepestFork => deepened(&map, random).unwrap_or(map),
        _ => map,
    });
    maps.max_by_key(|map| goal.score(map)).expect("maps of any outcome are always found")
}

/// One of the deepest forks on the map's layout, if it has any.
fn deepened(map: &Map, random: &mut Random) -> Option<Map> {
    hard_starts(map.layout(), Reason::Fork, random)
}

fn scored(corridor: Corridor) -> (Corridor, u64) {
    let score = corridor.cells.len() as u64 * CELL;
    (corridor, score)
}

/// Changes the cells around the queen, and looks for starts that give a fork. A fork is long as soon
/// as one of its exits is far away, since the army gives up the exit that takes the queen longest.
fn with_new_fork(map: &Map, random: &mut Random) -> Option<Map> {
    let mut builder = edit::MapBuilder::of(map);
    edit::refill_around_queen(&mut builder, random)?;
    let layout = Layout::new(builder.size, builder.open, builder.exits).ok()?;
    exact::with_solver(|solver| choose_starts(solver, &layout, &[Reason::Fork], random))
}

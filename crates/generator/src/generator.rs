//! From a checked request and a number to a map.

use std::cell::RefCell;

use maltius_solver::{Layout, Map, Solver};

use crate::plan::{Plan, Request};
use crate::{Family, GenerateError, Options, Random, choose_starts};

const USUAL_EXITS: [usize; 5] = [1, 2, 3, 5, 8];
/// After this many layouts without the outcome, what was not asked for starts to vary.
const TRIES_AS_USUAL: u32 = 200;
/// Bounds the search for an outcome to about a second on any board.
const CELLS_TO_TRY: usize = 8_000_000;
const MOST_TRIES: usize = 200_000;

thread_local! {
    /// Every engine gives the same answers, so the choice of starts always takes the fastest.
    static SOLVER: RefCell<Solver> = RefCell::default();
}

/// Makes the maps that a set of [`Options`] stands for. It can be shared between threads.
#[derive(Clone, Debug)]
pub struct Generator {
    pub(crate) request: Request,
    pub(crate) plans: Vec<Plan>,
}

/// A map, and how it came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// A connected, valid map.
    pub map: Map,
    /// Its family, never `Mixed`.
    pub family: Family,
    /// The layouts that were made to find it.
    pub(crate) tries: u32,
}

impl Generator {
    /// Checks the options, and says why if they are known to allow no map.
    pub fn new(options: &Options) -> Result<Generator, GenerateError> {
        let &Options { family, size, walls, exits, outcome, seed } = options;
        let walls = walls.map(|share| share.of(size.area()));
        Generator::from_request(Request { family, size, walls, exits, outcome, seed })
    }

    pub(crate) fn from_request(request: Request) -> Result<Generator, GenerateError> {
        Ok(Generator { request, plans: request.plans()? })
    }

    /// Map number `index`. It can fail only if an outcome was asked for.
    pub fn generate(&self, index: u64) -> Result<Generated, GenerateError> {
        let size = self.request.size;
        let mut random = Random::keyed(self.key(), index);
        let Some(target) = self.request.outcome else {
            let (family, layout) = self.layout(true, &mut random);
            let mut floor = layout.floor();
            let (queen, army) =
                (random.take_one(size, &mut floor), random.take_one(size, &mut floor));
            let map = Map::new(layout, queen, army).expect("the starts are two floor cells");
            return Ok(Generated { map, family, tries: 1 });
        };
        let most_tries = (CELLS_TO_TRY / size.area()).min(MOST_TRIES) as u32;
        let found = SOLVER.with_borrow_mut(|solver| {
            (1..=most_tries).find_map(|tries| {
                let (family, layout) = self.layout(tries <= TRIES_AS_USUAL, &mut random);
                let map = choose_starts(solver, &layout, target.reasons(), &mut random)?;
                Some(Generated { map, family, tries })
            })
        });
        found.ok_or(GenerateError::NoneFound { target, tries: most_tries })
    }

    /// Each set of options has streams of its own, so that the rows of a sweep are independent.
    fn key(&self) -> [u64; 4] {
        let Request { family, size, walls, exits, outcome, seed } = self.request;
        let count = |count: Option<usize>| count.map_or(0, |count| count as u64 + 1);
        [
            seed,
            (size.width() << 8 | size.height()) as u64,
            count(walls) << 16 | count(exits),
            (family as u64) << 8 | outcome.map_or(0, |target| target as u64),
        ]
    }

    fn layout(&self, as_usual: bool, random: &mut Random) -> (Family, Layout) {
        let (size, fewest_exits) = (self.request.size, self.request.fewest_exits());
        let plan = random.pick(&self.plans);
        let walls = match as_usual {
            true => plan.usual_walls,
            false => random.between(*plan.allowed_walls.start(), *plan.allowed_walls.end()),
        };
        let exits = match self.request.exits {
            Some(exits) => exits,
            None if as_usual => *random.pick(&USUAL_EXITS[fewest_exits - 1..]),
            None => random.between(fewest_exits, 8),
        };
        let open = (plan.shape.carve)(size, walls, random);
        let exits = random.take(size, &mut open.clone(), exits.min(size.area() - walls - 2));
        (plan.family, Layout::new(size, open, exits).expect("the exits are open cells"))
    }
}

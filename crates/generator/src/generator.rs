//! From a checked request and a number to a map.

use std::cell::RefCell;
use std::ops::Range;

use maltius_solver::{Cells, Layout, Map, Solver};

use crate::family::uniform::{self, Floors};
use crate::plan::{Plan, Request};
use crate::{ExitsOn, Family, GenerateError, Options, Random, choose_starts};

const USUAL_EXITS: [usize; 5] = [1, 2, 3, 5, 8];
/// After this many layouts without the outcome, what was not asked for starts to vary.
const TRIES_AS_USUAL: u32 = 200;
/// Bounds the search for an outcome to about a second on any board.
const CELLS_TO_TRY: usize = 8_000_000;
const MOST_TRIES: usize = 200_000;
/// Layouts that need a Markov chain get this many times fewer tries.
const SLOW_LAYOUT_COST: usize = 8;
/// [`Generator::for_each`] makes this many maps at a time.
const GROUP_LEN: usize = u64::BITS as usize;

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
        let &Options { family, size, walls, exits, exits_on, outcome, seed } = options;
        let walls = walls.map(|share| share.of(size.area()));
        Generator::from_request(Request { family, size, walls, exits, exits_on, outcome, seed })
    }

    pub(crate) fn from_request(request: Request) -> Result<Generator, GenerateError> {
        Ok(Generator { request, plans: request.plans()? })
    }

    /// The families that it draws among, each as often as the others. For `Mixed`, they are those
    /// that can meet the other options.
    pub fn families(&self) -> impl Iterator<Item = Family> + Clone {
        self.plans.iter().map(|plan| plan.family)
    }

    /// How many maps take a few milliseconds to make, and at least one.
    pub fn batch_len(&self) -> usize {
        match self.request {
            _ if self.is_slow(self.plans[0].usual_walls) => 1,
            Request { outcome: Some(_), .. } => 8,
            Request { family: Family::Uniform, .. } => 64,
            _ => 1024,
        }
    }

    /// Map number `index`. It can fail only if an outcome or exits on the border were asked for.
    pub fn generate(&self, index: u64) -> Result<Generated, GenerateError> {
        self.generate_from(&mut Random::keyed(self.key(), index))
    }

    /// Gives `visit` the maps with these numbers, in order, and stops at the first that fails.
    ///
    /// This is quicker than [`Generator::generate`]. The random streams of several maps are started
    /// together, and the maps of one family are made together, which the CPU predicts better.
    pub fn for_each(
        &self,
        indices: Range<u64>,
        visit: &mut dyn FnMut(u64, &Generated),
    ) -> Result<(), GenerateError> {
        let (key, mut streams) = (self.key(), Vec::with_capacity(GROUP_LEN));
        // Each of these errors is replaced before it is read.
        let mut results = vec![Err(GenerateError::BorderWalledUp { tries: 0 }); GROUP_LEN];
        for first in indices.clone().step_by(GROUP_LEN) {
            let group = (first..indices.end).take(GROUP_LEN);
            streams.clear();
            streams.extend(group.clone().map(|index| Random::keyed(key, index)));
            // Each plan gets a bit for each map that starts by picking it.
            let mut sets = [0u64; Family::MIXED.len()];
            for (place, random) in streams.iter_mut().enumerate() {
                sets[random.guess_below(self.plans.len())] |= 1 << place;
            }
            for mut set in sets {
                while set != 0 {
                    let place = set.trailing_zeros() as usize;
                    results[place] = self.generate_from(&mut streams[place]);
                    set &= set - 1;
                }
            }
            for (index, result) in group.zip(&results) {
                visit(index, result.as_ref().map_err(Clone::clone)?);
            }
        }
        Ok(())
    }

    fn generate_from(&self, random: &mut Random) -> Result<Generated, GenerateError> {
        let size = self.request.size;
        let mut has_layout = false;
        let most_tries = self.most_tries();
        for tries in 1..=most_tries {
            let as_usual = tries <= TRIES_AS_USUAL || self.request.outcome.is_none();
            let Some((family, open, exits)) = self.layout(as_usual, random) else { continue };
            has_layout = true;
            let Some(target) = self.request.outcome else {
                let mut floor = open - exits;
                let queen = random.take_one(size, &mut floor);
                let army = random.take_one(size, &mut floor);
                let map = Map::from_parts(size, open, exits, queen, army);
                return Ok(Generated { map, family, tries });
            };
            let layout = Layout::new(size, open, exits).expect("the exits are open cells");
            let choose = |solver: &mut _| choose_starts(solver, &layout, target.reasons(), random);
            if let Some(map) = SOLVER.with_borrow_mut(choose) {
                return Ok(Generated { map, family, tries });
            }
        }
        Err(match self.request.outcome {
            Some(target) if has_layout => GenerateError::NoneFound { target, tries: most_tries },
            _ => GenerateError::BorderWalledUp { tries: most_tries },
        })
    }

    fn is_slow(&self, walls: usize) -> bool {
        self.request.family == Family::Uniform && uniform::is_slow(self.request.size, walls)
    }

    fn most_tries(&self) -> u32 {
        let cost =
            if self.is_slow(*self.plans[0].allowed_walls.end()) { SLOW_LAYOUT_COST } else { 1 };
        (CELLS_TO_TRY / self.request.size.area() / cost).min(MOST_TRIES) as u32
    }

    /// Each set of options has streams of its own, so that the rows of a sweep are independent.
    fn key(&self) -> [u64; 4] {
        let Request { family, size, walls, exits, exits_on, outcome, seed } = self.request;
        let count = |count: Option<usize>| count.map_or(0, |count| count as u64 + 1);
        [
            seed,
            (size.width() << 8 | size.height()) as u64,
            count(walls) << 16 | count(exits),
            (exits_on as u64) << 16
                | (family as u64) << 8
                | outcome.map_or(0, |target| target as u64),
        ]
    }

    /// The family, open cells and exits of a layout, unless its border has too few open cells for
    /// the exits.
    #[inline]
    fn layout(&self, as_usual: bool, random: &mut Random) -> Option<(Family, Cells, Cells)> {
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
        let mut exits = exits.min(size.area() - walls - 2);
        let (open, mut places);
        if self.request.exits_on == ExitsOn::Anywhere {
            open = (plan.shape.carve)(size, walls, random);
            places = open;
        } else {
            let border = self.request.exits_on.cells(size);
            open = match plan.family {
                Family::Uniform => {
                    uniform::draw(Floors { size, walls, border_exits: exits }, random)
                }
                _ => (plan.shape.carve)(size, walls, random),
            };
            places = open & border;
            exits = Some(exits.min(places.len())).filter(|&exits| exits >= fewest_exits)?;
        }
        let exits = random.take(size, &mut places, exits);
        Some((plan.family, open, exits))
    }
}

#[test]
fn many_maps_at_a_time_are_the_maps_made_one_by_one() {
    for &family in Family::ALL {
        for (exits_on, indices) in
            [(ExitsOn::Anywhere, 3..150), (ExitsOn::Border, u64::MAX - 9..u64::MAX)]
        {
            let size = maltius_solver::Size::new(11, 9).unwrap();
            let options = Options { family, size, exits_on, ..Options::default() };
            let (generator, mut maps) = (Generator::new(&options).unwrap(), Vec::new());
            generator
                .for_each(indices.clone(), &mut |index, made| maps.push((index, *made)))
                .unwrap();
            let expected = indices.map(|index| (index, generator.generate(index).unwrap()));
            assert!(maps.into_iter().eq(expected), "{family}");
        }
    }
}

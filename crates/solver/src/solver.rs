//! An engine with its working memory.

use std::fmt;

use crate::fast::{self, FinishFloods, MOST_FLOODS, Scratch, ValidityFlood};
use crate::vector::Cpu;
use crate::{AllStarts, Engine, FeatureSet, Features, Layout, Map, Outcome, Reason, Solution};
use crate::{UnavailableEngine, Values, reference, reference_features};

/// An engine with its working memory, about 1 MiB. Make one for each thread and keep it: the fast
/// engines then allocate nothing for a map.
#[derive(Clone)]
pub struct Solver {
    engine: Engine,
    /// The vectors to run on. The reference engine has none.
    cpu: Option<Cpu>,
    scratch: Scratch,
    /// The tables of [`Solver::all_starts`]. They are made on first use, since few callers ask.
    starts: Option<AllStarts>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("engine", &self.engine).finish_non_exhaustive()
    }
}

impl Default for Solver {
    /// A solver on the fastest engine.
    fn default() -> Solver {
        Solver::new(Engine::Auto).expect("every CPU has an engine")
    }
}

impl Solver {
    /// A solver on this engine.
    pub fn new(engine: Engine) -> Result<Solver, UnavailableEngine> {
        let engine = engine.resolve()?;
        Ok(Solver { engine, cpu: engine.cpu(), scratch: Scratch::new(), starts: None })
    }

    /// The engine in use, never `Auto`.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// How the game ends.
    pub fn outcome(&mut self, map: &Map) -> Outcome {
        self.reason(map).outcome()
    }

    /// Why the game ends as it does. Quicker than [`Solver::solve`], which also counts the rounds.
    pub fn reason(&mut self, map: &Map) -> Reason {
        self.run(map, false, None).reason
    }

    /// The outcome, its reason and the rounds.
    pub fn solve(&mut self, map: &Map) -> Solution {
        self.run(map, true, None)
    }

    /// [`Solver::solve`] and [`Solver::is_valid`] in one call, which is quicker than two.
    pub fn solve_and_validity(&mut self, map: &Map) -> (Solution, bool) {
        let mut flood = [ValidityFlood::EMPTY];
        let solution = self.run(map, true, flood.first_mut());
        (solution, self.finish_floods(std::slice::from_ref(map), &mut flood)[0])
    }

    /// [`Solver::outcome`] and [`Solver::is_valid`] for each map. This is much quicker than asking
    /// for one map at a time, since the CPU can then work on several maps at once.
    pub fn outcomes_and_validity(&mut self, maps: &[Map]) -> Vec<(Outcome, bool)> {
        let mut results = Vec::with_capacity(maps.len());
        let mut floods = vec![ValidityFlood::EMPTY; maps.len().min(MOST_FLOODS)];
        let mut outcomes = [Outcome::Draw; MOST_FLOODS];
        for maps in maps.chunks(MOST_FLOODS) {
            for ((map, flood), outcome) in maps.iter().zip(&mut floods).zip(&mut outcomes) {
                *outcome = self.run(map, false, Some(flood)).outcome();
            }
            let are_valid = self.finish_floods(maps, &mut floods[..maps.len()]);
            results.extend(outcomes.into_iter().zip(are_valid).take(maps.len()));
        }
        results
    }

    fn run(
        &mut self,
        map: &Map,
        wants_rounds: bool,
        validity: Option<&mut ValidityFlood>,
    ) -> Solution {
        let scratch = &mut self.scratch;
        match self.cpu {
            Some(cpu) => cpu.run(fast::Solve { map, scratch, wants_rounds, validity }),
            None => {
                scratch.work += reference::work(map.layout());
                reference::solve(map)
            }
        }
    }

    /// Whether each of these maps is valid, given the floods that solving them left behind.
    fn finish_floods(&self, maps: &[Map], floods: &mut [ValidityFlood]) -> [bool; MOST_FLOODS] {
        match self.cpu {
            Some(cpu) => cpu.run(FinishFloods(floods)),
            None => std::array::from_fn(|i| maps.get(i).is_some_and(|map| self.is_valid(map))),
        }
    }

    /// Solves a layout for every pair of starts. The result lasts until the solver's next use.
    pub fn all_starts(&mut self, layout: &Layout) -> &AllStarts {
        let starts =
            self.starts.get_or_insert_with(|| AllStarts::new(self.cpu.unwrap_or(Cpu::PORTABLE)));
        match self.cpu {
            Some(cpu) => cpu.run(fast::SolveAllStarts(layout, &mut self.scratch, starts)),
            None => reference::all_starts(layout, starts),
        }
        starts
    }

    /// Solves every position of a layout, for either side to move. The table takes 2 KiB for each
    /// open cell, and making it is not counted as [`work`](Solver::work).
    pub fn values(&self, layout: &Layout) -> Values {
        let rows = match self.cpu {
            Some(cpu) => cpu.run(fast::SolveAllPositions(layout)),
            None => reference::all_positions(layout),
        };
        Values::from_rows(layout, rows)
    }

    /// Measures the wanted features of a map. This is not counted as [`work`](Solver::work).
    pub fn features(&mut self, map: &Map, wanted: FeatureSet) -> Features {
        match self.cpu {
            Some(cpu) => cpu.run(fast::Measure { map, wanted, scratch: &mut self.scratch }),
            None => reference_features::measure(map).only(wanted),
        }
    }

    /// [`Map::is_valid`], at this engine's speed.
    pub fn is_valid(&self, map: &Map) -> bool {
        match self.cpu {
            Some(cpu) => cpu.run(fast::CheckValid(map)),
            None => reference_features::is_valid(map),
        }
    }

    /// The work that solving single maps has taken so far: positions for the reference engine, and
    /// steps on whole sets of cells for the others. Unlike time, it is the same on every machine.
    pub fn work(&self) -> u64 {
        self.scratch.work
    }
}

//! An engine with its working memory.

use std::fmt;

use crate::fast::{self, Scratch};
use crate::vector::Cpu;
use crate::{AllStarts, Engine, Layout, Map, Outcome, Reason, Solution, Survey};
use crate::{UnavailableEngine, Values, reference};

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
        self.run(map, false, false).0.reason
    }

    /// The outcome, its reason and the rounds.
    pub fn solve(&mut self, map: &Map) -> Solution {
        self.run(map, true, false).0
    }

    /// [`Solver::solve`] and [`Solver::is_valid`] in one call, which is quicker than two.
    pub fn solve_and_validity(&mut self, map: &Map) -> (Solution, bool) {
        self.run(map, true, true)
    }

    fn run(&mut self, map: &Map, wants_rounds: bool, wants_validity: bool) -> (Solution, bool) {
        let scratch = &mut self.scratch;
        match self.cpu {
            Some(cpu) => cpu.run(fast::Solve { map, scratch, wants_rounds, wants_validity }),
            None => {
                scratch.work += reference::work(map.layout());
                (reference::solve(map), !wants_validity || self.is_valid(map))
            }
        }
    }

    /// Solves a layout for every pair of starts. The result lasts until the solver's next use.
    pub fn all_starts(&mut self, layout: &Layout) -> &AllStarts {
        let starts =
            self.starts.get_or_insert_with(|| AllStarts::new(self.cpu.unwrap_or(Cpu::PORTABLE)));
        match self.cpu {
            Some(cpu) => cpu.run(fast::SolveAllStarts(layout, &mut self.scratch, starts)),
            None => {
                self.scratch.work += reference::work(layout);
                reference::all_starts(layout, starts);
            }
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

    /// Measures the map's shape.
    pub fn survey(&self, map: &Map) -> Survey {
        match self.cpu {
            Some(cpu) => cpu.run(fast::TakeSurvey(map)),
            None => reference::survey(map),
        }
    }

    /// [`Map::is_valid`], at this engine's speed.
    pub fn is_valid(&self, map: &Map) -> bool {
        match self.cpu {
            Some(cpu) => cpu.run(fast::CheckValid(map)),
            None => reference::survey(map).is_valid,
        }
    }

    /// The work that solving has taken so far: positions for the reference engine, and steps on
    /// whole sets of cells for the others. Unlike time, it is the same on every machine.
    pub fn work(&self) -> u64 {
        self.scratch.work
    }
}

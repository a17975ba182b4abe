//! The choice of engine, and the solver that runs on it.

use std::fmt;

use crate::fast::{self, Scratch};
use crate::vector::Cpu;
use crate::{AllStarts, Layout, Map, Outcome, Reason, Solution, Survey, UnknownName, reference};

/// A way to solve maps. All engines give the same answers.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Default,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownName, parse_err_fn = unknown_engine)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest engine that this CPU has.
    #[default]
    Auto,
    /// Plain retrograde analysis: slow, and easy to trust.
    Reference,
    /// Bitboards in 128-bit vectors, on any CPU.
    Portable,
    /// Bitboards in 256-bit vectors, on x86-64.
    Avx2,
    /// Bitboards in 512-bit vectors, on x86-64.
    Avx512,
}

impl Engine {
    /// Every engine, whether or not this CPU has it.
    pub const ALL: &[Engine] =
        &[Engine::Auto, Engine::Reference, Engine::Portable, Engine::Avx2, Engine::Avx512];

    /// The engines that this CPU has, slowest first, without `Auto`.
    pub fn available() -> impl Iterator<Item = Engine> {
        let is_available =
            |&engine: &Engine| engine == Engine::Reference || Cpu::of(engine).is_some();
        Engine::ALL.iter().copied().filter(is_available)
    }

    /// The engine's name, as `Display` writes it and `FromStr` reads it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The engine that runs when this one is asked for.
    pub fn resolve(self) -> Result<Engine, UnavailableEngine> {
        let fits = |&engine: &Engine| self == Engine::Auto || self == engine;
        Engine::available().filter(fits).last().ok_or(UnavailableEngine(self))
    }
}

fn unknown_engine(text: &str) -> UnknownName {
    UnknownName::new("engine", text, Engine::ALL)
}

/// This CPU lacks the instructions that an engine needs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "this CPU cannot run the {0} engine; it has {list}",
    list = Engine::available().map(Engine::name).collect::<Vec<_>>().join(", ")
)]
pub struct UnavailableEngine(Engine);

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
        Ok(Solver { engine, cpu: Cpu::of(engine), scratch: Scratch::new(), starts: None })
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
        match self.cpu {
            Some(cpu) => cpu.run(fast::FindReason(map, &mut self.scratch)),
            None => self.solve(map).reason,
        }
    }

    /// The outcome, its reason and the rounds.
    pub fn solve(&mut self, map: &Map) -> Solution {
        match self.cpu {
            Some(cpu) => cpu.run(fast::Solve(map, &mut self.scratch)),
            None => {
                self.scratch.work += reference::work(map.layout());
                reference::solve(map)
            }
        }
    }

    /// [`Solver::reason`] and [`Solver::is_valid`] in one call.
    pub fn reason_and_validity(&mut self, map: &Map) -> (Reason, bool) {
        (self.reason(map), self.is_valid(map))
    }

    /// [`Solver::solve`] and [`Solver::is_valid`] in one call.
    pub fn solve_and_validity(&mut self, map: &Map) -> (Solution, bool) {
        (self.solve(map), self.is_valid(map))
    }

    /// Solves a layout for every pair of starts. The result lasts until the solver's next use.
    pub fn all_starts(&mut self, layout: &Layout) -> &AllStarts {
        let starts = self.starts.get_or_insert_with(AllStarts::new);
        match self.cpu {
            Some(cpu) => cpu.run(fast::SolveAllStarts(layout, &mut self.scratch, starts)),
            None => {
                self.scratch.work += reference::work(layout);
                reference::all_starts(layout, starts);
            }
        }
        starts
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

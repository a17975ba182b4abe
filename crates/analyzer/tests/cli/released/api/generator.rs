//! The released items of `maltius_generator`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::str::FromStr;

use maltius_generator::edit::{framed, mutate, with_tile};
use maltius_generator::enumerate::{FloorPlan, Totals, floor_plans, totals};
use maltius_generator::{
    Family, Fingerprint, Fraction, FractionError, GenerateError, Generated, Generator, Options,
    Random, Search, Target, Unique, choose_starts,
};
use maltius_solver::small::Board;
use maltius_solver::{Cell, Cells, Layout, Map, Reason, Size, Solver, Tile};

implements!(Family: Copy + Debug + Display + Hash + Ord + Send + Sync);
const _: fn(Family) -> bool = |it| {
    matches!(
        it,
        Family::Rubble
            | Family::Maze
            | Family::Rooms
            | Family::Caves
            | Family::Rings
            | Family::Snake
            | Family::Mixed
    )
};
const _: &[Family] = Family::ALL;
const _: [Family; 6] = Family::MIXED;
const _: fn(Family) -> &'static str = Family::name;
const _: fn(Family, Size) -> bool = Family::is_cramped_on;

implements!(Fingerprint: Copy + Debug + Send + Sync);

implements!(Fraction: Copy + Debug + Default + Display + FromStr + Hash + Ord + Send + Sync);
const _: fn(Fraction, usize) -> usize = Fraction::of;
const _: fn(usize, usize) -> Fraction = Fraction::shortest;
const _: fn(Fraction, Fraction) -> Option<Fraction> = Fraction::checked_add;
implements!(f64: From<Fraction>);

implements!(FractionError: Clone + Eq + Send + Sync + std::error::Error);

implements!(GenerateError: Clone + Eq + Send + Sync + std::error::Error);
const _: fn(String) -> GenerateError = GenerateError::Impossible;
const _: fn(GenerateError) -> bool = |it| {
    matches!(
        it,
        GenerateError::Impossible(..)
            | GenerateError::NoneFound { target: _, tries: _, .. }
            | GenerateError::OnlyRepeats { found: _, tries: _, .. }
            | GenerateError::BadId
    )
};

implements!(Generated: Copy + Debug + Eq + Send + Sync);
fields!(Generated { map: Map, family: Family });
const _: fn(&Generated) -> Fingerprint = Generated::fingerprint;

implements!(Generator: Clone + Debug + Send + Sync);
const _: fn(&Options) -> Result<Generator, GenerateError> = Generator::new;
const _: fn(&Generator, u64) -> Result<Generated, GenerateError> = Generator::generate;
const _: fn(&Generator, u64) -> String = Generator::id;
const _: fn(&Generator) -> String = Generator::id_prefix;
const _: fn(&str) -> Result<(Generator, u64), GenerateError> = Generator::from_id;

implements!(Options: Copy + Debug + Default + Eq + Hash + Send + Sync);
fields!(Options { family: Family, size: Size, walls: Option<Fraction>, exits: Option<usize>, outcome: Option<Target>, seed: u64 });

implements!(Random: Clone + Debug + Send + Sync);
const _: fn(u64, u64) -> Random = Random::new;
const _: fn(&mut Random) -> u32 = Random::word;
const _: fn(&mut Random, usize) -> usize = Random::below;
const _: fn(&mut Random, usize, usize) -> usize = Random::between;
const _: fn(&mut Random, Size) -> Cell = Random::cell;
const _: fn(&mut Random, &Cells) -> Option<Cell> = Random::member;
fn _random_pick<'a, T>(it: &mut Random, items: &'a [T]) -> &'a T {
    Random::pick(it, items)
}
fn _random_shuffle<T>(it: &mut Random, items: &mut [T]) {
    Random::shuffle(it, items)
}

implements!(Search<&'static [u8]>: Clone + Debug + Send + Sync);
fn _search_new<T: Clone>(start: T, score: u64) -> Search<T> {
    Search::new(start, score)
}
fn _search_step<T: Clone>(
    it: &mut Search<T>,
    random: &mut Random,
    patience: u64,
    propose: impl FnOnce(&T, &mut Random) -> Option<(T, u64)>,
) {
    Search::step(it, random, patience, propose)
}
fn _search_best<T: Clone>(it: &Search<T>) -> &(T, u64) {
    Search::best(it)
}

implements!(Target: Copy + Debug + Display + Eq + Hash + Send + Sync);
const _: fn(Target) -> bool =
    |it| matches!(it, Target::Escape | Target::Catch | Target::Draw | Target::Fork);
const _: &[Target] = Target::ALL;
const _: fn(Target) -> &'static str = Target::name;
const _: fn(Target) -> &'static [Reason] = Target::reasons;

implements!(Unique: Debug + Send + Sync);
const _: fn(&Generator, u64) -> Result<Unique, GenerateError> = Unique::new;
const _: fn(&mut Unique, Fingerprint) -> Result<bool, GenerateError> = Unique::admit;

const _: fn(&mut Solver, &Layout, &[Reason], &mut Random) -> Option<Map> = choose_starts;

const _: fn(&Map, Size, Cell, Tile) -> Option<Map> = framed;

const _: fn(&Map, &mut Random) -> Option<Map> = mutate;

const _: fn(&Map, Cell, Tile) -> Option<Map> = with_tile;

implements!(FloorPlan: Copy + Debug + Eq + Send + Sync);
fields!(FloorPlan { open: u32, weight: u64 });
const _: fn(FloorPlan) -> u64 = FloorPlan::subsets;
fn _floor_plan_exits(it: FloorPlan, numbers: Range<u64>) -> impl Iterator<Item = u32> {
    FloorPlan::exits(it, numbers)
}

implements!(Totals: Copy + Debug + Eq + Send + Sync);
fields!(Totals { maps: u64, layouts: u64 });

fn _floor_plans(board: Board) -> impl Iterator<Item = FloorPlan> + Send {
    floor_plans(board)
}

const _: fn(Board) -> Totals = totals;

//! Counting the maps of a floor plan, block by block.

use std::collections::HashMap;
use std::ops::Range;

use super::block::{Block, SolveBlock};
use super::counts::{Counts, Ending};
use super::plan::{Pair, Plan};
use super::split::{ByValue, Split};
use super::{Board, ByCell, bits};
use crate::vector::{Bits, Cpu, Task, Vector};
use crate::{Engine, Map, UnavailableEngine};

/// The maps of one floor plan that agree in every [`Split`].
#[derive(Clone, Debug)]
pub struct Group {
    /// One of the maps.
    pub example: Map,
    /// How the maps end.
    pub counts: Counts,
}

/// Counts the maps of floor plans. It holds working memory, so make one for each thread.
#[derive(Clone, Debug)]
pub struct Counter {
    board: Board,
    cpu: Cpu,
    block: Block,
    groups: Groups,
}

impl Counter {
    /// A counter that uses the vectors of this engine. The reference engine has no vectors, and
    /// gets the portable ones.
    pub fn new(
        board: Board,
        engine: Engine,
        splits: impl IntoIterator<Item = Split>,
    ) -> Result<Counter, UnavailableEngine> {
        let mut splits = Vec::from_iter(splits);
        splits.sort();
        splits.dedup();
        let cpu = engine.resolve()?.cpu().unwrap_or(Cpu::PORTABLE);
        Ok(Counter { board, cpu, block: Block::new(), groups: Groups::new(splits) })
    }

    /// Counts every valid map that has these open cells and a set of exits with one of these
    /// numbers. Each group that is returned has at least one map.
    ///
    /// # Panics
    /// If the open cells are not on the board, or not connected.
    pub fn count(&mut self, open: u32, ranges: impl IntoIterator<Item = Range<u64>>) -> Vec<Group> {
        let plan = Plan::new(self.board, open);
        ranges.into_iter().for_each(|numbers| self.add(&plan, numbers));
        self.groups.indices.clear();
        std::mem::take(&mut self.groups.found)
    }

    fn add(&mut self, plan: &Plan, numbers: Range<u64>) {
        let numbers = numbers.start..numbers.end.min(1 << plan.open.count_ones());
        for index in numbers.start / Block::LEN..numbers.end.div_ceil(Block::LEN) {
            let (block, first) = (&mut self.block, index * Block::LEN);
            self.cpu.run(SolveBlock { plan, block, first, numbers: numbers.clone() });
            self.cpu.run(CountBlock { plan, block, groups: &mut self.groups });
        }
    }
}

/// The groups of the present floor plan, and the parts of the present block that belong to each.
#[derive(Clone, Debug)]
struct Groups {
    splits: Vec<Split>,
    found: Vec<Group>,
    /// The index in `found` for each key. A key packs a group's values into one number.
    indices: HashMap<u64, usize>,
    /// Sets of exits, each with the index of its group. [`Groups::divide`] holds keys here at first.
    parts: Vec<(u64, Bits)>,
    /// For each pair of starts, where its parts are in `parts`.
    spans: Box<ByCell<ByCell<Range<usize>>>>,
    by_value: Box<ByValue>,
}

impl Groups {
    fn new(splits: Vec<Split>) -> Groups {
        let (found, indices, parts, spans) = Default::default();
        Groups { splits, found, indices, parts, spans, by_value: Box::new([Bits::NONE; _]) }
    }

    /// Whether the group of a map depends on its starts.
    fn is_by_pair(&self) -> bool {
        self.splits.iter().any(|&split| split != Split::Exits)
    }

    /// Divides sets among the groups, for one pair of starts or for all pairs alike.
    #[inline(always)]
    fn divide<V: Vector>(&mut self, plan: &Plan, block: &Block, pair: Option<Pair>, sets: V) {
        let (first, [queen, army]) = (self.parts.len(), pair.unwrap_or_default());
        if sets.is_empty() {
            return;
        }
        let starts = u16::from_le_bytes([queen, army]);
        let key = if self.splits.contains(&Split::Starts) { starts.into() } else { 0 };
        self.parts.push((key, sets.store()));
        for split in self.splits.iter().filter(|&&split| split != Split::Starts) {
            let mut values = split.divide(plan, block, [queen, army], sets, &mut self.by_value);
            let coarser = first..self.parts.len();
            while values != 0 {
                let value = u64::from(values.trailing_zeros());
                values &= values - 1;
                for place in coarser.clone() {
                    let (key, part) = &self.parts[place];
                    let finer = V::load(part).and(V::load(&self.by_value[value as usize]));
                    if !finer.is_empty() {
                        self.parts.push((key << Split::VALUE_BITS | value, finer.store()));
                    }
                }
            }
            self.parts.drain(coarser);
        }
        self.find_groups(plan, block, pair, first);
        self.spans[usize::from(queen)][usize::from(army)] = first..self.parts.len();
    }

    /// Replaces the keys of the parts from `first` on by the indices of their groups.
    fn find_groups(&mut self, plan: &Plan, block: &Block, pair: Option<Pair>, first: usize) {
        for (key, part) in &mut self.parts[first..] {
            let index = self.indices.entry(*key).or_insert_with(|| {
                let example = plan.map(block.first_of(part), pair);
                self.found.push(Group { example, counts: Counts::default() });
                self.found.len() - 1
            });
            *key = *index as u64;
        }
    }

    /// Counts `weight` maps with this ending for each of the sets.
    #[inline(always)]
    fn add<V: Vector>(&mut self, pair: Option<Pair>, ending: Ending, sets: V, weight: u64) {
        let [queen, army] = pair.unwrap_or_default().map(usize::from);
        for (group, part) in &self.parts[self.spans[queen][army].clone()] {
            let maps = u64::from(sets.and(V::load(part)).store().count());
            self.found[*group as usize].counts.add(ending, weight * maps);
        }
    }
}

/// Adds the maps of a solved block to their groups.
struct CountBlock<'a> {
    plan: &'a Plan,
    block: &'a mut Block,
    groups: &'a mut Groups,
}

impl Task for CountBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let CountBlock { plan, block, groups } = self;
        let (sets, starts) = (V::load(&block.sets), plan.open & !block.always);
        groups.parts.clear();
        if groups.is_by_pair() {
            for queen in bits(starts) {
                for army in bits(starts ^ 1 << queen) {
                    let sets = sets.without(block.exit(queen)).without(block.exit(army));
                    groups.divide(plan, block, Some([queen as u8, army as u8]), sets);
                }
            }
            for (ending, list) in block.endings.iter().enumerate() {
                for (&pair, sets) in list.pairs.iter().zip(&list.sets[..list.len]) {
                    groups.add(Some(pair), Ending(ending), V::load(sets), 1);
                }
            }
        } else {
            groups.divide(plan, block, None, sets);
            for (ending, list) in block.endings.iter_mut().enumerate() {
                // Adding the vectors up in binary leaves only one to count for each binary digit.
                let (mut addends, mut weight) = (&mut list.sets[..list.len], 1);
                while !addends.is_empty() {
                    let digit;
                    (digit, addends) = add_up::<V>(addends);
                    groups.add(None, Ending(ending), digit, weight);
                    weight *= 2;
                }
            }
        }
    }
}

/// Adds up one or more vectors, with a separate sum for each of the 512 bits. Returns the lowest
/// binary digit of the sums, and the carries, which overwrite the first half of the addends.
#[inline(always)]
fn add_up<V: Vector>(addends: &mut [Bits]) -> (V, &mut [Bits]) {
    let (mut digit, carries) = (V::load(&addends[0]), addends.len() / 2);
    for place in 0..carries {
        let a = V::load(&addends[2 * place + 1]);
        let b = V::load(addends.get(2 * place + 2).unwrap_or(&Bits::NONE));
        addends[place] = a.and(b).or(digit.and(a.xor(b))).store();
        digit = digit.xor(a).xor(b);
    }
    (digit, &mut addends[..carries])
}

//! The length of an escape: guard sets, one round at a time.

use super::Scratch;
use crate::vector::Bitboard;
use crate::{Cell, Map};

/// The rounds that the queen needs to escape, if she can within `limit`.
#[inline(always)]
pub(super) fn of_escape<B: Bitboard>(
    map: &Map,
    limit: Option<u32>,
    scratch: &mut Scratch,
) -> Option<u32> {
    let Scratch { guards, balls, grown, queue, work, .. } = scratch;
    let open = B::load(&map.layout.open);

    // Only the cells that she can reach with enough rounds to spare matter.
    let mut reach = if limit.is_some() { B::single(map.queen) } else { open };
    balls[0] = reach.store();
    for steps in 1..=limit.unwrap_or(0) {
        *work += 1;
        reach = reach.grow(open);
        balls[steps as usize] = reach.store();
    }
    let exits = reach.and(B::load(&map.layout.exits));
    if exits.len() < 2 {
        return None;
    }

    // A set is written when it first shrinks. Until then it is all of `open`.
    let mut is_written = [false; Cell::TABLE_LEN];
    let mut queue = queue.start_empty();
    for exit in exits.members() {
        guards[exit.index()] = B::single(exit).store();
        is_written[exit.index()] = true;
        queue.push_if(exit, true);
    }
    let mut shrunk = [map.queen; Cell::TABLE_LEN];
    for round in 1..=limit.unwrap_or(u32::MAX) {
        let mut count = 0;
        while let Some(cell) = queue.pop() {
            grown[count] = B::load(&guards[cell.index()]).grow(open).store();
            shrunk[count] = cell;
            count += 1;
        }
        if count == 0 {
            break;
        }
        *work += count as u64;
        let in_reach = &balls[limit.map_or(0, |limit| (limit - round) as usize)];
        for (cell, in_time) in shrunk[..count].iter().zip(grown.iter()) {
            let in_time = B::load(in_time);
            for neighbour in cell.around() {
                if in_reach.contains(neighbour) {
                    let i = neighbour.index();
                    let before = B::load(if is_written[i] { &guards[i] } else { &map.layout.open });
                    (guards[i], is_written[i]) = (before.and(in_time).store(), true);
                    queue.push_if(neighbour, !in_time.covers(before));
                }
            }
        }
        if is_written[map.queen.index()] && !guards[map.queen.index()].contains(map.army) {
            return Some(round);
        }
    }
    None
}

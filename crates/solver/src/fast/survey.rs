//! Measuring a map's shape with floods.

use crate::vector::{Bitboard, Task};
use crate::{Map, Survey};

pub(crate) struct CheckValid<'a>(pub(crate) &'a Map);

impl Task for CheckValid<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<B: Bitboard>(self) -> bool {
        let map = self.0;
        let open = B::load(&map.layout.open);
        let goals = B::load(&map.layout.exits).or(B::single(map.army));
        let mut reach = B::single(map.queen);
        while !reach.covers(goals) {
            let before = reach.surge(open);
            reach = before.surge(open);
            if before.covers(reach) {
                return reach.covers(goals);
            }
        }
        true
    }
}

pub(crate) struct TakeSurvey<'a>(pub(crate) &'a Map);

impl Task for TakeSurvey<'_> {
    type Output = Survey;

    #[inline(always)]
    fn run<B: Bitboard>(self) -> Survey {
        let map = self.0;
        let (open, exits) = (B::load(&map.layout.open), B::load(&map.layout.exits));
        let (queen, army) = (B::single(map.queen), B::single(map.army));

        let reach = queen.flood(open);
        let (mut components, mut unseen) = (1, open.without(reach));
        while let Some(cell) = unseen.members().next() {
            components += 1;
            unseen = unseen.without(B::single(cell).flood(open));
        }
        let (cells, edges) = (open.len(), open.and(open.left()).len() + open.and(open.up()).len());

        let (mut queen_distance, mut army_distance) = (None, None);
        let (mut near_exits, mut steps) = (exits, 0);
        while queen_distance.is_none() || army_distance.is_none() {
            let farther = near_exits.grow(open).without(near_exits);
            if farther.is_empty() {
                break;
            }
            (near_exits, steps) = (near_exits.or(farther), steps + 1);
            if farther.meets(queen) {
                queen_distance = Some(steps);
            }
            if farther.meets(army) {
                army_distance = Some(steps);
            }
        }
        Survey {
            walls: map.size().area() as u32 - cells,
            exits: exits.len(),
            loops: edges + components - cells,
            queen_distance,
            army_distance,
            is_valid: reach.covers(exits.or(army)),
        }
    }
}

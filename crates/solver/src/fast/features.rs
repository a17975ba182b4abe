//! Measuring a map's features with floods.
//!
//! All distances come from one flood for each side. The floods keep their balls, and each group of
//! features grows them only as far as it needs. A group that nobody asked for is skipped.

use super::flood::{Flood, reach};
use super::fold::peel_dead_ends;
use super::game::Game;
use super::race::{Finish, Race, edges};
use super::scratch::Scratch;
use crate::MapFeature::*;
use crate::features::OUT_OF_REACH;
use crate::halves::{Colour, Half, Spot, Whole};
use crate::vector::{Task, Vector};
use crate::{FeatureSet, Features, Map};

/// Finds the wanted features of a map.
pub(crate) struct Measure<'a> {
    pub(crate) map: &'a Map,
    pub(crate) wanted: FeatureSet,
    pub(crate) scratch: &'a mut Scratch,
}

impl Task for Measure<'_> {
    type Output = Features;

    #[inline(always)]
    fn run<V: Vector>(self) -> Features {
        let Measure { map, wanted, scratch: Scratch { race: [queen, army], .. } } = self;
        let game = Game::<V>::new(map);
        let race = Race::new(&game, [queen, army]);
        let mut measurer = Measurer { game, race, wanted, found: Features::default() };

        // The race must come first, since it expects floods that have not yet grown.
        if wanted.has_any(&[Territory]) {
            measurer.territory();
        }
        if wanted.has_any(&[Lead, WonExits, TiedExits, FarthestExit]) {
            measurer.each_exit();
        } else if wanted.has_any(&[QueenDistance, ArmyDistance]) {
            measurer.nearest_exits();
        }
        if wanted.has_any(&[Valid, SealedOff, Loops]) {
            measurer.connected_parts();
        }
        if wanted.has_any(&[LoopDistance, ArmyLoopDistance, LoopLead, LoopCells, DeadEndDepth]) {
            measurer.loop_cells();
        }
        if wanted.has_any(&[SidesDistance]) {
            let steps = steps_to(&mut measurer.race.queen, game.army, &game.open);
            measurer.found.set(SidesDistance, steps);
        }
        if wanted.has_any(&[DeadEnds, Junctions]) {
            measurer.neighbour_counts();
        }

        let (mut found, size) = (measurer.found, map.size());
        if wanted.has_any(&[Walls, Exits]) {
            found.set(Walls, size.area() as i32 - game.open.len() as i32);
            found.set(Exits, game.exits.len() as i32);
        }
        found.set(QueenX, map.queen.x() as i32);
        found.set(QueenY, map.queen.y() as i32);
        found.set(ArmyX, map.army.x() as i32);
        found.set(ArmyY, map.army.y() as i32);
        found.set(Width, size.width() as i32);
        found.set(Height, size.height() as i32);
        found.only(wanted)
    }
}

struct Measurer<'a, V> {
    game: Game<V>,
    race: Race<'a, V>,
    wanted: FeatureSet,
    found: Features,
}

impl<V: Vector> Measurer<'_, V> {
    /// A race without exits goes on until it has found the whole territory.
    #[inline(always)]
    fn territory(&mut self) {
        let game = Game { exits: Whole::empty(), ..self.game };
        if let Finish::Lost { territory } = self.race.run(&game) {
            self.found.set(Territory, territory.len() as i32);
        }
    }

    /// Finds the features that need the distances from both sides to every exit.
    #[inline(always)]
    fn each_exit(&mut self) {
        let (Game { open, exits, .. }, delay) = (&self.game, self.army_delay());
        let Race { queen, army } = &mut self.race;
        while !(queen.covers(exits) & army.covers(exits) | queen.is_full()) {
            queen.grow(open);
            army.grow(open);
        }
        let (mut lead, mut won, mut tied, mut farthest) = (-OUT_OF_REACH, 0, 0, 0);
        let (mut queens_nearest, mut armys_nearest) = (OUT_OF_REACH, OUT_OF_REACH);
        for colour in Colour::BOTH {
            for exit in exits.half(colour).members() {
                let army_steps = match army.contains(exit) {
                    true => army.distance(exit) as i32 - delay,
                    false => OUT_OF_REACH,
                };
                armys_nearest = armys_nearest.min(army_steps);
                if queen.contains(exit) {
                    let steps = queen.distance(exit) as i32;
                    lead = lead.max(army_steps - steps);
                    won += i32::from(steps < army_steps);
                    tied += i32::from(steps == army_steps);
                    (queens_nearest, farthest) = (queens_nearest.min(steps), farthest.max(steps));
                }
            }
        }
        self.found.set(WonExits, won);
        self.found.set(TiedExits, tied);
        self.found.set(ArmyDistance, (armys_nearest < OUT_OF_REACH).then_some(armys_nearest));
        if queens_nearest < OUT_OF_REACH {
            self.found.set(Lead, lead);
            self.found.set(QueenDistance, queens_nearest);
            self.found.set(FarthestExit, farthest);
        }
    }

    #[inline(always)]
    fn nearest_exits(&mut self) {
        let exits = self.game.exits;
        let [queen, army] = self.steps_to_nearest(&exits);
        self.found.set(QueenDistance, queen);
        self.found.set(ArmyDistance, army);
    }

    /// Finds the features that depend on which open cells are connected.
    #[inline(always)]
    fn connected_parts(&mut self) {
        let Game { open, exits, army, .. } = self.game;
        let (queens_ball, armys_ball) = (self.race.queen.largest(), self.race.army.largest());
        // The army's flood is a part of the queen's reach only if the two have met.
        let have_met = !(queens_ball & armys_ball).is_empty();
        let queens_reach = reach(queens_ball | armys_ball.only_if(have_met), &open);
        let mut unseen = open - queens_reach;
        let is_valid = ((exits | Whole::single(army)) & unseen).is_empty();
        self.found.set(Valid, i32::from(is_valid));

        if self.wanted.has_any(&[SealedOff]) {
            let mut sealed_off = unseen;
            if !is_valid {
                sealed_off = open - exits;
                for colour in Colour::BOTH {
                    sealed_off = sealed_off - reach(exits.half(colour), &open);
                }
            }
            self.found.set(SealedOff, sealed_off.len() as i32);
        }
        if self.wanted.has_any(&[Loops]) {
            let mut parts = u32::from(!queens_reach.is_empty());
            if !unseen.is_empty() {
                let lone_cells = open - open.neighbours();
                parts += lone_cells.len();
                unseen = unseen - lone_cells;
                while let Some(spot) = unseen.members().next() {
                    parts += 1;
                    unseen = unseen - reach(Half::single(spot), &open);
                }
            }
            self.found.set(Loops, (edges(&open) + parts - open.len()) as i32);
        }
    }

    /// Finds the features of the cells that are on or between loops.
    #[inline(always)]
    fn loop_cells(&mut self) {
        let open = self.game.open;
        // A map without loops takes the longest to peel, and nothing would remain of it.
        let core = match self.found.get(Loops) {
            Some(0) => Whole::empty(),
            _ => peel_dead_ends(&open, &Whole::empty()),
        };
        self.found.set(LoopCells, core.len() as i32);
        if core.is_empty() {
            return;
        }
        if self.wanted.has_any(&[DeadEndDepth]) {
            let (mut near, mut depth) = (core, 0);
            while !((near.neighbours() & open) - near).is_empty() {
                (near, depth) = (near.neighbours() & open, depth + 1);
            }
            self.found.set(DeadEndDepth, depth);
        }
        if self.wanted.has_any(&[LoopDistance, ArmyLoopDistance, LoopLead]) {
            let [queen, army] = self.steps_to_nearest(&core);
            self.found.set(LoopDistance, queen);
            self.found.set(ArmyLoopDistance, army);
            // Every path from the queen to a loop passes her nearest loop cell. From there the army
            // can follow her, so she leads by no more at any other loop cell.
            if self.wanted.has_any(&[LoopLead])
                && let Some(steps) = queen
                && let Some(entry) = (self.race.queen.ball(steps as usize) & &core).members().next()
            {
                let army_steps = match steps_to(&mut self.race.army, entry, &open) {
                    Some(radius) => radius - self.army_delay(),
                    None => OUT_OF_REACH,
                };
                self.found.set(LoopLead, army_steps - steps);
            }
        }
    }

    #[inline(always)]
    fn neighbour_counts(&mut self) {
        let (open, mut dead_ends, mut junctions) = (&self.game.open, 0, 0);
        for colour in Colour::BOTH {
            let others = open.half(colour);
            let ([a, b], c, d) = (others.sideways(), others.up(), others.down());
            let (across, upright) = (a | b, c | d);
            let two_or_more = (a & b) | (c & d) | (across & upright);
            dead_ends += (((across | upright) - two_or_more) & open).len();
            junctions += (((a & b & upright) | (c & d & across)) & open).len();
        }
        self.found.set(DeadEnds, dead_ends as i32);
        self.found.set(Junctions, junctions as i32);
    }

    /// The steps from the queen and from the army to the nearest of the goals.
    #[inline(always)]
    fn steps_to_nearest(&mut self, goals: &Whole<V>) -> [Option<i32>; 2] {
        let (open, delay) = (&self.game.open, self.army_delay());
        let Race { queen, army } = &mut self.race;
        while !(queen.touches(goals) & army.touches(goals) | queen.is_full()) {
            queen.grow(open);
            army.grow(open);
        }
        let (queen, army) = (queen.nearest(goals), army.nearest(goals));
        [queen.map(|radius| radius as i32), army.map(|radius| radius as i32 - delay)]
    }

    /// The army's flood starts this many rounds late, which must be taken off its distances.
    #[inline(always)]
    fn army_delay(&self) -> i32 {
        self.game.army_passes().into()
    }
}

/// Grows one flood until it holds a cell, and returns the radius at which it got there.
#[inline(always)]
fn steps_to<V: Vector>(flood: &mut Flood<V>, spot: Spot, open: &Whole<V>) -> Option<i32> {
    match flood.grow_over(&Whole::single(spot), open) {
        true => Some(flood.distance(spot) as i32),
        false => None,
    }
}

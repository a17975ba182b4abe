//! A cheap proof of a draw: the army holds the exits even if it keeps to a [`beat`] between them.
//!
//! This is the game of the guard sets, turned around. Each post of the beat has the set of cells
//! from which the queen, having the move, beats an army that stands there.

use super::beat::{self, Ball, Balls, Beat, MOST_EXITS};
use super::queue::Queue;
use crate::starts::{CellTable, table};
use crate::vector::Bitboard;
use crate::{Cell, Map};

#[derive(Clone)]
pub(super) struct Patrol {
    balls: Balls,
    /// The posts in the order they were found, each with the number of the one it was found from.
    posts: [(Cell, u16); Cell::TABLE_LEN],
    /// By a post's number, for each exit, the cells that are nearer to it than the post is.
    nearer: [[Ball; MOST_EXITS]; Cell::TABLE_LEN],
    /// By a post's cell, those from which she wins.
    wins: CellTable,
}

impl Patrol {
    pub(super) fn new() -> Patrol {
        Patrol {
            balls: Balls::new(),
            posts: [(Cell::new(0, 0), 0); Cell::TABLE_LEN],
            nearer: [[0; MOST_EXITS]; Cell::TABLE_LEN],
            wins: table(),
        }
    }

    /// Whether the army holds the exits from its beat. If not, it may hold them in another way.
    /// She must win no race.
    #[inline(always)]
    pub(super) fn holds<B: Bitboard>(
        &mut self,
        map: &Map,
        queue: &mut Queue,
        work: &mut u64,
    ) -> bool {
        let Some(beat) = beat::find::<B>(map, &mut self.balls, work) else { return false };
        let posts = self.start_with_races(map, beat);
        let open = B::load(&map.layout.open);
        // Losses spread from the exits to the army's start, so the posts go in reverse.
        let mut queue = queue.start_with_only(self.posts[..posts].iter().rev().map(|post| post.0));
        while let Some(post) = queue.pop() {
            if self.widen(post, open) {
                if post == map.army && self.wins[post.index()].contains(map.queen) {
                    break;
                }
                for next in post.around() {
                    queue.push_if(next, true);
                }
            }
        }
        *work += posts as u64 + queue.popped();
        !self.wins[map.army.index()].contains(map.queen)
    }

    /// Gives each post the cells from which she wins a race, and returns the number of posts.
    #[inline(always)]
    fn start_with_races<B: Bitboard>(&mut self, map: &Map, beat: Beat<B>) -> usize {
        for off_beat in beat.posts.border().members() {
            self.wins[off_beat.index()] = map.layout.open;
        }
        let (on_beat, exits) = (beat.posts.store(), B::load(&map.layout.exits).len() as usize);
        let mut is_seen = [false; Cell::TABLE_LEN];
        (self.posts[0], is_seen[map.army.index()]) = ((map.army, 0), true);
        // The start is its own parent, as if it had been one step farther from every exit.
        self.nearer[0] = beat.nearer_than_army.map(|ball| ball + 1);
        let (mut number, mut found) = (0, 1);
        while number < found {
            let (post, parent) = self.posts[number];
            let mut wins = B::splat(0);
            for exit in 0..exits.min(MOST_EXITS) {
                // Neighbours differ by exactly one step.
                let parents = self.nearer[usize::from(parent) % Cell::TABLE_LEN][exit];
                let own = parents + 1 - 2 * Ball::from(self.balls.get(parents).contains(post));
                self.nearer[number][exit] = own;
                wins = wins.or(B::load(self.balls.get(own)));
            }
            self.wins[post.index()] = wins.store();
            for next in post.around() {
                self.posts[found % Cell::TABLE_LEN] = (next, number as u16);
                found += usize::from(on_beat.contains(next) & !is_seen[next.index()]);
                is_seen[next.index()] = true;
            }
            number += 1;
        }
        found
    }

    /// Adds the cells from which she has a move that beats every answer. Returns whether any is new.
    #[inline(always)]
    fn widen<B: Bitboard>(&mut self, post: Cell, open: B) -> bool {
        let mut beats_a_step = open;
        for next in post.around() {
            beats_a_step = beats_a_step.and(B::load(&self.wins[next.index()]));
        }
        let mut wins = B::load(&self.wins[post.index()]);
        let mut more = beats_a_step.and(wins).grow(open);
        if wins.covers(more) {
            return false;
        }
        // A new cell leads to more only if it beats every step too.
        while beats_a_step.meets(more.without(wins)) {
            wins = wins.or(more);
            more = beats_a_step.and(wins).grow(open);
        }
        self.wins[post.index()] = wins.or(more).store();
        true
    }
}

//! A guarded path. An army on a shortest path can stay as near to both of its ends as the queen is.
//!
//! Take two cells e and f that are D steps apart, and a shortest path between them. A cell h of the
//! path **covers** a queen at q if d(h, e) ≤ d(q, e) and d(h, f) ≤ d(q, f). The cells that cover her
//! are a stretch of the path, which is never empty because d(q, e) + d(q, f) ≥ D. When she steps,
//! each end of the stretch moves by at most one. So an army that covers her can always cover her
//! again. If she is on the path, only her own cell covers her.
//!
//! With the queen's start Q, the **spare steps** are s = (d(Q, e) + d(Q, f) − D) / 2. An **entry
//! cell** is within s steps of the army's start, within d(Q, e) − s steps of e, and within
//! d(Q, f) − s steps of f. The last two numbers add up to D, so an entry cell lies on a shortest
//! path.
//!
//! **The army can guard any one shortest path through an entry cell.** The army is on the entry
//! cell after s rounds, and covers the queen from then on. She cannot be on the path sooner, because
//! each cell p of the path has d(Q, e) + d(Q, f) ≤ 2 d(Q, p) + D.

use super::flood::Flood;
use super::game::Game;
use crate::halves::{Half, Spot, Table};
use crate::vector::Vector;

/// Where the army can start to guard one of the shortest paths between two cells.
pub(super) struct GuardedPath<V> {
    /// The entry cells: the cells of those paths that the army reaches in time.
    pub(super) entries: Half<V>,
    /// The steps from the entry cells to each end.
    pub(super) to_ends: [usize; 2],
    /// The rounds that the queen needs at least to get to one of the paths.
    pub(super) spare: usize,
}

impl<V: Vector> GuardedPath<V> {
    /// Finds a path between the sources of two floods that the army reaches in time. Both floods
    /// contain the queen, and the first contains `second_end`, the source of the second.
    #[inline(always)]
    pub(super) fn find(
        game: &Game<V>,
        army: &mut Flood<V>,
        [first, second]: [&Flood<V>; 2],
        second_end: Spot,
    ) -> Option<Self> {
        let (to_first, to_second) = (first.distance(game.queen), second.distance(game.queen));
        let spare = (to_first + to_second - first.distance(second_end)) / 2;
        let to_ends = [to_first - spare, to_second - spare];
        army.grow_to(spare, &game.open);
        let entries = first.ball(to_ends[0]) & second.ball(to_ends[1]) & army.ball(spare);
        if entries.is_empty() { None } else { Some(GuardedPath { entries, to_ends, spare }) }
    }
}

/// Whether the army holds a map's only two exits by guarding a path between them. If not, it
/// may still hold them in another way.
#[inline(always)]
pub(super) fn army_holds<V: Vector>(
    game: &Game<V>,
    army: &mut Flood<V>,
    [first, second, _]: &mut [Box<Table>; 3],
    work: &mut usize,
) -> bool {
    let mut exits = game.exits.members();
    let (Some(first_exit), Some(second_exit)) = (exits.next(), exits.next()) else { return false };
    let mut first = Flood::from(first, first_exit, &game.open);
    let mut second = Flood::from(second, second_exit, &game.open);
    while !(first.contains(game.queen) & first.contains(second_exit) & second.contains(game.queen))
    {
        if first.is_full() {
            return false;
        }
        first.grow(&game.open);
        second.grow(&game.open);
        *work += 4;
    }
    GuardedPath::find(game, army, [&first, &second], second_exit).is_some()
}

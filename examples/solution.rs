//! A wrong solution to try `maltius stress` on. It passes the sample of the problem statement.
//!
//! It assumes that the queen escapes only if she is nearer than the army to some exit.

use std::collections::{HashMap, HashSet, VecDeque};

type Cell = (i32, i32);

fn neighbours((x, y): Cell, floor: &HashSet<Cell>) -> Vec<Cell> {
    let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    around.into_iter().filter(|cell| floor.contains(cell)).collect()
}

fn distances(start: Cell, floor: &HashSet<Cell>) -> HashMap<Cell, u32> {
    let mut steps = HashMap::from([(start, 0)]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        for next in neighbours(cell, floor) {
            steps.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    steps
}

/// Removes dead ends, which leaves the loops and the corridors between them.
fn without_dead_ends(mut floor: HashSet<Cell>) -> HashSet<Cell> {
    let mut unchecked: Vec<Cell> = floor.iter().copied().collect();
    while let Some(cell) = unchecked.pop() {
        let around = neighbours(cell, &floor);
        if around.len() < 2 && floor.remove(&cell) {
            unchecked.extend(around);
        }
    }
    floor
}

fn solve(map: &HashMap<Cell, char>) -> &'static str {
    let floor: HashSet<Cell> = map.keys().copied().filter(|cell| map[cell] != '#').collect();
    let start = |piece| *floor.iter().find(|cell| map[cell] == piece).unwrap();
    let (queen, army) = (distances(start('Q'), &floor), distances(start('A'), &floor));
    let reached_first: Vec<&Cell> = queen.keys().filter(|cell| queen[cell] < army[cell]).collect();
    let loops = without_dead_ends(floor);

    if reached_first.iter().any(|cell| map[cell] == 'E') {
        "Queen can escape."
    } else if reached_first.iter().any(|cell| loops.contains(cell)) {
        "Queen can not escape and Army can not catch Queen."
    } else {
        "Army can catch Queen."
    }
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    while let (Some(_width), Some(height)) = (words.next(), words.next()) {
        let mut map = HashMap::new();
        for (y, row) in (0..).zip(words.by_ref().take(height.parse().unwrap())) {
            map.extend((0..).zip(row.chars()).map(|(x, symbol)| ((x, y), symbol)));
        }
        if !map.is_empty() {
            println!("{}", solve(&map));
        }
    }
}

//! How many maps go into one run.

use std::iter::Peekable;
use std::time::Duration;

use maltius_judge::stress::Rules;
use maltius_solver::Map;

/// Beyond this the cost of starting is spread thin enough, and a judge's files hold fewer still.
const MOST_MAPS: f64 = 200.0;
const MOST_GROWTH: f64 = 4.0;
const SHORTEST_AIM: Duration = Duration::from_millis(100);

/// Sizes batches from the program's measured speed.
///
/// A program pays for each map, as in clearing its tables, and for each position. A batch is
/// bounded in both, so that a measurement on small maps holds for large ones, and the reverse.
#[derive(Clone, Copy)]
pub struct Pace {
    most_maps: f64,
    most_positions: f64,
    /// The quickest run so far: what it costs just to start.
    start_up: Duration,
    rules: Rules,
}

impl Pace {
    pub fn new(rules: Rules) -> Pace {
        Pace { most_maps: 4.0, most_positions: 2000.0, start_up: Duration::MAX, rules }
    }

    /// The next batch. It is empty only when the maps have run out.
    pub fn batch(&self, maps: &mut Peekable<impl Iterator<Item = Map>>) -> Vec<Map> {
        let most_maps = if self.rules.dialect.holds_many() { self.most_maps as usize } else { 1 };
        let (mut batch, mut total) = (Vec::new(), 0.0);
        while batch.len() < most_maps.max(1)
            && let Some(map) = maps
                .next_if(|map| batch.is_empty() || total + positions(map) <= self.most_positions)
        {
            total += positions(&map);
            batch.push(map);
        }
        batch
    }

    pub fn learn(&mut self, batch: &[Map], time: Duration) {
        self.start_up = self.start_up.min(time);
        let aim = SHORTEST_AIM.max(self.start_up * 5).min(self.rules.time / 10);
        let scale = aim.div_duration_f64(time).min(MOST_GROWTH);
        let maps = (scale * batch.len() as f64).min(MOST_MAPS);
        let positions = scale * batch.iter().map(positions).sum::<f64>();
        if scale >= 1.0 {
            self.most_maps = self.most_maps.max(maps);
            self.most_positions = self.most_positions.max(positions);
        } else if scale < 0.5 {
            self.most_positions = self.most_positions.min(positions);
            // One slow map says nothing on the cost of many quick ones.
            if batch.len() > 1 {
                self.most_maps = self.most_maps.min(maps);
            }
        }
    }
}

fn positions(map: &Map) -> f64 {
    map.layout().open().len().pow(2) as f64
}

#[cfg(test)]
mod tests {
    use maltius_generator::Random;
    use maltius_judge::Judge;
    use maltius_judge::stress::{Program, fresh_map};

    use super::*;

    /// The longest time of a batch of several maps, and the mean number of maps.
    fn simulate(judge: Judge, cost: impl Fn(&Map) -> f64) -> (f64, usize) {
        let mut pace = Pace::new(Rules::of(judge, &Program::new(["unused"]).unwrap()));
        let mut random = Random::new(0, 0);
        let areas = std::iter::repeat_n(30, 300).chain(std::iter::repeat(900));
        let mut maps = areas.map(|area| fresh_map(area, &mut random)).peekable();
        let (mut longest, mut total) = (0.0, 0);
        for _ in 0..100 {
            let batch = pace.batch(&mut maps);
            let seconds = 0.01 + batch.iter().map(&cost).sum::<f64>();
            pace.learn(&batch, Duration::from_secs_f64(seconds));
            longest = if batch.len() > 1 { seconds.max(longest) } else { longest };
            total += batch.len();
        }
        (longest, total / 100)
    }

    #[test]
    fn batches_fit_the_programs_speed() {
        let (longest, mean) = simulate(Judge::Hdu, |map| 1.5 * positions(map) / 810_000.0);
        assert!(longest < 0.3 && mean > 3, "{longest} {mean}");
        let (longest, mean) = simulate(Judge::Hdu, |_| 0.02);
        assert!(longest <= 0.5 && mean > 1, "{longest} {mean}");
        assert!(simulate(Judge::Aizu, |_| 1e-5).1 > 150);
        assert_eq!(simulate(Judge::Baekjoon, |_| 1e-5).1, 1);
    }
}

//! The slowest map among those that a program passed.

use std::time::Duration;

use anyhow::Result;
use maltius_judge::Goal;
use maltius_solver::{Map, Solver};

use super::subject::{Case, Subject};
use super::{report, units};
use crate::commands::bench::meter::Meter;
use crate::message::counted;
use crate::progress::Progress;

/// How many suspects are timed again, with nothing beside them.
const SUSPECTS: usize = 3;

#[derive(Default)]
pub struct Slowest {
    /// The slowest runs on one map, slowest first.
    singles: Vec<(Duration, Map)>,
    /// The slowest run on several.
    batch: Option<(Duration, Vec<Map>)>,
    peak_memory: Option<u64>,
}

impl Slowest {
    pub fn add(&mut self, Case { maps, trial }: Case) {
        self.peak_memory = self.peak_memory.max(trial.run.memory);
        if let [map] = maps[..] {
            self.singles.push((trial.run.time, map));
            self.singles.sort_by(|a, b| b.cmp(a));
            self.singles.truncate(SUSPECTS);
        } else if self.batch.as_ref().is_none_or(|(time, _)| *time < trial.run.time) {
            self.batch = Some((trial.run.time, maps));
        }
    }

    pub fn describe(&self, subject: &Subject) -> Result<String> {
        let _progress = Progress::waiting("timing the slowest maps");
        let meter = Meter::new(subject)?;
        let mut suspects: Vec<_> = self.singles.iter().map(|&(_, map)| map).collect();
        if let Some((time, maps)) = &self.batch
            && self.singles.first().is_none_or(|(single, _)| single < time)
        {
            suspects.push(slowest_of(subject, maps)?);
        }
        let costs = suspects.into_iter().map(|map| Ok((meter.of_map(map)?, map)));
        let costs = costs.collect::<Result<Vec<_>>>()?;
        let Some((cost, map)) = costs.into_iter().max_by_key(|(cost, _)| cost.per_map) else {
            return Ok(String::new());
        };

        let limit = subject.rules.time;
        let mut text = format!(
            "\nSlowest: {} of CPU time, {} of it to start, on {}.\n",
            units::time(meter.start_up + cost.per_map),
            units::time(meter.start_up),
            name(&map),
        );
        if !Goal::ALL.iter().any(|goal| goal.record() == map) {
            text += &report::indented(&map.to_string());
        }
        let fitting = limit.saturating_sub(meter.start_up).div_duration_f64(cost.per_map);
        text += &match fitting.is_finite() {
            true => format!(
                "The {} s allowed would fit {}.\n",
                limit.as_secs_f64(),
                counted(fitting as u64, "such map")
            ),
            false => {
                "That is too quick to say how many such maps would fit in the time limit.\n".into()
            }
        };
        let (peak, allowed) = (units::memory(self.peak_memory), subject.rules.memory_mib);
        Ok(text + &format!("Peak memory: {peak}, of {allowed} MB allowed.\n"))
    }
}

/// Follows the slower half down to one map.
fn slowest_of(subject: &Subject, mut maps: &[Map]) -> Result<Map> {
    while maps.len() > 1 {
        let time = |maps: &[Map]| subject.try_maps(maps.to_vec()).map(|case| case.trial.run.time);
        let (front, back) = maps.split_at(maps.len() / 2);
        maps = if time(front)? > time(back)? { front } else { back };
    }
    Ok(maps[0])
}

fn name(map: &Map) -> String {
    match Goal::ALL.iter().find(|goal| goal.record() == *map) {
        Some(goal) => format!("the record map {}", goal.name()),
        None => format!("this {}", Solver::default().solve(map)),
    }
}

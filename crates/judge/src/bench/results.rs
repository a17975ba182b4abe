//! One solution's measurements, and their CSV form.

use std::time::Duration;

use maltius_solver::Size;
use maltius_work::words::text_as_cell;

use super::worst::Worst;
use crate::result::TestResult;
use crate::settings::JudgeSettings;
use crate::timer::Cost;

const COLUMNS: [&str; 13] = [
    "program",
    "kind",
    "name",
    "width",
    "height",
    "maps",
    "verdict",
    "seconds_per_map",
    "start_up_seconds",
    "longest_run_seconds",
    "peak_memory_bytes",
    "time_limit_share",
    "memory_limit_share",
];

/// One solution's measurements.
#[derive(Clone, Debug)]
pub struct Measurements {
    /// The dialect and the limits of the runs.
    pub settings: JudgeSettings,
    /// The CPU time of a run that has next to nothing to solve.
    pub start_up: Duration,
    /// What each kind of map costs.
    pub rows: Vec<Row>,
    /// The result of the search for the slowest map, if one was asked for.
    pub worst: Option<Worst>,
    /// The run that ended the measuring and makes the speed mean nothing: a wrong answer, a crash,
    /// or any failure on a tiny map. Going over a limit on another map is only a measurement.
    pub fault: Option<TestResult>,
}

/// What one kind of map costs.
#[derive(Clone, Debug)]
pub struct Row {
    /// Where the maps come from.
    pub kind: Kind,
    /// The name of the family, the open board or the record.
    pub name: &'static str,
    /// The size of the maps.
    pub size: Size,
    /// What they cost.
    pub cost: Cost,
}

/// Where the maps of a [`Row`] come from. It is displayed as in the CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// A family of the generator.
    Family,
    /// A board without walls, which has the most positions.
    Open,
    /// The record of a [`Goal`](maltius_suite::Goal).
    Record,
    /// The search for the slowest map.
    Search,
}

/// How the time for a map grows with its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    /// The time grows as the number of cells to this power.
    pub exponent: f64,
    /// Whether some runs were stopped at a limit, so that the true exponent may be higher.
    pub is_at_least: bool,
    /// The smallest size in the fit, and the mean time for a map of it.
    pub from: (Size, Duration),
    /// The largest size in the fit, and the mean time for a map of it.
    pub to: (Size, Duration),
}

impl Measurements {
    /// The slope of time over cells on logarithmic axes, for the families' three largest sizes.
    /// It is `None` unless two of those sizes could be timed.
    pub fn growth(&self) -> Option<Growth> {
        let rows: Vec<_> = self.rows.iter().filter(|row| row.kind == Kind::Family).collect();
        let mut sizes: Vec<_> = rows.chunk_by(|a, b| a.size == b.size).skip(1).collect();
        // Beyond the first size that goes over a limit, the times would only repeat the limit.
        let is_stopped = |rows: &&[&Row]| rows.iter().any(|row| row.cost.failure.is_some());
        let first_stopped = sizes.iter().position(is_stopped);
        sizes.truncate(first_stopped.map_or(usize::MAX, |at| at + 1));
        let point = |rows: &&[&Row]| {
            let total: Duration = rows.iter().map(|row| row.cost.per_map).sum();
            (rows[0].size, total / rows.len() as u32)
        };
        // With one map a run, a time must stand out from the jitter of starting.
        let jitter =
            if self.settings.dialect.holds_many() { Duration::ZERO } else { self.start_up / 10 };
        let points: Vec<_> = sizes.iter().map(point).filter(|(_, time)| *time > jitter).collect();
        let &[from, .., to] = &points[..] else { return None };
        let logs =
            points.iter().map(|(size, time)| ((size.area() as f64).ln(), time.as_secs_f64().ln()));
        let exponent = slope(&logs.collect::<Vec<_>>());
        Some(Growth { exponent, is_at_least: first_stopped.is_some(), from, to })
    }

    /// The share of the time limit that the row's longest run took, where 1 is the limit.
    pub fn time_share(&self, row: &Row) -> f64 {
        row.cost.longest_run().div_duration_f64(self.settings.limits.time)
    }

    /// The share of the memory limit that the row's peak took, where memory is measured.
    pub fn memory_share(&self, row: &Row) -> Option<f64> {
        row.cost.memory.map(|bytes| bytes as f64 / (self.settings.limits.memory_mib << 20) as f64)
    }
}

/// Writes the measurements of several solutions as one CSV file. Each comes with its name.
pub fn csv<'a>(all: impl IntoIterator<Item = (&'a str, &'a Measurements)>) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS).expect(IN_MEMORY);
    let seconds = |time: Duration| format!("{:.9}", time.as_secs_f64());
    for (name, measurements) in all {
        for row in &measurements.rows {
            let record = [
                text_as_cell(name),
                row.kind.to_string(),
                row.name.into(),
                row.size.width().to_string(),
                row.size.height().to_string(),
                row.cost.maps.to_string(),
                row.cost.verdict().to_string(),
                seconds(row.cost.per_map),
                seconds(measurements.start_up),
                seconds(row.cost.longest_run()),
                row.cost.memory.map(|bytes| bytes.to_string()).unwrap_or_default(),
                format!("{:.6}", measurements.time_share(row)),
                measurements
                    .memory_share(row)
                    .map(|share| format!("{share:.6}"))
                    .unwrap_or_default(),
            ];
            writer.write_record(record).expect(IN_MEMORY);
        }
    }
    writer.into_inner().expect(IN_MEMORY)
}

/// The slope of the line that fits the points by least squares.
pub(crate) fn slope(points: &[(f64, f64)]) -> f64 {
    let mean = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let moment = |of: fn(&(f64, f64)) -> f64| {
        points.iter().map(|point| (point.0 - mean) * of(point)).sum::<f64>()
    };
    moment(|&(_, y)| y) / moment(|&(x, _)| x)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_slope_of_a_line_is_found() {
        let points = [1.0, 2.0, 5.0].map(|x| (x, 2.5 * x - 7.0));
        assert!((super::slope(&points) - 2.5).abs() < 1e-12);
    }
}

//! One program's measurements, as a table and as CSV.

use std::time::Duration;

use anyhow::Result;
use maltius_judge::stress::{Rules, Verdict};
use maltius_solver::Size;

use super::meter::Cost;
use crate::commands::stress::units;
use crate::table;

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

pub struct Sheet {
    pub program: String,
    pub rules: Rules,
    pub start_up: Duration,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub kind: Kind,
    pub name: &'static str,
    pub size: Size,
    pub cost: Cost,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Family,
    /// A board without walls, which has the most positions.
    Open,
    Record,
    /// The result of `--worst`.
    Search,
}

impl Row {
    fn longest(&self) -> Duration {
        self.cost.longest.map_or(Duration::ZERO, |(time, _)| time)
    }
}

impl Sheet {
    pub fn table(&self) -> String {
        let line = |row: &Row| {
            let (time_share, memory_share) = self.shares(row);
            let over =
                |verdict, text| if row.cost.verdict() == verdict { "over".into() } else { text };
            let at_least = if row.cost.failure.is_some() { "> " } else { "" };
            vec![
                row.name.into(),
                row.size.to_string(),
                format!("{at_least}{}", units::time(row.cost.per_map)),
                format!("{at_least}{}", units::time(row.longest())),
                over(Verdict::TimeLimit, percent(time_share)),
                units::memory(row.cost.memory),
                over(Verdict::MemoryLimit, memory_share.map(percent).unwrap_or_default()),
            ]
        };
        let header =
            ["maps", "size", "CPU a map", "longest run", "of limit", "peak memory", "of limit"];
        let mut text = table::render(&header, 1, self.rows.iter().map(line));
        let start_up = units::time(self.start_up);
        text += &format!("\nStarting takes {start_up}, which counts in a run but not for a map.\n");
        text += &self.growth().unwrap_or_default();
        if self.rows.iter().any(|row| row.cost.failure.is_some()) {
            text += "A run is stopped at a limit. To see by how much it is over, raise --time-limit or --memory-limit.\n";
        }
        text
    }

    /// The slope of time over cells on logarithmic axes, for the three largest sizes.
    fn growth(&self) -> Option<String> {
        let rows: Vec<_> = self.rows.iter().filter(|row| row.kind == Kind::Family).collect();
        let point = |rows: &[&Row]| {
            let total: Duration = rows.iter().map(|row| row.cost.per_map).sum();
            (rows[0].size, total / rows.len() as u32)
        };
        let points: Vec<_> = rows.chunk_by(|a, b| a.size == b.size).map(point).collect();
        let points: &[_; 3] = points.last_chunk()?;
        // With one map a run, a time must stand out from the jitter of starting.
        let jitter =
            if self.rules.dialect.holds_many() { Duration::ZERO } else { self.start_up / 10 };
        let points: Vec<_> = points.iter().filter(|(_, time)| *time > jitter).collect();
        let &[&(small, quick), .., &(large, slow)] = &points[..] else {
            return Some("Maps take too little time beside that to tell how it grows.\n".into());
        };
        let logs =
            points.iter().map(|(size, time)| ((size.area() as f64).ln(), time.as_secs_f64().ln()));
        Some(format!(
            "Time grows {} cells^{:.1}: from {} a map at {small} to {} at {large}.\n",
            if rows.iter().any(|row| row.cost.failure.is_some()) { "at least as" } else { "as" },
            slope(&logs.collect::<Vec<_>>()),
            units::time(quick),
            units::time(slow),
        ))
    }

    fn shares(&self, row: &Row) -> (f64, Option<f64>) {
        let memory =
            row.cost.memory.map(|bytes| bytes as f64 / (self.rules.memory_mib << 20) as f64);
        (row.longest().div_duration_f64(self.rules.time), memory)
    }
}

pub fn csv(sheets: &[Sheet]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS)?;
    let seconds = |time: Duration| format!("{:.9}", time.as_secs_f64());
    for sheet in sheets {
        // A spreadsheet would take this for a formula.
        let guard = if sheet.program.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let program = format!("{guard}{}", sheet.program);
        for row in &sheet.rows {
            let (time_share, memory_share) = sheet.shares(row);
            let kind = match row.kind {
                Kind::Family => "family",
                Kind::Open => "open",
                Kind::Record => "record",
                Kind::Search => "search",
            };
            writer.write_record([
                program.clone(),
                kind.into(),
                row.name.into(),
                row.size.width().to_string(),
                row.size.height().to_string(),
                row.cost.maps.to_string(),
                row.cost.verdict().to_string(),
                seconds(row.cost.per_map),
                seconds(sheet.start_up),
                seconds(row.longest()),
                row.cost.memory.map(|bytes| bytes.to_string()).unwrap_or_default(),
                format!("{time_share:.6}"),
                memory_share.map(|share| format!("{share:.6}")).unwrap_or_default(),
            ])?;
        }
    }
    Ok(writer.into_inner()?)
}

fn percent(share: f64) -> String {
    if share < 0.005 { "<1%".into() } else { format!("{:.0}%", share * 100.0) }
}

/// By least squares.
fn slope(points: &[(f64, f64)]) -> f64 {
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

//! One program's measurements, for people.

use maltius_judge::bench::{Growth, Kind, Measurements, Row};
use maltius_run::Verdict;
use maltius_work::words;

use crate::table;

pub fn render(measurements: &Measurements) -> String {
    let line = |row: &Row| {
        let over = |verdict, text| if row.cost.verdict() == verdict { "over".into() } else { text };
        let at_least = if row.cost.failure.is_some() { "> " } else { "" };
        vec![
            row.name.into(),
            row.size.to_string(),
            format!("{at_least}{}", words::duration(row.cost.per_map)),
            format!("{at_least}{}", words::duration(row.cost.longest_run())),
            over(Verdict::TimeLimit, percent(measurements.time_share(row))),
            words::memory(row.cost.memory),
            over(
                Verdict::MemoryLimit,
                measurements.memory_share(row).map(percent).unwrap_or_default(),
            ),
        ]
    };
    let header =
        ["maps", "size", "CPU a map", "longest run", "of limit", "peak memory", "of limit"];
    let mut text = table::render(&header, 1, measurements.rows.iter().map(line));
    let start_up = words::duration(measurements.start_up);
    text += &format!("\nStarting takes {start_up}, which counts in a run but not for a map.\n");
    let is_stopped = |row: &Row| row.cost.failure.is_some();
    let mut families = measurements.rows.iter().filter(|row| row.kind == Kind::Family);
    match measurements.growth() {
        Some(growth) => text += &law(growth),
        None if measurements.worst.is_some() || families.any(is_stopped) => {}
        None => text += "Maps take too little time beside that to tell how it grows.\n",
    }
    if measurements.rows.iter().any(is_stopped) {
        text += "A run is stopped at a limit. To see by how much it is over, raise --time-limit or --memory-limit.\n";
    }
    text
}

fn law(Growth { exponent, is_at_least, from, to, .. }: Growth) -> String {
    let link = if is_at_least { "at least as" } else { "as" };
    let [(small, quick), (large, slow)] =
        [from, to].map(|(size, time)| (size, words::duration(time)));
    format!(
        "Time grows {link} cells^{exponent:.1}: from {quick} a map at {small} to {slow} at {large}.\n"
    )
}

fn percent(share: f64) -> String {
    if share < 0.005 { "<1%".into() } else { format!("{:.0}%", share * 100.0) }
}

//! One program's measurements, for people.

use maltius_judge::bench::{Growth, Kind, Measurements, Row};
use maltius_run::Verdict;
use maltius_solver::Size;
use maltius_work::words;

use crate::table;

/// Which rows a table shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    All,
    /// Every row of the largest size, and the slowest row of each smaller size.
    LargestAndSlowest,
    /// The slowest row of each size.
    Slowest,
}

/// The lines that explain the tables.
pub fn key(rows: Rows) -> String {
    let hidden = match rows {
        Rows::All => "",
        Rows::LargestAndSlowest => {
            "Below 30x30, only the slowest kind of map is shown. Add --verbose to see every row.\n"
        }
        Rows::Slowest => {
            "For each size, only the slowest kind of map is shown. Add --verbose to see every row.\n"
        }
    };
    format!(
        "\nAll times are CPU times. The longest run is on a single map, and includes the start-up \
         time.\nThe time per map is a mean from separate runs. If a judge's file holds many maps, \
         those times add up.\n{hidden}"
    )
}

pub fn render(measurements: &Measurements, rows: Rows) -> String {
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
    let is_shown = |row: &&Row| {
        let same_size = measurements.rows.iter().filter(|other| other.size == row.size);
        let slowest = same_size.max_by_key(|it| (it.cost.failure.is_some(), it.cost.per_map));
        rows == Rows::All
            || rows == Rows::LargestAndSlowest && row.size == Size::MAX
            || slowest.is_some_and(|slowest| slowest.name == row.name)
    };
    let header = [
        "kind of map",
        "size",
        "time per map",
        "longest run",
        "of limit",
        "peak memory",
        "of limit",
    ];
    let mut text = table::render(&header, 1, measurements.rows.iter().filter(is_shown).map(line));
    text += &format!("Starting the program takes {}.\n", words::duration(measurements.start_up));
    let is_stopped = |row: &Row| row.cost.failure.is_some();
    let mut families = measurements.rows.iter().filter(|row| row.kind == Kind::Family);
    match measurements.growth() {
        Some(growth) => text += &law(growth),
        None if measurements.worst.is_some() || families.any(is_stopped) => {}
        None => text += "The maps are solved too quickly to estimate how the time grows.\n",
    }
    text
}

fn law(Growth { exponent, is_at_least, from, to, .. }: Growth) -> String {
    let link = if is_at_least { "at least as" } else { "as" };
    let [(small, quick), (large, slow)] =
        [from, to].map(|(size, time)| (size, words::duration(time)));
    format!(
        "Time grows {link} cells^{exponent:.1}: from {quick} per map at {small} to {slow} at {large}.\n"
    )
}

fn percent(share: f64) -> String {
    if share < 0.005 { "<1%".into() } else { format!("{:.0}%", share * 100.0) }
}

//! Options for generated maps, as the command line spells them.

use std::collections::HashSet;
use std::fmt::Display;

use maltius_generator::{ExitsOn, Fraction, Options};

use crate::summary::row::SummaryRow;

/// Each option that these combinations set, other than the seed, with its values.
pub(crate) fn lists(combinations: &[Options]) -> Vec<(&'static str, Vec<String>)> {
    fn distinct(values: impl Iterator<Item = impl Display>) -> Vec<String> {
        let mut seen = HashSet::new();
        values.map(|value| value.to_string()).filter(|text| seen.insert(text.clone())).collect()
    }
    let all = || combinations.iter();
    let places_exits = all().any(|options| options.exits_on != ExitsOn::default());
    let lists = [
        ("family", distinct(all().map(|options| options.family))),
        ("size", distinct(all().map(|options| options.size))),
        ("walls", distinct(all().filter_map(|options| options.walls))),
        ("exits", distinct(all().filter_map(|options| options.exits))),
        ("exits-on", distinct(all().filter(|_| places_exits).map(|options| options.exits_on))),
        ("outcome", distinct(all().filter_map(|options| options.outcome))),
    ];
    lists.into_iter().filter(|(_, values)| !values.is_empty()).collect()
}

/// The flags, other than the count and the seed, whose sweep holds these combinations.
pub(crate) fn flags(combinations: &[Options]) -> String {
    spelled(lists(combinations))
}

/// The flags that have the same value in all these rows, with the seed last. It is `None` if the
/// rows share no flag, or if their maps were not generated.
pub fn shared_flags(rows: &[SummaryRow]) -> Option<String> {
    let flags_of = |row: &SummaryRow| {
        let mut flags = lists(&[*row.source.options()?]);
        flags.push(("seed", row.seeds().iter().map(u64::to_string).collect()));
        Some(flags)
    };
    let mut shared = flags_of(rows.first()?)?;
    for row in rows {
        let own = flags_of(row)?;
        shared.retain(|flag| flag.1.len() == 1 && own.contains(flag));
    }
    (!shared.is_empty()).then(|| spelled(shared))
}

fn spelled(lists: Vec<(&str, Vec<String>)>) -> String {
    let flag = |(name, values): (_, Vec<String>)| format!("--{name} {}", values.join(","));
    lists.into_iter().map(flag).collect::<Vec<_>>().join(" ")
}

/// The options with the shortest share that gives the same number of walls. Two combinations give
/// the same maps exactly if this makes them equal.
pub(crate) fn with_exact_walls(mut options: Options) -> Options {
    let area = options.size.area();
    options.walls = options.walls.map(|share| Fraction::shortest(share.of(area), area));
    options
}

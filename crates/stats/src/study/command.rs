//! The commands that reproduce a summary. They leave out the threads, the engine and the outputs,
//! because those do not change the result.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::PathBuf;

use maltius_generator::Options;
use maltius_work::words::quoted_path;

use crate::source::Source;
use crate::summary::combine::ungrouped;
use crate::summary::row::SummaryRow;
use crate::sweep::flags::{flags, lists};

/// One command, or for a pooled study a line for each run and one that pools them. `typed_paths`
/// are the inputs as the user named them, if that is known.
pub(super) fn command(rows: &[SummaryRow], typed_paths: &[PathBuf]) -> String {
    let Some(first) = rows.first() else { return String::new() };
    let sources = ungrouped(rows);
    let mut runs: Vec<String> = match first.source {
        Source::Generated(_) => sweeps(&sources),
        Source::Census(_) => {
            let sizes = sources.iter().filter_map(|row| row.source.size());
            sizes.map(|size| format!("maltius census --size {size}")).collect()
        }
        _ => vec![format!("maltius analyze {}", files(&sources, typed_paths))],
    };
    for run in &mut runs {
        if first.all_starts {
            *run += " --all-starts";
        }
        if !first.group.is_empty() {
            let source = if first.source.is_read() && sources.len() > 1 { "source," } else { "" };
            *run += &format!(" --by {source}{}", first.group.names(","));
        }
    }
    if runs.len() == 1 {
        return runs.concat();
    }
    let parts: Vec<_> = (1..=runs.len()).map(|number| format!("part{number}.csv")).collect();
    let runs = runs.iter().zip(&parts).map(|(run, part)| format!("{run} --summary {part}\n"));
    format!("{}maltius merge --pool {}", runs.collect::<String>(), parts.join(" "))
}

fn files(sources: &[SummaryRow], typed_paths: &[PathBuf]) -> String {
    let word = |row: &SummaryRow| match &row.source {
        Source::File(path) => quoted_path(path),
        Source::Piped => "-".into(),
        _ => "FILE...".into(),
    };
    let words: Vec<_> = match typed_paths {
        [] => sources.iter().map(word).collect(),
        _ => typed_paths.iter().map(|path| quoted_path(path)).collect(),
    };
    words.join(" ")
}

/// The sweeps that make exactly these rows: one for each seed and count, or more where the
/// combinations are no full grid.
fn sweeps(sources: &[SummaryRow]) -> Vec<String> {
    let samples = sources.iter().filter_map(|row| Some((row.runs(), *row.source.options()?)));
    let samples =
        samples.flat_map(|(runs, options)| runs.into_iter().map(move |run| (run, options)));
    let mut commands = Vec::new();
    for ((seed, count), combinations) in gathered(samples) {
        let but_for_walls = |&options: &Options| {
            let mut others = options;
            others.walls = None;
            others.seed = 0;
            ((others, options.walls.is_some()), options)
        };
        let grids = match is_grid(&combinations) {
            true => vec![combinations],
            false => {
                gathered(combinations.iter().map(but_for_walls)).into_iter().map(|g| g.1).collect()
            }
        };
        let command = |grid: &Vec<_>| {
            format!("maltius analyze {} --count {count} --seed {seed}", flags(grid))
        };
        commands.extend(grids.iter().map(command));
    }
    commands
}

fn is_grid(combinations: &[Options]) -> bool {
    let given = |options: &Options| (options.walls.is_some(), options.exits.is_some());
    let points =
        lists(combinations).iter().fold(1usize, |n, (_, list)| n.saturating_mul(list.len()));
    points == combinations.len()
        && combinations.iter().all(|own| given(own) == given(&combinations[0]))
}

/// The values of each key, with the keys in the order in which they first come.
fn gathered<K: Copy + Eq + Hash, V>(pairs: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut places, mut lists) = (HashMap::new(), Vec::<(K, Vec<V>)>::new());
    for (key, value) in pairs {
        let place = *places.entry(key).or_insert_with(|| {
            lists.push((key, Vec::new()));
            lists.len() - 1
        });
        lists[place].1.push(value);
    }
    lists
}

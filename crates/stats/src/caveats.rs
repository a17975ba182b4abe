//! Ways in which a summary's rows could mislead their reader.

use std::collections::HashMap;

use maltius_generator::Options;

use crate::column::Column;
use crate::mix::{change_between, goes_with_family};
use crate::summary::row::SummaryRow;
use crate::sweep::flags::with_exact_walls;
use crate::warning::{MixChange, Warning};

/// Returns the warnings that a reader needs before comparing these rows.
pub(crate) fn caveats(rows: &[SummaryRow]) -> Vec<Warning> {
    let mut combinations: Vec<_> = rows.iter().filter_map(|row| row.source.options()).collect();
    combinations.dedup();
    let is_by_family = rows.iter().any(|row| row.group.get(Column::Family).is_some());
    let mix = (!is_by_family)
        .then(|| change_between(combinations.iter().copied()).or_else(|| mix_across(rows)));
    let bias = rows.iter().any(|row| row.is_biased).then_some(Warning::BiasedOutcome);
    let warnings = [bias, mix.flatten().map(Warning::ChangingMix), same_maps(&combinations)];
    warnings.into_iter().flatten().collect()
}

fn mix_across(rows: &[SummaryRow]) -> Option<MixChange> {
    rows.iter().filter(|row| row.is_one_of_several).find_map(|row| {
        let mut columns = row.group.columns().into_iter();
        columns.find(|&column| goes_with_family(row, column)).map(MixChange::Across)
    })
}

fn same_maps(combinations: &[&Options]) -> Option<Warning> {
    let mut first_shares = HashMap::new();
    let mut repeats = combinations.iter().filter_map(|&&options| {
        let share = options.walls?;
        let first = *first_shares.entry(with_exact_walls(options)).or_insert(share);
        (first != share).then_some(([first, share], options.size))
    });
    let (shares, size) = repeats.next()?;
    Some(Warning::SameMaps { shares, size, more: repeats.count() as u64 })
}

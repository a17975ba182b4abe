//! Ways in which a summary's rows could mislead their reader.

use std::collections::HashMap;

use maltius_generator::MapFeature;
use maltius_generator::{Family, Generator, Options};

use crate::column::Column;
use crate::summary::row::SummaryRow;
use crate::sweep::flags::with_exact_walls;
use crate::warning::{MixChange, Warning};

/// Returns the warnings that a reader needs before comparing these rows. One says that the families
/// in `mixed` differ between rows, and another that two rows count the same maps.
pub fn caveats(rows: &[SummaryRow]) -> Vec<Warning> {
    let mut combinations: Vec<_> = rows.iter().filter_map(|row| row.source.options()).collect();
    combinations.dedup();
    let is_by_family = rows.iter().any(|row| row.group.get(Column::Family).is_some());
    let mix = (!is_by_family).then(|| mix_between(&combinations).or_else(|| mix_across(rows)));
    mix.flatten().map(Warning::ChangingMix).into_iter().chain(same_maps(&combinations)).collect()
}

fn mix_between(combinations: &[&Options]) -> Option<MixChange> {
    let with_families = |&&options: &&Options| {
        let shape =
            |own: Family| if own.is_cramped_on(options.size) { Family::Rubble } else { own };
        let mut families: Vec<_> = Generator::new(&options).ok()?.families().map(shape).collect();
        families.dedup();
        Some((options, families))
    };
    let mixed = combinations.iter().filter(|options| options.family == Family::Mixed);
    let mut mixes = mixed.filter_map(with_families);
    let mut before = mixes.next()?;
    for mix in mixes {
        if mix.1 != before.1 {
            return Some(MixChange::Between(Box::new([before, mix])));
        }
        before = mix;
    }
    None
}

fn mix_across(rows: &[SummaryRow]) -> Option<MixChange> {
    rows.iter().filter(|row| row.is_one_of_several).find_map(|row| {
        let options = row.source.options().filter(|own| own.family == Family::Mixed)?;
        let has_shapes = !Family::Snake.is_cramped_on(options.size);
        let goes_with_family = |column: &Column| match column {
            Column::Walls => options.walls.is_none(),
            Column::Loops => has_shapes,
            Column::Feature(MapFeature::SealedOff) => false,
            Column::Feature(measure) => has_shapes && !measure.depends_on_starts(),
            _ => false,
        };
        row.group.columns().into_iter().find(goes_with_family).map(MixChange::Across)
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

//! The families that the maps of a combination are really drawn from.
//!
//! `mixed` leaves out the families that cannot meet the other options, and on a small board every
//! family has the shape of `rubble`. Rows that differ in this way differ for that reason alone, so
//! they must never be shown as one series.

use maltius_generator::{Family, Generator, Options};
use maltius_solver::MapFeature;
use maltius_work::words::listed;

use crate::column::Column;
use crate::summary::row::SummaryRow;
use crate::warning::MixChange;

/// The families whose shapes the maps have.
fn shapes(options: &Options) -> Vec<Family> {
    let shape = |own: Family| if own.is_cramped_on(options.size) { Family::Rubble } else { own };
    let generator = Generator::new(&Options { outcome: None, ..*options });
    let mut families: Vec<_> = generator.iter().flat_map(Generator::families).map(shape).collect();
    families.dedup();
    families
}

/// The family's name, with whatever sets these maps apart from its usual ones. Examples are
/// `rubble`, `mixed without snake` and `maze as rubble`.
pub fn make_up(options: &Options) -> String {
    let (family, shapes) = (options.family, shapes(options));
    let absent: Vec<_> = Family::MIXED.iter().filter(|own| !shapes.contains(own)).collect();
    match shapes[..] {
        [only] if only != family => format!("{family} as {only}"),
        [_, _, ..] if !absent.is_empty() => format!("{family} without {}", listed(absent, "and")),
        _ => family.to_string(),
    }
}

/// The first two combinations of `mixed` that are drawn from different families.
pub(crate) fn change_between<'a>(
    combinations: impl IntoIterator<Item = &'a Options>,
) -> Option<MixChange> {
    let mixed = combinations.into_iter().filter(|options| options.family == Family::Mixed);
    let mut mixes = mixed.map(|options| (*options, shapes(options)));
    let mut before = mixes.next()?;
    for mix in mixes {
        if mix.1 != before.1 {
            return Some(MixChange::Between(Box::new([before, mix])));
        }
        before = mix;
    }
    None
}

/// Whether the rows of `mixed` among these are not all drawn from the same families.
pub fn has_changing_mix(rows: &[SummaryRow]) -> bool {
    change_between(rows.iter().filter_map(|row| row.source.options())).is_some()
}

/// Whether the row's group in this column tells which families of `mixed` its maps are from.
pub(crate) fn goes_with_family(row: &SummaryRow, column: Column) -> bool {
    let Some(options) = row.source.options() else { return false };
    let has_shapes = !Family::Snake.is_cramped_on(options.size);
    let goes_with_family = match column {
        Column::Walls => options.walls.is_none(),
        Column::Loops => has_shapes,
        Column::Feature(MapFeature::SealedOff) => false,
        Column::Feature(measure) => has_shapes && !measure.depends_on_starts(),
        _ => false,
    };
    goes_with_family && options.family == Family::Mixed && row.group.get(Column::Family).is_none()
}

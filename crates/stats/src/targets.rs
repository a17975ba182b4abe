//! The ways of ending that have a column.

use maltius_generator::Target;

/// The order of the CSV columns, which must not follow `Target::ALL` if that grows.
pub(crate) const TARGETS: &[Target; 4] =
    &[Target::Escape, Target::Catch, Target::Draw, Target::Fork];

/// A number of maps for each reason, at the index `reason as usize`.
pub(crate) type ByReason = [u64; 4];

/// How many of these maps end this way.
pub(crate) fn count_of(counts: &ByReason, target: Target) -> u64 {
    target.reasons().iter().map(|&reason| counts[reason as usize]).sum()
}

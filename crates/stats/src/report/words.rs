//! Numbers and outcomes, for readers.

use maltius_generator::Target;
use maltius_work::words::grouped;

use crate::interval::Rate;

/// The three ways in which a game can end.
pub(super) const ENDINGS: [Target; 3] = [Target::Escape, Target::Catch, Target::Draw];

/// Forks follow the escapes that they are among.
pub(super) const OUTCOMES: [Target; 4] =
    [Target::Escape, Target::Fork, Target::Catch, Target::Draw];

pub(super) fn plural(target: Target) -> &'static str {
    match target {
        Target::Escape => "escapes",
        Target::Catch => "catches",
        Target::Fork => "forks",
        _ => "draws",
    }
}

/// `1 catch`, `2,000 catches`.
pub(super) fn games(count: u64, target: Target) -> String {
    format!("{} {}", grouped(count), if count == 1 { target.name() } else { plural(target) })
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// The rate's interval in percent, as in `4.10 to 5.25`, unless the rate is exact.
pub(super) fn interval(rate: Rate) -> Option<String> {
    (rate.low < rate.high).then(|| format!("{:.2} to {:.2}", 100.0 * rate.low, 100.0 * rate.high))
}

/// `4.64% (4.10 to 5.25)`, or for an exact rate `4.64%`.
pub(super) fn with_interval(rate: Rate) -> String {
    percent(rate.value) + &interval(rate).map(|ends| format!(" ({ends})")).unwrap_or_default()
}

/// The text with a capital at its start.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

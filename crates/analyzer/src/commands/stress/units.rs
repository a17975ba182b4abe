//! Times, sizes and lists, in words.

use std::time::Duration;

/// `12 µs`, `1.5 ms`, `3.0 s`.
pub fn time(time: Duration) -> String {
    let (number, unit) = match time.as_secs_f64() {
        seconds @ 0.9995.. => (seconds, "s"),
        seconds @ 0.000_999_5.. => (seconds * 1e3, "ms"),
        seconds => (seconds * 1e6, "µs"),
    };
    format!("{number:.*} {unit}", usize::from(number < 9.95))
}

pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("not measured".into(), |bytes| format!("{:.1} MB", bytes as f64 / 1_048_576.0))
}

/// `a, b and c`, with any word in place of `and`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, and: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {and} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_two_or_three_digits() {
        let texts =
            [1, 250, 1500, 999_900, 12_400_000].map(|micros| time(Duration::from_micros(micros)));
        assert_eq!(texts, ["1.0 µs", "250 µs", "1.5 ms", "1.0 s", "12 s"]);
    }
}

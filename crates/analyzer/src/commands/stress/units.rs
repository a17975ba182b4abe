//! Times, sizes and lists, in words.

use std::time::Duration;

/// A size in MB from 1 to a million, or in GB with a `G`.
pub fn megabytes(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit {
        "" | "m" | "mb" | "mib" => Some(1),
        "g" | "gb" | "gib" => Some(1024),
        _ => None,
    };
    match number.trim().parse::<u64>().ok().zip(unit).map(|(size, unit)| size.saturating_mul(unit))
    {
        Some(size @ 1..=1_048_576) => Ok(size),
        _ => Err("expected whole megabytes, from 1 to 1048576, such as 256 or 1G".into()),
    }
}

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
    fn sizes_are_read_as_people_type_them() {
        assert_eq!(["64", "64MB", "64 MiB", "2g"].map(megabytes), [64, 64, 64, 2048].map(Ok));
        for text in ["", "0", "-1", "1.5", "64KB", "268435456", "99999999999999999G"] {
            assert!(megabytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_have_two_or_three_digits() {
        let texts =
            [1, 250, 1500, 999_900, 12_400_000].map(|micros| time(Duration::from_micros(micros)));
        assert_eq!(texts, ["1.0 µs", "250 µs", "1.5 ms", "1.0 s", "12 s"]);
    }
}

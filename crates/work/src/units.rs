//! Times and sizes as people type them in options. It is no public API.

use std::time::Duration;

/// A time in seconds, from a millisecond to a year.
pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.strip_suffix('s').unwrap_or(text).parse() {
        Ok(seconds @ 0.001..=31_536_000.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds, from 0.001 to a year, such as 10 or 2.5".into()),
    }
}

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
}

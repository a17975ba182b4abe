//! Times and sizes, as people type them in options and as judges write them in packages.

use std::time::Duration;

/// The spellings of each unit, and its worth in seconds or in MiB.
type Units = [(&'static [&'static str], f64)];

const TIMES: &Units = &[
    (&["ms", "msec", "millisecond", "milliseconds"], 0.001),
    (&["s", "sec", "secs", "second", "seconds"], 1.0),
];
const SIZES: &Units = &[
    (&["b", "byte", "bytes"], 1.0 / 1_048_576.0),
    (&["k", "kb", "ki", "kib", "kilobyte", "kilobytes"], 1.0 / 1024.0),
    (&["m", "mb", "mi", "mib", "megabyte", "megabytes"], 1.0),
    (&["g", "gb", "gi", "gib", "gigabyte", "gigabytes"], 1024.0),
];

/// Reads a number and its unit. A number without a unit is in the unit `bare`.
fn quantity(text: &str, bare: &str, units: &Units) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let unit = if unit.is_empty() { bare } else { unit };
    let (_, worth) = units.iter().find(|(spellings, _)| spellings.contains(&unit))?;
    Some(number.trim().parse::<f64>().ok()? * worth)
}

/// A package's time limit, such as `1.5s` or `800ms`, or a bare number in the unit `bare`.
pub fn time(text: &str, bare: &str) -> Option<Duration> {
    // The bounds keep a nonsensical limit from overflowing the sums that are made of it.
    let seconds = quantity(text, bare, TIMES).filter(|time| (0.001..=86_400.0).contains(time))?;
    Some(Duration::from_millis((seconds * 1e3).round() as u64))
}

/// A package's memory limit in MiB, such as `256m` or `1GB`, or a bare number in the unit `bare`.
pub fn mebibytes(text: &str, bare: &str) -> Option<u64> {
    let size = quantity(text, bare, SIZES).filter(|size| (1.0..=1_048_576.0).contains(size))?;
    Some(size.round() as u64)
}

/// An option's time, from a millisecond to a year. A bare number is in seconds.
pub fn seconds(text: &str) -> Result<Duration, String> {
    match quantity(text, "s", TIMES) {
        Some(seconds @ 0.001..=31_536_000.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds, from 0.001 to a year, such as 10 or 2.5".into()),
    }
}

/// An option's size, as a whole number of MiB from 1 to a million. A bare number is in MiB.
pub fn megabytes(text: &str) -> Result<u64, String> {
    match quantity(text, "m", SIZES) {
        Some(size @ 1.0..=1_048_576.0) if size.fract() == 0.0 => Ok(size as u64),
        _ => Err("expected whole megabytes, from 1 to 1048576, such as 256 or 1G".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_number_is_in_the_unit_that_the_caller_names() {
        let expected = Duration::from_millis(1500);
        assert_eq!(["1500", "1.5s"].map(|text| time(text, "ms")), [Some(expected); 2]);
        assert_eq!(["1.5", "1500ms", "15e-1"].map(|text| seconds(text).unwrap()), [expected; 3]);
        assert_eq!((mebibytes("65536", "k"), time("1 mile", "s")), (Some(64), None));
    }

    #[test]
    fn sizes_are_read_as_people_type_them() {
        assert_eq!(["64", "64MB", "64 MiB", "2g"].map(megabytes), [64, 64, 64, 2048].map(Ok));
        for text in ["", "0", "-1", "1.5", "64KB", "268435456", "99999999999999999G"] {
            assert!(megabytes(text).is_err(), "{text}");
        }
    }
}

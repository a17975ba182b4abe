//! Exact numbers as people type them and as spreadsheets save them.

use maltius_generator::Fraction;

/// The most maps that can be asked for.
pub(crate) const MOST_MAPS: u64 = 10u64.pow(15);

/// The error for a text that is not a count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a whole number from 1 to 10^15, such as 5000 or 1e6")]
pub struct CountError;

/// Reads a whole number from 1 to 10¹⁵, written as `2500000`, `2_500_000`, `2,500,000` or `2.5e6`.
pub fn parse_count(text: &str) -> Result<u64, CountError> {
    let text = text.replace('_', "");
    let text = without_thousands(&text, ',').unwrap_or(text);
    // Some people write a thousand as 1.000, so a point is accepted only with an exponent.
    let is_ambiguous = text.contains('.') && !text.contains(['e', 'E']);
    match plain_decimal(&text).map(|digits| digits.parse()) {
        Some(Ok(count @ 1..=MOST_MAPS)) if !is_ambiguous => Ok(count),
        _ => Err(CountError),
    }
}

/// Reads a whole number that may have thousands marks, zero decimals or an exponent.
pub(crate) fn sheet_whole(text: &str) -> Option<u64> {
    let marks = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];
    let digits = marks.into_iter().find_map(|mark| {
        let decimal_mark = if mark == '.' { ',' } else { '.' };
        let (whole, decimals) = text.split_once(decimal_mark).unwrap_or((text, ""));
        without_thousands(whole, mark).filter(|_| decimals.bytes().all(|digit| digit == b'0'))
    });
    digits.or_else(|| plain_decimal(&text.replace(',', ".")))?.parse().ok()
}

/// Reads a share that may have a decimal comma, an exponent or a percent sign.
pub(crate) fn sheet_fraction(text: &str) -> Option<Fraction> {
    let (number, unit) = text.strip_suffix('%').map_or((text, ""), |number| (number, "%"));
    (plain_decimal(&number.trim_end().replace(',', "."))? + unit).parse().ok()
}

/// The digits of a whole number that has `mark` between its groups of three.
fn without_thousands(text: &str, mark: char) -> Option<String> {
    let (first, rest) = text.split_once(mark)?;
    let digits = text.replace(mark, "");
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3);
    (is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// Rewrites the number without an exponent or trailing zeros. It moves the decimal point in the
/// text, because parsing a float would lose digits.
fn plain_decimal(text: &str) -> Option<String> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (digits, exponent) =
        ([whole, decimals].concat(), isize::from(exponent.parse::<i8>().ok()?));
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let zeros = "0".repeat(exponent.unsigned_abs() + 1);
    let mut padded = format!("{zeros}{digits}{zeros}");
    padded.insert((zeros.len() + whole.len()).checked_add_signed(exponent)?, '.');
    Some(padded.trim_end_matches('0').trim_end_matches('.').into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_read_exactly_or_not_at_all() {
        for text in ["2500000", "2_500_000", "2,500,000", "2.5e6", "25E+5", "+2500000"] {
            assert_eq!(parse_count(text), Ok(2_500_000), "{text}");
        }
        for text in ["", "0", "-1", "1.5", "1.000", "1,5", "1e-1", "1.25e1", "1e16", "e6", "1e999"]
        {
            assert_eq!(parse_count(text), Err(CountError), "{text}");
        }
    }

    #[test]
    fn a_spreadsheets_numbers_keep_their_value() {
        for text in ["12000", "12,000", "12.000", "12 000", "12.000,00", "12000.0", "1,2E+04"] {
            assert_eq!(sheet_whole(text), Some(12_000), "{text}");
        }
        assert_eq!(
            ["0", "0,000", "1,5", "1,000.5"].map(sheet_whole),
            [Some(0), Some(0), None, None]
        );
        for text in ["0.125", "0,125", "1.25E-01", "1,25e-1", "12,5 %", ".1250"] {
            assert_eq!(sheet_fraction(text), "0.125".parse().ok(), "{text}");
        }
    }
}

//! What one cell of a table holds.

use std::fmt;

use maltius_generator::Fraction;

/// One cell of a map's row or of a summary's row. `Display` gives its text in the CSV.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The column does not apply to this row.
    Missing,
    /// A whole number that may need all 64 bits, such as an index, a count or a seed.
    Count(u64),
    /// A small whole number that may be negative.
    Integer(i64),
    /// A rate or a mean.
    Decimal(f64),
    /// A share of walls, exactly as it was asked for.
    Fraction(Fraction),
    /// True or false.
    Flag(bool),
    /// One of a few fixed words, such as an outcome or a family.
    Name(&'static str),
    /// Any other text.
    Text(String),
}

impl Value {
    /// The whole number, if this is one and it fits.
    #[inline]
    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Value::Count(count) => count.try_into().ok(),
            Value::Integer(number) => Some(number),
            _ => None,
        }
    }

    /// The text, or [`Value::Missing`] if it is empty.
    pub(crate) fn text(text: String) -> Value {
        if text.is_empty() { Value::Missing } else { Value::Text(text) }
    }

    #[inline]
    pub(crate) fn count(count: Option<impl Into<u64>>) -> Value {
        count.map_or(Value::Missing, |count| Value::Count(count.into()))
    }

    #[inline]
    pub(crate) fn name(name: Option<&'static str>) -> Value {
        name.map_or(Value::Missing, Value::Name)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Missing => Ok(()),
            Value::Count(count) => count.fmt(f),
            Value::Integer(number) => number.fmt(f),
            Value::Decimal(number) => write!(f, "{number:.9}"),
            // Without a point, a reader of CSV may take the whole column for integers.
            Value::Fraction(share) => match share.to_string() {
                whole if !whole.contains('.') => write!(f, "{whole}.0"),
                text => text.fmt(f),
            },
            Value::Flag(flag) => flag.fmt(f),
            Value::Name(name) => name.fmt(f),
            Value::Text(text) => text.fmt(f),
        }
    }
}

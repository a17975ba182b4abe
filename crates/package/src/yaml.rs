//! Writing the judges' YAML files from typed structures, and parsing anyone's.

use serde::Serialize;
use serde_json::Value;
use serde_saphyr::Commented;

use crate::text;

/// A number or a text. Judges accept either for most settings.
#[derive(Default, Serialize)]
#[serde(untagged)]
pub enum Scalar {
    #[default]
    Absent,
    Integer(i64),
    Real(f64),
    Text(String),
    /// A value with a comment after it.
    Commented(Commented<Box<Scalar>>),
}

/// A list.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct List<T>(pub Vec<T>);

impl Scalar {
    pub fn integer(number: impl TryInto<i64>) -> Scalar {
        number.try_into().map_or(Scalar::Absent, Scalar::Integer)
    }

    pub fn with_comment(self, comment: &str) -> Scalar {
        Scalar::Commented(Commented(self.into(), text::line(comment)))
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Scalar::Absent)
    }
}

impl From<&str> for Scalar {
    fn from(words: &str) -> Scalar {
        Scalar::Text(text::line(words))
    }
}

impl List<Scalar> {
    /// Lists the numbers, from 1, of the items with these indices.
    pub fn numbers(indices: &[usize]) -> List<Scalar> {
        List(indices.iter().map(|index| Scalar::integer(index + 1)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Reads the first document of a file. The parser's default budget bounds the depth of nesting and
/// the expansion of aliases.
pub fn read(text: &str) -> Result<Value, serde_saphyr::Error> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::AsString,
        with_snippet: false,
        budget: serde_saphyr::budget! { enforce_alias_anchor_ratio: false },
    };
    let first = serde_saphyr::iter_from_str_with_options::<Value>(text, options).next();
    Ok(first.transpose()?.unwrap_or_default())
}

pub fn write(value: &impl Serialize) -> String {
    let options =
        serde_saphyr::ser_options! { prefer_block_scalars: false, compact_list_indent: true };
    serde_saphyr::to_string_with_options(value, options).expect("our settings are valid YAML")
}

#[test]
fn aliases_work_but_cannot_fill_the_memory() {
    assert_eq!(read("a: &a [1, 2]\nb: *a").unwrap()["b"][1], 2);
    let level = |n: usize| format!("k{n}: &k{n} [{}]\n", format!("*k{}, ", n - 1).repeat(9));
    let nested = "k0: &k0 x\n".to_owned() + &(1..30).map(level).collect::<String>();
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 16), "*a, ".repeat(2000));
    for hostile in [nested, long, "- ".repeat(100_000)] {
        assert!(read(&hostile).is_err());
    }
}

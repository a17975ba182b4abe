//! Reading and writing the judges' YAML files as typed structures.
//!
//! Other people's packages often give a setting in a form that we do not know. The field types of
//! this module treat such a setting as absent, so that the rest of the file is still used.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_saphyr::Commented;

use crate::text;

/// A number or a text. Judges accept either for most settings.
#[derive(Default, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Scalar {
    #[default]
    Absent,
    Integer(i64),
    Real(f64),
    Text(String),
    /// A value with a comment after it. Comments are read back by [`comments`].
    #[serde(skip_deserializing)]
    Commented(Commented<Box<Scalar>>),
    #[serde(skip_serializing)]
    Other(IgnoredAny),
}

/// A list. When it is read, a single value counts as a list of one.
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

    pub fn text(&self) -> Option<String> {
        match self {
            Scalar::Integer(number) => Some(number.to_string()),
            Scalar::Real(number) => Some(number.to_string()),
            Scalar::Text(text) => Some(text.clone()),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        self.text()?.parse().ok().filter(|number: &f64| number.is_finite())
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

    pub fn texts(&self) -> Vec<String> {
        self.0.iter().filter_map(Scalar::text).collect()
    }
}

impl<'de, T: DeserializeOwned + Default> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<List<T>, D::Error> {
        let items = match Value::deserialize(source)? {
            Value::Array(items) => items,
            Value::Null => Vec::new(),
            single => vec![single],
        };
        Ok(List(items.into_iter().map(|item| T::deserialize(item).unwrap_or_default()).collect()))
    }
}

/// Reads a nested structure, or gives its default if the file has something else in its place.
pub fn or_default<'de, T: DeserializeOwned + Default, D: Deserializer<'de>>(
    source: D,
) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(source)?).unwrap_or_default())
}

/// Reads the first document of a file. The parser's default budget bounds the depth of nesting and
/// the expansion of aliases.
pub fn read<T: DeserializeOwned + Default>(text: &str) -> Result<T, serde_saphyr::Error> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        non_finite_float_policy: serde_saphyr::NonFiniteFloatPolicy::AsString,
        with_snippet: false,
        budget: serde_saphyr::budget! { enforce_alias_anchor_ratio: false },
    };
    let first = serde_saphyr::iter_from_str_with_options::<Value>(text, options).next();
    Ok(T::deserialize(first.transpose()?.unwrap_or_default()).unwrap_or_default())
}

pub fn write(value: &impl Serialize) -> String {
    let options =
        serde_saphyr::ser_options! { prefer_block_scalars: false, compact_list_indent: true };
    serde_saphyr::to_string_with_options(value, options).expect("our settings are valid YAML")
}

/// Returns the comment of each line that begins with `start`. No judge has a key for the name of a
/// subtask, so our packages keep the name in a comment.
pub fn comments(source: &str, start: &str) -> Vec<Option<String>> {
    let lines = source.lines().filter(|line| line.starts_with(start));
    lines.map(|line| Some(text::line(line.split_once("# ")?.1))).collect()
}

#[test]
fn aliases_work_but_cannot_fill_the_memory() {
    assert_eq!(read::<Value>("a: &a [1, 2]\nb: *a").unwrap()["b"][1], 2);
    let level = |n: usize| format!("k{n}: &k{n} [{}]\n", format!("*k{}, ", n - 1).repeat(9));
    let nested = "k0: &k0 x\n".to_owned() + &(1..30).map(level).collect::<String>();
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 16), "*a, ".repeat(2000));
    for hostile in [nested, long, "- ".repeat(100_000)] {
        assert!(read::<Value>(&hostile).is_err());
    }
}

#[test]
fn a_setting_in_an_unknown_form_counts_as_absent() {
    let values: List<Scalar> =
        read("[1, '2.5', no, {a: 1}, [3], .inf, ~, !own 4]\n---\nx").unwrap();
    assert_eq!(Vec::from_iter(values.0.iter().filter_map(Scalar::number)), [1.0, 2.5, 4.0]);
}

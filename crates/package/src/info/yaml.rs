//! YAML from strangers, and the values that judges keep in it.

use std::collections::HashMap;

pub use maltius_work::units::{mebibytes, time};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

/// Aliases can make a few lines stand for gigabytes, so a file may stand for only this much.
const MOST_WEIGHT: usize = 1 << 20;
const DEEPEST: usize = 32;

/// The first document of a file.
pub fn read(text: &str) -> Result<Yaml, Box<dyn std::error::Error>> {
    let mut parser = Parser::new_from_str(text);
    let (mut weight, mut open, mut anchors) = (0, Vec::new(), HashMap::new());
    while weight <= MOST_WEIGHT && open.len() <= DEEPEST {
        match parser.next_token()?.0 {
            Event::StreamEnd => {
                return Ok(YamlLoader::load_from_str(text)?
                    .into_iter()
                    .next()
                    .unwrap_or(Yaml::Null));
            }
            Event::Alias(anchor) => weight += anchors.get(&anchor).unwrap_or(&1),
            Event::Scalar(scalar, _, anchor, _) => {
                anchors.insert(anchor, 1 + scalar.len() / 64);
                weight += anchors[&anchor];
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, weight));
                weight += 1;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchors.extend(open.pop().map(|(anchor, before)| (anchor, weight - before)));
            }
            _ => {}
        }
    }
    Err("it is too large, or nests too deep".into())
}

/// A scalar, whatever type it was taken for.
pub fn word(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(word) | Yaml::Real(word) => Some(word.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The items of a sequence. Anything else has none.
pub fn items(value: &Yaml) -> &[Yaml] {
    value.as_vec().map_or(&[], Vec::as_slice)
}

pub fn number(value: &Yaml) -> Option<f64> {
    word(value)?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[test]
fn aliases_work_but_cannot_fill_the_memory() {
    assert_eq!(items(&read("a: &a [1, 2]\nb: *a").unwrap()["b"]).len(), 2);
    let level = |n: usize| format!("k{n}: &k{n} [{}]\n", format!("*k{}, ", n - 1).repeat(9));
    let bomb = "k0: &k0 x\n".to_owned() + &(1..30).map(level).collect::<String>();
    assert!(read(&bomb).is_err() && read(&"- ".repeat(100_000)).is_err());
}

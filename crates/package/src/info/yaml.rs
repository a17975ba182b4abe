//! YAML from strangers, and the values that judges keep in it.

use std::collections::HashMap;
use std::time::Duration;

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

/// A time such as `1.5s` or `800ms`, or a bare number in the unit `bare`.
pub fn time(text: &str, bare: &str) -> Option<Duration> {
    let seconds = quantity(text, bare, &[("ms", 0.001), ("s", 1.0)])?;
    // The bounds keep a nonsensical limit from overflowing the sums that are made of it.
    (0.001..=86_400.0)
        .contains(&seconds)
        .then(|| Duration::from_millis((seconds * 1e3).round() as u64))
}

/// A size in MiB, from a text such as `256m` or `1GB`, or from a bare number in the unit `bare`.
pub fn mebibytes(text: &str, bare: &str) -> Option<u64> {
    let units = [("b", 1.0 / 1048576.0), ("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0)];
    let size = quantity(text, bare, &units)?;
    (1.0..=1048576.0).contains(&size).then(|| size.round() as u64)
}

fn quantity(text: &str, bare: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = if unit.is_empty() { bare } else { unit };
    let (_, factor) = units.iter().find(|(start, _)| unit.starts_with(start))?;
    Some(number.trim().parse::<f64>().ok()? * factor)
}

#[test]
fn aliases_work_but_cannot_fill_the_memory() {
    assert_eq!(items(&read("a: &a [1, 2]\nb: *a").unwrap()["b"]).len(), 2);
    let level = |n: usize| format!("k{n}: &k{n} [{}]\n", format!("*k{}, ", n - 1).repeat(9));
    let bomb = "k0: &k0 x\n".to_owned() + &(1..30).map(level).collect::<String>();
    assert!(read(&bomb).is_err() && read(&"- ".repeat(100_000)).is_err());
}

//! Maps that come from text or from the generator, and the picture of a map.

use maltius_generator::{Family, Generator, Options, Target};
use maltius_solver::{Map, MapReader, Place, ReadError, Size};
use serde::{Deserialize, Serialize};

use super::{Parsed, Reply, reason, rows};

#[derive(Deserialize)]
pub struct Text {
    text: String,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Read {
    /// The text's first map, and the number of its maps.
    Maps { rows: Vec<String>, count: usize },
    /// What is wrong with the text. Lines and columns count from 1.
    Fault { line: u64, column: u64, cause: String },
}

/// Reads pasted text. It may be the rows alone, without the line of their width and height.
pub fn read(Text { text }: Text) -> Reply<Read> {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_rows_alone = !words.is_empty() && !text.contains(|symbol: char| symbol.is_ascii_digit());
    let whole = match is_rows_alone {
        true => format!("{} {}\n{text}", words[0].chars().count(), words.len()),
        false => text.clone(),
    };
    match MapReader::new(whole.as_bytes()).collect::<Result<Vec<Map>, _>>() {
        Ok(maps) => {
            let first = maps.first().ok_or("The text holds no map.")?;
            Ok(Read::Maps { rows: rows(first), count: maps.len() })
        }
        Err(ReadError::Malformed { place: Place { line, column }, cause, .. }) => {
            Ok(Read::Fault { line: (line - u64::from(is_rows_alone)).max(1), column, cause })
        }
        Err(error) => Err(reason(error)),
    }
}

/// What can be asked of a random map.
#[derive(Serialize)]
pub struct Choices {
    families: Vec<&'static str>,
    outcomes: Vec<&'static str>,
}

impl Choices {
    pub fn all() -> Choices {
        Choices {
            families: Family::ALL.iter().map(|family| family.name()).collect(),
            outcomes: Target::ALL.iter().map(|target| target.name()).collect(),
        }
    }
}

#[derive(Deserialize)]
pub struct Wish {
    family: Parsed<Family>,
    size: Parsed<Size>,
    outcome: Option<Parsed<Target>>,
    index: u64,
}

#[derive(Serialize)]
pub struct Generated {
    rows: Vec<String>,
    /// The id with which other commands make the same map.
    id: String,
}

pub fn random(Wish { family, size, outcome, index }: Wish) -> Reply<Generated> {
    let outcome = outcome.map(|it| it.0);
    let options = Options { family: family.0, size: size.0, outcome, ..Options::default() };
    let generator = Generator::new(&options).map_err(reason)?;
    let map = generator.generate(index).map_err(reason)?.map;
    Ok(Generated { rows: rows(&map), id: generator.id(index) })
}

#[derive(Deserialize)]
pub struct OneMap {
    map: Parsed<Map>,
}

/// The SVG file that `explain --svg` writes.
pub fn picture(OneMap { map }: OneMap) -> Reply<String> {
    Ok(maltius_explain::draw_game(&map.0))
}

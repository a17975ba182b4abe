//! The questions that the page can ask. Each is a JSON object, and so is its reply.
//!
//! No question names a file or a command. `assets/types.js` describes the replies for the page.

mod game;
mod maps;
mod overlay;
mod program;
mod session;
mod verdict;

use maltius_solver::{Cell, Map};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Session;

/// A reply, or the reason why the question has none.
type Reply<T> = Result<T, String>;

/// Answers the question with this name, if there is one.
pub fn answer(session: &Session, name: &str, body: &[u8]) -> Option<Reply<Vec<u8>>> {
    Some(match name {
        "status" => call(body, |question| session::status(session, question)),
        "tests" => call(body, |question| session::tests(session, question)),
        "verdict" => call(body, verdict::verdict),
        "overlay" => call(body, overlay::overlay),
        "game" => call(body, game::game),
        "read" => call(body, maps::read),
        "random" => call(body, maps::random),
        "picture" => call(body, maps::picture),
        "answer" => call(body, |question| program::answer(session, question)),
        "wrongStarts" => call(body, |question| program::wrong_starts(session, question)),
        _ => return None,
    })
}

fn call<Question: DeserializeOwned, T: Serialize>(
    body: &[u8],
    function: impl FnOnce(Question) -> Reply<T>,
) -> Reply<Vec<u8>> {
    let reply = function(serde_json::from_slice(body).map_err(reason)?)?;
    serde_json::to_vec(&reply).map_err(reason)
}

fn reason(error: impl ToString) -> String {
    error.to_string()
}

/// A value that a question gives in its usual text form, such as a map or a side.
struct Parsed<T>(T);

impl<'de, T: std::str::FromStr<Err: std::fmt::Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Parsed<T>, D::Error> {
        String::deserialize(input)?.parse().map(Parsed).map_err(D::Error::custom)
    }
}

/// A cell as the page has it: its column and its row, from 0.
type Point = [usize; 2];

fn point(cell: Cell) -> Point {
    [cell.x(), cell.y()]
}

/// A map as the page has it.
fn rows(map: &Map) -> Vec<String> {
    map.to_string().lines().skip(1).map(String::from).collect()
}

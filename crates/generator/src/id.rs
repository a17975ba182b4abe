//! A generated map's id: `FAMILY-WxH[-wWALLS][-eEXITS][-border][-OUTCOME]-sSEED-nINDEX`.

use std::iter::Peekable;
use std::str::{FromStr, Split};

use maltius_solver::Map;

use crate::plan::Request;
use crate::{ExitsOn, GenerateError, Generator};

impl Generator {
    /// A short text from which [`Generator::from_id`] gets map number `index` back.
    pub fn id(&self, index: u64) -> String {
        format!("{}{index}", self.id_prefix())
    }

    /// What every [id](Generator::id) of this generator starts with. The index follows, in decimal.
    pub fn id_prefix(&self) -> String {
        let Request { family, size, walls, exits, exits_on, outcome, seed } = self.request;
        let walls = walls.map(|walls| format!("-w{walls}")).unwrap_or_default();
        let exits = exits.map(|exits| format!("-e{exits}")).unwrap_or_default();
        let place = if exits_on == ExitsOn::Anywhere { "".into() } else { format!("-{exits_on}") };
        let outcome = outcome.map(|target| format!("-{target}")).unwrap_or_default();
        format!("{family}-{size}{walls}{exits}{place}{outcome}-s{seed}-n")
    }

    /// The generator and the index that an [id](Generator::id) stands for.
    pub fn from_id(id: &str) -> Result<(Generator, u64), GenerateError> {
        let (request, index) = parse(id.trim()).ok_or(GenerateError::BadId)?;
        Ok((Generator::from_request(request)?, index))
    }

    /// The map that an [id](Generator::id) stands for.
    pub fn map_of_id(id: &str) -> Result<Map, GenerateError> {
        let (generator, index) = Generator::from_id(id)?;
        Ok(generator.generate(index)?.map)
    }
}

fn parse(id: &str) -> Option<(Request, u64)> {
    let mut parts = id.split('-').peekable();
    let family = parts.next()?.parse().ok()?;
    let size = parts.next()?.parse().ok()?;
    let mut count = |letter| {
        let count = parts.peek()?.strip_prefix(letter)?.parse().ok()?;
        parts.next().and(Some(count))
    };
    let (walls, exits) = (count('w'), count('e'));
    let (exits_on, outcome) = (next_name(&mut parts).unwrap_or_default(), next_name(&mut parts));
    let mut number = |letter| parts.next()?.strip_prefix(letter)?.parse().ok();
    let (seed, index) = (number('s')?, number('n')?);
    let request = Request { family, size, walls, exits, exits_on, outcome, seed };
    parts.next().is_none().then_some((request, index))
}

/// Takes the next part if it names a `T`.
fn next_name<T: FromStr>(parts: &mut Peekable<Split<char>>) -> Option<T> {
    let value = parts.peek()?.parse().ok()?;
    parts.next().and(Some(value))
}

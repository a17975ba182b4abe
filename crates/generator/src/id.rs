//! A generated map's id: `FAMILY-WxH[-wWALLS][-eEXITS][-OUTCOME]-sSEED-nINDEX`.

use crate::plan::Request;
use crate::{Family, GenerateError, Generator, Target};

impl Generator {
    /// A short text from which [`Generator::from_id`] gets map number `index` back.
    pub fn id(&self, index: u64) -> String {
        format!("{}{index}", self.id_prefix())
    }

    /// What every [id](Generator::id) of this generator starts with. The index follows, in decimal.
    #[doc(hidden)]
    pub fn id_prefix(&self) -> String {
        let Request { family, size, walls, exits, outcome, seed } = self.request;
        let walls = walls.map(|walls| format!("-w{walls}")).unwrap_or_default();
        let exits = exits.map(|exits| format!("-e{exits}")).unwrap_or_default();
        let outcome = outcome.map(|target| format!("-{target}")).unwrap_or_default();
        format!("{family}-{size}{walls}{exits}{outcome}-s{seed}-n")
    }

    /// The generator and the index that an [id](Generator::id) stands for.
    pub fn from_id(id: &str) -> Result<(Generator, u64), GenerateError> {
        let (request, index) = parse(id.trim()).ok_or(GenerateError::BadId)?;
        Ok((Generator::from_request(request)?, index))
    }
}

fn parse(id: &str) -> Option<(Request, u64)> {
    let mut parts = id.split('-').peekable();
    let family =
        parts.next().and_then(|name| Family::ALL.iter().find(|family| family.name() == name))?;
    let size = parts.next()?.parse().ok()?;
    let mut count = |letter| {
        let count = parts.peek()?.strip_prefix(letter)?.parse().ok()?;
        parts.next().and(Some(count))
    };
    let (walls, exits) = (count('w'), count('e'));
    let outcome =
        Target::ALL.iter().copied().find(|target| parts.next_if_eq(&target.name()).is_some());
    let mut number = |letter| parts.next()?.strip_prefix(letter)?.parse().ok();
    let (seed, index) = (number('s')?, number('n')?);
    let request = Request { family: *family, size, walls, exits, outcome, seed };
    parts.next().is_none().then_some((request, index))
}

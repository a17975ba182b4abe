//! Reading a summary back, by the names of its columns.

use std::collections::HashMap;
use std::io::{self, Read};
use std::str::FromStr;

use csv::ByteRecord;
use maltius_generator::{Family, Options};
use maltius_solver::{Reason, Size};

use super::{FORMAT_VERSION, Subject, SummaryRow};
use crate::TARGETS;
use crate::layouts::Layouts;
use crate::{Examples, Histogram, Study, Tally};

const LONGEST_ROW: u64 = 1 << 20;
/// More than the pairs of starts of any layout, and than the rounds of any game.
const MOST_PAIRS: u32 = 900 * 900;

/// Why a summary could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SummaryError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is no summary, or a damaged one.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// From 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
}

/// Reads what [`write_summary`](super::write_summary) wrote: at least one row.
///
/// The columns may be in any order and among others, as a spreadsheet may leave them. Rates and
/// percentiles are not read, since they follow from the counts.
pub fn read_summary(input: impl Read) -> Result<Vec<SummaryRow>, SummaryError> {
    let mut builder = csv::ReaderBuilder::new();
    let mut csv = builder.has_headers(false).flexible(true).from_reader(input.take(0));
    let (mut record, mut columns, mut rows) = (ByteRecord::new(), HashMap::new(), Vec::new());
    // With CRLF the reader's own count of lines lags behind.
    for line in 1.. {
        let malformed = |cause: String| SummaryError::Malformed { line, cause };
        csv.get_mut().set_limit(LONGEST_ROW);
        let has_record = csv.read_byte_record(&mut record).map_err(io::Error::from)?;
        if csv.get_ref().limit() == 0 {
            return Err(malformed("this is no summary: the line is over 1 MiB long".into()));
        } else if !has_record && rows.is_empty() {
            return Err(malformed("the summary has no rows".into()));
        } else if !has_record {
            break;
        } else if line == 1 {
            columns = record.iter().map(|name| name.trim_ascii().to_vec()).zip(0..).collect();
            if !columns.contains_key(b"format_version".as_slice()) {
                let cause = "this is no file from --summary: it has no column format_version";
                return Err(malformed(cause.into()));
            }
        } else if line > SummaryRow::MOST as u64 + 1 {
            return Err(malformed(format!("a summary has at most {} rows", SummaryRow::MOST)));
        } else if !record.as_slice().trim_ascii().is_empty() {
            rows.push(Cells { columns: &columns, record: &record }.row().map_err(malformed)?);
        }
    }
    Ok(rows)
}

/// One line. Its methods fail with the cause.
struct Cells<'a> {
    columns: &'a HashMap<Vec<u8>, usize>,
    record: &'a ByteRecord,
}

impl Cells<'_> {
    fn row(&self) -> Result<SummaryRow, String> {
        let version: u32 = self.number("format_version")?;
        if version != FORMAT_VERSION {
            return Err(format!(
                "format_version is {version}, and this release of maltius reads {FORMAT_VERSION}"
            ));
        }
        let method = self.required("method", |text| {
            ["maps", "all-starts", "census"].into_iter().find(|&method| method == text)
        })?;
        let all_starts = method == "all-starts";
        let subject =
            if method == "census" { Subject::Census(self.size()?) } else { self.subject()? };
        let shard = match self.optional("shard", parse::<u32>)? {
            Some(number) => {
                let shard = format!("{number}/{}", self.number::<u32>("shards")?);
                let study = |text: &str| u64::from_str_radix(text.strip_prefix('s')?, 16).ok();
                let study = Study(self.required("study", study)?);
                Some((shard.parse().map_err(|_| format!("there is no shard {shard}"))?, study))
            }
            None => None,
        };
        let examples = self.optional("examples", examples)?.unwrap_or_default();
        Ok(SummaryRow { subject, all_starts, tally: self.tally(all_starts)?, examples, shard })
    }

    fn subject(&self) -> Result<Subject, String> {
        let family = |text: &str| Family::ALL.iter().copied().find(|family| family.name() == text);
        let target = |text: &str| TARGETS.iter().copied().find(|target| target.name() == text);
        let Some(family) = self.optional("family", family)? else {
            let source = self.text("source")?;
            return Ok(if source.is_empty() {
                Subject::Piped
            } else {
                Subject::File(source.into())
            });
        };
        let mut options = Options::default();
        (options.family, options.size, options.seed) = (family, self.size()?, self.number("seed")?);
        options.walls = self.optional("wall_fraction", parse)?;
        options.exits = self.optional("exits", parse)?;
        options.outcome = self.optional("only_outcome", target)?;
        Ok(Subject::Generated(options))
    }

    fn size(&self) -> Result<Size, String> {
        Size::new(self.number("width")?, self.number("height")?).map_err(|error| error.to_string())
    }

    fn tally(&self, all_starts: bool) -> Result<Tally, String> {
        let [maps, escape, catch, draw, fork] =
            ["maps", "escape", "catch", "draw", "fork"].map(|name| self.number::<u64>(name));
        let (maps, escape, catch, draw, fork) = (maps?, escape?, catch?, draw?, fork?);
        if [escape, catch, draw].map(u128::from).iter().sum::<u128>() != maps.into()
            || fork > escape
        {
            return Err("the counts of the outcomes do not add up".into());
        }
        let mut tally = Tally { reasons: [escape - fork, fork, catch, draw], ..Tally::default() };
        if all_starts {
            let count = self.number("layouts")?;
            tally.layouts = self.required("layout_sums", |text| layouts(text, count, maps))?;
        } else {
            tally.escape_rounds = self.histogram("escape_rounds_histogram", escape)?;
            tally.catch_rounds = self.histogram("catch_rounds_histogram", catch)?;
        }
        Ok(tally)
    }

    fn histogram(&self, column: &str, games: u64) -> Result<Histogram, String> {
        let read = |text: &str| {
            let (mut histogram, mut left) = (Histogram::default(), games);
            for pair in text.split_whitespace() {
                let (rounds, games) = pair.split_once('=')?;
                let rounds = parse(rounds).filter(|rounds| (1..MOST_PAIRS).contains(rounds))?;
                let games = parse(games).filter(|&games| games > 0)?;
                left = left.checked_sub(games)?;
                histogram.add(rounds, games);
            }
            (left == 0).then_some(histogram)
        };
        read(&self.text(column)?)
            .ok_or_else(|| format!("{column} is no histogram of {games} games"))
    }

    fn number<T: FromStr>(&self, column: &str) -> Result<T, String> {
        self.required(column, parse)
    }

    fn required<T>(&self, column: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, String> {
        self.optional(column, read)?.ok_or_else(|| format!("{column} is empty"))
    }

    fn optional<T>(
        &self,
        column: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let text = self.text(column)?;
        let text = Some(text.trim()).filter(|text| !text.is_empty());
        let start = |text: &str| text.chars().take(40).collect::<String>();
        text.map(|text| read(text).ok_or_else(|| format!("{column} cannot be {:?}", start(text))))
            .transpose()
    }

    fn text(&self, column: &str) -> Result<String, String> {
        let place = self.columns.get(column.as_bytes());
        let place = place.ok_or_else(|| format!("there is no column {column}"))?;
        let bytes = self.record.get(*place).ok_or("the row is cut short")?;
        Ok(String::from_utf8_lossy(bytes).into())
    }
}

fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn examples(text: &str) -> Option<Examples> {
    let mut examples = Examples::default();
    for pair in text.split_whitespace() {
        let (name, map) = pair.split_once('=')?;
        let (index, rounds) = map.split_once('/')?;
        let reason = Reason::ALL.into_iter().find(|reason| reason.name() == name)?;
        examples.offer(reason, parse(index)?, parse(rounds)?);
    }
    Some(examples)
}

/// Refuses sums that this many layouts and pairs cannot give, so that merging cannot overflow.
fn layouts(text: &str, count: u64, pairs: u64) -> Option<Layouts> {
    let (pairs, most) = (u128::from(pairs), u128::from(MOST_PAIRS));
    let figure = |digits: &str| parse(digits).filter(|&figure| figure <= pairs * most);
    let mut words = text.split_whitespace();
    let mut value = |name: &str| words.next()?.strip_prefix(name)?.strip_prefix('=');
    let mut layouts = Layouts { count, squares: figure(value("maps")?)?, ..Layouts::default() };
    for (figures, target) in layouts.outcomes.iter_mut().zip(TARGETS) {
        let read: Option<Vec<_>> = value(target.name())?.split('/').map(figure).collect();
        *figures = read?.try_into().ok()?;
    }
    (pairs <= u128::from(count) * most && layouts.squares >= pairs).then_some(layouts)
}

//! From the cells of one line to a summary's row, by the names of the columns.

use std::collections::HashMap;
use std::str::FromStr;

use csv::ByteRecord;
use maltius_generator::Options;
use maltius_solver::Size;

use super::check::Totals;
use super::row::{FILTERED_VERSION, FORMAT_VERSION, SummaryRow};
use super::seeds::{FIRST_ROUNDED, looks_rounded, may_round_to};
use crate::column::{Column, Kind};
use crate::examples::{Example, Examples};
use crate::groups::bin::{Bin, Grain};
use crate::groups::group::{Group, Grouping};
use crate::histogram::Histogram;
use crate::layouts::Layouts;
use crate::number;
use crate::shard::Study;
use crate::source::Source;
use crate::tally::Tally;
use crate::targets::TARGETS;

/// This is more than the pairs of starts of any layout, and than the rounds of any game.
const MOST_PAIRS: u32 = 900 * 900;

pub(super) struct Header {
    /// The place of each column, by its name in small letters.
    places: HashMap<Vec<u8>, usize>,
    /// Whether there are columns that only a grouped summary has.
    has_bins: bool,
}

impl Header {
    pub(super) fn new(record: &ByteRecord) -> Header {
        let names = record.iter().map(|name| name.trim_ascii().to_ascii_lowercase());
        let places: HashMap<_, _> = names.zip(0..).collect();
        let has_bins = Column::for_grouping()
            .flat_map(|column| [format!("asked_{column}"), format!("{column}_from")])
            .any(|name| places.contains_key(name.as_bytes()));
        Header { places, has_bins }
    }
}

pub(super) fn is_header(record: &ByteRecord) -> bool {
    // One name alone could be the `source` of a row.
    let has = |name: &[u8]| record.iter().any(|cell| cell.trim_ascii().eq_ignore_ascii_case(name));
    has(b"format_version") && has(b"method")
}

/// The row on this line, or the reason why it is none.
pub(super) fn parse_row(
    header: &Header,
    record: &ByteRecord,
) -> Result<(SummaryRow, Totals), String> {
    let line = Line { header, record };
    Ok((line.row()?, line.totals()?))
}

struct Line<'a> {
    header: &'a Header,
    record: &'a ByteRecord,
}

impl Line<'_> {
    fn row(&self) -> Result<SummaryRow, String> {
        let version: u32 = self.number("format_version")?;
        if ![FORMAT_VERSION, FILTERED_VERSION].contains(&version) {
            return Err(format!(
                "format_version is {version}, but this version of maltius reads only {FORMAT_VERSION} and {FILTERED_VERSION}"
            ));
        }
        let method = self.required("method", |text| {
            ["maps", "all-starts", "census"].into_iter().find(|own| own.eq_ignore_ascii_case(text))
        })?;
        let pooled_seeds = self.if_present("seeds", seeds)?.unwrap_or_default();
        let mut row = SummaryRow::new(match method {
            "census" => Source::Census(self.size()?),
            _ => self.source(&pooled_seeds)?,
        });
        if row.source.options().is_some() {
            row.pooled_seeds = pooled_seeds;
            let safe = self.safe_seeds()?;
            let has_exponent = row.pooled_seeds.is_empty() && self.has_exponent("seed")?;
            row.doubtful_seeds = row.seeds();
            row.doubtful_seeds
                .retain(|&seed| (has_exponent || looks_rounded(seed)) && !safe.contains(&seed));
        }
        if let Some(number) = self.optional("shard", whole::<u32>)? {
            let shard = format!("{number}/{}", self.number::<u32>("shards")?);
            let study = |text: &str| u64::from_str_radix(text.strip_prefix('s')?, 16).ok();
            let study = Study(self.required("study", study)?);
            let shard = shard.parse().map_err(|_| format!("there is no shard {shard}"))?;
            row.shard = Some((shard, study));
        }
        row.all_starts = method == "all-starts";
        row.examples = self.optional("examples", examples)?.unwrap_or_default();
        row.tally = self.tally(row.all_starts)?;
        row.group = self.group()?;
        match (row.filter(), version) {
            (Some(_), FILTERED_VERSION) if !row.all_starts => {
                row.tally.tried = self.unrounded("tried")?
            }
            (_, FILTERED_VERSION) => {
                return Err(format!(
                    "format_version is {version}, so the column only_outcome must be filled and the column method must be \"maps\""
                ));
            }
            (outcome, _) => row.is_biased = outcome.is_some(),
        }
        Ok(row)
    }

    fn source(&self, pooled_seeds: &[(u64, u64)]) -> Result<Source, String> {
        let Some(family) = self.optional(&self.asked("family"), parse)? else {
            if self.optional("seed", |_| Some(()))?.is_some() || !pooled_seeds.is_empty() {
                return Err("the column family is empty, although the row has a seed".into());
            }
            let source = self.text("source")?;
            return Ok(match self.if_present("files", whole)? {
                Some(files) => Source::Files(files),
                None if source.is_empty() => Source::Piped,
                None => Source::File(source.into()),
            });
        };
        Ok(Source::Generated(Options {
            family,
            size: self.size()?,
            seed: pooled_seeds.first().map_or_else(|| self.seed(), |&(seed, _)| Ok(seed))?,
            walls: self.optional("wall_fraction", number::sheet_fraction)?,
            exits: self.optional(&self.asked("exits"), whole)?,
            exits_on: self.if_present("exits_on", parse)?.unwrap_or_default(),
            outcome: self.optional("only_outcome", parse)?,
        }))
    }

    fn totals(&self) -> Result<Totals, String> {
        Ok(Totals {
            samples: self.if_present("total", whole)?,
            rows: self.if_present("shard_rows", whole)?,
        })
    }

    /// The seed of a row that has only one. Its safe copy stands in for it if it was rounded.
    fn seed(&self) -> Result<u64, String> {
        let [seed] = self.safe_seeds()?[..] else { return self.unrounded("seed") };
        // Rounding up can make a number that is too large to be a seed.
        match whole(self.text("seed")?.trim()) {
            Some(shown) if !may_round_to(seed, shown) => {
                Err(format!("seed is {shown}, but the column seed_hex says that it was {seed}"))
            }
            _ => Ok(seed),
        }
    }

    /// The seeds in the column `seed_hex`.
    fn safe_seeds(&self) -> Result<Vec<u64>, String> {
        let seed = |word: &str| u64::from_str_radix(word.strip_prefix(['x', 'X'])?, 16).ok();
        let seeds = |text: &str| text.split_whitespace().map(seed).collect();
        Ok(self.if_present("seed_hex", seeds)?.unwrap_or_default())
    }

    /// Reads a number, unless a spreadsheet has put an exponent in place of its last digits.
    fn unrounded(&self, column: &str) -> Result<u64, String> {
        let (number, text) = (self.number::<u64>(column)?, self.text(column)?);
        let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).count();
        let has_all_digits = number < 1 << 53 && digits >= number.to_string().len();
        if number >= FIRST_ROUNDED && self.has_exponent(column)? && !has_all_digits {
            return Err(format!(
                "a spreadsheet has rounded the {column} to {text}; restore the exact number in the file"
            ));
        }
        Ok(number)
    }

    fn has_exponent(&self, column: &str) -> Result<bool, String> {
        Ok(self.text(column)?.contains(['e', 'E']))
    }

    fn size(&self) -> Result<Size, String> {
        let [width, height] = ["width", "height"].map(|side| self.number(&self.asked(side)));
        Size::new(width?, height?).map_err(|error| error.to_string())
    }

    /// The column that holds this option, which has another name if the rows are grouped by it.
    fn asked(&self, option: &str) -> String {
        Some(format!("asked_{option}")).filter(|name| self.has(name)).unwrap_or(option.into())
    }

    fn group(&self) -> Result<Group, String> {
        // Groups that had lost their column `by` would pass for whole studies.
        let shows_groups = self.has("by") || self.header.has_bins;
        let grouping = if shows_groups { self.required("by", parse)? } else { Grouping::default() };
        let with_bin = |&column: &Column| {
            let bin = self.optional(column.name(), |text| bin(column, text))?;
            Ok((column, bin.unwrap_or(Bin::Missing)))
        };
        grouping.columns().iter().map(with_bin).collect::<Result<_, _>>().map(Group)
    }

    fn tally(&self, all_starts: bool) -> Result<Tally, String> {
        let [escape, catch, draw, fork] =
            ["escape", "catch", "draw", "fork"].map(|name| self.unrounded(name));
        let maps: u64 = self.number("maps")?;
        let (escape, catch, draw, fork) = (escape?, catch?, draw?, fork?);
        if [escape, catch, draw].map(u128::from).iter().sum::<u128>() != u128::from(maps)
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
            .ok_or_else(|| format!("the column {column} is not a histogram of {games} games"))
    }

    fn number<T: TryFrom<u64>>(&self, column: &str) -> Result<T, String> {
        self.required(column, whole)
    }

    fn required<T>(&self, column: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, String> {
        self.optional(column, read)?.ok_or_else(|| format!("the column {column} is empty"))
    }

    /// Reads a column that only some summaries have.
    fn if_present<T>(
        &self,
        column: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        if self.has(column) { self.optional(column, read) } else { Ok(None) }
    }

    /// Reads a column whose cell may be empty.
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

    fn has(&self, column: &str) -> bool {
        self.header.places.contains_key(column.as_bytes())
    }

    fn text(&self, column: &str) -> Result<String, String> {
        let place = self.header.places.get(column.as_bytes());
        let place = place.ok_or_else(|| format!("there is no column {column}"))?;
        let bytes = self.record.get(*place).ok_or("the row is cut short")?;
        // R writes NA for an empty cell. We write a file of that name as ./NA.
        Ok(if bytes == b"NA" { String::new() } else { String::from_utf8_lossy(bytes).into() })
    }
}

fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn whole<T: TryFrom<u64>>(text: &str) -> Option<T> {
    number::sheet_whole(text)?.try_into().ok()
}

fn bin(column: Column, text: &str) -> Option<Bin> {
    let signed = |text: &str| match text.strip_prefix(['-', '−']) {
        Some(magnitude) => whole(magnitude).map(|magnitude: i32| -magnitude),
        None => whole(text),
    };
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let bin = match (column, column.kind()) {
        (Column::Family, _) => Bin::Family(parse(text)?),
        (Column::Size, _) => Bin::Size(parse(text)?),
        (_, Kind::Flag) => Bin::Flag(parse(&text.to_ascii_lowercase())?),
        _ => Bin::Range(signed(low)?, signed(high)?),
    };
    Grain::default().fit_for(bin).map(|_| bin)
}

/// Reads `0=1000 7=500`: at least two seeds in rising order, each with its count.
fn seeds(text: &str) -> Option<Vec<(u64, u64)>> {
    let run = |pair: &str| pair.split_once('=').and_then(|(seed, n)| parse(seed).zip(parse(n)));
    let runs: Vec<(u64, u64)> = text.split_whitespace().map(run).collect::<Option<_>>()?;
    (runs.len() > 1 && runs.is_sorted_by(|a, b| a.0 < b.0)).then_some(runs)
}

fn examples(text: &str) -> Option<Examples> {
    let mut examples = Examples::default();
    for pair in text.split_whitespace() {
        let (reason, map) = pair.split_once('=')?;
        let mut numbers = map.splitn(3, '/');
        let (index, rounds) = (parse(numbers.next()?)?, parse(numbers.next()?)?);
        let seed = numbers.next().map(str::parse).transpose().ok()?;
        examples.consider(parse(reason)?, Example { index, rounds, seed });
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

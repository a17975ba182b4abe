//! The released items of `maltius_stats`.

use std::fmt::{Debug, Display};
use std::io::{Read, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

use maltius_generator::{Family, Options, Target};
use maltius_solver::small::Counts;
use maltius_solver::{AllStarts, Map, Reason, Size, Solution, Survey};
use maltius_stats::{
    Example, Examples, Histogram, MergeError, Merger, Rate, RecordWriter, Report, Shard,
    ShardError, Specimen, Study, Subject, SummaryError, SummaryRow, Tally, draw_game, read_summary,
    write_summary,
};

implements!(Example: Copy + Debug + Eq + Send + Sync);
fields!(Example { index: u64, rounds: u32 });

implements!(Examples: Clone + Debug + Default + Eq + Send + Sync);
const _: fn(&mut Examples, Reason, u64, u32) = Examples::offer;
const _: fn(&mut Examples, &Examples) = Examples::merge;
const _: fn(&Examples, Reason) -> Option<Example> = Examples::get;
fn _examples_iter(it: &Examples) -> impl Iterator<Item = (Reason, Example)> {
    Examples::iter(it)
}

implements!(Histogram: Clone + Debug + Default + Eq + Send + Sync);
const _: fn(&Histogram) -> u64 = Histogram::games;
const _: fn(&Histogram) -> Option<f64> = Histogram::mean;
const _: fn(&Histogram, u32) -> Option<u32> = Histogram::percentile;
fn _histogram_iter(it: &Histogram) -> impl Iterator<Item = (u32, u64)> {
    Histogram::iter(it)
}

implements!(MergeError: Clone + Eq + Send + Sync + std::error::Error);

implements!(Merger: Debug + Default + Send + Sync);
const _: fn(&mut Merger, &str, Vec<SummaryRow>) -> Result<(), MergeError> = Merger::add;
const _: fn(Merger) -> Result<Vec<SummaryRow>, MergeError> = Merger::finish;

implements!(Rate: Copy + Debug + PartialEq + Send + Sync);
fields!(Rate { value: f64, low: f64, high: f64 });
const _: fn(u64, u64) -> Option<Rate> = Rate::wilson;

implements!(RecordWriter: Send + Sync);
const _: &str = RecordWriter::HEADER;
const _: &str = RecordWriter::LAYOUT_HEADER;
const _: fn(&Subject, &str) -> RecordWriter = RecordWriter::new;
const _: fn(&mut RecordWriter, u64, Option<Family>, Size, &Survey, Solution) = RecordWriter::push;
const _: fn(&mut RecordWriter, u64, Option<Family>, Size, &Survey, &AllStarts) =
    RecordWriter::push_layout;
const _: fn(RecordWriter) -> Vec<u8> = RecordWriter::finish;

implements!(Report<'static>: Send + Sync);
const _: usize = Report::MOST_ROWS;
fn _report_new<'a>(rows: &'a [SummaryRow]) -> Report<'a> {
    Report::new(rows)
}
fn _report_html<'a>(it: &Report<'a>, command: &str, specimens: &[Specimen]) -> String {
    Report::html(it, command, specimens)
}
fn _report_plots<'a>(it: &Report<'a>) -> impl Iterator<Item = (String, String)> {
    Report::plots(it)
}

implements!(Shard: Copy + Debug + Display + Eq + FromStr + Send + Sync);
const _: Shard = Shard::WHOLE;
const _: fn(Shard) -> u32 = Shard::total;
const _: fn(Shard, u64) -> Range<u64> = Shard::range;
const _: fn(Shard, u64) -> bool = Shard::holds;

implements!(ShardError: Clone + Eq + Send + Sync + std::error::Error);

implements!(Specimen: Clone + Debug + Send + Sync);
fields!(Specimen { row: usize, map: Map, command: Option<String> });
const _: fn(usize, Map, Option<String>) -> Specimen = Specimen::new;

implements!(Study: Copy + Debug + Default + Eq + Send + Sync);
const _: fn(u64, &Map) -> Study = Study::of_map;
const _: fn(&mut Study, Study) = Study::merge;
fn _study_of(numbers: impl IntoIterator<Item = u64>) -> Study {
    Study::of(numbers)
}

implements!(Subject: Clone + Debug + Eq + Send + Sync);
const _: fn(PathBuf) -> Subject = Subject::File;
const _: fn(Options) -> Subject = Subject::Generated;
const _: fn(Size) -> Subject = Subject::Census;
const _: fn(Subject) -> bool = |it| {
    matches!(it, Subject::File(..) | Subject::Piped | Subject::Generated(..) | Subject::Census(..))
};
const _: fn(&Subject) -> Option<&Options> = Subject::options;

implements!(SummaryError: From<std::io::Error> + Send + Sync + std::error::Error);
const _: fn(std::io::Error) -> SummaryError = SummaryError::Io;
const _: fn(SummaryError) -> bool =
    |it| matches!(it, SummaryError::Io(..) | SummaryError::Malformed { line: _, cause: _, .. });

implements!(SummaryRow: Clone + Debug + Eq + Send + Sync);
fields!(SummaryRow { subject: Subject, all_starts: bool, tally: Tally, examples: Examples, shard: Option<(Shard, Study)> });
const _: usize = SummaryRow::MOST;
const _: fn(Subject) -> SummaryRow = SummaryRow::new;
const _: fn(&SummaryRow, Target) -> Option<Rate> = SummaryRow::rate;

implements!(Tally: Clone + Debug + Default + Eq + Send + Sync);
const _: fn(&mut Tally, Solution) = Tally::add;
const _: fn(&mut Tally, &AllStarts) = Tally::add_layout;
const _: fn(&mut Tally, &Counts, u64) = Tally::add_counts;
const _: fn(&mut Tally, &Tally) = Tally::merge;
const _: fn(&Tally) -> u64 = Tally::maps;
const _: fn(&Tally) -> u64 = Tally::layouts;
const _: fn(&Tally, Target) -> u64 = Tally::count;
const _: fn(&Tally, Target) -> Option<Rate> = Tally::rate;
const _: fn(&Tally) -> &Histogram = Tally::escape_rounds;
const _: fn(&Tally) -> &Histogram = Tally::catch_rounds;

const _: fn(&Map) -> String = draw_game;

fn _read_summary(input: impl Read) -> Result<Vec<SummaryRow>, SummaryError> {
    read_summary(input)
}

fn _write_summary(rows: &[SummaryRow], output: impl Write) -> std::io::Result<()> {
    write_summary(rows, output)
}

//! Finding a summary's table in a file, as we wrote it or as a spreadsheet saved it again.

use std::collections::{HashMap, HashSet};
use std::io::{self, Cursor, Read};

use csv::ByteRecord;
use infer::MatcherType;
use maltius_solver::decoded;
use maltius_work::words::grouped;

use super::check::check;
use super::combine::source_numbers;
use super::parse::{Header, is_header, parse_row};
use super::row::SummaryRow;

const LONGEST_ROW: u64 = 1 << 20;
/// How much of a file's start is searched for the header, and for the marks of another format.
const HEAD: u64 = 64 << 10;
/// A spreadsheet may write out all its rows, although they are empty.
const MOST_LINES: u64 = 1 << 21;
const DELIMITERS: &[u8] = b",;\t|";

/// Why a summary could not be read.
#[derive(Debug, thiserror::Error)]
pub enum SummaryError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is no summary, or a damaged one.
    #[error("line {line}: {cause}")]
    Malformed {
        /// The line's number, from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The file is a workbook or an archive.
    #[error("this is {}, not CSV; {}", described(extension).0, described(extension).1)]
    NotCsv {
        /// The usual ending of such a file's name, without the dot.
        extension: &'static str,
    },
}

/// What a file with this extension is, and how to get a summary out of it.
fn described(extension: &str) -> (String, &'static str) {
    match extension {
        "xlsx" | "xls" | "ods" => (format!("an .{extension} workbook"), "save its sheet as CSV"),
        "zip" => ("a zip archive or an .xlsx workbook".into(), "unpack it, or save it as CSV"),
        _ => (format!("a .{extension} file"), "give the file that --summary wrote"),
    }
}

/// Reads what [`write_summary`](crate::write_summary) wrote: at least one row.
///
/// A spreadsheet may have saved it again: in UTF-16, with semicolons or tabs, with
/// decimal commas or exponents, under a title, with empty rows, and with columns moved or added.
/// Rates and percentiles are not read, since they follow from the counts. A summary in which a row
/// is repeated, or a group is missing, is refused.
pub fn read_summary(input: impl Read) -> Result<Vec<SummaryRow>, SummaryError> {
    let (head, input) = peek(input)?;
    match infer::get(&head).map(|kind| (kind.extension(), kind.matcher_type())) {
        Some((extension, MatcherType::Archive | MatcherType::Doc)) => {
            Err(SummaryError::NotCsv { extension })
        }
        _ => read_text(input),
    }
}

/// The start of the input, and the whole of it.
fn peek(mut input: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(input)))
}

fn csv_reader<R: Read>(delimiter: u8, input: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(input)
}

fn read_text(input: impl Read) -> Result<Vec<SummaryRow>, SummaryError> {
    let (head, input) = peek(decoded(input))?;
    let shows_header = |&delimiter: &u8| {
        csv_reader(delimiter, &head[..]).byte_records().flatten().any(|record| is_header(&record))
    };
    let delimiter = DELIMITERS.iter().copied().find(shows_header);
    // The reader has passed the end of a record's line if that is LF, but not yet if it is CRLF.
    let lines_ahead = u64::from(!head.windows(2).any(|pair| pair == b"\r\n"));

    let mut csv = csv_reader(delimiter.unwrap_or(b','), input.take(0));
    let (mut record, mut header, mut rows) = (ByteRecord::new(), None, Vec::<SummaryRow>::new());
    let (mut line, mut totals) = (0, HashMap::new());
    let (mut lines, mut stated_totals) = (Vec::new(), Vec::new());
    loop {
        csv.get_mut().set_limit(LONGEST_ROW);
        let has_record = csv.read_byte_record(&mut record).map_err(io::Error::from)?;
        line = (csv.position().line() - lines_ahead).max(line + 1);
        let refuse = |cause: &str| Err(SummaryError::Malformed { line, cause: cause.into() });
        if csv.get_ref().limit() == 0 {
            return refuse("this is not a summary: the line is over 1 MiB long");
        } else if !has_record && rows.is_empty() {
            return refuse("the summary has no rows");
        } else if !has_record {
            check(&rows, &stated_totals)
                .map_err(|(row, cause)| SummaryError::Malformed { line: lines[row], cause })?;
            // Each group repeats the tries of its whole combination, which must count once.
            let mut sources = HashSet::new();
            for row in rows.iter_mut().filter(|row| row.filter().is_some()) {
                if !sources.insert(row.source.clone()) {
                    row.tally.tried = 0;
                }
            }
            return Ok(with_groups_marked(rows));
        } else if delimiter.is_none() {
            return refuse(
                "this file was not written by --summary: it has no column format_version",
            );
        } else if is_header(&record) {
            header = Some(Header::new(&record));
            continue;
        }
        let is_empty = record.as_slice().trim_ascii().is_empty();
        if rows.len() == SummaryRow::MOST && !is_empty || line > MOST_LINES {
            let most = grouped(SummaryRow::MOST as u64);
            return refuse(&format!("a summary has at most {most} rows"));
        }
        let Some(header) = header.as_ref().filter(|_| !is_empty) else { continue };
        let (row, stated) = match parse_row(header, &record) {
            Ok(row) => row,
            Err(cause) => return refuse(&cause),
        };
        if rows.first().is_some_and(|first| first.group.columns() != row.group.columns()) {
            return refuse("the row is not grouped by the same columns as the first row");
        }
        if !row.group.is_empty() {
            // A source's groups are added up again later, which must not overflow.
            let [maps, layouts] = totals.entry(row.source.clone()).or_insert([0u128; 2]);
            *maps += u128::from(row.tally.maps());
            *layouts += u128::from(row.tally.layouts());
            if *maps.max(layouts) > u128::from(u64::MAX) {
                return refuse("the counts overflow, so the summary must be damaged");
            }
        }
        rows.push(row);
        lines.push(line);
        stated_totals.push(stated);
    }
}

fn with_groups_marked(mut rows: Vec<SummaryRow>) -> Vec<SummaryRow> {
    let (numbers, mut groups) = (source_numbers(&rows), vec![0; rows.len()]);
    numbers.iter().for_each(|&number| groups[number] += 1);
    rows.iter_mut().zip(numbers).for_each(|(row, n)| row.is_one_of_several = groups[n] > 1);
    rows
}

//! A batch of maps as rows of a table: typed values, or CSV.

use super::record::Record;
use crate::column::Column;
use crate::source::Source;
use crate::value::Value;

/// The rows for some maps of one source, in order.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    /// Where the maps come from.
    pub source: &'a Source,
    /// The columns that have been worked out.
    pub columns: &'a [Column],
    /// A record for each row.
    pub records: &'a [Record],
    /// The text that each map's id has before its number. It is empty if the maps have no ids.
    pub(crate) id_prefix: &'a str,
}

impl Rows<'_> {
    /// The value of one of the records in one of the columns.
    #[inline]
    pub fn value(&self, record: &Record, column: Column) -> Value {
        match column {
            Column::Source => Value::text(self.source.name_in_csv()),
            Column::Id if !self.id_prefix.is_empty() => {
                Value::Text(format!("{}{}", self.id_prefix, record.number))
            }
            _ => record.get(column),
        }
    }

    /// The first line of a CSV file with these columns.
    pub fn csv_header(columns: &[Column]) -> String {
        columns.iter().map(|column| column.name()).collect::<Vec<_>>().join(",") + "\n"
    }

    /// The rows as lines of CSV, without the header.
    pub fn csv(&self) -> Vec<u8> {
        // Only a file's name or a caller's id can need quotes, so the rest skips the CSV writer,
        // which would take as long as solving the map.
        let (source, id) = (escaped(&self.source.name_in_csv()), escaped(self.id_prefix));
        let is_id_quoted = id.starts_with(b"\"");
        let (id_start, id_end) = id.split_at(id.len() - usize::from(is_id_quoted));
        let line_len = source.len() + id.len() + 5 * self.columns.len();
        let mut text = Vec::with_capacity(self.records.len() * line_len);
        for record in self.records {
            for &column in self.columns {
                match column {
                    Column::Source => text.extend_from_slice(&source),
                    Column::Id if !id.is_empty() => {
                        text.extend_from_slice(id_start);
                        push_count(&mut text, record.number);
                        text.extend_from_slice(id_end);
                    }
                    _ => push_value(&mut text, record.get(column)),
                }
                text.push(b',');
            }
            text.pop();
            text.push(b'\n');
        }
        text
    }
}

/// The text as one cell, in quotes if it needs them.
fn escaped(text: &str) -> Vec<u8> {
    let mut csv = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    if !text.is_empty() {
        csv.write_record([text]).expect("writing to memory cannot fail");
    }
    let mut line = csv.into_inner().expect("writing to memory cannot fail");
    line.pop();
    line
}

#[inline(always)]
fn push_value(text: &mut Vec<u8>, value: Value) {
    match value {
        Value::Missing => {}
        Value::Count(count) => push_count(text, count),
        Value::Integer(number) => {
            text.extend((number < 0).then_some(b'-'));
            push_count(text, number.unsigned_abs());
        }
        Value::Name(name) => text.extend_from_slice(name.as_bytes()),
        other => text.extend_from_slice(other.to_string().as_bytes()),
    }
}

#[inline(always)]
fn push_count(text: &mut Vec<u8>, count: u64) {
    if count >= 1000 {
        return text.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
    }
    // Most numbers are small, and of a length that cannot be predicted. Writing four bytes and
    // taking back the spare ones needs neither a branch nor a call to copy.
    let count = count as u32;
    let spare = 1 + u32::from(count < 100) + u32::from(count < 10);
    let digits = [count / 100, count / 10 % 10, count % 10, 0].map(|digit| b'0' + digit as u8);
    text.extend_from_slice(&(u32::from_le_bytes(digits) >> (8 * (spare - 1))).to_le_bytes());
    text.truncate(text.len() - spare as usize);
}

#[test]
fn numbers_are_written_as_they_are_displayed() {
    for value in (-1100..1100).map(Value::Integer).chain([Value::Count(u64::MAX)]) {
        let mut text = Vec::from(",");
        push_value(&mut text, value.clone());
        assert_eq!(text, format!(",{value}").as_bytes());
    }
}

#[test]
fn the_headers_keep_their_columns() {
    let of_maps = "source,index,id,family,width,height,walls,exits,loops,queen_distance,army_distance,outcome,reason,rounds";
    let headers = [false, true].map(|all| Rows::csv_header(&Column::of_rows(all, false)));
    assert_eq!(
        headers,
        [format!("{of_maps}\n"), format!("{of_maps},maps,escape,catch,draw,fork\n")]
    );
}

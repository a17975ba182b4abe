//! The CSV with a row for each map.

use csv::ByteRecord;
use maltius_generator::Family;
use maltius_solver::{Size, Solution, Survey};

use crate::Subject;

/// Builds rows of the per-map CSV in memory, so that threads can each make a part of the file.
pub struct RecordWriter {
    csv: csv::Writer<Vec<u8>>,
    row: ByteRecord,
    source: String,
    id: Vec<u8>,
    id_prefix_len: usize,
}

impl RecordWriter {
    /// The file's first line.
    pub const HEADER: &str = "source,index,id,family,width,height,walls,exits,loops,queen_distance,army_distance,outcome,reason,rounds\n";

    /// A writer for maps of one subject. `id_prefix` is the generator's, or empty.
    pub fn new(subject: &Subject, id_prefix: &str) -> RecordWriter {
        RecordWriter {
            csv: csv::Writer::from_writer(Vec::new()),
            row: ByteRecord::new(),
            source: subject.source(),
            id: id_prefix.into(),
            id_prefix_len: id_prefix.len(),
        }
    }

    /// Adds a map's row.
    pub fn push(
        &mut self,
        index: u64,
        family: Option<Family>,
        size: Size,
        survey: &Survey,
        solution: Solution,
    ) {
        let (row, mut digits) = (&mut self.row, itoa::Buffer::new());
        let index = digits.format(index).as_bytes();
        if self.id_prefix_len > 0 {
            self.id.truncate(self.id_prefix_len);
            self.id.extend_from_slice(index);
        }
        row.clear();
        for text in
            [self.source.as_bytes(), index, &self.id, family.map_or("", Family::name).as_bytes()]
        {
            row.push_field(text);
        }
        let mut push_number = |row: &mut ByteRecord, number: Option<u32>| {
            row.push_field(number.map_or("", |number| digits.format(number)).as_bytes());
        };
        for count in
            [size.width() as u32, size.height() as u32, survey.walls, survey.exits, survey.loops]
        {
            push_number(row, Some(count));
        }
        push_number(row, survey.queen_distance);
        push_number(row, survey.army_distance);
        row.push_field(solution.outcome().name().as_bytes());
        row.push_field(solution.reason.name().as_bytes());
        push_number(row, solution.rounds);
        self.csv.write_byte_record(row).expect("writing to memory cannot fail");
    }

    /// The rows, without the header.
    pub fn finish(self) -> Vec<u8> {
        self.csv.into_inner().expect("writing to memory cannot fail")
    }
}

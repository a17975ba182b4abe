//! The CSV with a row for each map.

use csv::ByteRecord;
use maltius_generator::Family;
use maltius_solver::{AllStarts, Size, Solution, Survey};

use crate::Subject;
use crate::TARGETS;
use crate::tally::pairs_with;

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

    /// The first line when each row is a layout, solved for all its starts.
    pub const LAYOUT_HEADER: &str = "source,index,id,family,width,height,walls,exits,loops,queen_distance,army_distance,outcome,reason,rounds,maps,escape,catch,draw,fork\n";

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
        self.start_row(index, family, size, survey);
        self.push_number(survey.queen_distance);
        self.push_number(survey.army_distance);
        self.row.push_field(solution.outcome().name().as_bytes());
        self.row.push_field(solution.reason.name().as_bytes());
        self.push_number(solution.rounds);
        self.end_row();
    }

    /// Adds a layout's row. The columns that depend on the starts stay empty.
    pub fn push_layout(
        &mut self,
        index: u64,
        family: Option<Family>,
        size: Size,
        survey: &Survey,
        starts: &AllStarts,
    ) {
        self.start_row(index, family, size, survey);
        self.row.extend([""; 5]);
        self.push_number(Some(starts.pairs()));
        for &target in TARGETS {
            self.push_number(Some(pairs_with(starts, target)));
        }
        self.end_row();
    }

    #[inline]
    fn start_row(&mut self, index: u64, family: Option<Family>, size: Size, survey: &Survey) {
        let mut digits = itoa::Buffer::new();
        let index = digits.format(index).as_bytes();
        if self.id_prefix_len > 0 {
            self.id.truncate(self.id_prefix_len);
            self.id.extend_from_slice(index);
        }
        self.row.clear();
        for text in
            [self.source.as_bytes(), index, &self.id, family.map_or("", Family::name).as_bytes()]
        {
            self.row.push_field(text);
        }
        for count in
            [size.width() as u32, size.height() as u32, survey.walls, survey.exits, survey.loops]
        {
            self.push_number(Some(count));
        }
    }

    #[inline]
    fn push_number(&mut self, number: Option<impl itoa::Integer>) {
        let mut digits = itoa::Buffer::new();
        self.row.push_field(number.map_or("", |number| digits.format(number)).as_bytes());
    }

    fn end_row(&mut self) {
        self.csv.write_byte_record(&self.row).expect("writing to memory cannot fail");
    }

    /// The rows, without the header.
    pub fn finish(self) -> Vec<u8> {
        self.csv.into_inner().expect("writing to memory cannot fail")
    }
}

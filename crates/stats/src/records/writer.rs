//! The CSV with a row for each map, for callers that solve the maps themselves.

use maltius_generator::{Family, Generator};
use maltius_solver::{AllStarts, Reason, Size, Solution, Survey};

use super::record::{Ending, Record};
use super::rows::Rows;
use crate::column::Column;
use crate::subject::Subject;

/// Builds rows of the per-map CSV in memory, so that threads can each make a part of the file.
/// [`Analysis::run_into`](crate::Analysis::run_into) does the solving too.
///
/// ```
/// use maltius_generator::{Generator, Options};
/// use maltius_solver::Solver;
/// use maltius_stats::RecordWriter;
///
/// let (generator, mut solver) = (Generator::new(&Options::default())?, Solver::default());
/// let mut writer = RecordWriter::for_generator(&generator);
/// let made = generator.generate(7)?;
/// let (survey, solution) = (solver.survey(&made.map), solver.solve(&made.map));
/// writer.push(7, Some(made.family), made.map.size(), &survey, solution);
/// assert!(writer.finish().starts_with(b",7,mixed-30x30-s0-n7,"));
/// # Ok::<(), maltius_generator::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RecordWriter {
    subject: Subject,
    id_prefix: String,
    records: Vec<Record>,
}

impl RecordWriter {
    /// The file's first line.
    pub const HEADER: &str = "source,index,id,family,width,height,walls,exits,loops,queen_distance,army_distance,outcome,reason,rounds\n";

    /// The first line when each row is a layout, solved for all its starts.
    pub const LAYOUT_HEADER: &str = "source,index,id,family,width,height,walls,exits,loops,queen_distance,army_distance,outcome,reason,rounds,maps,escape,catch,draw,fork\n";

    /// A writer for maps of one subject. Each map's id is `id_prefix` and then its index, as with
    /// [`Generator::id_prefix`]. With an empty prefix the maps have no ids.
    pub fn new(subject: &Subject, id_prefix: &str) -> RecordWriter {
        RecordWriter { subject: subject.clone(), id_prefix: id_prefix.into(), records: Vec::new() }
    }

    /// A writer for the maps of this generator, with their ids.
    pub fn for_generator(generator: &Generator) -> RecordWriter {
        RecordWriter::new(&Subject::Generated(generator.options()), &generator.id_prefix())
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
        let (survey, ending) = (Some(*survey), Ending::Game(solution));
        self.records.push(Record {
            index,
            family,
            size,
            survey,
            ending,
            features: Default::default(),
        });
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
        let ending = Ending::Pairs(Reason::ALL.map(|reason| starts.count(reason)));
        let (survey, features) = (Some(*survey), Default::default());
        self.records.push(Record { index, family, size, survey, ending, features });
    }

    /// The rows, without the header.
    pub fn finish(self) -> Vec<u8> {
        let is_layout = |record: &Record| matches!(record.ending, Ending::Pairs(_));
        let csv = |records: &[Record]| {
            let columns = &Column::of_rows(is_layout(&records[0]), false);
            Rows { subject: &self.subject, columns, records, id_prefix: &self.id_prefix }.csv()
        };
        self.records.chunk_by(|a, b| is_layout(a) == is_layout(b)).flat_map(csv).collect()
    }
}

#[test]
fn the_headers_are_those_of_the_columns() {
    let headers = [false, true].map(|all| Rows::csv_header(&Column::of_rows(all, false)));
    assert_eq!(headers, [RecordWriter::HEADER, RecordWriter::LAYOUT_HEADER]);
}

//! Summaries, written and read back, whole and damaged.

use maltius_generator::{Generator, Options, Random};
use maltius_solver::Solver;
use maltius_stats::{Merger, Report, Study, Subject, SummaryRow, read_summary, write_summary};

/// A row of each kind, as this shard of two.
fn rows(shard: &str) -> Vec<SummaryRow> {
    let mut options = Options::default();
    (options.walls, options.exits) = (Some("0.45".parse().unwrap()), Some(2));
    let (generator, mut solver) = (Generator::new(&options).unwrap(), Solver::default());
    let subjects = [
        (Subject::Generated(options), false),
        (Subject::Generated(options), true),
        (Subject::File("a, \"b\".txt".into()), false),
        (Subject::Piped, false),
        (Subject::Census(options.size), false),
    ];
    let row = |(subject, all_starts)| {
        let mut row = SummaryRow::new(subject);
        (row.all_starts, row.shard) = (all_starts, Some((shard.parse().unwrap(), Study::of([7]))));
        for index in 0..60 {
            let map = generator.generate(index).unwrap().map;
            let solution = solver.solve(&map);
            row.examples.offer(solution.reason, index, solution.rounds.unwrap_or(0));
            match all_starts {
                true => row.tally.add_layout(solver.all_starts(map.layout())),
                false => row.tally.add(solution),
            }
        }
        row
    };
    subjects.map(row).into()
}

fn text(rows: &[SummaryRow]) -> String {
    let mut csv = Vec::new();
    write_summary(rows, &mut csv).unwrap();
    String::from_utf8(csv).unwrap()
}

#[test]
fn a_summary_reads_back_even_from_a_spreadsheet() {
    let rows = rows("1/2");
    let csv = text(&rows);
    assert_eq!(read_summary(csv.as_bytes()).unwrap(), rows);

    let mut builder = csv::WriterBuilder::new();
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Always);
    let mut saved = builder.from_writer(Vec::from("\u{feff}"));
    for record in csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes()).records()
    {
        saved.write_record(record.unwrap().iter().rev().chain(["a note"])).unwrap();
    }
    let saved = [saved.into_inner().unwrap(), b",,,\r\n".into()].concat();
    assert_eq!(read_summary(&saved[..]).unwrap(), rows);
}

#[test]
fn a_row_that_is_cut_short_never_reads() {
    let csv = text(&rows("1/2")[..1]);
    for end in 0..csv.trim_end().len() {
        assert!(read_summary(&csv.as_bytes()[..end]).is_err(), "{}", &csv[..end]);
    }
}

#[test]
fn endless_input_is_refused() {
    let error = read_summary(std::io::repeat(0)).unwrap_err();
    assert_eq!(error.to_string(), "line 1: this is no summary: the line is over 1 MiB long");
}

#[test]
fn no_number_makes_reading_merging_or_plotting_panic() {
    let numbers =
        ["0", "1", "", "-1", "809999", "4294967296", "18446744073709551615", &"9".repeat(38)];
    let (first, second) = (rows("1/2"), text(&rows("2/2")));
    let (mut random, mut merged) = (Random::new(0, 0), 0);
    for _ in 0..1000 {
        let mut csv = second.clone();
        let digits: Vec<_> =
            csv.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        let start = *random.pick(&digits);
        let len = csv[start..].find(|c: char| !c.is_ascii_digit()).unwrap();
        csv.replace_range(start..start + len, random.pick::<&str>(&numbers));

        let Ok(rows) = read_summary(csv.as_bytes()) else { continue };
        let mut merger = Merger::default();
        merger.add("first", first.clone()).unwrap();
        if merger.add("second", rows).is_ok() {
            let rows = merger.finish().unwrap();
            assert!(!text(&rows).contains("NaN"));
            assert!(!Report::new(&rows).html("", &[]).contains("NaN"));
            merged += 1;
        }
    }
    assert!((100..900).contains(&merged), "{merged}");
}

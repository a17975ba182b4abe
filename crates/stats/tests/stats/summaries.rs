//! Summaries, written and read back, whole and damaged.

use maltius_generator::{Generator, Options, Random};
use maltius_solver::Solver;
use maltius_stats::*;
use maltius_work::{Cancel, Watch};

/// A row of each kind, as this shard of two.
fn rows(shard: &str) -> Vec<SummaryRow> {
    let walls = Some("0.45".parse().unwrap());
    let options = Options { walls, exits: Some(2), ..Options::default() };
    let (generator, mut solver) = (Generator::new(&options).unwrap(), Solver::default());
    let sources = [
        (Source::Generated(options), false),
        (Source::Generated(options), true),
        (Source::File("a, \"b\".txt".into()), false),
        (Source::Piped, false),
        (Source::Census(options.size), false),
    ];
    let row = |(source, all_starts)| {
        let mut row = SummaryRow::new(source);
        (row.all_starts, row.shard) =
            (all_starts, Some((shard.parse().unwrap(), Study::of([120]))));
        for index in 0..60 {
            let map = generator.generate(index).unwrap().map;
            let solution = solver.solve(&map);
            row.examples.offer(solution.reason, index, solution.rounds.unwrap_or(0));
            match all_starts {
                true => row.tally.add_pairs(solver.all_starts(map.layout()).counts()),
                false => row.tally.add(solution),
            }
        }
        row
    };
    sources.map(row).into()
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
    assert_eq!(error.to_string(), "line 1: this is not a summary: the line is over 1 MiB long");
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
        if let Ok(rows) = merger.add("second", rows).and_then(|()| merger.finish()) {
            assert!(!text(&rows).contains("NaN"));
            assert!(!Report::new(&rows).html("", &[]).contains("NaN"));
            merged += 1;
        }
    }
    assert!((100..900).contains(&merged), "{merged}");
}

#[test]
fn a_summary_reads_back_in_any_locale_under_a_title() {
    let (walls, sizes) = ("0.1".parse().unwrap(), "6".parse().unwrap());
    let sweep = Sweep { walls, sizes, count: 1000, ..Sweep::default() };
    let analysis = Analysis { by: "valid,exits".parse().unwrap(), ..Analysis::default() };
    let rows = analysis.run(MapInput::Sweep(&sweep), &Watch::default()).unwrap().rows;
    let csv = text(&rows).replace(",0.1,", ",1.0E-01,").replace(",true,", ",TRUE,");

    for (damage, cause) in
        [((",by,", ",note,"), "no column by"), ((",mixed,", ",,"), "family is empty")]
    {
        let error = read_summary(csv.replace(damage.0, damage.1).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for (delimiter, line_end) in [(";", "\r\n"), ("\t", "\n"), (";", "\r")] {
        let table = csv.replace(',', delimiter).replace('.', ",");
        let empty = delimiter.repeat(9);
        let saved =
            format!("Queen, army\n\n{empty}\n{}", table.replace('\n', &format!("\n{empty}\n\n")));
        let saved = saved.replace('\n', line_end);
        assert_eq!(read_summary(saved.as_bytes()).unwrap(), rows);
        let utf16: Vec<_> =
            format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read_summary(&utf16[..]).unwrap(), rows);

        let error = read_summary(saved.replace("E-01", "E+01").as_bytes()).unwrap_err().to_string();
        assert!(
            line_end == "\r" || error.starts_with("line 7: wall_fraction cannot be"),
            "{error}"
        );
    }
}

#[test]
fn a_workbook_and_a_rounded_seed_are_named() {
    let error = read_summary(&b"PK\x03\x04\x14\0\0\0\x08\0"[..]).unwrap_err();
    assert!(error.to_string().contains(".xlsx"), "{error}");
    let csv = text(&rows("1/2")[..1]).replace(",0,maps,", ",1.84467E+19,maps,");
    assert!(read_summary(csv.as_bytes()).unwrap_err().to_string().contains("rounded the seed"));
}

#[test]
fn maps_and_layouts_make_one_consistent_tally_in_any_order() {
    let (map, mut solver) = ("4 3 E..Q .#E. .AEE".parse().unwrap(), Solver::default());
    let (mut single, mut layout) = (Tally::default(), Tally::default());
    (0..2).for_each(|_| single.add(solver.solve(&map)));
    layout.add_pairs(solver.all_starts(map.layout()).counts());

    let (mut maps_first, mut layout_first, mut one_by_one) =
        (single.clone(), layout.clone(), layout.clone());
    maps_first.merge(&layout);
    layout_first.merge(&single);
    (0..2).for_each(|_| one_by_one.add(solver.solve(&map)));
    assert_eq!([&maps_first, &layout_first], [&one_by_one; 2]);
    assert_eq!((one_by_one.maps(), one_by_one.layouts()), (42 + 2, 3));

    let mut row = SummaryRow::new(Source::Piped);
    row.tally = one_by_one;
    assert_eq!(read_summary(text(&[row.clone()]).as_bytes()).unwrap()[0].tally, row.tally);
}

#[test]
fn maps_in_memory_give_typed_rows_and_can_be_cancelled() {
    struct Leads(Vec<Value>);
    impl Sink for Leads {
        type Part = Vec<Value>;
        type Error = StudyError;
        fn prepare(rows: &Rows) -> Vec<Value> {
            let lead = *rows.columns.iter().find(|column| column.name() == "lead").unwrap();
            rows.records.iter().map(|record| rows.value(record, lead)).collect()
        }
        fn take(&mut self, part: Vec<Value>) -> Result<(), StudyError> {
            self.0.extend(part);
            Ok(())
        }
        fn warn(&mut self, warning: Warning) {
            panic!("{warning}");
        }
    }
    let map = |index: u64| Ok(["3 1 AQE", "3 1 QAE"][index as usize % 2].parse().unwrap());
    let analysis = Analysis { features: true, ..Analysis::default() };
    let mut leads = Leads(Vec::new());
    let source = MapInput::Maps { count: 2, map: &map };
    let summary = analysis.run_into(source, &mut leads, &Watch::default()).unwrap();
    assert_eq!(leads.0, [1, -1].map(Value::Integer));
    assert!(summary_table(&summary.rows).contains(&("catch".into(), vec![Value::Count(1)])));

    let cancel = Cancel::default();
    let watch = Watch::default().cancelled_by(cancel.clone()).on_progress(move |_| cancel.cancel());
    let endless = analysis.run(MapInput::Maps { count: u64::MAX, map: &map }, &watch);
    assert!(matches!(endless, Err(StudyError::Cancelled(_))));
}

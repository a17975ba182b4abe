//! `analyze` on files and on one combination of options.

use maltius_solver::{Engine, Map, Solver};

use crate::support::{Folder, column, data};

#[test]
fn the_bytes_are_the_same_for_any_threads_and_engine() {
    let folder = Folder::new();
    folder.write("a.txt", folder.run("generate --size 7x5 --count 1100").ok());
    for maps in ["a.txt", "--size 6 --exits 1,3 --count 600", "--size 6 --count 150 --all-starts"] {
        let outputs = |settings: &str| {
            let outputs = "--out m.csv --summary s.csv --report r.html";
            let table = folder.run(&format!("analyze {maps} {outputs} {settings}")).ok();
            [table, folder.read("m.csv"), folder.read("s.csv"), folder.read("r.html")]
        };
        let expected = outputs("--threads 1");
        for (engine, threads) in Engine::available().zip([2, 3, 7, 40]) {
            let settings = format!("--threads {threads} --engine {engine}");
            assert!(outputs(&settings) == expected, "{maps} {settings}");
        }
    }
}

#[test]
fn rows_match_the_known_answers_and_the_summary_adds_them_up() {
    let (folder, names) = (Folder::new(), ["sample", "mix", "tricky", "slow"]);
    names
        .iter()
        .for_each(|name| folder.write(&format!("{name}.txt"), data(&format!("{name}.txt"))));
    folder.run("analyze sample.txt mix.txt tricky.txt slow.txt --out m.csv --summary s.csv").ok();
    let (maps, summary) = (folder.read("m.csv"), folder.read("s.csv"));
    let known = |field: &str| names.map(|name| column(&data(&format!("{name}.csv")), field));
    for field in ["outcome", "rounds"] {
        assert_eq!(column(&maps, field), known(field).concat());
    }

    assert_eq!(column(&summary, "source"), names.map(|name| format!("{name}.txt")));
    for (row, (outcomes, rounds)) in known("outcome").into_iter().zip(known("rounds")).enumerate() {
        let cell = |name: String| column(&summary, &name)[row].clone();
        assert_eq!(cell("maps".into()), outcomes.len().to_string());
        for outcome in ["escape", "catch"] {
            let games = outcomes.iter().zip(&rounds).filter(|(own, _)| *own == outcome);
            let mut rounds: Vec<u32> = games.map(|(_, rounds)| rounds.parse().unwrap()).collect();
            rounds.sort();
            assert_eq!(cell(outcome.into()), rounds.len().to_string());
            for (name, percent) in [("median", 50), ("p95", 95), ("max", 100)] {
                let rank = (rounds.len() * percent).div_ceil(100).checked_sub(1);
                let expected = rank.map(|rank| rounds[rank].to_string()).unwrap_or_default();
                assert_eq!(cell(format!("{outcome}_rounds_{name}")), expected);
            }
        }
    }
}

#[test]
fn a_row_describes_its_map() {
    let csv = Folder::new().pipe("4 3\nE..Q\n.#E.\n.AEE\n", "analyze --out -").ok();
    assert_eq!(csv.lines().nth(1), Some(",0,,,4,3,1,4,3,2,1,escape,fork,3"));
}

#[test]
fn an_id_gives_its_map_back() {
    let folder = Folder::new();
    for options in ["--seed 9", "--size 9x6 --walls 0.2,0.3 --exits 3 --outcome fork"] {
        let csv = folder.run(&format!("analyze --count 3 {options} --out -")).ok();
        let maps: String = column(&csv, "id")
            .iter()
            .map(|id| folder.run(&format!("generate --id {id}")).ok())
            .collect();
        let again = folder.pipe(maps, "analyze --out -").ok();
        for name in ["width", "walls", "exits", "loops", "queen_distance", "reason", "rounds"] {
            assert_eq!(column(&again, name), column(&csv, name));
        }
    }
}

#[test]
fn all_starts_counts_what_the_reference_finds_pair_by_pair() {
    let (folder, mut reference) = (Folder::new(), Solver::new(Engine::Reference).unwrap());
    let text = "5 3\nE..Q#\n.#E..\n.AEE#\n";
    let layout = *text.parse::<Map>().unwrap().layout();
    let pairs = layout.floor().iter().flat_map(|q| layout.floor().iter().map(move |a| (q, a)));
    let maps = pairs.filter_map(|(queen, army)| Map::new(layout, queen, army).ok());
    let solutions: Vec<_> = maps.map(|map| reference.solve(&map)).collect();

    folder.pipe(text.repeat(2), "analyze --all-starts --out m.csv --summary s.csv").ok();
    let (layouts, summary) = (folder.read("m.csv"), folder.read("s.csv"));
    for name in ["maps", "escape", "catch", "draw", "fork"] {
        let names = solutions.iter().map(|s| ["maps", s.outcome().name(), s.reason.name()]);
        let count = names.filter(|names| names.contains(&name)).count();
        assert!(count > 0, "{name}");
        assert_eq!(column(&layouts, name), vec![count.to_string(); 2]);
        assert_eq!(column(&summary, name), [(2 * count).to_string()]);
    }
    assert_eq!(column(&summary, "layouts"), ["2"]);
    assert_eq!(column(&summary, "escape_rounds_max"), [""]);
}

#[test]
fn all_starts_takes_layouts_without_starts() {
    let folder = Folder::new();
    let outputs = |text: &str| {
        let run = folder.pipe(text, "analyze --all-starts --features --out m.csv --summary -");
        assert!(!run.err.contains("warning"), "{run:?}");
        (run.ok(), folder.read("m.csv"))
    };
    assert_eq!(outputs("4 3 E... .#.. ...E 5 1 .#Q.E"), outputs("4 3 EQA. .#.. ...E 5 1 .#QAE"));
    folder
        .pipe("3 1 ..E\n2 1 .E", "analyze --all-starts")
        .fails(2, "<stdin>:2:1: the map needs at least two");
}

#[test]
fn a_files_name_stays_text_in_a_spreadsheet() {
    let folder = Folder::new();
    let names = ["=1+1.txt", "+a.txt", "@a.txt", "\ta.txt", "007", "1-2", "TRUE", "a,\"b\".txt"];
    for name in names {
        folder.write(name, "3 1\nAQE\n");
        folder.run(&format!("analyze '{name}' --out m.csv --summary s.csv")).ok();
        let cell = if name.starts_with('a') { name.into() } else { format!("./{name}") };
        for csv in ["m.csv", "s.csv"] {
            assert_eq!(column(&folder.read(csv), "source"), [cell.as_str()]);
        }
    }
}

#[test]
fn bad_input_leaves_earlier_outputs_as_they_were() {
    let folder = Folder::new();
    folder.write("bad.txt", "3 1\nAQE\n".repeat(2000) + "3 1\nAXE\n");
    let outputs = ["m.csv", "r.html", "s.csv"];
    outputs.iter().for_each(|name| folder.write(name, "earlier"));
    for (input, message) in [("bad.txt", "bad.txt:4002:2"), ("none.txt", "cannot read none.txt")] {
        let outputs = "--out m.csv --summary s.csv --report r.html --plots plots";
        folder.run(&format!("analyze {input} {outputs}")).fails(2, message);
    }
    assert_eq!(outputs.map(|name| folder.read(name)), ["earlier"; 3]);
    assert_eq!(folder.list("."), ["bad.txt", "m.csv", "r.html", "s.csv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_count() {
    use std::io::Read;

    // The peak is read while the program is still writing rows, a million maps in.
    let folder = Folder::new();
    let mut child = folder.command("analyze --size 3 --count 1000000000 --out -").spawn().unwrap();
    let rows = child.stdout.as_mut().unwrap();
    let bytes = std::io::copy(&mut rows.take(80 << 20), &mut std::io::sink()).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success(), "a closed pipe ends it quietly");

    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kib: u64 = peak.trim().trim_end_matches(" kB").parse().unwrap();
    assert!(bytes == 80 << 20 && kib < 64 << 10, "{kib} KiB");
}

#[test]
fn all_the_starts_of_one_given_layout_get_no_interval() {
    let folder = Folder::new();
    let map = "4 3\nE..Q\n.#E.\n.AEE\n";
    for by in ["", "--by walls"] {
        let run = folder.pipe(map, &format!("analyze --all-starts {by} --summary -"));
        assert!(!run.err.contains("interval"), "{run:?}");
        assert_eq!(column(&run.out, "escape_low"), column(&run.out, "escape_high"));
    }
    let sample = folder.pipe(format!("{map}3 1 AQE"), "analyze --all-starts --by walls").ok();
    assert_eq!(sample.matches(" ±").count(), 3 * 4);
}

#[test]
fn other_outputs_may_lie_in_a_new_folder_of_plots() {
    let folder = Folder::new();
    let outputs = "--plots new/plots --report new/plots/index.html --summary new/s.csv";
    folder.pipe("3 1 AXE", &format!("analyze {outputs}")).fails(2, "<stdin>:1:6");
    assert!(folder.list(".").is_empty());
    folder.run(&format!("analyze --count 5 {outputs}")).ok();
    assert_eq!(folder.list("new"), ["plots", "s.csv"]);
    assert!(folder.list("new/plots").contains(&"index.html".into()));
}

//! `--report` and `--plots`. `scripts/check-study.sh` also opens the page in a browser.

use crate::support::{Folder, column};

const STUDY: &str =
    "analyze --size 9 --family rubble,caves --walls 0.1..0.4:0.1 --exits 1,2,4 --count 200";

/// The texts between `start` and the next `<`.
fn texts<'a>(page: &'a str, start: &str) -> Vec<&'a str> {
    page.split(start).skip(1).filter_map(|rest| rest.split('<').next()).collect()
}

#[test]
fn the_plots_follow_what_is_swept() {
    let heat = "heat-catch heat-draw heat-escape heat-fork";
    let cases = [
        ("", "rates rounds".into()),
        ("--all-starts", "rates".into()),
        ("--size 5,4x6", "rates-by-size rounds-by-size rounds".into()),
        ("--exits 1..7 --size 5..11 --all-starts", format!("{heat} rates-by-exits rates-by-size")),
        (
            "--family maze,rooms --exits 2,1",
            format!(
                "escape-by-exits-and-family {heat} rates-by-exits rates-by-family rounds-by-exits rounds"
            ),
        ),
    ];
    for (options, names) in cases {
        let folder = Folder::new();
        folder.run(&format!("analyze --count 5 {options} --plots new/plots")).ok();
        let files = folder.list("new/plots");
        assert_eq!(files.join(" ").replace(".svg", ""), names);
        for svg in files.iter().map(|file| folder.read(&format!("new/plots/{file}"))) {
            assert!(svg.starts_with("<svg xmlns=") && !svg.contains("NaN"), "{svg}");
            // The caption may break between any two words.
            let texts = svg.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
            let words: Vec<_> = texts.flat_map(str::split_whitespace).collect();
            assert!(words.join(" ").contains("seed 0"), "{svg}");
        }
    }
}

#[test]
fn other_options_become_panels_and_heat_maps_show_the_summarys_rates() {
    let folder = Folder::new();
    folder.run(&format!("{STUDY} --summary s.csv --report r.html --plots .")).ok();
    let page = folder.read("r.html");
    let panels = texts(&page, "<title>Outcomes by walls: ");
    assert_eq!(
        panels[..4],
        ["rubble, 1 exit", "rubble, 2 exits", "rubble, 4 exits", "caves, 1 exit"]
    );
    assert_eq!((panels.len(), texts(&page, "<title>Outcomes by family: ").len()), (6, 12));

    let heat = folder.read("heat-escape.svg");
    let cells = heat
        .split("<rect")
        .filter_map(|rest| texts(rest, "text-anchor=\"middle\">").first().copied());
    let rates = column(&folder.read("s.csv"), "escape_rate");
    let percents = rates.iter().map(|rate| format!("{:.0}", 100.0 * rate.parse::<f64>().unwrap()));
    // The first is the colour bar's.
    assert_eq!(cells.skip(1).collect::<Vec<_>>(), percents.collect::<Vec<_>>());
}

#[test]
fn the_pages_commands_give_the_page_and_its_longest_games_again() {
    let folder = Folder::new();
    folder.run(&format!("{STUDY} --seed 5 --out m.csv --report r.html")).ok();
    let (page, maps) = (folder.read("r.html"), folder.read("m.csv"));
    let commands = texts(&page, "<code>maltius ");
    folder.run(&format!("{} --report again.html", commands[0])).ok();
    assert!(folder.read("again.html") == page);

    let [ids, reasons, rounds] = ["id", "reason", "rounds"].map(|name| column(&maps, name));
    let longest = ["race", "fork", "cornered", "standoff"].map(|reason| {
        let rows = (0..ids.len()).rev().filter(|&row| reasons[row] == reason);
        let row = rows.max_by_key(|&row| rounds[row].parse::<u32>().ok()).unwrap();
        format!("explain --id {}", ids[row])
    });
    assert_eq!(commands[1..], longest);
}

#[test]
fn a_files_name_stays_text() {
    let folder = Folder::new();
    folder.write("<b>&'.txt", "3 1 QAE 5 1 A.E.Q");
    folder.write("\u{1}.txt", "3 1 AQE");
    folder.run("analyze \"<b>&'.txt\" \u{1}.txt --report r.html --plots .").ok();
    for text in ["r.html", "rates.svg", "rounds.svg"].map(|name| folder.read(name)) {
        assert!(
            text.contains("&lt;b&gt;&amp;'.txt")
                && !text.contains("<b>")
                && !text.contains('\u{1}')
        );
    }
    assert!(folder.read("r.html").contains(r"&lt;b&gt;&amp;'\''.txt' --index 1"));
}

#[test]
fn outputs_are_checked_before_the_work() {
    let folder = Folder::new();
    folder.write("file", "");
    let cases = [
        ("--plots file", "file is no folder"),
        ("--plots file/plots", "file is no folder"),
        ("--plots -", "give a folder"),
        ("--report none/r.html", "cannot write none/r.html"),
        ("--report same --summary same", "two outputs go to same"),
        ("--report r.html --shard 1/2", "cannot be used with"),
    ];
    for (outputs, message) in cases {
        folder.run(&format!("analyze --count 1000000000000 {outputs}")).fails(2, message);
    }
    assert_eq!(folder.list("."), ["file"]);
}

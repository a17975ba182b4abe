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
    let by = "by-exits-and-family";
    let cases = [
        ("", "rates rounds".into()),
        ("--all-starts", "rates".into()),
        ("--family rubble --size 5,4x6", "rates-by-size rounds-by-size rounds".into()),
        ("--exits 1..7 --size 5..11 --all-starts", format!("{heat} rates-by-exits rates-by-size")),
        (
            "--family maze,rooms --exits 2,1",
            format!(
                "catch-{by} draw-{by} escape-{by} fork-{by} {heat} rates-by-exits rates-by-family rounds-by-exits rounds"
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
    assert!(folder.read("r.html").contains("&quot;&lt;b&gt;&amp;'.txt&quot; --index 1"));
}

#[test]
fn outputs_are_checked_before_the_work() {
    let folder = Folder::new();
    folder.write("file", "");
    let cases = [
        ("--plots file", "file is not a folder"),
        ("--plots file/plots", "file is not a folder"),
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

/// The page of a study, without its pictures.
fn words(folder: &Folder, study: &str) -> String {
    folder.run(&format!("{study} --report r.html --plots plots")).ok();
    let page = folder.read("r.html");
    page.split("<svg")
        .map(|part| part.split_once("</svg>").map_or(part, |(_, after)| after))
        .collect()
}

#[test]
fn the_page_opens_with_the_rates_the_largest_effect_and_the_crossing() {
    let page =
        words(&Folder::new(), "analyze --family rubble --walls 0.4,0.6,0.7 --exits 1 --count 2000");
    let opening = page.split("<pre>").next().unwrap();
    for phrase in [
        "Over all 3 combinations together, the queen escapes on",
        "Each combination has the same weight.",
        "comes from walls: ",
        "Catches overtake draws between walls 0.6 and walls 0.7. Linear interpolation puts the point near 0.6",
    ] {
        assert!(opening.contains(phrase), "{phrase}: {opening}");
    }
}

#[test]
fn nothing_is_claimed_from_noise_or_from_a_changing_mix() {
    let folder = Folder::new();
    let noise =
        words(&folder, "analyze --family rubble --walls 0.1..0.2:0.002 --exits 1 --count 100");
    assert!(noise.contains("Any change is at most") && !noise.contains("overtake"), "{noise}");
    let grouped = words(&folder, "analyze --walls 0.48,0.51 --exits 1 --count 2000");
    assert!(grouped.contains("The group “snake” has "), "{grouped}");
    let plots = folder.list("plots");
    assert!(plots.contains(&"catch-by-walls-and-family.svg".into()), "{plots:?}");
    assert!(!folder.read("r.html").contains("<title>Outcomes by walls: mixed"));
}

#[test]
fn forks_and_the_length_of_games_count_as_effects() {
    let folder = Folder::new();
    let page = words(&folder, "analyze --family rubble --walls 0,0.2 --exits 4");
    assert!(page.contains("comes from walls: forks go from 0.00%"), "{page}");
    let page = words(&folder, "analyze --family snake --size 10,30 --exits 1 --count 500");
    assert!(page.contains("The length changes with size: the median "), "{page}");
}

#[test]
fn the_same_maps_give_the_same_findings_whatever_shares_were_asked_for() {
    let folder = Folder::new();
    let findings = |walls: &str| {
        let study =
            format!("analyze --family rubble --size 4 --exits 1 --count 2000 --walls {walls}");
        let page = words(&folder, &format!("{study} --crossings c.csv"));
        let findings = page.split("<dl").nth(1).unwrap().split("</dl>").next().unwrap();
        (findings.to_owned(), folder.read("c.csv"))
    };
    let (sentences, csv) = findings("0.161,0.351");
    assert!(sentences.contains("between walls 0.1875 and walls 0.375"), "{sentences}");
    assert_eq!(findings("0.211,0.2,0.401"), (sentences, csv));
}

#[test]
fn a_crossing_heeds_every_point_and_each_series_has_a_row() {
    let study = "analyze --family rubble --walls 0.1,0.63,0.7 --exits 1,2 --count 500";
    let csv = Folder::new().run(&format!("{study} --crossings -")).ok();
    let [along, rising, exits] = ["along", "rising", "exits"].map(|name| column(&csv, name));
    assert_eq!(along.iter().filter(|name| *name == "exits").count(), 3);
    assert_eq!([&along[0], &rising[0], &exits[0]], ["walls", "catch", "1"]);
    let [low, estimate, high] = ["low", "estimate", "high"]
        .map(|name| column(&csv, &format!("wall_count_{name}"))[0].parse::<f64>().unwrap());
    assert!(low <= 583.0 && high == 630.0 && (567.0..600.0).contains(&estimate), "{csv}");
}

#[test]
fn a_heat_map_starts_at_zero_and_has_the_top_of_the_board_at_its_top() {
    let folder = Folder::new();
    folder
        .run("analyze --family rubble --size 4x6 --count 2000 --by queen_y,queen_x --plots .")
        .ok();
    let heat = folder.read("heat-escape.svg");
    let height = |tick: &str| {
        let tags = heat.split("<text").filter(|tag| tag.contains(&format!("\"end\">{tick}<")));
        let y = tags.map(|tag| tag.split(" y=\"").nth(1).unwrap().split('"').next().unwrap());
        y.map(|y| y.parse::<f64>().unwrap()).next().unwrap()
    };
    assert!(height("0") < height("5"));
    assert_eq!(texts(&heat, "text-anchor=\"middle\">")[0], "0");
}

#[test]
fn panels_that_must_be_zero_are_left_out() {
    let folder = Folder::new();
    let page =
        words(&folder, "analyze --family rubble --size 8,9 --walls 0.2,0.3 --exits 1 --count 50");
    assert!(page.contains("The catch rate by") && !page.contains("The fork rate by"));
    assert!(!folder.read("r.html").contains("Fork (%)"));
    words(&folder, "analyze --family rubble --size 8 --walls 0.2,0.3 --exits 1,2 --count 50");
    assert_eq!(folder.read("plots/rates-by-walls.svg").matches("Fork (%)").count(), 1);
}

#[test]
fn exact_counts_get_no_interval_and_a_folder_leads_with_its_total() {
    let folder = Folder::new();
    folder.write("a.txt", "5 1 EQA..");
    folder.write("b.txt", "3 1 QAE");
    let exact = words(&folder, "analyze a.txt --all-starts");
    assert!(exact.contains("escapes on 50.00% of the pairs") && !exact.contains("95%"), "{exact}");
    assert!(!words(&folder, "census --size 3 --by walls,exits").contains("95%"));
    assert!(
        words(&folder, "analyze a.txt b.txt")
            .contains("Over all 2 files, the queen escapes on 50.00%")
    );
    let page = folder.read("r.html");
    assert_eq!(texts(&page, "<title>The share of each outcome: ")[0], "all 2 files");
}

#[test]
fn rows_with_different_counts_say_so() {
    let folder = Folder::new();
    folder.run("analyze --family rubble --size 6 --exits 1,2 --count 100 --summary a.csv").ok();
    folder
        .run("analyze --family rubble --size 6 --exits 3 --count 500 --seed 1 --summary b.csv")
        .ok();
    let page = words(&folder, "merge --pool a.csv b.csv");
    assert!(page.contains("700 maps in 3 combinations, from 100 to 500 in each"), "{page}");
    assert!(page.contains("seeds 0 and 1"));
}

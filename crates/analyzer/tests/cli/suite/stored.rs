//! Suites of earlier releases still open, and can be replaced. Commit 4d01002 wrote the files under
//! `fixtures/released`, and commit df43be8 those under `fixtures/recorded`.

use crate::support::{Folder, column, repository};

const SUITE: &str = "suite --dialect eof --tests 1";

fn copy_of(fixtures: &str) -> Folder {
    let (folder, root) =
        (Folder::new(), repository("crates/analyzer/tests/fixtures").join(fixtures));
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if let Ok(bytes) = std::fs::read(&path) {
            folder.write(path.strip_prefix(&root).unwrap().to_str().unwrap(), bytes);
        }
    }
    folder
}

#[track_caller]
fn assert_opens(folder: &Folder, out: &str) {
    let report = folder.run(&format!("audit {out}")).out;
    assert!(report.starts_with("1 input file with 6 maps and 1 answer file"), "{report}");
    assert!(report.contains("Invalid inputs: none\nWrong answers: none"), "{report}");
}

#[test]
fn a_suite_with_a_record_opens_and_is_replaced_with_its_seed() {
    let folder = copy_of("recorded");
    let names = folder.list("");
    for (format, out) in
        [("plain", "plain"), ("kattis", "kattis.zip"), ("luogu", "luogu.zip"), ("fps", "fps.xml")]
    {
        assert_opens(&folder, out);
        let run = folder.run(&format!("{SUITE} --format {format} --out {out}"));
        assert_eq!(run.err.contains("had the seed 0"), format == "plain", "{run:?}");
        run.ok();
        assert_opens(&folder, out);
    }
    assert_eq!(folder.list(""), names, "nothing is set aside");
    assert!(!folder.read("fps.xml").contains("<solution"));

    folder.run(&format!("{SUITE} --format hydro --out kattis.zip")).ok();
    for (stem, seed) in [("kattis", "1234567890123456780"), ("luogu", "7"), ("fps.xml", "7")] {
        assert_eq!(column(&folder.read(&format!("{stem}.manifest.csv")), "seed"), [seed]);
    }
}

#[test]
fn a_suite_without_a_record_is_replaced_and_set_aside() {
    let folder = copy_of("released");
    let plain = folder.read("plain/about/manifest.csv");
    for format in ["kattis", "icpc", "domjudge", "dmoj", "hydro", "luogu"] {
        if ["hydro", "luogu"].contains(&format) {
            // The fixtures lack the manifest that lay beside these two.
            let manifest = plain.replace(",plain,", &format!(",{format},"));
            let unpadded =
                |text: String, test| text.replace(&format!("0{test}."), &format!("{test}."));
            folder.write(&format!("{format}.manifest.csv"), (1..=6).fold(manifest, unpadded));
        }
        let out = format!("{format}.zip");
        let earlier = std::fs::read(folder.path(&out)).unwrap();
        folder.run(&format!("{SUITE} --format {format} --out {out}")).ok();
        assert_opens(&folder, &out);
        assert!(std::fs::read(folder.path(&format!("{format}.kept/{out}"))).unwrap() == earlier);
    }
    folder.run(&format!("{SUITE} --out plain")).ok();
    assert_opens(&folder, "plain");
    assert_eq!(folder.read("plain.kept/about/manifest.csv"), plain);
}

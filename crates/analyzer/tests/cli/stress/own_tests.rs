//! `stress --from` sends what a judge would, and can shrink what fails.

use super::causes::suggested;
use super::{maps, says, stress};
use crate::support::{Folder, data};

#[test]
fn a_right_program_is_not_blamed_for_how_a_file_was_saved() {
    let folder = Folder::new();
    let utf16: Vec<u8> =
        "\u{feff}3 1\r\nAQE\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("tests/1.in", "\u{feff}3 1\nAQE\n");
    folder.write("tests/2.in", utf16);
    folder.write("tests/3.in", "3 1\naqe\n");
    let run = stress(&folder, "--from tests", "right");
    says(&run, 0, &["Passed 3 tests"]);
    assert!(run.err.contains("1.in and 2 other files: the maps are sent as a judge"), "{run:#?}");
}

#[test]
fn a_judge_or_a_dialect_converts_the_maps() {
    let folder = Folder::new();
    folder.write("sample.txt", data("sample.txt"));
    says(&stress(&folder, "--from sample.txt", "one-map"), 1, &["use --judge baekjoon"]);
    let run = stress(&folder, "--judge baekjoon --from sample.txt", "one-map");
    says(&run, 0, &["sample.txt, map 5  accepted", "Passed 6 tests"]);
    assert!(run.err.contains("converted to the dialect single"));
    says(&stress(&folder, "--dialect zero --from sample.txt", "zero-or-floods"), 0, &["Passed 1"]);
    says(&stress(&folder, "--judge hdu --from sample.txt", "eof-or-crashes"), 0, &["Passed 1"]);
    stress(&folder, "--max-size 4x4 --from sample.txt", "right")
        .fails(0, "wider or higher than 4x4");
}

#[test]
fn many_tests_and_a_large_map_fit_on_one_screen_unless_verbose() {
    let folder = Folder::new();
    for number in 0..12 {
        folder.write(&format!("tests/{number}.in"), format!("3 30\nAQE\n{}", "...\n".repeat(29)));
    }
    let run = stress(&folder, "--from tests", "no-full-stop");
    says(&run, 1, &["Failed 12 of 12 tests", "\nFAILED: the verdict on tests/0.in"]);
    assert!(run.out.lines().count() <= 43, "{}", run.out);
    let run = stress(&folder, "--verbose --from tests", "no-full-stop");
    says(&run, 1, &["11.in  wrong answer", "Input:\n    3 30\n"]);
}

#[test]
fn a_failure_is_shrunk_only_if_asked() {
    let folder = Folder::new();
    folder.write("big.in", format!("3 1\nAQE\n6 6\nQA...E\n{}", "######\n".repeat(5)));
    let run = stress(&folder, "--from big.in", "odd-fault");
    says(&run, 1, &["for map 2 of 2", "add --out DIR"]);
    let [explain, play] = suggested(&run)[..] else { panic!("{run:#?}") };
    assert_eq!(explain, "explain big.in --index 1");
    assert!(play.starts_with("play --judge ") && play.contains(" --index 1 big.in -- "), "{play}");
    assert_eq!(folder.list(""), ["big.in"]);

    says(&stress(&folder, "--from big.in --shrink-time 20", "odd-fault"), 1, &["to one 4x5 map"]);
    assert_eq!(maps(&folder.read("failure.in")).len(), 1);
}

//! `hunt`, `audit` and `explain`.

use crate::support::{Folder, data};

#[test]
fn hunt_prints_the_map_and_its_score_apart() {
    let folder = Folder::new();
    let run = folder.run("hunt --goal longest-catch --size 5 --steps 2000");
    run.fails(0, "longest-catch at 5x5: 16 rounds");
    assert_eq!(folder.pipe(run.out, "solve").ok(), "Army can catch Queen.\n");
    folder.run("hunt --goal longest-fork --size 3").fails(2, "the smallest is 4x3");
    folder.run("hunt --goal slowest --time 1e300").fails(2, "expected seconds");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_a_hunt_with_the_best_so_far() {
    let folder = Folder::new();
    let mut child =
        folder.command("hunt --goal longest-catch --size 6 --time 1000").spawn().unwrap();
    // Once it has used a tenth of a second of CPU time, it is hunting.
    let stat = format!("/proc/{}/stat", child.id());
    let ticks = || {
        std::fs::read_to_string(&stat).unwrap().split(' ').nth(13).unwrap().parse::<u32>().unwrap()
    };
    while ticks() < 10 {
        assert_eq!(child.try_wait().unwrap(), None, "the hunt ended before it was interrupted");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("sh")
        .args(["-c", "kill -INT $0", &child.id().to_string()])
        .status()
        .unwrap();
    let map = crate::support::Run::from(child.wait_with_output().unwrap()).ok();
    assert_eq!(folder.pipe(map, "solve").ok(), "Army can catch Queen.\n");
}

#[test]
fn audit_reports_each_kind_of_fault() {
    let folder = Folder::new();
    for (name, text) in [
        ("t/1.in", "3 1\nQAE\n"),
        ("t/1.out", "Army can catch Queen. \r\n"),
        ("t/2.in", "1 3\nE\nA\nQ\n"),
        ("t/2.ans", "Queen can escape.\n"),
        ("t/3.in", "3 1\nAQE \n"),
    ] {
        folder.write(name, text);
    }
    let run = folder.run("audit t --verbose");
    assert_eq!(run.status, Some(1));
    for finding in [
        "3 input files with 3 maps and 2 answer files, in the dialect single",
        "Invalid inputs: 1\n  t/3.in:2:4: map 0 (the 1st): a space at the end of the line",
        "Wrong answers: 1\n  t/2.in: map 0: the answer says `Queen can escape.`, but should say `Army can catch Queen.`",
        "t/2.in: a rotation or reflection of t/1.in",
        "Not applicable in the dialect single: stale-exits",
        "distances-only: Only compares distances to the exits, and so misses every fork.\n    add: 4 3 ",
        "\nFAILED: the tests have 1 invalid input, 1 wrong answer file and 1 missing answer file.",
    ] {
        assert!(run.out.contains(finding), "{finding}\n{}", run.out);
    }
    assert!(!run.out.contains("army-first:"));
    assert!(
        folder.pipe(data("sample.txt") + "0 0\n", "audit -").out.contains("in the dialect zero")
    );
    folder.run("audit missing").fails(2, "cannot read missing");
}

#[test]
fn an_audit_fits_on_a_screen_however_much_it_finds() {
    let folder = Folder::new();
    for number in 0..90 {
        folder.write(&format!("t/{number}.in"), "3 1\nQAE \n");
        if number % 2 == 0 {
            folder.write(&format!("t/{number}.out"), "Queen can escape.\n");
        }
    }
    let short = folder.run("audit t").out;
    assert!(short.lines().count() <= 35, "{short}");
    assert!(
        short.contains("Invalid inputs: 90\n") && short.contains("and 89 more (see --verbose)")
    );
    let long = folder.run("audit t --verbose").out;
    assert!(long.contains("t/89.in:2:4") && long.contains("\nMissing: a fork in which"), "{long}");
    assert_eq!(short.lines().last(), long.lines().last());
    assert_eq!(folder.run("audit t --advice 2").out.matches("\nMissing: ").count(), 6);
}

#[test]
fn the_command_that_an_audit_suggests_works_as_typed() {
    let folder = Folder::new();
    folder.write("my tests/1.in", "4 1\nQ.AE\n");
    folder.write("stronger-tests/notes.txt", "");
    let suggested =
        |report: &str| report.trim_end().rsplit_once("run: maltius ").unwrap().1.to_owned();
    // The sample and the included map fill seven tests, so nothing is searched for.
    folder.run(&(suggested(&folder.run("audit 'my tests'").out) + " --tests 7")).ok();
    assert_eq!(folder.read("stronger-tests-2/07.in"), "4 1\nQ.AE\n");
    let piped = suggested(&folder.pipe("4 1\nQ.AE\n", "audit -").out);
    assert_eq!(piped, "suite --dialect single --out stronger-tests-3");
}

#[test]
fn explain_gives_the_reason_and_the_play() {
    let folder = Folder::new();
    let explain = |index| folder.pipe(data("sample.txt"), &format!("explain --index {index}"));
    for (index, phrases) in [
        (
            2,
            [
                "escapes by a race in 1 round",
                "queen right to (3, 1)",
                "In round 1 the queen stands alone on the exit at (3, 1).",
            ],
        ),
        (
            3,
            [
                "the game is a draw",
                "exit (3, 1): after 3 rounds, the queen is at (4, 1), 1 step away",
                "o: the queen's safe cells",
            ],
        ),
        (
            5,
            [
                "The army catches the queen in 16 rounds",
                "... 6 more rounds, which",
                "In round 16 the queen is caught",
            ],
        ),
    ] {
        let text = explain(index).ok();
        assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{text}");
    }
    explain(6).fails(2, "there is no map 6: the input has 6 maps");
    assert!(
        folder
            .run("explain --id rubble-12x8-fork-s0-n7 --svg game.svg")
            .ok()
            .contains("escapes by a fork")
    );
    assert!(folder.read("game.svg").contains("<svg"));
    assert!(folder.pipe("4 1 Q#AE", "explain").ok().contains("cannot reach any exit"));
}

//! `maltius bench`.

use maltius_solver::Engine;

use crate::stress::{SOLUTION, maps, says};
use crate::support::{Folder, Run, column};

fn bench(folder: &Folder, options: &str, mode: &str) -> Run {
    folder.run(&format!("bench {options} -- {} {mode}", *SOLUTION))
}

#[cfg(unix)]
fn numbers(csv: &str, name: &str) -> Vec<f64> {
    column(csv, name).iter().map(|number| number.parse().unwrap()).collect()
}

#[cfg(unix)]
#[test]
fn a_program_is_measured_by_family_and_size() {
    let folder = Folder::new();
    let run = bench(&folder, "--count 1 --out times.csv", "quadratic");
    says(
        &run,
        0,
        &[
            "the judge HDU",
            "\nPASSED: ",
            "snake",
            "30x30",
            "half-exits",
            "most-sweeps",
            "peak memory",
        ],
    );
    let exponent: f64 = run.out.split("cells^").nth(1).unwrap()[..3].parse().unwrap();
    assert!((1.4..2.6).contains(&exponent), "{}", run.out);

    let csv = folder.read("times.csv");
    assert_eq!(column(&csv, "kind").iter().filter(|kind| *kind == "family").count(), 24);
    let shares =
        numbers(&csv, "time_limit_share").into_iter().zip(numbers(&csv, "longest_run_seconds"));
    assert!(
        shares
            .into_iter()
            .all(|(share, seconds)| share > 0.0 && (share * 5.0 - seconds).abs() < 1e-4)
    );
    assert!(numbers(&csv, "peak_memory_bytes").iter().all(|bytes| (1e5..2e7).contains(bytes)));
}

#[test]
fn a_wrong_program_gets_no_table() {
    let folder = Folder::new();
    let run = bench(&folder, "--dialect single --out times.csv", "misses-forks");
    says(
        &run,
        1,
        &[
            "Wrong answer, so the program's speed was not measured",
            "\nFAILED: ",
            "maltius stress --judge baekjoon",
        ],
    );
    assert_eq!(folder.list(""), [""; 0]);
    let run = bench(&folder, "--judge hdu --dialect single", "misses-forks");
    says(&run, 1, &["maltius stress --judge hdu --dialect single --"]);
}

#[cfg(target_os = "linux")]
#[test]
fn going_over_a_limit_is_a_measurement() {
    let run = bench(&Folder::new(), "--dialect single --count 1 --memory-limit 16 --out -", "hogs");
    assert!(run.err.contains("\nDONE: no answer was wrong, but"), "{run:#?}");
    let verdicts = column(&run.ok(), "verdict");
    assert_eq!((&*verdicts[0], &*verdicts[6]), ("accepted", "memory limit"));
}

#[test]
fn a_program_that_answers_nothing_gets_no_table() {
    let run = bench(&Folder::new(), "--time-limit 0.05 --threads 3", "blocks");
    says(&run, 1, &["Time limit even on a tiny map"]);
    assert!(!run.out.contains("cells^"));
}

#[test]
fn the_worst_map_is_saved() {
    let folder = Folder::new();
    let run = bench(
        &folder,
        "--worst --count 1 --time 0.5 --dialect single --save maps",
        "slow-on-the-right",
    );
    says(&run, 0, &["worst found", "worst.in"]);
    assert!(maps(&folder.read("maps/worst.in"))[0].queen().x() >= 15);
    assert_eq!(folder.run("solve maps/worst.in").ok(), folder.read("maps/worst.out"));
}

#[test]
fn with_no_command_each_engine_is_measured() {
    let run = Folder::new().run("bench --count 1 --dialect single --out -");
    assert!(run.err.lines().filter(|line| !line.ends_with("...")).count() <= 45, "{}", run.err);
    let csv = run.ok();
    let mut programs = column(&csv, "program");
    programs.dedup();
    assert_eq!(
        programs,
        Engine::available().map(|engine| format!("engine {engine}")).collect::<Vec<_>>()
    );
    assert!(column(&csv, "verdict").iter().all(|verdict| verdict == "accepted"));
    let csv = Folder::new().run("bench --count 1 --dialect single --engine portable --out -").ok();
    assert!(column(&csv, "program").iter().all(|program| program == "engine portable"));
}

//! Thirteen things that go wrong when running other people's programs.

use super::{BRIEFLY, SAMPLE_ONLY, SMALL, WIDE, maps, says, stress};
use crate::support::{Folder, Run};

fn run_on(folder: &Folder, input: &str, options: &str, mode: &str) -> Run {
    folder.write("test.in", input);
    stress(folder, &format!("--from test.in {options}"), mode)
}

fn run_on_small(options: &str, mode: &str) -> Run {
    run_on(&Folder::new(), SMALL, options, mode)
}

#[cfg(target_os = "linux")]
mod descendants {
    use std::process::{Child, Command};
    use std::time::{Duration, Instant};

    use super::*;
    use crate::stress::SOLUTION;

    fn survivors(folder: &Folder) -> Vec<String> {
        let is_alive = |id: &String| std::path::Path::new("/proc").join(id).exists();
        folder.read("children").lines().map(String::from).filter(is_alive).collect()
    }

    fn wait_until(is_so: impl Fn() -> bool) {
        let started = Instant::now();
        while !is_so() {
            assert!(started.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn start_wrapper(folder: &Folder) -> Child {
        folder.write("test.in", SMALL);
        folder.write("children", "");
        let command =
            format!("stress --from test.in --time-limit 600 -- {} wraps-a-spinner", *SOLUTION);
        let maltius = folder.command(&command).spawn().unwrap();
        wait_until(|| !survivors(folder).is_empty());
        maltius
    }

    #[test]
    fn none_is_left_after_a_time_out_and_their_time_counts() {
        let folder = Folder::new();
        let run = run_on(&folder, SMALL, "--time-limit 0.1", "wraps-a-spinner");
        says(&run, 1, &["time limit", "used up the 0.1 s of CPU time"]);
        assert_eq!(survivors(&folder), [""; 0]);
    }

    #[test]
    fn one_that_holds_the_pipe_does_not_hang_us() {
        let folder = Folder::new();
        says(&run_on(&folder, SMALL, "", "leaves-a-child"), 0, &["accepted"]);
        assert_eq!(survivors(&folder), [""; 0]);
    }

    #[test]
    fn none_is_left_after_ctrl_c() {
        let folder = Folder::new();
        let mut maltius = start_wrapper(&folder);
        let kill = format!("kill -INT {}", maltius.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(maltius.wait().unwrap().code(), None, "the signal itself ends it");
        assert_eq!(survivors(&folder), [""; 0]);
    }

    #[test]
    fn none_is_left_even_if_we_are_killed() {
        let folder = Folder::new();
        let mut maltius = start_wrapper(&folder);
        maltius.kill().and_then(|()| maltius.wait()).unwrap();
        wait_until(|| survivors(&folder).is_empty());
    }
}

#[test]
fn a_program_that_blocks_is_ended_by_the_clock() {
    says(&run_on_small("--time-limit 0.05", "blocks"), 1, &["time limit", "on the clock"]);
}

#[cfg(unix)]
#[test]
fn speed_goes_by_cpu_time() {
    says(&run_on_small("--time-limit 0.3", "naps"), 0, &["accepted"]);
}

#[test]
fn no_pipe_fills_up_and_the_input_has_an_end() {
    // The test solution writes 300 KB of errors, reads 160 KB to its end, and prints 360 KB.
    says(&run_on(&Folder::new(), &SMALL.repeat(20_000), "", "chatters"), 0, &["accepted"]);
    let padded = format!("{SMALL}{}", "\n".repeat(1 << 20));
    says(&run_on(&Folder::new(), &padded, "", "never-reads"), 0, &["accepted"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_is_as_large_as_the_memory_unless_the_user_says_otherwise() {
    says(&run_on_small("", "recurses"), 0, &["accepted"]);
    says(
        &run_on_small("--stack-limit 8", "recurses"),
        1,
        &["run-time error", "overflowed its stack"],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_resident_memory_and_a_runaway_is_stopped() {
    says(&run_on_small("--memory-limit 32", "reserves"), 0, &["accepted"]);
    let folder = Folder::new();
    says(&run_on(&folder, SMALL, "--memory-limit 32", "runs-away"), 1, &["memory limit", "32 MB"]);
    // Left alone, each of the four runs would make 128.
    assert!(folder.read("allocations").lines().count() < 128);
}

#[cfg(unix)]
#[test]
fn peak_memory_is_the_programs_own() {
    let megabytes = |run: Run| -> Vec<f64> {
        let peak = |line: &str| line.strip_suffix(" MB")?.rsplit(' ').next()?.parse().ok();
        run.ok().lines().filter_map(peak).collect()
    };
    let folder = Folder::new();
    folder.write("tests/1.in", WIDE);
    folder.write("tests/2.in", SMALL);
    let peaks = megabytes(stress(&folder, "--from tests --threads 1", "hogs"));
    assert!((40.0..50.0).contains(&peaks[0]) && peaks[1] < 8.0, "{peaks:?}");

    // Holding this input makes us far larger than the program.
    let padded = format!("{SMALL}{}", " ".repeat(24 << 20));
    assert!(megabytes(run_on(&folder, &padded, "", "never-reads"))[0] < 8.0);
}

#[test]
fn endless_printing_meets_the_output_limit() {
    for mode in ["floods", "floods-errors"] {
        let run = run_on_small("", mode);
        says(&run, 1, &["output limit"]);
        assert!(run.out.len() < 2000);
    }
}

#[test]
fn white_space_matters_only_in_strict_mode() {
    for (mode, given) in [("crlf", ".\\r\\n"), ("trailing-space", ". \\n"), ("no-newline", ".\n")] {
        says(&run_on_small("", mode), 0, &["accepted"]);
        let given = format!("Given:     Queen can escape{given}");
        says(&run_on_small("--strict", mode), 1, &["wrong answer", &given, "character 18"]);
    }
    says(&run_on_small("--strict", "right"), 0, &["accepted"]);
}

#[test]
fn the_wrong_dialect_is_no_wrong_answer() {
    for (mode, unread, symptom, judge) in [
        ("zero-or-floods", "HDU or Baekjoon,", "never stopped printing", "hdu"),
        ("zero-or-spins", "HDU or Baekjoon,", "did not finish", "baekjoon"),
        ("eof-or-crashes", "Aizu,", "exited with status 3", "aizu"),
        ("eof-or-one-more", "Aizu,", "Given 2 maps, the program gave 3 answers", "aizu"),
        ("one-map", "HDU or Aizu,", "Given 2 maps, the program gave 1 answer", "hdu"),
    ] {
        let (folder, unread) = (Folder::new(), format!("cannot read the input of {unread}"));
        let limit = if mode == "zero-or-spins" { "--time-limit 0.2" } else { "" };
        let run = |options: &str| stress(&folder, &format!("{options} {limit}"), mode);
        says(&run(SAMPLE_ONLY), 2, &["INCONCLUSIVE", &unread, symptom]);
        says(&run(&format!("--judge {judge}")), 1, &["Wrong dialect", symptom]);
    }
    for mode in ["zero-or-crashes", "eof-or-crashes", "one-map"] {
        says(&stress(&Folder::new(), BRIEFLY, mode), 0, &["No failure", "cannot read the input"]);
    }
    says(&run_on_small("", "zero-or-floods"), 1, &["test.in  wrong dialect"]);
}

#[test]
fn parallel_runs_cause_no_false_time_out() {
    let folder = Folder::new();
    (1..=3).for_each(|number| folder.write(&format!("tests/{number}.in"), WIDE));
    let options = "--threads 3 --time-limit 0.4";
    says(
        &stress(&folder, &format!("{options} --from tests"), "needs-the-machine"),
        0,
        &["Passed 3"],
    );
    assert!(folder.path("crowded").exists());
}

#[test]
fn a_fault_that_needs_two_maps_shrinks_to_two() {
    let folder = Folder::new();
    says(
        &stress(&folder, "", "stale"),
        1,
        &["Wrong answer", "for map 2 of 2", "left over from the first"],
    );
    let saved = maps(&folder.read("failure.in"));
    assert!(saved.len() == 2 && saved.iter().all(|map| map.size().area() <= 12), "{saved:?}");
}

#[cfg(unix)]
#[test]
fn a_program_that_cannot_start_is_the_users_mistake() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    for (name, text, mode) in [
        ("windows.exe", "MZ\0", 0o755),
        ("locked", "#!/bin/sh\n", 0o644),
        ("crlf", "#!/bin/sh\r\n", 0o755),
        ("plain", "touch ran\n", 0o755),
        ("wrapper", "#!/bin/sh\n./nothing\n", 0o755),
    ] {
        folder.write(name, text);
        std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    for (command, advice) in [
        ("./nothing", "no such file"),
        ("'python3 sol.py'", "without quotes"),
        ("./locked", "chmod +x ./locked"),
        ("wrapper", "write ./wrapper"),
        ("./crlf", "CRLF"),
        ("./plain", "no `#!` line"),
        ("./wrapper", "./nothing"),
        ("./", "it is a folder"),
        ("./windows.exe", "a program for Windows"),
        ("sh", "no program to run"),
        ("rustc a.rs", "Pass only a.rs"),
    ] {
        folder.run(&format!("stress -- {command}")).fails(2, advice);
    }
    assert!(!folder.path("ran").exists() && !folder.path("failure.in").exists());
}

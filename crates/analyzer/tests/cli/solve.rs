//! `solve`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use maltius_solver::{Engine, Outcome};

use crate::support::{Folder, data};

fn sentences(csv: &str) -> String {
    let sentence = |line: &str| {
        Outcome::ALL
            .into_iter()
            .find(|outcome| line.starts_with(outcome.name()))
            .unwrap()
            .sentence()
    };
    data(csv).lines().skip(1).flat_map(|line| [sentence(line), "\n"]).collect()
}

#[test]
fn the_answers_are_the_same_for_any_threads_and_engine() {
    let folder = Folder::new();
    for engine in Engine::available() {
        let name = if engine == Engine::Reference { "sample" } else { "mix" };
        for threads in [1, 2, 7] {
            let run = folder.pipe(
                data(&format!("{name}.txt")).repeat(3),
                &format!("solve --engine {engine} --threads {threads}"),
            );
            assert_eq!(run.err, "");
            assert_eq!(run.ok(), sentences(&format!("{name}.csv")).repeat(3));
        }
    }
}

#[test]
fn a_folder_stands_for_its_inputs_in_natural_order() {
    let folder = Folder::new();
    for (name, text) in [
        ("t/10.in", "3 1 AQE"),
        ("t/9.in", "3 1 QAE"),
        ("t/._9.in", "\0"),
        ("t/notes.txt", "notes"),
        ("u/a/1.txt", "3 1 QAE"),
        ("v/x.out", ""),
    ] {
        folder.write(name, text);
    }
    assert_eq!(
        folder.run("solve t u").ok(),
        "Army can catch Queen.\nQueen can escape.\nArmy can catch Queen.\n"
    );
    folder.run("solve v").fails(2, "has no *.in or *.txt files");
}

#[test]
fn a_fault_is_placed_after_the_answers_before_it() {
    let folder = Folder::new();
    folder.write("maps.txt", "3 1\nAQE\n3 1\nAQx\n");
    let run = folder.run("solve maps.txt");
    run.fails(2, "maps.txt:4:3: map 1 (the 2nd): unknown character `x`");
    assert_eq!(run.out, "Queen can escape.\n");
    let run = folder.run("solve maps.txt missing.txt");
    run.fails(2, "cannot read missing.txt");
    assert_eq!(run.out, "");
    folder.run("solve").fails(2, "<stdin>:1:1: map 0 (the 1st): the file has no maps");
}

#[test]
fn an_exit_out_of_reach_is_solved_with_a_warning() {
    let folder = Folder::new();
    let run = folder.pipe("4 1\nQ#AE\n".repeat(8), "solve");
    run.fails(0, "<stdin>:3:1: map 1: a player cannot reach every exit");
    run.fails(0, "out of reach in 3 more maps");
    assert_eq!(run.out, format!("{}\n", Outcome::Draw.sentence()).repeat(8));
    assert_eq!(folder.pipe("Title\n4 1\nQ#AE\n", "solve --quiet").err, "");
}

#[test]
fn each_map_is_answered_before_the_next_is_sent() {
    let folder = Folder::new();
    let mut child = folder.command("solve").stdin(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (map, outcome) in [("3 1\nAQE\n", Outcome::Escape), ("3 1\nqae\n", Outcome::Catch)] {
        input.write_all(map.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), outcome.sentence());
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_package_stands_for_its_tests_and_a_damaged_archive_is_named() {
    let folder = Folder::new();
    folder.write("package/data/secret/1.in", "3 1\nAQE\n");
    folder.write("package/data/invalid_input/1.in", "3 1\nAQQ\n");
    assert_eq!(folder.run("solve package").ok(), "Queen can escape.\n");
    folder.write("package.zip", b"PK\x03\x04\0");
    folder.run("solve package.zip").fails(2, "package.zip, which may be damaged or cut off");
}

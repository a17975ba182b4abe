//! Any test set, in any layout and container, loads as the same tests.

use maltius_solver::{Map, Solver};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::containers::{self, Files};
use crate::{Batches, Inputs, TestSet};

/// An input's path and its answer's, with `@` for the test's own name.
const LAYOUTS: [(&str, &str); 20] = [
    ("@.in", "@.out"),
    ("data/secret/@.in", "data/secret/@.ans"),
    ("in/@.in", "out/@.out"),
    ("input/input@.txt", "output/output@.txt"),
    ("in@.txt", "ans@.txt"),
    ("tests/@", "tests/@.a"),
    ("@.dat", "@.sol"),
    ("queen.in.@", "queen.out.@"),
    ("queen.@.in", "queen.@.in.out"),
    ("queen.i@", "queen.o@"),
    ("@/input.txt", "@/expected_output.txt"),
    ("@_input.txt", "@_output.txt"),
    ("in/@.txt", "out/@.txt"),
    ("Test@In.TXT", "Test@Out.TXT"),
    ("entrada/@.txt", "salida/@.txt"),
    ("输入_@.txt", "输出_@.txt"),
    ("q_@.txt", "r_@.txt"),
    ("maps/@.map", "jury/@.verdict"),
    ("@.in.gz", "@.out.gz"),
    ("@.in.txt", "@.out.txt"),
];

/// A corridor that no other number gives.
fn map(number: usize, random: &mut ChaCha8Rng) -> Map {
    let ends = ["QAE", "AQE", "AEQ"][random.random_range(0..3)];
    format!("{} 1 {}{ends}", number + 3, ".".repeat(number)).parse().unwrap()
}

fn saved(text: &str, path: &str, way: u32) -> Vec<u8> {
    let bytes = match way {
        0 => text.replace('\n', "\r\n").into_bytes(),
        1 => format!("\u{feff}{text}").into_bytes(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    };
    if path.ends_with(".gz") { containers::gzip(&bytes) } else { bytes }
}

#[test]
fn every_layout_in_every_container_gives_the_same_tests() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (input, answer) in LAYOUTS.into_iter().cycle().take(3 * LAYOUTS.len()) {
        let (count, style) = (random.random_range(4..14), random.random_range(0..3));
        let unanswered = random.random_range(0..2 * count);
        let mut files: Files = containers::files(&[("README.md", "Tests."), ("sol.cpp", "int x;")]);
        let mut expected = Vec::new();
        for number in 0..count {
            let name = [format!("{number}"), format!("{number:02}"), format!("1-{number}")];
            let map = map(number, &mut random);
            let sentence = format!("{}\n", Solver::default().outcome(&map).sentence());
            for (pattern, text) in [(input, map.to_string()), (answer, sentence.clone())] {
                if pattern == input || number != unanswered {
                    let path = pattern.replace('@', &name[style]);
                    files.push((path.clone(), saved(&text, &path, random.random_range(0..8))));
                }
            }
            expected.push((vec![map], (number != unanswered).then_some(sentence)));
        }

        let root = tempfile::tempdir().unwrap();
        for path in containers::every_way(root.path(), &files) {
            let paths = [path];
            let set = TestSet::load(&paths).unwrap();
            assert_eq!(set.notes, [], "{input}");
            let tests = set.tests.iter().map(|test| {
                assert_eq!(test.lacks_answer, test.answer.is_none());
                let answer = test.answer.as_deref().map(|it| crate::text(it).replace('\r', ""));
                (test.maps().collect::<Result<Vec<_>, _>>().unwrap(), answer)
            });
            assert_eq!(tests.collect::<Vec<_>>(), expected, "{input} in {paths:?}");

            let inputs = Inputs::new(&paths).unwrap();
            let streamed = Batches::new(&inputs, 4).flat_map(|batch| batch.unwrap().maps);
            assert!(streamed.eq(expected.iter().map(|(maps, _)| maps[0])), "{input}");
        }
    }
}

//! A file that threads read in parts gives what one reader of the whole file gives.

use maltius_solver::{Map, MapReader, Place};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::parts::{END, Part};
use crate::{Batches, Inputs};

/// Each map with its input, its number and its place. Then come the warnings, and any error.
type Reading = (Vec<(usize, u64, Place, Map)>, Vec<String>, Option<String>);

fn read_with_one_reader(inputs: &Inputs) -> Reading {
    let (mut maps, mut notes) = (Vec::new(), Vec::new());
    for (number, input) in inputs.iter().enumerate() {
        let mut reader = MapReader::new(input.open().unwrap());
        for index in 0.. {
            match reader.next() {
                Some(Ok(map)) => maps.push((number, index, reader.place(), map)),
                Some(Err(error)) => {
                    return (maps, Vec::new(), Some(input.blame(error).to_string()));
                }
                None => break,
            }
        }
        notes.extend(input.take_notes(&mut reader).iter().map(ToString::to_string));
    }
    (maps, notes, None)
}

fn read_in_batches(inputs: &Inputs, len: usize, threads: usize) -> Reading {
    let batches = Batches::new(inputs, len);
    let take_all = || Vec::from_iter(std::iter::from_fn(|| batches.take_next()));
    let mut taken: Vec<_> = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(take_all)));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    taken.sort_by_key(|&(number, _)| number);
    assert!(taken.iter().map(|&(number, _)| number).eq(0..taken.len()));
    let (mut maps, mut notes) = (Vec::new(), Vec::new());
    for (_, batch) in taken {
        let batch = match batch {
            Ok(batch) => batch,
            Err(error) => return (maps, Vec::new(), Some(error.to_string())),
        };
        for (offset, &map) in batch.maps.iter().enumerate() {
            maps.push((batch.input, batch.first + offset as u64, batch.place(offset), map));
        }
        notes.extend(batch.notes.iter().map(ToString::to_string));
    }
    (maps, notes, None)
}

#[test]
fn parts_give_the_maps_places_and_messages_of_one_reader() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let large =
        format!("30 30\nQAE{}\n{}", ".".repeat(27), format!("{}\n", "#".repeat(30)).repeat(29));
    let maps = ["3 1\nQAE\n", "2 2\r\nqa\r\n.E\r\n", "1 3\nE\nA\nQ\n\n\n", "4 1 AQ.E ", &large];
    let oddities = ["0 0\n", "Title\n", "60\n", "x", "\n7 7\n", "\0", "\u{feff}", "\r", "#\n"];
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.txt", "b.txt", "c.txt"].map(|name| folder.path().join(name));
    for round in 0..60 {
        for path in &paths {
            let mut pieces = Vec::from_iter((0..60).map(|_| maps[below(maps.len())]));
            if below(3) == 0 {
                pieces.insert([0, 60, below(60)][below(3)], oddities[below(oddities.len())]);
            }
            std::fs::write(path, pieces.concat()).unwrap();
        }
        let inputs = Inputs::new(&paths).unwrap();
        let found = read_in_batches(&inputs, [1, 3, 20, 500][round % 4], 1 + round % 3);
        assert_eq!(found, read_with_one_reader(&inputs), "round {round}");
    }
}

#[test]
fn an_ordinary_file_is_read_in_parts() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "3 1\r\nQAE\r\n\r\n".repeat(1000) + "0 0\r\n").unwrap();
    let figures = [0..5000, 5000..9000, 9000..END].map(|rough| {
        let part = Part::read(file.path(), rough, false, 0).unwrap();
        (part.start, part.maps.len(), part.lines)
    });
    assert_eq!(figures, [(0, 418, 1254), (5016, 333, 999), (9012, 249, 748)]);
}

//! The readers of maps never panic, agree with each other, and do not mind how bytes arrive.

#![no_main]

use std::io::{self, Read};

use maltius_solver::{Dialect, Map, MapReader, StrictReader};

/// Gives a byte at a time, which keeps the reader off its quick path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

fn read(input: impl Read + Send) -> Vec<Result<Map, String>> {
    MapReader::new(input).map(|map| map.map_err(|error| error.to_string())).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let results = read(bytes);
    assert_eq!(results, read(Trickle(bytes)));

    let maps: Vec<Map> = results.iter().flatten().copied().collect();
    for map in &maps {
        assert_eq!(map.to_string().parse().ok(), Some(*map));
    }
    for &dialect in Dialect::ALL {
        if let Ok(strict) = StrictReader::new(bytes, dialect).collect::<Result<Vec<_>, _>>() {
            assert!(strict == maps && maps.len() == results.len());
            assert_eq!(dialect.write(&strict).as_bytes(), bytes);
        }
    }
});

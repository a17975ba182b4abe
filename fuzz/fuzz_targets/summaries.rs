//! Whatever is read as a summary can be merged, written, read again and drawn.

#![no_main]

use maltius_stats::{Merger, Report, SummaryRow, read_summary, write_summary};

fn written(rows: &[SummaryRow]) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_summary(rows, &mut bytes).unwrap();
    bytes
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut merger = Merger::default();
    // A zero byte ends one shard's file.
    for file in bytes.split(|&byte| byte == 0) {
        let Ok(rows) = read_summary(file) else { return };
        let again = written(&rows);
        assert_eq!(written(&read_summary(&again[..]).unwrap()), again);
        if merger.add("shard", rows).is_err() {
            return;
        }
    }
    if let Ok(rows) = merger.finish() {
        read_summary(&written(&rows)[..]).unwrap();
        Report::new(&rows).html("", &[]);
    }
});

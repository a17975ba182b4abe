//! Whatever is read as a summary can be merged or pooled, written, read again and drawn.

#![no_main]

use maltius_stats::{Merger, Pool, Report, Summary, SummaryRow, read_summary, write_summary};

fn written(rows: &[SummaryRow]) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_summary(rows, &mut bytes).unwrap();
    bytes
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut merger, mut pool) = (Merger::default(), Pool::default());
    // A zero byte ends one summary's file.
    for file in bytes.split(|&byte| byte == 0) {
        let Ok(rows) = read_summary(file) else { return };
        let again = written(&rows);
        assert_eq!(written(&read_summary(&again[..]).unwrap()), again);
        // A summary that is refused must leave the others as they were.
        _ = merger.add("shard", rows.clone());
        _ = pool.add("study", rows);
    }
    for rows in [merger.finish(), pool.finish()].into_iter().flatten() {
        read_summary(&written(&rows)[..]).unwrap();
        Report::new(&rows).html("", &[]);
        // This page also has the command and the example maps, which may be impossible to make.
        _ = Summary::from(rows).html(&[]);
    }
});

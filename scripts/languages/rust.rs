fn depth(n: u32) -> u32 {
    if n == 0 { 0 } else { 1 + std::hint::black_box(depth(n - 1)) }
}

fn cell(row: &[u8], at: usize) -> u8 {
    row[at] // crashes
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    if std::env::var("MODE").unwrap() == "crash" {
        cell(input.as_bytes(), 99);
    }
    if depth(1_000_000) > 0 {
        println!("Queen can escape.");
    }
}

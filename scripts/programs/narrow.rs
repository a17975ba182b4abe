//! A solution that panics at once, since it keeps a board in too few cells.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut board = [' '; 2];
    for (cell, symbol) in input.chars().filter(|symbol| ".#QAE".contains(*symbol)).enumerate() {
        board[cell] = symbol;
    }
    println!("{board:?}");
}

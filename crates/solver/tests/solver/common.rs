//! Maps to test with.

use maltius_solver::{Cells, Engine, Layout, Map, MapReader, Size, Solver};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn data(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn maps(name: &str) -> Vec<Map> {
    MapReader::new(data(name).as_bytes()).collect::<Result<_, _>>().unwrap()
}

pub fn fast_solvers() -> Vec<Solver> {
    Engine::available()
        .filter(|&engine| engine != Engine::Reference)
        .map(|engine| Solver::new(engine).unwrap())
        .collect()
}

/// Independent walls, so that floor is often sealed off and the sides are often walled apart.
pub fn random_maps(seed: u64, longest_side: usize) -> impl Iterator<Item = Map> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut below = move |bound: usize| rng.next_u32() as usize % bound.max(1);
    let try_one = move || {
        let size = Size::new(1 + below(longest_side), 1 + below(longest_side)).unwrap();
        let percent = below(45);
        let open: Cells = size.cells().iter().filter(|_| below(100) >= percent).collect();
        let exits = (0..[1, 2, 2, 3, 3, 5, 8, 40][below(8)])
            .filter_map(|_| open.nth(below(open.len())))
            .collect();
        Map::new(
            Layout::new(size, open, exits).ok()?,
            open.nth(below(open.len()))?,
            open.nth(below(open.len()))?,
        )
        .ok()
    };
    std::iter::repeat_with(try_one).flatten()
}

/// Every layout of a size, connected or not.
pub fn all_layouts(size: Size) -> impl Iterator<Item = Layout> {
    (0..3usize.pow(size.area() as u32)).filter_map(move |code| {
        let digit_at_least = |least| {
            let cells = size.cells().iter().zip(0..);
            cells
                .filter(|&(_, place)| code / 3usize.pow(place) % 3 >= least)
                .map(|(cell, _)| cell)
                .collect()
        };
        Layout::new(size, digit_at_least(1), digit_at_least(2)).ok()
    })
}

/// Every map on a layout, valid or not.
pub fn all_maps(layout: Layout) -> impl Iterator<Item = Map> {
    let floor = layout.floor();
    floor
        .iter()
        .flat_map(move |queen| floor.iter().flat_map(move |army| Map::new(layout, queen, army)))
}

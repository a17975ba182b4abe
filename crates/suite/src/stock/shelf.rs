//! The bred maps that are part of the program. `make stock` writes both files.

use std::collections::HashMap;
use std::sync::LazyLock;

use maltius_solver::Map;

use crate::coverage::need::{NEEDS, Need};
use crate::embedded::embedded_maps;

/// The first so many maps were bred to cover most together: they fill a default suite in `single`.
pub(crate) const CORE: usize = 54;

/// The core and then a reserve, each with its most useful maps first.
pub(crate) static STOCK: LazyLock<Vec<Map>> =
    LazyLock::new(|| embedded_maps(include_str!("../../assets/stock/maps.txt")));

/// What the stock is known to cover: each extreme, move and structure, with its smallest map.
pub(crate) static KNOWN: LazyLock<Vec<(Need, Map)>> = LazyLock::new(|| {
    let needs = NEEDS.iter().map(|&(need, _)| need).filter(|need| need.is_reported());
    let by_phrase: HashMap<_, _> = needs.map(|need| (need.to_string(), need)).collect();
    let entry = |line: &str| {
        let (number, phrase) = line.split_once(' ')?;
        Some((*by_phrase.get(phrase)?, *STOCK.get(number.parse::<usize>().ok()?)?))
    };
    let lines = include_str!("../../assets/stock/index.txt").lines();
    lines.map(|line| entry(line).expect("a test keeps the index up to date")).collect()
});

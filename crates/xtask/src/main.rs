//! Tools for the development of Maltius, which users do not need. The Makefile runs them.

mod corpus;
mod elites;
mod population;
mod small_maps;

use anyhow::{Context, Result, bail};
use maltius_suite::corpus::CORPUS;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let maps = match &arguments[..] {
        [tool, steps, seed] if tool == "corpus" => {
            let steps = steps.parse().context("STEPS must be a whole number")?;
            let seed = seed.parse().context("SEED must be a whole number")?;
            let small_maps = corpus::evolve_small(steps / 3, seed);
            corpus::write_small(&small_maps).context("cannot write the small maps")?;
            corpus::evolve(&small_maps, steps, seed)
        }
        [tool] if tool == "index" => CORPUS.clone(),
        _ => bail!("usage: xtask corpus STEPS SEED, or xtask index to keep the maps"),
    };
    corpus::write(&maps).context("cannot write the corpus")
}

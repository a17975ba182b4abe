//! Tools for the development of Maltius, which users do not need. The Makefile runs them.

mod corpus;

use anyhow::{Context, Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [tool, steps, seed] if tool == "corpus" => {
            let steps = steps.parse().context("STEPS must be a whole number")?;
            let seed = seed.parse().context("SEED must be a whole number")?;
            corpus::rewrite(steps, seed).context("cannot write the corpus")
        }
        _ => bail!("usage: xtask corpus STEPS SEED"),
    }
}

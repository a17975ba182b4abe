//! `maltius census`.

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &crate::options::Settings) -> anyhow::Result<crate::Status> {
    anyhow::bail!("census is not built yet")
}

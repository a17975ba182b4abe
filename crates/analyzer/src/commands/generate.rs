//! `maltius generate`.

use std::fmt::Write;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use maltius_generator::{Family, Fingerprint, Fraction, Generator, Options, Target, Unique};
use maltius_solver::{Dialect, Size};

use crate::Status;
use crate::options::{self, Settings, one_of};
use crate::output::{self, Output};
use crate::pipeline::{self, Flow};
use crate::progress::Progress;

/// Make random connected maps
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius generate --size 12x8 --family rooms
  maltius generate --count 1000 --family maze --exits 3 --outcome draw --out draws.txt")]
pub struct Args {
    #[command(flatten)]
    maps: MapOptions,
    /// Make the one map with this id, from the CSV of `analyze --out`
    #[arg(long, conflicts_with = "MapOptions")]
    id: Option<String>,
    /// Leave out repeats, rotations and reflections
    #[arg(long)]
    unique: bool,
    /// How the file holds its maps: until its end, until `0 0`, or only one
    #[arg(long, default_value = "eof", value_parser = options::dialect())]
    dialect: Dialect,
    /// Where to write the maps [default: standard output]
    #[arg(long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    out: PathBuf,
}

#[derive(clap::Args)]
struct MapOptions {
    /// How many maps
    #[arg(long, value_name = "N", default_value = "1", value_parser = options::count)]
    count: u64,
    /// The same seed and options always give the same maps
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Width and height, or one number for a square
    #[arg(long, value_name = "WxH", default_value = "30")]
    size: Size,
    /// The kind of palace
    #[arg(long, default_value = "mixed", value_parser = one_of(Family::ALL, Family::name))]
    family: Family,
    /// The exact share of the cells that are walls [default: the family's natural density]
    #[arg(long, value_name = "FRACTION")]
    walls: Option<Fraction>,
    /// The exact number of exits [default: for each map 1, 2, 3, 5 or 8]
    #[arg(long, value_name = "N")]
    exits: Option<usize>,
    /// Only maps that end this way
    #[arg(long, value_parser = one_of(Target::ALL, Target::name))]
    outcome: Option<Target>,
}

impl MapOptions {
    fn generator(&self) -> Result<Generator> {
        let mut options = Options::default();
        (options.family, options.size, options.seed) = (self.family, self.size, self.seed);
        (options.walls, options.exits, options.outcome) = (self.walls, self.exits, self.outcome);
        Ok(Generator::new(&options)?)
    }
}

/// The text of some maps. For `--unique`, also where each is in it, and its fingerprint.
#[derive(Default)]
struct Chunk {
    text: String,
    maps: u64,
    fingerprints: Vec<(Range<usize>, Fingerprint)>,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let count = args.maps.count;
    ensure!(
        count == 1 || args.dialect.holds_many(),
        "the dialect single has one map in a file, not {count}"
    );
    let mut output = Output::create(&args.out)?;
    match &args.id {
        Some(id) => {
            let (generator, index) = Generator::from_id(id).context("--id")?;
            output.write(generator.generate(index)?.map.to_string())?;
        }
        None => write_many(&args, &mut output)?,
    }
    output.write(args.dialect.terminator())?;
    output::commit([output])?;
    Ok(Status::Done)
}

fn write_many(args: &Args, output: &mut Output) -> Result<()> {
    let (generator, mut missing) = (args.maps.generator()?, args.maps.count);
    let mut unique = args.unique.then(|| Unique::new(&generator, missing)).transpose()?;
    let progress = if output.is_terminal() {
        Progress::hidden()
    } else {
        Progress::new(Some(missing), "maps")
    };

    let make = |(): &mut (), indices: Range<u64>| {
        let mut chunk = Chunk { maps: indices.end - indices.start, ..Chunk::default() };
        for index in indices {
            let (generated, start) = (generator.generate(index)?, chunk.text.len());
            write!(chunk.text, "{}", generated.map)?;
            chunk
                .fingerprints
                .extend(args.unique.then(|| (start..chunk.text.len(), generated.fingerprint())));
        }
        Ok(chunk)
    };
    let batch_len = if args.maps.outcome.is_some() { 4 } else { 64 };
    let batches = pipeline::ranges(if args.unique { u64::MAX } else { missing }, batch_len);
    pipeline::run(
        batches.map(Ok),
        || (),
        make,
        |mut chunk| {
            if let Some(unique) = &mut unique {
                chunk = keep_new(chunk, unique, missing)?;
            }
            output.write(chunk.text)?;
            progress.advance(chunk.maps);
            missing -= chunk.maps;
            Ok(if missing == 0 { Flow::Enough } else { Flow::More })
        },
    )
}

/// The chunk's first `most` maps that have not been seen.
fn keep_new(chunk: Chunk, unique: &mut Unique, most: u64) -> Result<Chunk> {
    let mut kept = Chunk::default();
    for (span, fingerprint) in chunk.fingerprints {
        if kept.maps < most && unique.admit(fingerprint)? {
            kept.text.push_str(&chunk.text[span]);
            kept.maps += 1;
        }
    }
    Ok(kept)
}

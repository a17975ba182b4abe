//! Options that several commands share.

use std::ffi::OsStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use maltius_solver::{Dialect, Engine, Side, Solver};
pub use maltius_work::units::{megabytes, seconds};

use crate::message;

const MOST_THREADS: i64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Threads to work on [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_THREADS))]
    threads: Option<u32>,
    /// How to solve maps; all engines give the same answers
    #[arg(long, global = true, default_value = "auto", value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,
    /// Show no progress, notes or warnings
    #[arg(long, short, global = true)]
    quiet: bool,
}

/// [`Common`], checked.
pub struct Settings {
    /// One that this CPU has, never `Auto`.
    pub engine: Engine,
    /// Whether the user chose it.
    pub is_engine_named: bool,
}

impl Common {
    /// Sets up the threads and the messages.
    pub fn apply(&self) -> Result<Settings> {
        message::set_quiet(self.quiet);
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0) as usize)
            .build_global()
            .context("cannot start the threads; try a smaller --threads")?;
        Ok(Settings {
            engine: self.engine.resolve()?,
            is_engine_named: self.engine != Engine::Auto,
        })
    }
}

impl Settings {
    pub fn solver(&self) -> Solver {
        Solver::new(self.engine).expect("the engine was checked")
    }

    /// How many maps a thread takes at a time: about a millisecond's worth, or for the reference
    /// engine few enough to share out evenly.
    pub fn batch_len(&self) -> usize {
        let in_bounded_memory = (16_384 / rayon::current_num_threads()).clamp(16, 512);
        if self.engine == Engine::Reference { 2 } else { in_bounded_memory }
    }
}

/// A parser for one of several named values, which lists them in the help and suggests the nearest.
pub fn one_of<T>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    Names(values.iter().map(|&value| name(value)).collect()).map(move |text| {
        let is_named = |&&value: &&T| name(value).eq_ignore_ascii_case(&text);
        *values.iter().find(is_named).expect("clap has checked the name")
    })
}

/// Reads one of these names. Clap's own suggestions miss a slip in a name as short as `hdu`.
#[derive(Clone)]
struct Names(Vec<&'static str>);

impl TypedValueParser for Names {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        PossibleValuesParser::new(&self.0).parse_ref(command, arg, value).map_err(|mut error| {
            let typed = value.to_string_lossy().to_lowercase();
            let is_one_slip_away = |name: &&&str| strsim::osa_distance(&typed, name) == 1;
            if let Some(name) = self.0.iter().find(is_one_slip_away) {
                error.insert(ContextKind::SuggestedValue, ContextValue::String(name.to_string()));
            }
            error
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

pub fn dialect() -> impl TypedValueParser<Value = Dialect> {
    one_of(Dialect::ALL, Dialect::name)
}

pub fn side() -> impl TypedValueParser<Value = Side> {
    one_of(&Side::ALL, Side::name)
}

/// A whole number from 1, such as `5000`, `5_000` or `5e3`.
pub fn count(text: &str) -> Result<u64, String> {
    maltius_stats::parse_count(text).map_err(|error| error.to_string())
}

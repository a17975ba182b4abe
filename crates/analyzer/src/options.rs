//! Options that several commands share.

use std::ffi::OsStr;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use maltius_generator::{Family, Target};
use maltius_solver::{Dialect, Engine, Side, Solver};
pub use maltius_work::units::{megabytes, seconds};

use crate::message;

const MOST_THREADS: i64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// The number of threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_THREADS))]
    threads: Option<u32>,
    /// The implementation of the solver. All give the same answers, and auto picks the fastest
    #[arg(long, global = true, default_value = "auto", value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,
    /// Hide progress bars, notes and warnings
    #[arg(long, short, global = true)]
    quiet: bool,
}

/// The [`Common`] options, after they have been checked.
pub struct Settings {
    /// An engine that this CPU supports. It is never `Auto`.
    pub engine: Engine,
    /// Whether the user chose the engine.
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
    described(values, name, |_| "")
}

/// Does as [`one_of`], and also explains each value in the long help.
pub fn described<T>(
    values: &'static [T],
    name: fn(T) -> &'static str,
    about: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let choice = |&value: &T| match about(value) {
        "" => PossibleValue::new(name(value)),
        about => PossibleValue::new(name(value)).help(about),
    };
    Names(values.iter().map(choice).collect()).map(move |text| {
        let is_named = |&&value: &&T| name(value).eq_ignore_ascii_case(&text);
        *values.iter().find(is_named).expect("clap has checked the name")
    })
}

/// Reads one of these names. Clap's own suggestions miss a typo in a name as short as `hdu`.
#[derive(Clone)]
struct Names(Vec<PossibleValue>);

impl TypedValueParser for Names {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        PossibleValuesParser::new(self.0.clone()).parse_ref(command, arg, value).map_err(
            |mut error| {
                let typed = value.to_string_lossy().to_lowercase();
                let is_one_typo_away = |name: &&str| strsim::osa_distance(&typed, name) == 1;
                if let Some(name) =
                    self.0.iter().map(PossibleValue::get_name).find(is_one_typo_away)
                {
                    error.insert(
                        ContextKind::SuggestedValue,
                        ContextValue::String(name.to_string()),
                    );
                }
                error
            },
        )
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().cloned()))
    }
}

pub fn dialect() -> impl TypedValueParser<Value = Dialect> {
    described(Dialect::ALL, Dialect::name, |dialect| match dialect {
        Dialect::Eof => "A file has any number of maps",
        Dialect::Zero => "A file has any number of maps, and ends with the line `0 0`",
        Dialect::Single => "A file has exactly one map",
    })
}

pub fn family() -> impl TypedValueParser<Value = Family> {
    described(Family::ALL, Family::name, |family| match family {
        Family::Uniform => "Every connected map is equally likely (slow with over 25% walls)",
        Family::Lasso => "One long loop with long dead ends",
        Family::Rubble => "Single walls, scattered at random",
        Family::Maze => "A maze of narrow corridors, with a few loops",
        Family::Rooms => "Rectangular rooms, joined by doors",
        Family::Caves => "One open cave with irregular edges",
        Family::Rings => "Nested rectangular walls, with gaps in them",
        Family::Snake => "One long, winding corridor",
        Family::Mixed => {
            "A random choice of rubble, maze, rooms, caves, rings or snake for each map"
        }
    })
}

pub fn outcome() -> impl TypedValueParser<Value = Target> {
    described(Target::ALL, Target::name, |target| match target {
        Target::Escape => "The queen escapes through an exit",
        Target::Catch => "The army catches the queen",
        Target::Draw => "Neither side can force a win",
        Target::Fork => "The queen escapes, although the army is at least as near to every exit",
    })
}

pub fn side() -> impl TypedValueParser<Value = Side> {
    one_of(&Side::ALL, Side::name)
}

/// Reads a number of exits or a seed. The standard error would say only "invalid digit".
pub fn whole_number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number, such as 3, that is not negative and fits in 64 bits")
}

/// A whole number from 1, such as `5000`, `5_000` or `5e3`.
pub fn count(text: &str) -> Result<u64, String> {
    maltius_stats::parse_count(text).map_err(|error| error.to_string())
}

//! The keys of a `problem.toml`, read as flags of `suite`.
//!
//! Each key is added to the command line, unless its flag is there already. So the definition of the
//! flags is also the list of the keys, and both are checked by the same parsers.

use std::any::TypeId;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use maltius_package::{FlagKey, ProblemFile};

/// These flags make no sense in the file.
const NO_KEYS: [&str; 2] = ["help", "problem"];

/// `--judge` on the command line stands for these flags, so it overrides their keys too.
const SET_BY_JUDGE: [&str; 3] = ["dialect", "time-limit", "memory-limit"];

/// Reads the command line `words` again, with the keys added, if it is one of `suite --problem`.
/// `matches` is what `cli` made of the words alone.
pub fn add_keys(
    mut cli: Command,
    mut words: Vec<OsString>,
    matches: ArgMatches,
) -> Result<ArgMatches> {
    let Some(("suite", given)) = matches.subcommand() else { return Ok(matches) };
    let Some(path) = given.get_one::<PathBuf>("problem") else { return Ok(matches) };
    let file = ProblemFile::read(path)?;
    cli.build();
    let suite = cli.find_subcommand("suite").expect("the command line has just been read");
    let is_given = |id: &str| given.value_source(id) == Some(ValueSource::CommandLine);

    for key in &file.flags {
        let flag = flag_of(key, suite)?;
        let own = words_of(key, flag, file.folder())?;
        check(key, &own, suite)?;
        let is_overridden = is_given(flag.get_id().as_str())
            || is_given("judge") && SET_BY_JUDGE.contains(&key.name.as_str());
        if !is_overridden {
            words.extend(own);
        }
    }
    Ok(cli.try_get_matches_from(words)?)
}

fn flag_of<'a>(key: &FlagKey, suite: &'a Command) -> Result<&'a Arg> {
    let flags = suite.get_arguments().filter_map(|flag| Some((flag.get_long()?, flag)));
    let flags: Vec<_> = flags.filter(|(name, _)| !NO_KEYS.contains(name)).collect();
    if let Some((_, flag)) = flags.iter().find(|(name, _)| *name == key.name) {
        return Ok(flag);
    }
    let distance = |name: &&str| strsim::osa_distance(&key.name.to_lowercase(), name);
    let names = flags.iter().map(|(name, _)| *name).chain(ProblemFile::OWN_KEYS);
    let remedy = match names.min_by_key(distance).filter(|name| distance(name) <= 2) {
        Some(name) => format!("did you mean {name:?}?"),
        None => "the keys are the options in `maltius suite --help`".into(),
    };
    bail!("{}: unknown key {:?}; {remedy}", key.place, key.name)
}

/// The words that the key stands for, with its paths made relative to the problem's folder.
fn words_of(key: &FlagKey, flag: &Arg, folder: &Path) -> Result<Vec<OsString>> {
    let FlagKey { name, place, values } = key;
    if !flag.get_action().takes_values() {
        ensure!(
            values == &["true"] || values == &["false"],
            "{place}: {name} must be true or false"
        );
        return Ok(Vec::from_iter((values[0] == "true").then(|| format!("--{name}").into())));
    }
    let takes_paths = flag.get_value_parser().type_id() == TypeId::of::<PathBuf>();
    let word = |value: &String| {
        let (text, path) = match (name.as_str(), value.as_str()) {
            (_, "-") | ("subtasks", "standard" | "none") => (value.as_str(), None),
            // A compiler is a path only if it has a folder, as in a shell.
            ("compiler", _) if value.contains('/') => {
                let (language, program) = value.split_at(value.find('=').map_or(0, |at| at + 1));
                (language, Some(Path::new(".").join(folder).join(program)))
            }
            _ if takes_paths => ("", Some(folder.join(value))),
            _ => (value.as_str(), None),
        };
        let start = OsString::from(format!("--{name}={text}"));
        [start].into_iter().chain(path.map(PathBuf::into_os_string)).collect()
    };
    Ok(values.iter().map(word).collect())
}

/// Parses the words of one key by themselves, so that an error can name the key's line.
fn check(key: &FlagKey, words: &[OsString], suite: &Command) -> Result<()> {
    match suite.clone().no_binary_name(true).try_get_matches_from(words) {
        Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => {
            let message = error.to_string();
            let parts = message.trim_start_matches("error: ").split("\n\n");
            let parts = parts.take_while(|it| !it.starts_with("Usage") && !it.starts_with("For "));
            let cause = parts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
            Err(anyhow!("{}: {}: {cause}", key.place, key.name))
        }
        _ => Ok(()),
    }
}

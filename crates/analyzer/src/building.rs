//! The options of the commands that build source files.

use maltius_judge::stress::{Builder, Language};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "How source files are built")]
pub struct Building {
    /// Replace all of a language's flags, as in cpp='-O2 -std=c++14'; may be repeated
    #[arg(long, value_name = "LANG=FLAGS", allow_hyphen_values = true, value_parser = flags)]
    flags: Vec<Setting>,
    /// Replace a language's compiler or interpreter, as in python=pypy3; may be repeated
    #[arg(long, value_name = "LANG=PROGRAM", value_parser = compiler)]
    compiler: Vec<Setting>,
}

/// The text that an option gives for one language.
#[derive(Clone)]
struct Setting {
    language: Language,
    text: String,
}

impl Building {
    pub fn builder(&self) -> Builder {
        let mut builder = Builder::default();
        for Setting { language, text } in &self.flags {
            builder = builder.with_flags(*language, shlex::split(text).unwrap_or_default());
        }
        for Setting { language, text } in &self.compiler {
            builder = builder.with_compiler(*language, text);
        }
        builder
    }

    /// The options again, for a command that repeats this one. The words are not yet quoted.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for (option, settings) in [("--flags", &self.flags), ("--compiler", &self.compiler)] {
            for Setting { language, text } in settings {
                words.extend([option.into(), format!("{}={text}", language.name())]);
            }
        }
        words
    }
}

fn flags(text: &str) -> Result<Setting, String> {
    let flags = setting(text, "cpp='-O2 -std=c++14'")?;
    shlex::split(&flags.text).map(|_| flags).ok_or("a quote is not closed".into())
}

fn compiler(text: &str) -> Result<Setting, String> {
    Some(setting(text, "python=pypy3")?)
        .filter(|compiler| !compiler.text.is_empty())
        .ok_or("expected a program after the `=`".into())
}

fn setting(text: &str, example: &str) -> Result<Setting, String> {
    let parts = text.split_once('=').filter(|_| !text.starts_with('-'));
    let (name, text) = parts.ok_or(format!("the language comes first, as in {example}"))?;
    let language = name.parse::<Language>().map_err(|error| error.to_string())?;
    Ok(Setting { language, text: text.into() })
}

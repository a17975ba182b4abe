//! The options that say how a solution is built and judged.

use std::time::Duration;

use maltius_judge::JudgeOptions;
use maltius_package::Judge;
use maltius_run::{Builder, Language, LimitOverrides};
use maltius_sets::Checker;
use maltius_solver::Dialect;

use crate::options;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Input format and limits")]
pub struct JudgeArgs {
    /// Use the input format and the limits of this online judge [default: the first judge whose
    /// input the program can read]
    #[arg(long, value_parser = options::one_of(Judge::ALL, Judge::name))]
    judge: Option<Judge>,
    /// The input format, which says how many maps a file holds and how it ends
    #[arg(long, value_parser = options::dialect())]
    dialect: Option<Dialect>,
    /// The CPU time allowed for one input file [default: the judge's limit]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    time_limit: Option<Duration>,
    /// The resident memory allowed [default: the judge's limit]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    memory_limit: Option<u64>,
    /// The stack size allowed [default: the memory limit]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    stack_limit: Option<u64>,
    /// Count output with CRLF, trailing spaces or no final newline as a wrong answer
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    pub build: BuildArgs,
}

impl JudgeArgs {
    pub fn options(&self) -> JudgeOptions {
        let (time, memory_mib, stack_mib) = (self.time_limit, self.memory_limit, self.stack_limit);
        JudgeOptions {
            judge: self.judge,
            dialect: self.dialect,
            limits: LimitOverrides { time, memory_mib, stack_mib },
            checker: if self.strict { Checker::Strict } else { Checker::Lines },
        }
    }
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "How source files are built")]
pub struct BuildArgs {
    /// Replace all compiler flags of a language, as in cpp='-O2 -std=c++14' (can be repeated)
    #[arg(long, value_name = "LANG=FLAGS", allow_hyphen_values = true, value_parser = flags)]
    flags: Vec<Setting>,
    /// Use another compiler or interpreter, as in python=pypy3 (can be repeated)
    #[arg(long, value_name = "LANG=PROGRAM", value_parser = compiler)]
    compiler: Vec<Setting>,
    /// The file or class to run, if a solution has several with a main function
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
}

/// The text that an option gives for one language.
#[derive(Clone)]
struct Setting {
    language: Language,
    text: String,
}

impl BuildArgs {
    pub fn builder(&self) -> Builder {
        let flags = |it: &Setting| (it.language.name(), shlex::split(&it.text).unwrap_or_default());
        Builder {
            flags: self.flags.iter().map(flags).collect(),
            tools: self
                .compiler
                .iter()
                .map(|it| (it.language.name(), it.text.clone().into()))
                .collect(),
            entry: self.entry.clone(),
            ..Builder::default()
        }
    }

    /// The options again, for a command that repeats this one. The words are not yet quoted.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for (option, settings) in [("--flags", &self.flags), ("--compiler", &self.compiler)] {
            for Setting { language, text } in settings {
                words.extend([option.into(), format!("{}={text}", language.name())]);
            }
        }
        words.extend(self.entry.iter().flat_map(|entry| ["--entry".into(), entry.clone()]));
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

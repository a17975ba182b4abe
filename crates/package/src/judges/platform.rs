//! Building and running a solution as a judge does. The facts are in `table.rs`.

use maltius_run::{BuildError, Builder, Language, Limits, Program, Submission};

use crate::formats::Format;

/// A judge that imports packages, and how it builds and runs solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    /// The name that messages use.
    pub name: &'static str,
    /// The names of the formats that it imports.
    pub formats: &'static [&'static str],
    /// Its compilers, with the preferred one of each language first. If a package can hold
    /// solutions, these are all the languages that it can hold.
    pub compilers: &'static [Compiler],
    /// Whether a package names a solution's compiler by using its label as the file's ending.
    pub is_label_the_ending: bool,
    /// The class that a Java solution must start in, if the judge renames the source. Otherwise the
    /// file must have the name of its public class.
    pub java_class: Option<&'static str>,
    /// The stack in MiB, unless it is as large as the memory limit.
    pub stack_mib: Option<u64>,
    /// The stack of a JVM in MiB, unless it is as large as the memory limit.
    pub java_stack_mib: Option<u64>,
    /// The heap of a JVM.
    pub java_heap: Heap,
    /// What the time limit bounds.
    pub time: TimeRule,
}

/// One of a judge's compilers or interpreters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compiler {
    /// The [name](Language::name) of its language.
    pub language: &'static str,
    /// The judge's name for it.
    pub label: &'static str,
    /// Its flags, or `None` if it gets our own flags for the language.
    pub flags: Option<&'static str>,
    /// The program that the judge runs, if that is not our first choice for the language.
    pub tool: Option<&'static str>,
    /// Whether it optimizes, so that a contestant would choose it.
    pub is_optimizing: bool,
    /// Whether a package can choose it for one of its own solutions.
    pub is_shippable: bool,
}

/// The heap that a judge gives a JVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heap {
    /// It is as large as the memory limit.
    Limit,
    /// It is this many MiB smaller than the memory limit.
    LimitLess(u64),
    /// It has this many MiB.
    Fixed(u64),
}

/// What a judge's time limit bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeRule {
    /// The time of each test.
    EachTest {
        /// A program on a JVM gets this many times the limit.
        java_factor: u32,
    },
    /// The sum of the times of all tests.
    AllTests,
}

/// How a solution reaches a judge, which decides the compilers that it can get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin<'a> {
    /// The solution is part of a package, which may give its compiler's label.
    Package(Option<&'a str>),
    /// A contestant submits the solution, and chooses an optimizing compiler.
    Contestant,
}

/// A program, and the judge's compiler that built it.
#[derive(Debug)]
pub struct Built {
    /// The program.
    pub program: Program,
    /// The compiler, or `None` if the table has none for the program's language.
    pub compiler: Option<&'static Compiler>,
}

impl Format {
    /// The judge that a package in this format is graded as. A plain folder has none.
    pub fn platform(self) -> Option<Platform> {
        self.platforms().find(|platform| platform.time != TimeRule::AllTests)
    }

    /// Every judge that imports this format.
    pub fn platforms(self) -> impl Iterator<Item = Platform> {
        Platform::ALL.iter().copied().filter(move |it| it.formats.contains(&self.name()))
    }
}

impl Platform {
    /// The compilers that a solution can get, with the preferred one first.
    pub fn compilers_for(self, language: Language, origin: Origin) -> Vec<&'static Compiler> {
        let all = self.compilers.iter().filter(|it| it.language == language.name());
        let chosen: Vec<_> = match origin {
            Origin::Package(label) => all.clone().filter(|it| Some(it.label) == label).collect(),
            Origin::Contestant => all.clone().filter(|it| it.is_optimizing).collect(),
        };
        if chosen.is_empty() { all.filter(|it| it.is_shippable).collect() } else { chosen }
    }

    /// Builds a solution with the first of its [compilers](Platform::compilers_for) that takes it.
    /// `build` does the work, given the user's builder with the judge's flags added. If no compiler
    /// takes the solution, the error is that of the preferred one.
    pub fn build(
        self,
        submission: &Submission,
        origin: Origin,
        users: &Builder,
        build: impl Fn(&Builder) -> Result<Program, BuildError>,
    ) -> Result<Built, BuildError> {
        let language = submission.language();
        let compilers = language.map(|it| self.compilers_for(it, origin)).unwrap_or_default();
        // No judge reads the flags in a source's comments, but a contestant would choose by them.
        let users =
            &Builder { ignores_flag_comments: origin != Origin::Contestant, ..users.clone() };
        let mut first_error = None;
        for compiler in compilers {
            match build(&compiler.builder(users)) {
                Ok(program) => return Ok(Built { program, compiler: Some(compiler) }),
                Err(error) if error.is_cancelled() => return Err(error),
                Err(error) => _ = first_error.get_or_insert(error),
            }
            if users.flags.contains_key(compiler.language) {
                break;
            }
        }
        first_error.map_or_else(|| Ok(Built { program: build(users)?, compiler: None }), Err)
    }

    /// The limits under which the judge runs a program, when the problem has the `stated` ones. A
    /// stack that is stated is kept.
    pub fn limits(self, stated: Limits, is_java: bool) -> Limits {
        let stack_mib = if is_java { self.java_stack_mib } else { self.stack_mib };
        let time = match self.time {
            TimeRule::EachTest { java_factor } if is_java => stated.time * java_factor,
            _ => stated.time,
        };
        let heap_mib = match self.java_heap {
            Heap::LimitLess(less) if is_java => {
                stated.memory_mib.checked_sub(less).filter(|&it| it > 0)
            }
            Heap::Fixed(size) if is_java => Some(size),
            _ => None,
        };
        Limits { time, stack_mib: stated.stack_mib.or(stack_mib), heap_mib, ..stated }
    }
}

impl Compiler {
    /// The user's builder, with this compiler's flags and tool wherever the user chose none.
    fn builder(&self, users: &Builder) -> Builder {
        let mut builder = users.clone();
        builder.judge_flags.extend(self.flags.map(|flags| (self.language, flags.into())));
        builder.judge_tools.extend(self.tool.map(|tool| (self.language, tool.into())));
        builder
    }

    /// The judge's own tool, if it is not installed here. Our usual tool then stands in for it.
    pub fn missing_tool(&self) -> Option<&'static str> {
        self.tool.filter(|tool| which::which(tool).is_err())
    }
}

#[test]
fn a_package_and_a_contestant_get_different_compilers() {
    let labels = |platform: Platform, origin| {
        let compilers = platform.compilers_for("cpp".parse().unwrap(), origin);
        compilers.iter().map(|it| it.label).collect::<Vec<_>>()
    };
    assert_eq!(labels(Platform::HYDRO, Origin::Package(None)), ["cc"]);
    assert_eq!(labels(Platform::HYDRO, Origin::Contestant)[0], "cc.cc20o2");
    assert_eq!(labels(Platform::CODEFORCES, Origin::Package(Some("cpp.g++14"))), ["cpp.g++14"]);

    let platform = |name: &str| Some(name.parse::<Format>().unwrap().platform()?.name);
    assert_eq!(["plain", "fps", "icpc"].map(platform), [None, Some("Hydro"), Some("Kattis")]);
}

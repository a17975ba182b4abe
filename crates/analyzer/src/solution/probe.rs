//! Choosing the dialect by probing the program, and telling the user which input it cannot read.

use anyhow::{Result, bail};
use maltius_judge::{Probes, TestResult};
use maltius_package::Judge;
use maltius_run::{Ending, LimitOverrides, Program};
use maltius_solver::Dialect;
use maltius_work::Cancel;
use maltius_work::words::{counted, listed};

use super::options::JudgeArgs;
use super::tested::{TestedProgram, layout};
use super::{evidence, lines, source_lines};
use crate::progress::Progress;

/// Probes the program, and resolves its settings for the first dialect that it reads, unless the
/// user chose a dialect.
pub fn resolve<'a>(
    program: &'a Program,
    args: &'a JudgeArgs,
    cancel: &'a Cancel,
) -> Result<(TestedProgram<'a>, Probes)> {
    let in_dialect =
        |dialect| TestedProgram::new(program, args, dialect, LimitOverrides::default(), cancel);
    let chosen = args.options().chosen_dialect();
    // The probes run under the limits of the judge of `single`, which are the most lenient.
    let (bar, doing) = (Progress::waiting("starting"), "Trying a tiny input in each dialect");
    let probes =
        in_dialect(Dialect::Single).run(bar, doing, |runner| Probes::run(runner, chosen))?;
    let tested = in_dialect(probes.best().test.dialect());
    tested.show_caveats();
    if let (None, Some(two)) = (chosen, probes.second_map_failure()) {
        bail!(
            "cannot tell which judge the program is for, because it answers one map but fails on two.\n\
             {}.\n\nInput:\n{}{}{}\n\
             If it should read many maps, that is a bug: add --judge hdu or --judge aizu to look into it.\n\
             If it should read one map, add --judge baekjoon.",
            symptom(two, &tested),
            lines::indented(two.test.input()),
            evidence::errors(two),
            source_lines::at_fault(&two.execution, &program.sources),
        );
    }
    Ok((tested, probes))
}

/// Checks whether the program cannot read this dialect, or does not use the standard streams. If so,
/// it returns the probe that shows this, and the report on it.
pub fn obstacle<'a>(
    probes: &'a Probes,
    dialect: Dialect,
    tested: &TestedProgram,
) -> Option<(&'a TestResult, String)> {
    if !probes.uses_the_streams() {
        return Some((probes.get(dialect)?, unused_streams(probes, tested)));
    }
    let probe = probes.wrong_dialect(dialect)?;
    let read = probes.results.iter().filter(|probe| probe.answers_each_map());
    let flags = read.map(|probe| format!("--judge {}", judge_of(probe).name()));
    let report = format!(
        "Wrong dialect: the program cannot read {}'s input, which is {}.\n\
         {}.\n{}\nTo test its play on input that it does read, use {}.\n",
        Judge::of(dialect),
        layout(dialect),
        symptom(probe, tested),
        evidence::errors(probe),
        listed(flags, "or"),
    );
    Some((probe, report))
}

fn unused_streams(probes: &Probes, tested: &TestedProgram) -> String {
    let headline = match (probes.ignores_input, probes.prints_nothing) {
        (true, true) => "The program uses neither standard input nor standard output",
        (true, false) => "The program does not read standard input",
        (false, _) => "The program prints nothing on standard output",
    };
    format!(
        "{headline}, so its play cannot be tested.\n\
         It did the same on maps of every outcome. A judge sends the maps to standard input, and takes\n\
         the answers from standard output: look for `freopen`, or a file such as input.txt or output.txt.\n\
         {}{}",
        evidence::errors(probes.best()),
        source_lines::opening_files(&tested.program.sources),
    )
}

/// Says at which judges the program would fail only because it cannot read their input. The text is
/// empty if the user chose a judge.
pub fn other_judges(probes: &Probes, tested: &TestedProgram) -> String {
    if tested.args.options().chosen_judge().is_some() || !probes.best().answers_each_map() {
        return String::new();
    }
    let unread: Vec<_> = probes.results.iter().filter(|probe| !probe.answers_each_map()).collect();
    if unread.is_empty() {
        return format!("\nIt reads the input of {}.\n", listed(Judge::ALL, "and"));
    }
    let line = |probe: &&TestResult| {
        format!(
            "  {} has {}. {}.\n",
            judge_of(probe),
            layout(probe.test.dialect()),
            symptom(probe, tested)
        )
    };
    format!(
        "\nIt cannot read the input of {}, and would fail there however well it plays:\n{}",
        listed(unread.iter().map(|probe| judge_of(probe)), "or"),
        unread.iter().map(line).collect::<String>()
    )
}

fn judge_of(probe: &TestResult) -> Judge {
    Judge::of(probe.test.dialect())
}

fn symptom(probe: &TestResult, tested: &TestedProgram) -> String {
    let behaviour = match probe.execution.ending {
        Ending::Exited(0) => format!("gave {}", counted(probe.answer_count() as u64, "answer")),
        Ending::OutOfTime | Ending::Blocked => "did not end".into(),
        Ending::TooMuchOutput => "printed without end".into(),
        _ => evidence::ending(probe, tested.settings.limits),
    };
    format!("Given {}, it {behaviour}", counted(probe.map_count() as u64, "map"))
}

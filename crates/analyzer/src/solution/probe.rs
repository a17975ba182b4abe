//! Choosing the dialect by probing the program, and telling the user which input it cannot read.

use anyhow::{Result, bail};
use maltius_judge::{Probes, TestResult, input_format};
use maltius_package::Judge;
use maltius_run::{Ending, LimitOverrides, Program};
use maltius_solver::Dialect;
use maltius_work::Cancel;
use maltius_work::words::{counted, listed};

use super::conclusion::Conclusion;
use super::options::JudgeArgs;
use super::tested::TestedProgram;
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
    let (bar, doing) =
        (Progress::waiting("starting"), "Checking which input formats the program reads");
    let probes =
        in_dialect(Dialect::Single).run(bar, doing, |runner| Probes::run(runner, chosen))?;
    let tested = in_dialect(probes.best().test.dialect());
    tested.show_caveats();
    if let (None, Some(two)) = (chosen, probes.second_map_failure()) {
        bail!(
            "the program answers a file with one map but fails on a file with two, so its input format is unclear.\n\
             {}.\n\nInput:\n{}{}{}\n\
             If the program should read many maps, this is a bug. Add --judge hdu or --judge aizu to look into it.\n\
             If the program should read only one map, add --judge baekjoon.",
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
        "Wrong dialect: the program cannot read the input format of the judge {} ({}).\n\
         {}.\n{}\nTo test the program with a format that it can read, use {}.\n",
        Judge::of(dialect),
        input_format(dialect),
        symptom(probe, tested),
        evidence::errors(probe),
        listed(flags, "or"),
    );
    Some((probe, report))
}

/// The last line of a report on an [`obstacle`].
pub fn obstacle_conclusion() -> Conclusion {
    Conclusion::failed(
        "the program does not read and write as the judge requires. Fix that first, as described above.",
    )
}

fn unused_streams(probes: &Probes, tested: &TestedProgram) -> String {
    let headline = match (probes.ignores_input, probes.prints_nothing) {
        (true, true) => "The program uses neither standard input nor standard output",
        (true, false) => "The program does not read standard input",
        (false, _) => "The program prints nothing on standard output",
    };
    format!(
        "{headline}, so its answers cannot be tested.\n\
         A judge sends the maps to standard input, and reads the answers from standard output.\n\
         Look in the source for `freopen`, or for a file name such as input.txt or output.txt.\n\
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
        return format!(
            "\nThe program can read the input format of every judge ({}).\n",
            listed(Judge::ALL, "and")
        );
    }
    let line = |probe: &&TestResult| {
        format!(
            "  {} sends {}. {}.\n",
            judge_of(probe),
            input_format(probe.test.dialect()),
            symptom(probe, tested)
        )
    };
    format!(
        "\nThe program cannot read the input of {}, so it would fail there even with right answers:\n{}",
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
        Ending::OutOfTime | Ending::Blocked => "did not finish".into(),
        Ending::TooMuchOutput => "never stopped printing".into(),
        _ => evidence::ending(probe, tested.settings.limits),
    };
    format!("Given {}, the program {behaviour}", counted(probe.map_count() as u64, "map"))
}

//! `--from`: a verdict for each of the user's own tests.

use anyhow::{Result, anyhow};
use maltius_judge::stress::{self, Mismatch, Trial, Verdict};
use maltius_sets::TestCase;
use maltius_solver::{Dialect, Map, MapReader};

use super::dialects::Readings;
use super::save::SaveFolder;
use super::subject::Subject;
use super::{lookalikes, report, units};
use crate::message::{self, counted};
use crate::pipeline::{self, Flow};
use crate::progress::{self, Progress};
use crate::{Status, output};

struct Test {
    name: String,
    input: Vec<u8>,
    answer: Vec<u8>,
    maps: Vec<Map>,
    dialect: Dialect,
}

pub fn run(
    mut subject: Subject,
    tests: Vec<TestCase>,
    save_folder: Option<SaveFolder>,
) -> Result<Status> {
    let tests = tests.into_iter().map(Test::read).collect::<Result<Vec<_>>>()?;
    let is_used = |dialect: &Dialect| tests.iter().any(|test| test.dialect == *dialect);
    subject.default_to(
        [Dialect::Zero, Dialect::Eof].into_iter().find(is_used).unwrap_or(Dialect::Single),
    );
    let subject = &subject;
    message::note(format_args!("Testing in {}, as at {}", subject.limits(), subject.judge));

    let progress = Progress::new(Some(tests.len() as u64), "tests");
    let width = tests.iter().map(|test| test.name.chars().count()).max().unwrap_or(0);
    let (mut readings, mut first_failure, mut failures) = (None, None, 0);
    let work = |(): &mut (), test: &Test| {
        Ok(subject.program()?.try_file(&test.input, &test.answer, &subject.rules)?)
    };
    let mut next = tests.iter();
    pipeline::run(
        tests.iter().map(Ok),
        || (),
        work,
        |mut trial: Trial| {
            let test = next.next().expect("each result is a test's");
            if trial.verdict == Verdict::TimeLimit
                && tests.len().min(rayon::current_num_threads()) > 1
            {
                trial = subject.program()?.try_alone(&test.input, &test.answer, &subject.rules)?;
            }
            let mut verdict = trial.verdict.to_string();
            let (time, memory) = (units::time(trial.run.time), units::memory(trial.run.memory));
            if trial.verdict != Verdict::Accepted {
                let readings = match &mut readings {
                    Some(readings) => readings,
                    empty => empty.insert(Readings::probe(subject)?),
                };
                let refusal = readings.refusal(test.dialect);
                verdict = refusal.map_or(verdict, |_| "wrong dialect".into());
                first_failure.get_or_insert((
                    test,
                    refusal.map(|it| readings.explain_refusal(it, subject)),
                    trial,
                ));
                failures += 1;
            }
            progress.advance(1);
            let line = format!("{:width$}  {verdict:14}  {time:>6}  {memory:>8}\n", test.name);
            progress::suspend(|| output::print(line)).map(|()| Flow::More)
        },
    )?;
    drop(progress);

    let total = counted(tests.len() as u64, "test");
    let Some((test, refusal, trial)) = first_failure else {
        return output::print(format!("\nPassed {total}.\n")).map(|()| Status::Done);
    };
    let details = refusal.map(|text| format!("\n{text}")).unwrap_or_else(|| {
        report::evidence(subject, &test.maps, &trial, true)
            + &lookalikes::describe(&test.maps, &trial)
    });
    let text = format!("\nFailed {failures} of {total}. The first is {}.\n{details}", test.name);
    match save_folder {
        Some(save_folder) => save_folder.keep(
            subject,
            "failure",
            [test.input.clone(), test.answer.clone()],
            text,
            &output::print,
        )?,
        None => output::print(text)?,
    }
    Ok(Status::AtFault)
}

impl Test {
    /// The answer is ours, so that a wrong answer file cannot fail a right program.
    fn read(TestCase { name, input, answer: theirs, .. }: TestCase) -> Result<Test> {
        let mut reader = MapReader::new(&input[..]);
        let maps = reader.by_ref().collect::<Result<Vec<_>, _>>();
        let maps = maps.map_err(|error| anyhow!("{name}:{error}"))?;
        for warning in reader.take_warnings() {
            message::warning(format_args!("{name}:{warning}"));
        }
        drop(reader);
        if let Some(number) = maps.iter().position(|map| !map.is_valid()) {
            message::warning(format_args!(
                "{name}: map {number} has an exit out of reach, which no judge's input has"
            ));
        }
        let answer = stress::answers(&maps).into_bytes();
        if let Some(at) = theirs.and_then(|theirs| Mismatch::find(&answer, &theirs, false)) {
            let line = at.line + 1;
            message::warning(format_args!(
                "{name}: line {line} of its answer file is wrong; the right answer is used"
            ));
        }
        let dialect = match maps.len() {
            _ if input.iter().rev().find(|byte| byte.is_ascii_graphic()) == Some(&b'0') => {
                Dialect::Zero
            }
            1 => Dialect::Single,
            _ => Dialect::Eof,
        };
        Ok(Test { name, input, answer, maps, dialect })
    }
}

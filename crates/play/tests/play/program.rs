//! The replies about the user's program, for which closures stand in.

use std::sync::mpsc;
use std::time::Duration;

use maltius_judge::{Executor, JudgeOptions, Request, from_fn};
use maltius_play::{CheckedProgram, ReadyProgram, Session};
use maltius_run::{Execution, LimitOverrides, RunError};
use maltius_solver::{Dialect, Outcome, Reason, exact};
use serde_json::{Value, json};

use crate::client::{Client, FORK, column};

fn client_of(executor: impl Executor + Send + 'static) -> Client {
    let program = CheckedProgram::new("mock".into());
    let settings = JudgeOptions::default().resolve(Dialect::Zero, LimitOverrides::default(), false);
    let (executor, description, warnings) = (Box::new(executor), String::new(), Vec::new());
    program.set_build(Ok(ReadyProgram { executor, settings, description, warnings }));
    Client::of(Session { catalogue: None, program: Some(program) })
}

fn question(map: &str) -> Value {
    json!({ "map": map, "build": 1, "asker": "test", "side": "queen", "tried": 0 })
}

#[test]
fn a_program_that_misses_forks_is_wrong_from_just_those_starts() {
    let client = client_of(from_fn(|map| match exact::reason(map) {
        Reason::Fork => Ok(Outcome::Draw),
        reason => Ok(reason.outcome()),
    }));
    assert_eq!(client.ask("status", json!({}))["terminator"], "0 0\n");
    assert_eq!(client.ask("answer", question("3 1 QAE"))["isRight"], true);
    let answer = client.ask("answer", question(FORK));
    assert_eq!(answer["verdict"], "wrong answer");
    assert_eq!(answer["expected"], Outcome::Escape.sentence());
    assert_eq!(answer["given"], Outcome::Draw.sentence());

    let starts = client.ask("wrongStarts", question(FORK));
    assert_eq!(starts["total"], 6);
    assert_eq!(column(&starts["wrong"], "cell"), json!([[3, 0]]));
    assert!(client.refusal("answer", question("4 1 Q#AE")).contains("not a valid input"));
}

/// It answers nothing, and tells the test when a run has started.
struct Endless(mpsc::Sender<()>);

impl Executor for Endless {
    fn execute(&self, request: &Request<'_>) -> Result<Execution, RunError> {
        self.0.send(()).unwrap();
        while !(request.is_unwanted)() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Err(RunError::Cancelled)
    }
}

#[test]
fn a_run_is_cancelled_by_the_next_question_and_by_a_new_build() {
    let (sender, started) = mpsc::channel();
    let client = client_of(Endless(sender));
    let ask = || client.ask("answer", question(FORK));
    std::thread::scope(|scope| {
        let first = scope.spawn(ask);
        started.recv().unwrap();
        let second = scope.spawn(ask);
        assert!(first.join().unwrap().is_null());
        started.recv().unwrap();
        client.session.program.as_ref().unwrap().set_build(Err("no semicolon".into()));
        assert!(second.join().unwrap().is_null());
    });
    let program = &client.ask("status", json!({}))["program"];
    assert_eq!(json!([program["stage"], program["text"]]), json!(["failed", "no semicolon"]));
}

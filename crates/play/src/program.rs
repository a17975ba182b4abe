//! The user's program, which is replaced each time that it is built.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use maltius_judge::{Executor, JudgeSettings, Runner, TestResult};
use maltius_run::RunError;
use maltius_sets::Test;
use maltius_solver::Map;
use maltius_work::pipeline::lock;
use maltius_work::{Cancel, Watch};

/// The program that the page checks. The caller builds it, and reports each build here.
pub struct CheckedProgram {
    pub(crate) name: String,
    /// The number of the stage, which grows with each change, and the stage itself.
    stage: RwLock<(u64, Stage)>,
    /// The latest work for each part of each open page.
    latest: Mutex<HashMap<String, Cancel>>,
}

/// A program that can be run.
pub struct ReadyProgram {
    /// What answers the tests.
    pub executor: Box<dyn Executor + Send>,
    /// The dialect and the limits of each run.
    pub settings: JudgeSettings,
    /// The settings in words.
    pub description: String,
    /// What the user should know before trusting a verdict.
    pub warnings: Vec<String>,
}

pub(crate) enum Stage {
    Building,
    Failed(String),
    Ready(ReadyProgram),
}

impl CheckedProgram {
    /// A program that is being built. The page calls it by this name.
    pub fn new(name: String) -> CheckedProgram {
        CheckedProgram { name, stage: RwLock::new((0, Stage::Building)), latest: Mutex::default() }
    }

    /// Stops all runs and drops the last build, which removes its temporary files.
    pub fn drop_build(&self) {
        self.enter(Stage::Building);
    }

    /// Offers a new build to the page, or the reason why there is none.
    pub fn set_build(&self, build: Result<ReadyProgram, String>) {
        self.enter(build.map_or_else(Stage::Failed, Stage::Ready));
    }

    fn enter(&self, next: Stage) {
        // No new work can start while this lock is held.
        let mut latest = lock(&self.latest);
        latest.drain().for_each(|(_, work)| work.cancel());
        let mut stage = self.stage.write().unwrap_or_else(PoisonError::into_inner);
        *stage = (stage.0 + 1, next);
    }

    pub(crate) fn with_stage<T>(&self, look: impl FnOnce(u64, &Stage) -> T) -> T {
        let (number, stage) = &*self.stage.read().unwrap_or_else(PoisonError::into_inner);
        look(*number, stage)
    }

    /// Runs the program on each map by itself, and returns the results in order.
    ///
    /// The work is cancelled if `asker` asks again, or if the stage is no longer the one with the
    /// number `build`. So a slow program never works through maps that the user has left behind.
    pub(crate) fn run(
        &self,
        asker: &str,
        build: u64,
        maps: impl Iterator<Item = Map> + Send,
    ) -> Result<Vec<TestResult>, RunError> {
        let cancel = Cancel::default();
        let earlier = lock(&self.latest).insert(asker.into(), cancel.clone());
        earlier.inspect(Cancel::cancel);
        self.with_stage(|number, stage| match stage {
            Stage::Ready(ReadyProgram { executor, settings, .. }) if number == build => {
                let tests = maps.map(|map| Arc::new(Test::new("", [map], settings.dialect)));
                let watch = Watch::default().cancelled_by(cancel);
                Runner::new(&**executor, *settings, &watch).run_each(tests)
            }
            _ => Err(RunError::Cancelled),
        })
    }
}

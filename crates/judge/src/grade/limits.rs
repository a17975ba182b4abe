//! The limits and the checker that each solution gets on each test.

use std::sync::Arc;

use maltius_package::{Built, Platform, Solution, TestRules};
use maltius_run::LimitOverrides;
use maltius_sets::Checker;
use maltius_work::Watch;

use super::results::{Results, Step};
use crate::prepared::PreparedTests;
use crate::runner::Runner;
use crate::settings::{JudgeOptions, JudgeSettings};

/// All that decides how a run is judged, apart from the solution and the test.
#[derive(Clone, Copy)]
pub(super) struct Conditions<'a> {
    pub tests: &'a PreparedTests,
    pub options: &'a JudgeOptions,
    /// The package's limits, with the time limit that was derived if there is one.
    pub limits: LimitOverrides,
}

impl<'a> Conditions<'a> {
    pub fn new(tests: &'a PreparedTests, options: &'a JudgeOptions) -> Conditions<'a> {
        Conditions { tests, options, limits: tests.package.limits }
    }

    /// The package's judge, unless the user has named another.
    pub fn platform(self) -> Option<Platform> {
        self.tests.package.platform.filter(|_| self.options.judge.is_none())
    }

    /// The settings of a solution whose language has no limits of its own.
    pub fn usual(self, rules: TestRules) -> JudgeSettings {
        self.options.resolve(self.tests.dialect, rules.limits.or(self.limits), false)
    }

    fn settings(self, Built { program, compiler }: &Built, rules: TestRules) -> JudgeSettings {
        let Conditions { tests, options, limits } = self;
        let mut settings =
            options.resolve(tests.dialect, rules.limits.or(limits), program.is_java());
        let Some(platform) = self.platform() else { return settings };
        if options.checker == Checker::default() {
            settings.checker = rules.checker;
        }
        let factor = compiler.and_then(|compiler| tests.package.time_factors.get(compiler.label));
        let fixed_time = options.limits.time.or(factor.map(|&it| settings.limits.time.mul_f64(it)));
        settings.limits = platform.limits(settings.limits, program.is_java());
        settings.limits.time = fixed_time.unwrap_or(settings.limits.time);
        settings
    }

    /// A solution that is ready to run on the tests with these indices.
    pub fn results<'b>(
        self,
        solution: &Solution,
        built: &'b Built,
        tests: impl Iterator<Item = usize>,
        watch: &Watch,
    ) -> Results<'b> {
        let Built { program, .. } = built;
        let with = |rules| {
            let runner = Runner::new(program, self.settings(built, rules), watch);
            Results::new(&program.name, solution.submission.expected, &runner)
        };
        // Tests with the same rules share a runner, which remembers whether a time-out was confirmed.
        let mut runners: Vec<(TestRules, Arc<Runner>)> = Vec::new();
        let step = |test| {
            let rules = self.tests.package.rules(test);
            let at = runners.iter().position(|(own, _)| *own == rules).unwrap_or_else(|| {
                runners.push((rules, with(rules).runner.into()));
                runners.len() - 1
            });
            Step::Run(runners[at].1.clone())
        };
        let usual = TestRules { limits: LimitOverrides::default(), ..self.tests.package.rules(0) };
        let results = with(usual);
        Results {
            steps: tests.map(step).collect(),
            time_factor: results
                .runner
                .time_limit()
                .div_duration_f64(self.usual(usual).limits.time),
            is_held_to_folder: solution.is_held_to_folder,
            requirements: solution.requirements.clone(),
            ..results
        }
    }
}

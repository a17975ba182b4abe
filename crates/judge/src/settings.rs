//! Which dialect and limits apply: a flag comes first, then a named judge, then a package.

use maltius_package::Judge;
use maltius_run::{LimitOverrides, Limits};
use maltius_sets::Checker;
use maltius_solver::Dialect;

/// What the user has chosen about how solutions are judged. The default chooses nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JudgeOptions {
    /// The judge whose dialect and limits apply.
    pub judge: Option<Judge>,
    /// The dialect in which maps are sent.
    pub dialect: Option<Dialect>,
    /// The limits that replace the judge's or the package's.
    pub limits: LimitOverrides,
    /// How a solution's output is compared with the right answer.
    pub checker: Checker,
}

/// How one solution is judged, with nothing left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JudgeSettings {
    /// The judge that supplies whatever the user and the package did not state.
    pub judge: Judge,
    /// The dialect in which maps are sent.
    pub dialect: Dialect,
    /// The limits of each run.
    pub limits: Limits,
    /// How a solution's output is compared with the right answer.
    pub checker: Checker,
    /// Whether the time limit is the judge's only because no one stated one.
    pub is_time_default: bool,
    /// Whether the memory limit is the judge's only because no one stated one.
    pub is_memory_default: bool,
    /// Whether a package has supplied any of the limits.
    pub is_from_package: bool,
}

impl JudgeOptions {
    /// The judge that the user asked for, by its name or by its dialect.
    pub fn chosen_judge(&self) -> Option<Judge> {
        self.judge.or(self.dialect.map(Judge::of))
    }

    /// The dialect that the user asked for, by its name or by its judge.
    pub fn chosen_dialect(&self) -> Option<Dialect> {
        self.dialect.or(self.judge.map(Judge::dialect))
    }

    /// Fills in what the options leave open, first from the package's limits, and then from the
    /// judge of `usual_dialect`. A judge that is named replaces the package's limits.
    pub fn resolve(
        &self,
        usual_dialect: Dialect,
        package: LimitOverrides,
        is_java: bool,
    ) -> JudgeSettings {
        let judge = self.chosen_judge().unwrap_or(Judge::of(usual_dialect));
        let stated = if self.judge.is_some() { self.limits } else { self.limits.or(package) };
        JudgeSettings {
            judge,
            dialect: self.chosen_dialect().unwrap_or(usual_dialect),
            limits: stated.applied_to(if is_java { judge.java_limits() } else { judge.limits() }),
            checker: self.checker,
            is_time_default: self.judge.is_none() && stated.time.is_none(),
            is_memory_default: self.judge.is_none() && stated.memory_mib.is_none(),
            is_from_package: stated != self.limits,
        }
    }
}

impl JudgeSettings {
    /// The settings of a judge with this dialect and these limits.
    pub fn new(dialect: Dialect, limits: Limits) -> JudgeSettings {
        let options = JudgeOptions { judge: Some(Judge::of(dialect)), ..JudgeOptions::default() };
        JudgeSettings { limits, ..options.resolve(dialect, LimitOverrides::default(), false) }
    }
}

#[test]
fn a_flag_comes_before_a_judge_and_a_judge_before_a_package() {
    let time = Some(std::time::Duration::from_secs(2));
    let package = LimitOverrides { time, memory_mib: Some(300), stack_mib: None };
    let limits = |options: JudgeOptions, is_java| {
        let JudgeSettings { dialect, limits, .. } =
            options.resolve(Dialect::Zero, package, is_java);
        (dialect, limits.time.as_secs(), limits.memory_mib)
    };
    let open = JudgeOptions::default();
    assert_eq!(limits(open, true), (Dialect::Zero, 2, 300));
    let eof = JudgeOptions { dialect: Some(Dialect::Eof), ..open };
    assert_eq!(limits(eof, false), (Dialect::Eof, 2, 300));
    let mut hdu = JudgeOptions { judge: Some(Judge::Hdu), ..open };
    hdu.limits.memory_mib = Some(99);
    assert_eq!(limits(hdu, false), (Dialect::Eof, 5, 99));
    assert_eq!(limits(hdu, true), (Dialect::Eof, 10, 99));
}

/// The input format in words, such as `one map per file`.
pub fn input_format(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Zero => "maps until a line `0 0`",
        Dialect::Single => "one map per file",
        Dialect::Eof => "maps until the end of input",
    }
}

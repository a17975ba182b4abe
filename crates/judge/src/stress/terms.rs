//! Which dialect and limits apply: the user's own, then a package's, then a judge's.

use std::time::Duration;

use maltius_solver::Dialect;

use super::program::Rules;
use maltius_package::Judge;
use maltius_package::PackageInfo;

/// The settings that a user has chosen. The default chooses none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// This judge's dialect and limits apply, with its own limits for Java.
    pub judge: Option<Judge>,
    /// The maps are sent in this dialect.
    pub dialect: Option<Dialect>,
    /// CPU time for one input.
    pub time_limit: Option<Duration>,
    /// Resident memory, in MiB.
    pub memory_limit_mib: Option<u64>,
    /// The stack, in MiB, if that is not to be as large as the memory.
    pub stack_limit_mib: Option<u64>,
    /// Whether the output must be right byte for byte.
    pub is_strict: bool,
}

impl Terms {
    /// The judge that is asked for, by name or by dialect.
    pub fn chosen_judge(&self) -> Option<Judge> {
        self.judge.or(self.dialect.map(Judge::of))
    }

    /// The dialect that is asked for, by name or by judge.
    pub fn chosen_dialect(&self) -> Option<Dialect> {
        self.dialect.or(self.judge.map(Judge::dialect))
    }

    /// The terms with a package's limits in place of those that are left open. A judge that is
    /// named leaves none open.
    pub fn or_limits_of(self, package: &PackageInfo) -> Terms {
        if self.judge.is_some() {
            return self;
        }
        let time_limit = self.time_limit.or(package.time_limit);
        let memory_limit_mib = self.memory_limit_mib.or(package.memory_limit_mib);
        Terms { time_limit, memory_limit_mib, ..self }
    }

    /// The rules for a program. What the terms leave open comes from the judge of `usual_dialect`.
    pub fn rules(&self, usual_dialect: Dialect, is_java: bool) -> Rules {
        let judge = self.chosen_judge().unwrap_or(Judge::of(usual_dialect));
        let limits = if is_java { judge.java_limits() } else { judge.limits() };
        Rules {
            time: self.time_limit.unwrap_or(limits.time),
            memory_mib: self.memory_limit_mib.unwrap_or(limits.memory_mib),
            stack_mib: self.stack_limit_mib,
            is_strict: self.is_strict,
            ..Rules::new(self.chosen_dialect().unwrap_or(usual_dialect), limits)
        }
    }
}

#[test]
fn a_flag_comes_before_a_judge_and_a_judge_before_a_package() {
    let time_limit = Some(Duration::from_secs(2));
    let package = PackageInfo { time_limit, memory_limit_mib: Some(300), ..Default::default() };
    let limits = |terms: Terms, is_java| {
        let rules = terms.or_limits_of(&package).rules(Dialect::Zero, is_java);
        (rules.dialect, rules.time.as_secs(), rules.memory_mib)
    };
    let open = Terms::default();
    assert_eq!(limits(open, true), (Dialect::Zero, 2, 300));
    assert_eq!(
        limits(Terms { dialect: Some(Dialect::Eof), ..open }, false),
        (Dialect::Eof, 2, 300)
    );
    let hdu = Terms { judge: Some(Judge::Hdu), memory_limit_mib: Some(99), ..open };
    assert_eq!(limits(hdu, false), (Dialect::Eof, 5, 99));
    assert_eq!(limits(hdu, true), (Dialect::Eof, 10, 99));
}

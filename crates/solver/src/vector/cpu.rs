//! Running a task on the vectors that this CPU has.

use std::sync::LazyLock;

use super::operations::Task;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

/// Proof that this CPU has a kind of vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    pub(crate) const PORTABLE: Cpu = Cpu(Kind::Portable);

    pub(crate) fn avx2() -> Option<Cpu> {
        #[cfg(target_arch = "x86_64")]
        if avx2::is_supported() {
            return Some(Cpu(Kind::Avx2));
        }
        None
    }

    pub(crate) fn avx512() -> Option<Cpu> {
        #[cfg(target_arch = "x86_64")]
        if avx2::is_supported() && avx512::is_supported() {
            return Some(Cpu(Kind::Avx512));
        }
        None
    }

    /// The widest vectors that this CPU has.
    #[inline]
    pub(crate) fn best() -> Cpu {
        static BEST: LazyLock<Cpu> =
            LazyLock::new(|| Cpu::avx512().or_else(Cpu::avx2).unwrap_or(Cpu::PORTABLE));
        *BEST
    }

    /// Every kind of vector that this CPU has.
    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = Cpu> {
        [Some(Cpu::PORTABLE), Cpu::avx2(), Cpu::avx512()].into_iter().flatten()
    }

    #[inline]
    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            Kind::Portable => run_portable(task),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `Cpu::avx2` makes this kind, and it has seen that the CPU has AVX2.
            Kind::Avx2 => unsafe { avx2::run(task) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `Cpu::avx512` makes this kind, and it has seen that the CPU has AVX-512.
            Kind::Avx512 => unsafe { avx512::run(task) },
        }
    }
}

/// Stays out of line, so that the other kinds of vector do not pay for its stack frame.
#[inline(never)]
fn run_portable<T: Task>(task: T) -> T::Output {
    task.run::<Portable>()
}

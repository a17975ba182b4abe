//! 512 bits in vector registers, and the choice of registers at run time.
//!
//! The fast method is written once, over [`Vector`]. Everything that touches a `Vector` is
//! `#[inline(always)]` and uses no closure, so that it is compiled inside the function that
//! switches the CPU's features on.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cpu;
mod operations;
mod portable;

pub(crate) use cpu::Cpu;
pub(crate) use operations::{Bits, Task, Vector};
pub(crate) use portable::Portable;

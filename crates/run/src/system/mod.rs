//! What differs between operating systems.

#[cfg(target_os = "linux")]
mod linux;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod platform;
#[cfg(target_os = "linux")]
mod reaper;
mod usage;

pub use platform::*;
pub use usage::Usage;

//! Runtimes that take no notice of the system's limits, and so must be told of them.
//!
//! The limits are passed in environment variables where possible, because those also reach a
//! runtime that a wrapper script starts. The user's own options come after ours and override them.

use std::ffi::OsString;
use std::io;
use std::process::Command;

use tempfile::TempDir;

use crate::limits::{Limits, MIB};
use crate::private::private_folder;
use crate::{shell, system};

/// Every JVM reads this variable, but only once its main thread has a stack.
const JVM_OPTIONS: &str = "JAVA_TOOL_OPTIONS";
/// From Java 9 on, the launcher reads this variable before it starts the main thread.
const LAUNCHER_OPTIONS: &str = "JDK_JAVA_OPTIONS";
/// A JVM refuses a larger stack.
const LARGEST_JAVA_STACK_MIB: u64 = 1024;
/// A JVM does not start with a smaller heap.
const SMALLEST_JAVA_HEAP_MIB: u64 = 8;

/// A leak is no fault at a judge. An abort, as from a failed assertion, gets a trace.
const ADDRESS_SANITIZER: &str =
    "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=64:";

/// The variables that lead compilers and interpreters to the user's own libraries.
pub const SEARCH_PATHS: [&str; 8] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
    "PYTHONPATH",
    "NODE_PATH",
    "RUBYLIB",
];

/// The command as it is to be started, and a folder that must last as long as the run.
pub fn prepare(words: &[OsString], limits: Limits) -> (Command, Option<TempDir>) {
    let mut command = Command::new(&words[0]);
    let java_stack =
        format!("-Xss{}m ", (limits.stack_bytes() / MIB).clamp(1, LARGEST_JAVA_STACK_MIB));
    // By default a JVM sizes its heap by the machine's memory, and fills gigabytes with garbage.
    // Unlike `-Xmx`, this bound gives way to a larger `-Xms` of the user's.
    let java_heap = format!(
        "-XX:ErgoHeapSizeLimit={}m -XX:InitialRAMPercentage=0.0 -XX:MaxRAMPercentage=100.0",
        limits.heap_mib.unwrap_or(limits.memory_mib).max(SMALLEST_JAVA_HEAP_MIB),
    );
    for (name, ours) in [
        (JVM_OPTIONS, format!("{java_stack}-XX:ActiveProcessorCount=1 {java_heap} ")),
        (LAUNCHER_OPTIONS, java_stack),
        ("ASAN_OPTIONS", ADDRESS_SANITIZER.into()),
        // The search for leaks fails in a process that is traced.
        ("LSAN_OPTIONS", "detect_leaks=0:".into()),
        ("UBSAN_OPTIONS", "print_stacktrace=1:".into()),
    ] {
        let mut value = OsString::from(ours);
        value.extend(std::env::var_os(name));
        command.env(name, value);
    }

    let stack = limits.stack_bytes().to_string();
    for (name, value) in [
        ("RUBY_THREAD_VM_STACK_SIZE", &*stack),
        ("RUBY_THREAD_MACHINE_STACK_SIZE", &stack),
        // By default .NET sizes its young generation by the processor's cache, which can be larger
        // than a memory limit. This is 4 MiB.
        ("DOTNET_GCgen0size", "400000"),
        // A run that is killed would leave a socket for debuggers behind.
        ("DOTNET_EnableDiagnostics", "0"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ] {
        command.env(name, std::env::var_os(name).unwrap_or(value.into()));
    }
    // `assets/stack.go` reads this.
    command.env("MALTIUS_STACK_BYTES", limits.stack_bytes().to_string());

    let mut stand_in = None;
    if cfg!(unix) && ["node", "nodejs"].iter().any(|name| shell::is_named(&words[0], name)) {
        command.arg(node_stack(limits));
    } else if shell::starts(words, "node") {
        // If the wrapper script cannot be made, Node still runs with its own small stack.
        stand_in = stand_in_for_node(&mut command, limits).ok();
    }
    command.args(&words[1..]);
    (command, stand_in)
}

/// The arguments that limit the stack of a program which GHC has built with `-rtsopts`. Any other
/// would refuse to start, so they cannot go into a variable.
pub fn haskell_stack(limits: Limits) -> [OsString; 3] {
    let size = format!("-K{}", limits.stack_bytes().min(u32::MAX.into()));
    ["+RTS".into(), size.into(), "-RTS".into()]
}

/// The option that lets Node use its stack. A tenth is left for the frames of Node itself.
fn node_stack(limits: Limits) -> String {
    let real = limits.stack_bytes().min(system::stack_ceiling().unwrap_or(u64::MAX));
    // Node counts the bytes in a signed 32-bit number.
    format!("--stack-size={}", real.min(i32::MAX as u64) / 1024 * 9 / 10)
}

/// No variable can set Node's stack. So a script named `node`, which adds the option, is put first
/// on the command's `PATH`.
fn stand_in_for_node(command: &mut Command, limits: Limits) -> io::Result<TempDir> {
    let node = which::which("node").map_err(io::Error::other)?;
    let folder = private_folder()?;
    let start = shell::typed(&[node.into(), node_stack(limits).into()]);
    let script = format!("#!/bin/sh\nPATH=${{PATH#*:}} exec {start} \"$@\"\n");
    system::write_script(&folder.path().join("node"), &script)?;
    let mut path = folder.path().as_os_str().to_owned();
    path.push(":");
    path.extend(std::env::var_os("PATH"));
    command.env("PATH", path);
    Ok(folder)
}

/// Takes out the lines in which a JVM says that it has read our variables.
pub fn drop_notices(errors: &mut Vec<u8>) {
    let notices =
        [format!("NOTE: Picked up {LAUNCHER_OPTIONS}"), format!("Picked up {JVM_OPTIONS}")];
    while notices.iter().any(|notice| errors.starts_with(notice.as_bytes()))
        && let Some(line_end) = errors.iter().position(|&byte| byte == b'\n')
    {
        errors.drain(..=line_end);
    }
}

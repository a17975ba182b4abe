//! Telling from its first bytes whether a compiled file can run on this system.

use std::path::Path;

use crate::{shell, system};

const ELF: &[u8] = b"\x7fELF";
/// The first bytes of a program for macOS: for 32 bits, for 64 bits, and for several processors.
const MACH_O: [&[u8]; 3] = [b"\xce\xfa\xed\xfe", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// The numbers by which an ELF file names 32-bit and 64-bit x86. The second runs the first.
const X86: [u64; 2] = [3, 62];

/// Whether a file that starts with these bytes is a compiled program or library, for any system.
pub fn is_machine_code(head: &[u8]) -> bool {
    system_of(head).is_some()
}

/// Refuses a binary file that this system cannot run. If we started it, the C library would hand it
/// to a shell, whose complaints would look like a crash.
pub fn check(file: &Path, head: &[u8]) -> Result<(), String> {
    let own = system::this_executable().ok().and_then(|own| shell::head(&own)).unwrap_or_default();
    let rebuild = "give its source file, or build it on this machine";
    match (system_of(head), system_of(&own)) {
        (None, _) => Err("it is neither a program nor a source file".into()),
        (Some(theirs), Some(ours)) if theirs != ours => {
            Err(format!("it is a program for {theirs}; {rebuild}"))
        }
        _ if !head.starts_with(ELF) => Ok(()),
        _ => {
            let processors = [head, &own].map(|head| number(head, 18, 2));
            let is_wide = head.get(4) == Some(&2);
            let size = if is_wide { 8 } else { 4 };
            // The table of sections comes last in the file, and a library has no starting address.
            let (start, sections) = (number(head, 24, size), number(head, 24 + 2 * size, size));
            if processors[0] != processors[1] && processors != X86 {
                Err(format!("it is a program for another processor; {rebuild}"))
            } else if start == 0 {
                Err("it is an object file or a library, and not a whole program".into())
            } else if file.metadata().is_ok_and(|metadata| metadata.len() < sections) {
                Err(format!("the file is truncated; {rebuild}"))
            } else {
                Ok(())
            }
        }
    }
}

fn system_of(head: &[u8]) -> Option<&'static str> {
    if head.starts_with(ELF) {
        Some("Linux")
    } else if MACH_O.iter().any(|magic| head.starts_with(magic)) {
        Some("macOS")
    } else {
        (head.starts_with(b"MZ") && head.contains(&0)).then_some("Windows or .NET")
    }
}

/// The number of `size` bytes at this place in an ELF header. It is 0 past the end of the file.
fn number(head: &[u8], at: usize, size: usize) -> u64 {
    let mut bytes = head.get(at..at + size).unwrap_or_default().to_vec();
    if head.get(5) == Some(&1) {
        bytes.reverse();
    }
    bytes.into_iter().fold(0, |number, byte| number << 8 | u64::from(byte))
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_whole_program_for_this_machine_passes() {
    let own = std::env::current_exe().unwrap();
    let head = shell::head(&own).unwrap();
    assert_eq!(check(&own, &head), Ok(()));
    let changed = |at: usize, bytes: &[u8]| {
        let mut head = head.clone();
        head[at..at + bytes.len()].copy_from_slice(bytes);
        check(&own, &head).unwrap_err()
    };
    assert!(changed(0, b"MZ").contains("for Windows"));
    assert!(changed(0, MACH_O[1]).contains("for macOS"));
    assert!(changed(0, b"PK").contains("neither"));
    assert!(changed(18, &[43]).contains("another processor"));
    assert!(changed(24, &[0; 8]).contains("object file"));
    assert!(changed(32, &[0xff; 16]).contains("truncated"));
}

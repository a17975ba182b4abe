//! Reading what AddressSanitizer and UndefinedBehaviorSanitizer print.

use std::fmt;

const ADDRESS_MARK: &str = "ERROR: AddressSanitizer: ";
const UNDEFINED_MARK: &str = ": runtime error: ";

/// Parts of the paths of libraries' sources, where the user's mistake does not lie.
const LIBRARY_PATHS: [&str; 8] = [
    "/include/c++/",
    "/usr/include/",
    "/usr/lib/",
    "sanitizer_common/",
    "libsanitizer/",
    "compiler-rt/",
    "libstdc++",
    "sysdeps/",
];
/// The C library's sources are named from the root of its own tree.
const C_LIBRARY_FOLDERS: [&str; 8] =
    ["nptl/", "stdlib/", "assert/", "csu/", "libio/", "malloc/", "string/", "stdio-common/"];

/// An error that a sanitizer reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SanitizerReport {
    /// `AddressSanitizer` or `UndefinedBehaviorSanitizer`.
    pub sanitizer: &'static str,
    /// The sanitizer's own words for the error, such as `heap-buffer-overflow`.
    pub error: String,
    /// The innermost file and line that are not a library's. A build without `-g` has none.
    pub place: Option<(String, u32)>,
}

impl SanitizerReport {
    /// The first report in a program's standard error.
    pub(crate) fn find(errors: &str) -> Option<SanitizerReport> {
        if !errors.contains(ADDRESS_MARK) && !errors.contains(UNDEFINED_MARK) {
            return None;
        }
        let mut lines = errors.lines();
        let mut report = lines.find_map(SanitizerReport::from_headline)?;
        if report.place.is_none() {
            let is_frame = |line: &&str| line.trim_start().starts_with('#');
            let frames = lines.skip_while(|line| !is_frame(line)).take_while(is_frame);
            report.place = frames.filter_map(file_of_frame).find_map(own_place);
        }
        Some(report)
    }

    fn from_headline(line: &str) -> Option<SanitizerReport> {
        let (sanitizer, error, place) = match line.split_once(ADDRESS_MARK) {
            Some((_, rest)) => {
                let details = [" on ", ": ", " (", " 0x"].map(|start| rest.find(start));
                let end = details.into_iter().flatten().min().unwrap_or(rest.len());
                ("AddressSanitizer", &rest[..end], None)
            }
            None => {
                let (location, error) = line.split_once(UNDEFINED_MARK)?;
                // Go's panics and people's own messages have the same words, but no place.
                split_place(location)?;
                ("UndefinedBehaviorSanitizer", error, own_place(location))
            }
        };
        Some(SanitizerReport { sanitizer, error: error.replace(char::is_control, " "), place })
    }
}

impl fmt::Display for SanitizerReport {
    /// For example `AddressSanitizer: heap-buffer-overflow at a.cpp:12`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.sanitizer, self.error)?;
        self.place.iter().try_for_each(|(file, line)| write!(f, " at {file}:{line}"))
    }
}

/// The end of a line like `#0 0x55d0 in solve(int) /home/a b.cpp:12`. Both the function and the
/// path may hold spaces, so an absolute path is looked for first.
fn file_of_frame(frame: &str) -> Option<&str> {
    let space = frame.find(" /").or_else(|| frame.rfind(' '))?;
    Some(&frame[space + 1..])
}

fn own_place(location: &str) -> Option<(String, u32)> {
    let (file, line) = split_place(location)?;
    let from_root = file.trim_start_matches(['.', '/']);
    let is_librarys = LIBRARY_PATHS.iter().any(|part| file.contains(part))
        || C_LIBRARY_FOLDERS.iter().any(|folder| from_root.starts_with(folder));
    (!is_librarys).then(|| (file.replace(char::is_control, " "), line))
}

/// The file and the line of `FILE:LINE` or `FILE:LINE:COLUMN`.
fn split_place(location: &str) -> Option<(&str, u32)> {
    fn split_number(text: &str) -> Option<(&str, u32)> {
        let (rest, number) = text.rsplit_once(':')?;
        Some((rest, number.parse().ok()?))
    }
    let last = split_number(location)?;
    Some(split_number(last.0).unwrap_or(last))
}

#[test]
fn a_report_names_the_innermost_line_of_the_users_own() {
    let found = |errors| SanitizerReport::find(errors).map(|report| report.to_string());
    let overflow = "debugging\n\
        ==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60 at pc 0x55\n\
        WRITE of size 4 at 0x60 thread T0\n\
        \x20   #0 0x7f in __interceptor_memset ../../src/libsanitizer/sanitizer_common/x.inc:799\n\
        \x20   #1 0x7f in __GI_abort stdlib/abort.c:79\n\
        \x20   #2 0x7f  (/lib/x86_64-linux-gnu/libc.so.6+0x27249)\n\
        \x20   #3 0x55 in std::vector<int>::at(unsigned long) /usr/include/c++/12/vector.h:1123\n\
        \x20   #4 0x55 in solve(int, int) /home/my work/a.cpp:12:7\n\
        \x20   #5 0x55 in main /home/my work/a.cpp:30\n";
    let expected = "AddressSanitizer: heap-buffer-overflow at /home/my work/a.cpp:12";
    assert_eq!(found(overflow).unwrap(), expected);

    let stripped = "==7==ERROR: AddressSanitizer: SEGV on unknown address\n #0 0x55 (/a+0x12)\n\n\
        allocated here:\n #0 0x55 in main /a.cpp:3\n";
    assert_eq!(found(stripped).unwrap(), "AddressSanitizer: SEGV");

    let undefined = "a.c:4:9: runtime error: signed integer overflow: 2 * 2147483647\n";
    let expected = "UndefinedBehaviorSanitizer: signed integer overflow: 2 * 2147483647 at a.c:4";
    assert_eq!(found(undefined).unwrap(), expected);
    assert_eq!(found("panic: runtime error: index out of range\n"), None);
}

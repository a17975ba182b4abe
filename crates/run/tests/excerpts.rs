//! The lines of standard error that name an error, for each kind of runtime.

use maltius_run::Excerpt;

/// The excerpt as text, and the line that it blames in the file of this name.
fn read(errors: &str, file: &str) -> (String, Option<usize>) {
    let errors = format!("{}{errors}", "debugging: Error is 0\n".repeat(50));
    let lines = Excerpt::of(errors.as_bytes()).lines;
    assert!(lines.len() <= 15, "{lines:?}");
    let text = lines.into_iter().map(|line| line.unwrap_or("...".into()) + "\n").collect();
    (text, Excerpt::place(errors.as_bytes(), &[file]).map(|(_, line)| line))
}

#[test]
fn a_sanitizers_report_is_shown_without_its_legend() {
    let errors = format!(
        "=====\n==7==ERROR: AddressSanitizer: global-buffer-overflow on address 0x55\n\
         WRITE of size 4\n    #0 0x55 in f() /w/data.cpp:3\n    #1 0x55 in main /w/a.cpp:12\n\n\
         SUMMARY: AddressSanitizer: global-buffer-overflow\n{}",
        "  Shadow byte legend\n".repeat(40)
    );
    let (text, line) = read(&errors, "a.cpp");
    assert!(text.starts_with("...\n==7==ERROR") && text.contains("SUMMARY"), "{text}");
    assert!(!text.contains("legend"));
    assert_eq!(line, Some(12));
}

#[test]
fn a_deep_trace_is_shown_from_the_end_that_names_the_error() {
    let java = format!(
        "Exception in thread \"main\" java.lang.RuntimeException\n\tat Main.f(Main.java:7)\n{}\
         Caused by: java.io.IOException\n\t... 9 more\n",
        "\tat Main.f(Main.java:9)\n".repeat(1000)
    );
    let node = format!(
        "/w/a.js:7\n  f(n + 1)\n  ^\n\nRangeError: Maximum call stack size exceeded\n{}\nNode.js v18\n",
        "    at f (/w/a.js:9:3)\n".repeat(20)
    );
    let python = format!(
        "Traceback (most recent call last):\n{}  File \"/w/a.py\", line 7, in f\nAssertionError\n",
        "  File \"/w/a.py\", line 9, in f\n    f()\n".repeat(100)
    );
    for (errors, file, cause) in [
        (&java, "Main.java", "RuntimeException"),
        (&java, "Main.java", "Caused by: java.io.IOException"),
        (&node, "a.js", "^\n\nRangeError"),
        (&python, "a.py", "AssertionError"),
    ] {
        let (text, line) = read(errors, file);
        assert!(text.contains(cause), "{text}");
        assert_eq!(line, Some(7), "{file}");
    }
}

#[test]
fn each_runtime_blames_the_innermost_line_of_the_users_own() {
    for (file, errors) in [
        (
            "a.rb",
            "/w/a.rb:7:in 'Object#f': divided by 0 (ZeroDivisionError)\n\tfrom /w/a.rb:9:in '<main>'",
        ),
        (
            "a.go",
            "panic: oops\n\ngoroutine 1 [running]:\nmain.f()\n\t/w/a.go:7 +0x1d\nmain.main()\n\t/w/a.go:9",
        ),
        (
            "a.cs",
            "Unhandled exception. System.Exception\n   at A.F() in /w/a.cs:line 7\n   at A.Main() in /w/a.cs:line 9",
        ),
        (
            "a.hs",
            "a: oops\nCallStack (from HasCallStack):\n  error, called at a.hs:7:3 in main:Main\n  f, called at a.hs:9:1",
        ),
        ("a.hs", "a: a.hs:(7,1)-(8,9): Non-exhaustive patterns in function f"),
        ("a.sh", "/w/a.sh: line 7: 1/0: division by 0"),
        (
            "mod.rs",
            "thread 'main' panicked at /rustc/5f/library/core/src/mod.rs:9:5:\n  at ./grid/mod.rs:7:1",
        ),
        (
            "Scanner.java",
            "Exception in thread \"main\" E\n\tat java.base/java.util.Scanner.next(Scanner.java:9)\n\tat Scanner.main(Scanner.java:7)",
        ),
        (
            "A.java",
            "Exception in thread \"main\" E\n\tat A.main(A.java:9)\nCaused by: F\n\tat A.f(A.java:7)",
        ),
    ] {
        assert_eq!(read(errors, file).1, Some(7), "{errors}");
    }
    let errors = b"thread 'main' panicked at /w/cell/mod.rs:7:1:";
    assert_eq!(Excerpt::place(errors, &["/w/grid/mod.rs", "/w/cell/mod.rs"]), Some((1, 7)));
}

//! `new`, and `suite` with a problem's folder. No solution is run here, since that needs compilers.

use super::{quick, snapshot};
use crate::support::{Folder, column};

/// A folder with a problem in `p` that has these settings.
fn problem(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p/problem.toml", format!("seed = 40917\n{settings}"));
    folder
}

#[test]
fn new_writes_a_problem_whose_every_example_setting_works() {
    let folder = Folder::new();
    let run = folder.run("new p --language ru,en");
    assert_eq!(folder.list("p"), ["problem.toml", "solutions", "statement.md", "statement.ru.md"]);
    let settings = folder.read("p/problem.toml");
    let seed = settings.lines().find_map(|line| line.strip_prefix("seed = ")).unwrap();
    assert!(seed.len() == 15 && !run.err.contains(seed), "{run:?}");
    folder.run("new q").ok();
    assert!(!folder.read("q/problem.toml").contains(seed));

    let before = snapshot(&folder);
    folder.run("new p").fails(2, "problem.toml: this path already exists");
    folder.run("new r --language de").fails(2, "only in en, ru and zh");
    assert!(snapshot(&folder) == before);

    let is_setting = |line: &&str| line.contains(" = ") || *line == "]";
    let lines = settings.lines().map(|line| line.trim_start_matches("# ")).filter(is_setting);
    folder.write("p/problem.toml", lines.collect::<Vec<_>>().join("\n"));
    std::fs::remove_dir_all(folder.path("p/solutions")).unwrap();
    folder.write("p/sample.txt", "3 1\nQAE\n");
    folder.write("p/tricky.txt", "4 1\nQ.AE\n");
    folder.run("suite --problem p --tests 2 --format dmoj --out out").ok();
    let page = folder.read("out/statement.md");
    assert!(page.starts_with("# Palace Run\n\nОграничение") && page.contains("# Queen's Case"));
    assert!(page.contains("```\n3 1\nQAE\n```") && !page.contains("Input 2"), "{page}");
    let mut files = snapshot(&folder);
    files.retain(|(_, bytes)| {
        String::from_utf8_lossy(bytes.as_deref().unwrap_or_default()).contains(seed)
    });
    assert_eq!(
        Vec::from_iter(files.iter().map(|(name, _)| name)),
        ["out/manifest.csv", "p/problem.toml"]
    );
}

#[test]
fn a_key_does_what_its_flag_does_and_the_flag_overrides_it() {
    let folder = problem(
        "tests = 7\ntitle = '-Siege'\ntime-limit = 1.5\nmemory-limit = '1GB'\nformat = 'ICPC'\n\
         include = ['maps/mine.txt']\nsubtasks = 'none'\nout = '../a'\nquiet = true",
    );
    folder.write("p/maps/mine.txt", "4 1\nQ.AE\n");
    assert_eq!(folder.run("suite --problem p").err, "");
    let flags = "--tests 7 --title=-Siege --time-limit 1.5 --memory-limit 1GB --format icpc";
    folder
        .run(&format!(
            "suite --seed 40917 {flags} --include p/maps/mine.txt --subtasks none --out b"
        ))
        .ok();
    assert_eq!(folder.read("a/manifest.csv"), folder.read("b/manifest.csv"));

    folder.write("other.txt", "5 1\nQ..AE\n");
    folder.run("suite --problem p/problem.toml --title Other --include other.txt --out c").ok();
    assert!(folder.read("c/problem.yaml").contains("name: Other\n"));
    assert_eq!(folder.read("c/data/secret/07.in"), folder.read("other.txt"));
}

#[test]
fn a_wrong_key_is_named_with_its_line() {
    for (settings, message) in [
        (
            "time_limit = 2",
            r#"problem.toml:2: unknown key "time_limit"; did you mean "time-limit"?"#,
        ),
        ("\n[colours]\na = 1", r#"problem.toml:3: unknown key "colours""#),
        ("problem = '.'", r#"unknown key "problem""#),
        ("tests = 'many'", "problem.toml:2: tests: invalid value 'many'"),
        ("format = 'katis'", "a similar value exists: 'kattis'"),
        ("title = ['a', 'b']", "problem.toml:2: title: "),
        ("include = 'gone.txt'", "gone.txt"),
    ] {
        problem(settings).run("suite --problem p --tests 6 --out q").fails(2, message);
    }
    problem("").run("suite --problem p").fails(2, "with --out, or with a key");
    problem("").run("suite --problem . --out q").fails(2, "cannot read ./problem.toml");
}

#[test]
fn a_judge_gives_its_dialect_and_limits() {
    let folder = problem("time-limit = 1\ntests = 1");
    let settings = |arguments: &str| {
        folder.run(&format!("suite --problem p --out q {arguments}")).ok();
        let manifest = folder.read("q/about/manifest.csv");
        ["dialect", "time_limit_seconds", "memory_limit_mib"]
            .map(|it| column(&manifest, it).remove(0))
    };
    assert_eq!(settings("--judge hdu"), ["eof", "5", "64"]);
    assert_eq!(settings("--judge hdu --dialect zero --memory-limit 99"), ["zero", "5", "99"]);
}

#[test]
fn a_rerun_says_which_settings_differ() {
    let folder = Folder::new();
    folder.write("mine.txt", "4 1\nQ.AE\n");
    let first =
        "suite --seed 40917 --tests 7 --include mine.txt --title Siege --time-limit 3.7 --out q";
    for _ in 0..2 {
        assert!(!folder.run(first).err.contains("differ"));
    }
    let run = quick(&folder, "--out q");
    for line in [
        "include: was 1 map",
        "tests: was 7, and is now 6",
        "time-limit: was 3.7 s, and is now 8 s",
        r#"title: was "Siege", and is now "Queen's Case""#,
        "seed: has changed",
    ] {
        run.fails(0, line);
    }
    assert!(!run.err.contains("40917") && !run.err.contains("memory-limit"), "{run:?}");
}

#[test]
fn no_warning_names_a_subtask_that_the_package_lacks() {
    let folder = Folder::new();
    assert!(!quick(&folder, "--format kattis --out a").err.contains("subtask"));
    quick(&folder, "--format dmoj --out b").fails(0, "no test of their own: small");
}

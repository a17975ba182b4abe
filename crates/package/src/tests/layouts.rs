//! Tests of the layout that each judge requires.

use std::collections::BTreeMap;

use serde_json::json;

use super::*;

fn roots(package: &Package) -> String {
    let mut roots: Vec<_> =
        package.files.keys().filter_map(|path| path.split('/').next()).collect();
    roots.dedup();
    roots.join(" ")
}

fn with_limits(name: &str, millis: u64) -> Package {
    with_options(name, Dialect::Single, |options| {
        options.limits.time = Some(Duration::from_millis(millis));
        options.limits.memory_mib = Some(300);
    })
}

/// Asserts that the files are `N.in` and `N.out` from 1 on, and the one other.
fn assert_flat(package: &Package, config: &str) -> usize {
    let tests = package.files.len() / 2;
    assert!(tests >= fixture::suite(Dialect::Single).tests.len());
    let mut names: Vec<_> =
        (1..=tests).flat_map(|n| [format!("{n}.in"), format!("{n}.out")]).collect();
    names.push(config.into());
    names.sort();
    assert!(package.files.keys().eq(&names));
    assert!(package.companions.keys().eq(["manifest.csv", "statement.md"]));
    tests
}

#[test]
fn plain_has_only_tests_at_its_top() {
    let package = package("plain", Dialect::Single);
    let roots = roots(&package);
    assert!(roots.starts_with("01.in 01.out 02.in ") && roots.ends_with(".out about"), "{roots}");
    assert_eq!(count(&package, "about/"), 2);
}

#[test]
fn kattis_and_domjudge_are_legacy_packages() {
    let kattis = with_limits("kattis", 2000);
    assert_eq!(
        roots(&kattis),
        ".timelimit data input_validators manifest.csv problem.yaml problem_statement submissions"
    );
    assert!(text(&kattis.files, "problem.yaml").ends_with("limits:\n  memory: 300\n"));
    assert_eq!(text(&kattis.files, ".timelimit"), "2\n");
    assert_eq!(text(&kattis.files, "data/secret/07.desc"), "the queen's race: close\n");
    assert_eq!(count(&kattis, "data/sample/"), 6 * 3);
    assert!(text(&kattis.files, "problem.yaml").contains("\nvalidator_flags: case_sensitive\n"));

    let domjudge = with_limits("domjudge", 1500);
    let added = domjudge.files.keys().filter(|path| !kattis.files.contains_key(*path));
    assert!(added.eq(["domjudge-problem.ini", "problem.html"]));
    assert_eq!(text(&domjudge.files, "domjudge-problem.ini"), "timelimit = 1.5\n");
    assert!(text(&domjudge.files, "problem.html").contains("1.5 s. Memory limit: 300 MiB."));
}

#[test]
fn icpc_is_of_version_2025_09() {
    let package = with_limits("icpc", 2500);
    assert_eq!(
        roots(&package),
        "answer_validators data input_validators manifest.csv problem.yaml statement submissions"
    );
    let config = text(&package.files, "problem.yaml");
    assert!(config.starts_with("problem_format_version: 2025-09\n"));
    assert!(config.ends_with("  memory: 300\n  time_limit: 2.5\n  time_resolution: 0.001\n"));
    let description = json!({ "description": "the queen's race: close" });
    assert_eq!(yaml_file(&package.files, "data/secret/07.yaml"), description);
    for rules in ["data/sample/test_group.yaml", "data/secret/test_group.yaml"] {
        assert_eq!(
            yaml_file(&package.files, rules),
            json!({ "output_validator_args": ["case_sensitive"] })
        );
    }
}

#[test]
fn dmoj_has_batches_in_an_archive() {
    let package = package("dmoj", Dialect::Single);
    assert_eq!(roots(&package), "init.yml manifest.csv statement.md tests.zip");
    let source = text(&package.files, "init.yml");
    assert!(
        source.starts_with("# DMOJ keeps the limits on the problem's page: 8 s and 524288 KB.")
    );
    assert!(source.contains("in: 01.in # the queen's race"), "{source}");
    let config = yaml_file(&package.files, "init.yml");
    let (first, last) = (&config["test_cases"][0], &config["test_cases"][2]);
    assert_eq!(config["archive"], "tests.zip");
    assert_eq!(first["batched"][0], json!({ "in": "01.in", "out": "01.out" }));
    assert_eq!((&last["points"], &last["dependencies"]), (&json!(50), &json!([1, 2])));
}

#[test]
fn hydro_is_flat_with_subtasks() {
    let package = with_limits("hydro", 900);
    assert_flat(&package, "config.yaml");
    let config = text(&package.files, "config.yaml");
    assert!(
        config.starts_with("time: 900ms\nmemory: 300m\nsubtasks:\n- score: 30 # small: size<=10\n")
    );
    let last = &yaml_file(&package.files, "config.yaml")["subtasks"][2];
    let settings = json!([last["score"], last["id"], last["if"], last["type"]]);
    assert_eq!(settings, json!([50, 3, [1, 2], "min"]));
    assert!(
        text(&package.companions, "statement.md").contains("\n2. 20 points: number of exits = 1")
    );
}

#[test]
fn luogu_is_flat_with_a_score_for_each_test() {
    let package = with_limits("luogu", 1500);
    let tests = assert_flat(&package, "config.yml");
    let lines: Vec<_> =
        text(&package.files, "config.yml").lines().filter(|it| !it.starts_with('#')).collect();
    assert_eq!(lines.len(), 5 * tests);
    let mut subtasks = BTreeMap::<usize, (usize, Vec<&str>)>::new();
    for entry in lines.chunks(5) {
        assert_eq!(entry[1..3], ["  timeLimit: 1500", "  memoryLimit: 307200"]);
        let number = |line: &str, key| line.strip_prefix(key).unwrap().parse::<usize>().unwrap();
        let (score, id) = (number(entry[3], "  score: "), number(entry[4], "  subtaskId: "));
        assert!(score > 0);
        subtasks.entry(id).or_default().0 += score;
        subtasks.entry(id).or_default().1.push(entry[0].strip_suffix(':').unwrap());
    }
    assert!(subtasks.into_values().map(|(score, _)| score).eq([30, 20, 50]));
}

#[test]
fn an_empty_subtask_leaves_its_points_to_the_others() {
    let mut suite = fixture::suite(Dialect::Single);
    suite.tests.drain(1..suite.tests.len() - 1);
    let package = Package::new(&suite, format("hydro"), &PackageOptions::default()).unwrap();
    let subtasks = &yaml_file(&package.files, "config.yaml")["subtasks"];
    let summary = [0, 1].map(|index| json!([subtasks[index]["score"], subtasks[index]["cases"]]));
    let expected = [(38, 1), (62, 2)].map(
        |(score, n)| json!([score, [{ "input": format!("{n}.in"), "output": format!("{n}.out") }]]),
    );
    assert_eq!((summary, subtasks.get(2)), (expected, None));
}

#[test]
fn hydro_warns_of_what_a_site_would_refuse() {
    let warnings = |tests: usize, millis: Option<u64>, memory_limit_mib| {
        let mut suite = fixture::suite(Dialect::Single);
        suite.tests = suite.tests.iter().cycle().take(tests).cloned().collect();
        let mut options = PackageOptions::default();
        (options.limits.time, options.limits.memory_mib) =
            (millis.map(Duration::from_millis), memory_limit_mib);
        let package = Package::new(&suite, format("hydro"), &options).unwrap();
        let has_rate = yaml_file(&package.files, "config.yaml")["time_limit_rate"]["java"] == 1;
        assert_eq!(has_rate, package.notes.concat().contains("Java"));
        package.warnings.concat()
    };
    assert_eq!(warnings(49, None, None), "");
    assert!(warnings(50, None, None).contains("has 101 files"));
    assert!(warnings(20, None, Some(513)).contains("over 512 MiB"));
    assert!(warnings(20, Some(1500), None).is_empty());
    assert!(warnings(30, Some(2000), None).contains("sum to over 60s"));
}

#[test]
fn hydro_problem_starts_with_its_title() {
    let package = package("hydro-problem", Dialect::Single);
    assert_eq!(roots(&package), "problem.md problem.yaml std testdata");
    assert!(package.files.contains_key("std/retrograde.cc"));
    assert!(text(&package.files, "testdata/config.yaml").contains("- input: 1.in "));
    let archive = zip::ZipArchive::new(Cursor::new(package.zip("q"))).unwrap();
    assert_eq!(archive.name_for_index(0).unwrap().unwrap(), "q/problem.yaml");
}

#[test]
fn cms_has_its_subtasks_in_both_layouts_that_it_imports() {
    let suite = fixture::suite(Dialect::Single);
    let subtask = |subtask: &maltius_suite::subtasks::Subtask| {
        let tests = suite.tests.iter().enumerate();
        let fitting = tests.filter(|(_, test)| subtask.constraints.admits_all(test.maps()));
        let names: Vec<_> = fitting.map(|(index, _)| format!("{index:03}")).collect();
        json!([subtask.points, format!("({})$", names.join("|"))])
    };
    let expected =
        Vec::from_iter(maltius_suite::subtasks::Subtasks::standard().iter().map(subtask));

    let task = with_limits("cms", 1500);
    assert_eq!(roots(&task), "input manifest.csv output statement.md task.yaml");
    assert_eq!(text(&task.files, "output/output0.txt"), suite.tests[0].answer());
    let config = yaml_file(&task.files, "task.yaml");
    assert_eq!(config["score_type_parameters"], json!(expected));
    let settings = ["time_limit", "n_input", "infile", "primary_language"].map(|key| &config[key]);
    assert_eq!(json!(settings), json!([1.5, suite.tests.len(), "", "en"]));
    assert_eq!(task.import_command, Some("cmsImportTask --no-statement"));

    let polygon = package("polygon", Dialect::Single).files;
    let (_, datasets) = text(&polygon, "files/cms_conf.py").split_once("datasets = ").unwrap();
    let datasets: serde_json::Value = serde_json::from_str(datasets).unwrap();
    assert_eq!(datasets["tests"]["score_type_parameters"], json!(expected));
}

#[test]
fn hustoj_gets_a_limit_for_the_sum_of_all_tests() {
    for format in Format::ALL.iter().map(|format| format.name()) {
        let measured = Some(Duration::from_millis(40_200));
        let package = with_options(format, Dialect::Single, |it| it.summed_limit = measured);
        let is_told =
            package.notes.iter().any(|it| it.starts_with("HUSTOJ") && it.contains(" 41 s"));
        assert_eq!(is_told, ["fps", "hydro-problem"].contains(&format), "{format}");
    }
}

#[test]
fn a_solution_is_shipped_under_a_label_and_a_name_with_which_it_compiles() {
    let java = |expected| Submission {
        failed_tests: Some(vec![fixture::suite(Dialect::Single).tests.len() - 1]),
        ..Submission::new("Main.java", expected, "public class Main {}")
    };
    let modern = Submission::new("a.cpp", Expected::Accepted, "");
    let set = |options: &mut PackageOptions| {
        options.subtasks = Some(Default::default());
        options.compilers.insert(modern.place(), "cpp.gcc13-64-winlibs-g++20");
        let wrong = [Expected::WrongAnswer, Expected::RunTimeError].map(java);
        options.solutions = Some([modern.clone()].into_iter().chain(wrong).collect());
    };
    let polygon = with_options("polygon", Dialect::Single, set);
    assert!(
        text(&polygon.files, "problem.xml").contains(r#"a.cpp" type="cpp.gcc13-64-winlibs-g++20""#)
    );
    assert_eq!(count(&polygon, "solutions/"), 2);
    assert!(polygon.warnings[0].starts_with("run_time_error/Main.java is left out"));
    let kattis = with_options("kattis", Dialect::Single, set).files;
    assert!(kattis.contains_key("submissions/partially_accepted/Main_2/Main.java"));

    let misnamed = Submission::new("sol.java", Expected::Accepted, "class Main {}");
    let own = vec![Submission { entry: Some("Main".into()), ..misnamed }];
    let kattis = with_options("kattis", Dialect::Single, |it| it.solutions = Some(own.clone()));
    assert!(kattis.files.contains_key("submissions/accepted/sol/Main.java"));
}

#[test]
fn domjudge_gets_an_entry_for_a_solution_that_is_a_flat_folder() {
    let solution = |name: &str, file: &str| Submission {
        name: name.into(),
        ..Submission::new(&format!("{name}/{file}"), Expected::Accepted, "")
    };
    let own = vec![solution("flat", "Main.java"), solution("deep", "a/Main.java")];
    let package = with_options("domjudge", Dialect::Single, |it| it.solutions = Some(own.clone()));
    let archive = zip::ZipArchive::new(Cursor::new(package.zip("q"))).unwrap();
    assert!(archive.index_for_name("submissions/accepted/flat/").is_some());
    assert!(count(&package, "submissions/") == 1 && package.warnings[0].ends_with("accepted/deep"));
}

#[test]
fn polygon_has_no_test_twice_and_one_main_solution() {
    let package = package("polygon", Dialect::Single);
    assert_eq!(count(&package, "tests/"), 2 * fixture::suite(Dialect::Single).tests.len());
    let problem = parse(text(&package.files, "problem.xml")).unwrap();
    let solutions = find(problem.root_element(), "assets/solutions/solution");
    assert_eq!(solutions.iter().filter(|it| it.attribute("tag") == Some("main")).count(), 1);

    let points = |it: &roxmltree::Node| it.attribute("points").unwrap().parse::<u32>().unwrap();
    for group in find(problem.root_element(), "judging/testset/groups/group") {
        let mut tests = find(problem.root_element(), "judging/testset/tests/test");
        tests.retain(|test| test.attribute("group") == group.attribute("name"));
        assert!(!tests.is_empty() && tests.iter().map(points).sum::<u32>() == points(&group));
    }
}

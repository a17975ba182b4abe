//! Reading a `problem.toml`.

use super::*;

fn read(text: &str) -> Result<ProblemFile, JobError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("problem.toml"), text).unwrap();
    ProblemFile::read(folder.path())
}

#[test]
fn a_value_becomes_the_words_of_its_flag() {
    let text =
        "\u{feff}a = 18_446_744_073_709_551_615\r\nb = 1.5\r\nc = ['x', 2]\r\n[d]\r\ncpp = '-O2'";
    let values: Vec<_> = read(text).unwrap().flags.iter().map(|key| key.values.join(" ")).collect();
    assert_eq!(values[..4], ["18446744073709551615", "1.5", "x 2", "cpp=-O2"]);
}

#[test]
fn subtasks_and_expectations_may_be_written_as_sections() {
    let file = read(
        "[[subtasks]]\nname = 'first'\npoints = 0\nconstraints = 'samples'\n\
         [[subtasks]]\nname = 'rest'\npoints = 7\n\
         [expect.'wrong_answer/a.py']\nscore = 0\nsubtasks = { first = 'accepted', rest = 0 }",
    )
    .unwrap();
    let subtasks = file.extras.subtasks.unwrap();
    assert_eq!(
        (subtasks.to_string(), file.extras.sample_group),
        ("rest 7\n".into(), Some("first".into()))
    );
    let [expectation] = &file.expectations[..] else { panic!() };
    let demands: Vec<_> = expectation.subtasks.iter().map(|(_, demand)| *demand).collect();
    assert_eq!(demands, [Demand::Verdict(Expected::Accepted), Demand::Score(0.0)]);

    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/solutions");
    let check = |solution: &str, group| {
        let own = Expectation { solution: solution.into(), ..expectation.clone() };
        own.check(Some(&folder), &subtasks, group).map_err(|error| error.to_string())
    };
    assert!(check("accepted/guard_sets.py", Some("first")).is_ok());
    assert!(check("accepted/guard_sets.py", None).unwrap_err().contains("no subtask \"first\""));
    assert!(check("accepted/a.py", Some("first")).unwrap_err().contains("problem.toml:8: "));
}

#[test]
fn a_fault_gets_its_line_and_never_shows_the_seed() {
    for (text, message) in [
        ("seed = 40917 x", "toml:1: "),
        ("seed = 40917\nseed = 2", "toml:2: duplicate key"),
        ("\ncredit-source = 'no'", "toml:2: invalid type"),
        ("[[subtask]]\nname = 'a'", "toml:1: unknown key \"subtask\""),
        ("[[subtasks]]\nname = 'a'\npoints = 1\nscore = 1", "toml:4: unknown field `score`"),
        ("subtasks = [\n{ name = 'a', points = 1, constraints = 'doors=1' }]", "toml:2: a "),
        ("subtasks = [{ name = 'a', points = 0 }]", "at least one subtask must be worth points"),
        ("subtasks = [{ name = 'a', points = 1, constraints = 'samples' }]", "be worth 0 points"),
        ("expect.a.subtasks.b = 'fine'", "one of the verdicts"),
        ("[words.de]\n\ninptu = 'a'", "toml:3: unknown key \"inptu\""),
        ("words.de.points = 'Punkte'", "points must hold {n}"),
        ("words.german.input = 'a'", "expected the code of a language"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message) && !error.contains("40917"), "{text}: {error}");
    }
}

//! What a format allows and where it puts things, as plain data.

use std::time::Duration;

use maltius_run::Expected;

/// Hydro allows this much for the time limits of all tests together.
pub const HYDRO_TIME: Duration = Duration::from_secs(60);

/// The facts about one format.
pub struct Profile {
    pub name: &'static str,
    /// The paths of a test's input and answer.
    pub paths: fn(&Slot) -> [String; 2],
    /// The archive or XML file that holds the tests, if they are no files of their own.
    pub container: Option<&'static str>,
    /// The folder for the manifest and other files that only the setter reads. It is `None` if the
    /// judge refuses such files, which are then written beside the package.
    pub notes_folder: Option<&'static str>,
    /// Whether the statement is in LaTeX, which takes only PNG and JPEG for pictures.
    pub uses_latex: bool,
    /// Whether the judge imports a solution that declares this verdict, and so builds it.
    pub imports_solution: fn(Expected) -> bool,
    /// Whether the format is a version of the problem package format.
    pub is_problem_package: bool,
    /// How subtasks share tests, or `None` if the format has no subtasks.
    pub sharing: Option<Sharing>,
    /// What the judge does with a group that is worth nothing.
    pub unscored: Unscored,
    /// Whether a package has the standard subtasks when the setter says nothing.
    pub is_scored_by_default: bool,
    /// Whether an archive holds one folder, rather than that folder's contents.
    pub zips_its_folder: bool,
    pub caps: Caps,
}

/// How a format makes one test count for several subtasks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// A subtask can depend on earlier ones, and several can list one file.
    Dependencies,
    /// Each subtask lists all its tests, and several can list one file.
    Lists,
    /// Each subtask needs its own copy of a test, under a new number, and each copy has points.
    Copies,
    /// Each subtask is a folder, with its own copy of each test.
    Folders,
    /// A test is in one group, and a group can depend on any other.
    Groups,
}

/// What a judge does with a group that is worth nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unscored {
    /// It is judged like any other group.
    IsOrdinary,
    /// A failure in it ends the judging, so it must come last.
    EndsJudging,
    /// It gets the points that the other groups leave of 100.
    GetsRemainder,
}

/// The limits that a judge puts on a package.
pub struct Caps {
    /// More tests than this are refused.
    pub tests: Option<usize>,
    /// The most tests when the setter gives no number.
    pub default_tests: Option<usize>,
    pub bytes: Option<usize>,
    /// The time limits of all tests together may not exceed this.
    pub summed_time: Option<Duration>,
    /// Whether Hydro may judge the package, so that the defaults keep to its limits.
    pub is_for_hydro: bool,
    /// Takes a time limit in milliseconds and a memory limit in MiB. If the judge refuses them,
    /// this returns a phrase that says what the judge accepts.
    pub refuse: fn(u128, u64) -> Option<&'static str>,
}

/// A test's place in a package.
pub struct Slot<'a> {
    /// The number of the test, counted from 1.
    pub number: usize,
    /// The number, padded with zeros to the width of the last test's number.
    pub padded: String,
    pub is_sample: bool,
    /// The folder of the test's subtask, where each has one.
    pub folder: Option<&'a str>,
}

impl Profile {
    /// A profile with numbered tests, no subtasks and no caps. Each format states how it differs.
    pub const BARE: Profile = Profile {
        name: "",
        paths: |slot| ["in", "out"].map(|extension| format!("{}.{extension}", slot.padded)),
        container: None,
        notes_folder: Some(""),
        uses_latex: false,
        imports_solution: |_| false,
        is_problem_package: false,
        sharing: None,
        unscored: Unscored::IsOrdinary,
        is_scored_by_default: false,
        zips_its_folder: false,
        caps: Caps::NONE,
    };
}

impl Caps {
    pub const NONE: Caps = Caps {
        tests: None,
        default_tests: None,
        bytes: None,
        summed_time: None,
        is_for_hydro: false,
        refuse: |_, _| None,
    };

    /// Hydro takes under 100 files from an ordinary user, which is 49 tests and their list.
    pub const HYDRO: Caps = Caps { default_tests: Some(49), is_for_hydro: true, ..Caps::NONE };
}

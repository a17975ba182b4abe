//! Finds the package that a test set came from, and reads its settings.

mod dmoj;
mod fps;
mod hydro;
mod luogu;
mod plain;
mod polygon;
mod problem_package;
mod root;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use maltius_sets::{LoadError, TestSet, Tree, xml};

use crate::files::MANIFEST;
use crate::info::{InfoError, ListedSubtask, PackageInfo, scoring};
use crate::manifest::Manifest;
use root::Root;

/// When an FPS file is loaded, its tests become files, and the XML itself gets this name.
const LOADED_FPS: &str = ".fps.xml";

/// A function that stores a package's limits and solutions, and returns its subtasks.
type Reader = fn(&Root, &mut PackageInfo) -> Result<Vec<ListedSubtask>, InfoError>;

/// The file that marks each format, with the format's reader. The first file that exists decides.
const READERS: &[(&str, Reader)] = &[
    (LOADED_FPS, |root, info| read_xml(root, info, LOADED_FPS)),
    ("problem.xml", |root, info| read_xml(root, info, "problem.xml")),
    ("init.yml", dmoj::read),
    ("testdata/config.yaml", |root, info| hydro::read(root, info, "testdata/")),
    ("problem.yaml", problem_package::read),
    ("domjudge-problem.ini", problem_package::read),
    ("config.yaml", |root, info| hydro::read(root, info, "")),
    ("config.yml", luogu::read),
    ("about/manifest.csv", plain::read),
];

/// Polygon and FPS use the same file name, so the root element tells them apart.
fn read_xml(
    root: &Root,
    info: &mut PackageInfo,
    path: &str,
) -> Result<Vec<ListedSubtask>, InfoError> {
    let text = xml::printable(&root.text(path)?);
    let document = xml::parse(&text).map_err(|cause| root.malformed(path, &cause))?;
    if document.root_element().has_tag_name("fps") {
        fps::read(root, info, document.root_element());
        return Ok(Vec::new());
    }
    polygon::read(root, info, document.root_element())
}

impl PackageInfo {
    /// Reads the package that the tests came from, in any format that a suite can be written in.
    pub fn read(set: &TestSet) -> Result<PackageInfo, InfoError> {
        let mut info = PackageInfo::default();
        let mut roots: Vec<Root> = set.trees.iter().flat_map(roots).collect();
        // An FPS file in a folder is also loaded as a tree of its own, so the folder is not needed.
        if roots.iter().any(|root| root.has(LOADED_FPS)) {
            roots.retain(|root| !root.has("problem.xml"));
        }
        let [root] = &roots[..] else {
            let warning = "the tests come from several packages, so no package's settings apply";
            info.warnings.extend((!roots.is_empty()).then(|| warning.into()));
            return Ok(info);
        };
        let Some((file, read)) = READERS.iter().find(|(file, _)| root.has(file)) else {
            return Ok(info);
        };
        let listings = read(root, &mut info)?;

        let indices: HashMap<&str, usize> =
            set.tests.iter().enumerate().map(|(index, test)| (test.name.as_str(), index)).collect();
        match scoring(&listings, |path| indices.get(root.name_of(path).as_str()).copied()) {
            Ok(scoring) => info.scoring = scoring,
            Err(missing) => info.warnings.push(format!(
                "{} lists {missing:?}, which is not among the tests, so its subtasks are not scored",
                root.name_of(file)
            )),
        }
        for notes in ["", "about/"] {
            add_notes(root, &mut info, notes)?;
        }
        info.solutions.sort_by_key(|solution| solution.expected);
        Ok(info)
    }

    /// Like [`PackageInfo::read`], but a malformed settings file gives only a warning, since the
    /// tests are of use without it.
    pub fn read_or_warn(set: &TestSet) -> Result<PackageInfo, LoadError> {
        PackageInfo::read(set).or_else(|error| match error {
            InfoError::Load(error) => Err(error),
            error => {
                let warning = format!("{error}; the package's own settings are not used");
                Ok(PackageInfo { warnings: vec![warning], ..PackageInfo::default() })
            }
        })
    }
}

/// Finds the topmost folders of a tree that hold a file which marks some format.
fn roots(tree: &Tree) -> Vec<Root<'_>> {
    let mut folders: BTreeSet<&Path> =
        tree.has(LOADED_FPS).then_some(Path::new("")).into_iter().collect();
    for path in tree.paths() {
        let marks = READERS.iter().filter(|(file, _)| path.ends_with(file));
        folders.extend(marks.filter_map(|(file, _)| path.ancestors().nth(file.split('/').count())));
    }
    let is_uppermost = |folder: &&&Path| !folder.ancestors().skip(1).any(|it| folders.contains(it));
    folders.iter().filter(is_uppermost).map(|folder| Root { tree, folder: folder.into() }).collect()
}

/// Reads the manifest and the folder `submissions`, whose paths start with `notes`.
fn add_notes(root: &Root, info: &mut PackageInfo, notes: &str) -> Result<(), InfoError> {
    let path = format!("{notes}{MANIFEST}");
    if let Some(manifest) = Manifest::read(root.text(&path)?.as_bytes()) {
        info.dialect = manifest.dialect;
        info.limits = info.limits.or(manifest.limits);
    } else if root.has(&path) {
        info.warnings.push(format!(
            "{} cannot be read as a suite's manifest, so its dialect and limits are not used",
            root.name_of(&path)
        ));
    }
    let paths = root.under(&format!("{notes}submissions"));
    let names: BTreeSet<&str> =
        paths.iter().filter_map(|path| Some(path.split_once('/')?.0)).collect();
    for name in names {
        let folder = format!("{notes}submissions/{name}");
        match name.parse() {
            Ok(expected) => info.solutions.extend(root.solutions(&folder, expected)?),
            Err(_) => info
                .warnings
                .push(format!("{} is left out: its name is no verdict", root.name_of(&folder))),
        }
    }
    Ok(())
}

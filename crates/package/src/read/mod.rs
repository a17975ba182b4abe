//! Finds the package that a test set came from, and reads its settings.
//!
//! Each format has a reader, which turns the package into a [`Listing`]. Readers open their files
//! as [`Section`](section::Section)s, so every setting is either applied or named as not applied.

mod cms;
mod dmoj;
mod fps;
mod hydro;
mod listing;
mod luogu;
mod plain;
mod polygon;
mod problem_package;
mod purposes;
mod root;
mod section;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use maltius_run::{Expected, LimitOverrides, is_leftover};
use maltius_sets::{ListedFiles, LoadError, TestSet, Tree};
use maltius_work::words::listed_briefly;

use crate::files::MANIFEST;
use crate::info::{PackageInfo, Solution};
use crate::judges::Platform;
use crate::manifest::Manifest;
use listing::{ListedTest, Listing};
pub use purposes::purposes;
use root::Root;

/// When an FPS file is loaded, its tests become files, and the XML itself gets this name.
const LOADED_FPS: &str = ".fps.xml";
/// A warning names at most this many files.
const MOST_NAMED: usize = 10;

type Reader = fn(&Root, &mut Listing) -> Result<(), LoadError>;

/// The file that marks each format, with the format's reader. The first file that exists decides.
const READERS: &[(&str, Reader)] = &[
    (LOADED_FPS, fps::read),
    ("problem.xml", polygon::read),
    ("init.yml", dmoj::read),
    ("testdata/config.yaml", hydro::read_problem),
    ("problem.yaml", |root, listing| match root.folders_in("").contains("testdata") {
        true => hydro::read_problem(root, listing),
        false => problem_package::read(root, listing),
    }),
    ("domjudge-problem.ini", problem_package::read),
    ("task.yaml", cms::read),
    ("config.yaml", hydro::read_test_data),
    ("config.yml", luogu::read),
    ("about/manifest.csv", plain::read),
];

impl PackageInfo {
    /// Reads the package that the tests came from. The set is left with the tests that the
    /// package's judge would run, in the judge's order.
    pub fn read(set: &mut TestSet) -> Result<PackageInfo, LoadError> {
        let mut roots: Vec<Root> = set.trees.iter().flat_map(|tree| roots(set, tree)).collect();
        // An FPS file in a folder is also loaded as a tree of its own, so the folder is not needed.
        if roots.iter().any(|root| root.has(LOADED_FPS)) {
            roots.retain(|root| !root.has("problem.xml"));
        }
        if let ([], [tree]) = (&roots[..], &set.trees[..]) {
            roots.push(Root::new(set, tree, Path::new("")));
        }
        let [root] = &roots[..] else {
            let names = listed_briefly(roots.iter().map(|root| root.name_of("")), MOST_NAMED);
            let line = format!("{names}: all settings, because these are several packages");
            let not_applied = Vec::from_iter((!roots.is_empty()).then_some(line));
            return Ok(PackageInfo { not_applied, ..PackageInfo::default() });
        };

        let format = READERS.iter().find(|(file, _)| root.has(file));
        let mut listing = Listing::default();
        let (marker, read) = format.copied().unwrap_or((".", plain::read));
        read(root, &mut listing)?;
        if format.is_some() {
            read_notes(root, &mut listing.info)?;
        }
        match listing.resolve_subtasks() {
            Some(resolved) => (listing.info.scoring, listing.info.constraints) = resolved,
            None => {
                root.not_applied(marker, "the subtasks, because they have too many dependencies")
            }
        }
        // In a known format, the settings in other folders are those of statements and the like.
        root.name_unopened(|path| format.is_none() || !path.contains('/'));

        let Listing { mut info, tests, default_limits, .. } = listing;
        info.not_applied = root.lines_not_applied();
        info.limits = info.limits.or(default_limits);
        info.tests = tests.iter().map(|test| test.rules).collect();
        info.solutions.sort_by_key(|solution| solution.submission.expected);
        let files = |ListedTest { input, answer, .. }: &ListedTest| ListedFiles {
            input: root.path_of(input),
            answer: answer.as_ref().map(|answer| root.path_of(answer)),
        };
        let (files, top): (Vec<_>, _) = (tests.iter().map(files).collect(), root.path_of(""));
        let names: Vec<_> = tests.iter().map(|test| root.name_of(&test.input)).collect();
        if !files.is_empty() {
            let listed = set.keep_listed(&top, &files)?;
            info.renumber(|test| listed.indices[test].map_or(0..0, |index| index..index + 1));
            let missing = names.into_iter().zip(&listed.indices).filter(|(_, it)| it.is_none());
            info.missing_tests = missing.map(|(name, _)| name).collect();
            info.scoring.take_if(|_| !info.missing_tests.is_empty());
            if !listed.unlisted.is_empty() {
                let names = listed_briefly(&listed.unlisted, MOST_NAMED);
                info.warnings.push(format!(
                    "these tests are left out, because the package does not list them and its judge would \
                 not run them: {names}"
                ));
            }
        }
        info.share_limits();
        if format.is_some() {
            mark_repeats(set);
        }
        Ok(info)
    }

    /// Makes the highest limits of the tests the package's own, so that only the tests with other
    /// limits keep any.
    fn share_limits(&mut self) {
        fn share<T: Ord + Copy>(shared: &mut Option<T>, mut own: Vec<&mut Option<T>>) {
            let all: Option<Vec<T>> = own.iter().map(|limit| limit.or(*shared)).collect();
            let Some(all) = all.filter(|all| !all.is_empty()) else { return };
            *shared = all.iter().copied().max();
            for (own, limit) in own.iter_mut().zip(all) {
                **own = Some(limit).filter(|&limit| Some(limit) != *shared);
            }
        }
        let (times, memories) = (self.tests.iter_mut())
            .map(|rules| (&mut rules.limits.time, &mut rules.limits.memory_mib))
            .unzip();
        let LimitOverrides { time, memory_mib, .. } = &mut self.limits;
        share(time, times);
        share(memory_mib, memories);
    }
}

/// Finds the topmost folders of a tree that hold a file which marks some format.
fn roots<'a>(set: &'a TestSet, tree: &'a Tree) -> Vec<Root<'a>> {
    let mut folders: BTreeSet<&Path> =
        tree.has(LOADED_FPS).then_some(Path::new("")).into_iter().collect();
    for path in tree.paths() {
        let marks = READERS.iter().filter(|(file, _)| path.ends_with(file));
        folders.extend(marks.filter_map(|(file, _)| path.ancestors().nth(file.split('/').count())));
    }
    let is_uppermost = |folder: &&&Path| !folder.ancestors().skip(1).any(|it| folders.contains(it));
    folders.iter().filter(is_uppermost).map(|folder| Root::new(set, tree, folder)).collect()
}

/// Reads what `suite` puts beside a judge's own files: the manifest, and the solutions that the
/// judge does not import.
fn read_notes(root: &Root, info: &mut PackageInfo) -> Result<(), LoadError> {
    let has_solutions = !info.solutions.is_empty();
    for notes in ["", "about/"] {
        let path = format!("{notes}{MANIFEST}");
        if let Some(manifest) = Manifest::read(root.text(&path)?.as_bytes()) {
            info.dialect = manifest.dialect;
            info.limits = info.limits.or(manifest.limits);
            info.is_for_summed_time |= manifest.format.platforms().any(|it| it == Platform::HUSTOJ);
        } else if root.has(&path) {
            info.warnings.push(format!(
                "{} cannot be read as a suite's manifest, so its input format and limits are not used",
                root.name_of(&path)
            ));
        }
        if !has_solutions {
            read_sorted_solutions(root, &format!("{notes}submissions"), info)?;
        }
    }
    Ok(())
}

/// Reads the solutions in a folder whose subfolders are named for verdicts.
fn read_sorted_solutions(root: &Root, top: &str, info: &mut PackageInfo) -> Result<(), LoadError> {
    for name in root.folders_in(top) {
        let folder = format!("{top}/{name}");
        match Expected::of_folder(&name) {
            Some(expected) => {
                let solutions = root.solutions(&folder, expected)?;
                info.solutions.extend(solutions.into_iter().map(Solution::from));
            }
            None if is_leftover(name.as_ref()) => {}
            None => info.warnings.push(format!(
                "{} is left out, because its name is not a verdict",
                root.name_of(&folder)
            )),
        }
    }
    Ok(())
}

/// Marks each test whose input an earlier test has too. A package repeats a test so that it counts
/// in another subtask.
fn mark_repeats(set: &mut TestSet) {
    let mut firsts = HashMap::new();
    for (index, test) in set.tests.iter_mut().enumerate() {
        let first = *firsts.entry(&test.input).or_insert(index);
        test.repeats = (first != index).then_some(first);
    }
}

//! Finding solutions in files and folders.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use maltius_work::Watch;
use maltius_work::words::{counted, listed, shown};

use crate::build::Builder;
use crate::error::BuildError;
use crate::listing::Listing;
use crate::other_languages::OtherLanguage;
use crate::source::real;
use crate::submission::Submission;
use crate::survey::{Role, Survey, has_kin, language_of};
use crate::verdict::Expected;

/// A warning names at most this many files, and counts the rest.
const MOST_NAMED: usize = 40;

/// The solutions that some paths stand for.
#[derive(Debug, Default)]
pub struct Found {
    /// The solutions, in the order of the paths, and within a folder by verdict and name.
    pub submissions: Vec<Submission>,
    /// What lay in the folders but was not taken for a solution.
    pub skipped: Vec<PathBuf>,
    /// Each source that is not run by itself, with a solution that brings it in.
    pub parts: Vec<(PathBuf, PathBuf)>,
    /// The folders whose names declare no verdict, although those of the folders beside them do.
    pub unsorted: Vec<PathBuf>,
}

impl Found {
    /// Finds the solutions in files and folders. Their compilers may be run for that.
    ///
    /// A folder whose files make one program is one solution. Any other folder is searched for
    /// solutions. A folder that is named for a verdict declares that verdict for all that it holds.
    pub fn at(paths: &[PathBuf], builder: &Builder, watch: &Watch) -> Result<Found, BuildError> {
        let (mut all, survey) = (Found::default(), Survey::new(builder, watch));
        for path in paths {
            let real = fs::canonicalize(path).map_err(BuildError::reading(path))?;
            // A link declares the verdict of the folder that it is in, not that of its target.
            let place = std::path::absolute(path).ok().filter(|_| path.file_name().is_some());
            let declared = declared_above(&place.unwrap_or(real.clone()));
            let mut found = Found::default();
            if real.is_dir() {
                let listing = Listing::of(path)?;
                found.search(path, &listing, declared, &survey)?;
                found.drop_parts(&listing, &survey)?;
                found.note_unsorted(path);
            } else {
                found.add(path, declared);
            }
            if found.submissions.is_empty() {
                return Err(BuildError::NoSolutionIn { path: path.clone(), why: found.warning() });
            }
            found.submissions.sort_by_key(|it| it.expected);
            all.submissions.extend(found.submissions);
            all.skipped.extend(found.skipped);
            all.parts.extend(found.parts);
            all.unsorted.extend(found.unsorted);
        }
        let mut seen = HashSet::new();
        all.submissions.retain(|solution| {
            seen.insert(solution.path.as_ref().and_then(|it| std::path::absolute(it).ok()))
        });
        Ok(all)
    }

    /// The warning about the files that were not taken for solutions and the folders that declare no
    /// verdict, if there are any.
    pub fn warning(&self) -> Option<String> {
        let skipped = self.skipped.iter().map(|path| match OtherLanguage::title_of(path) {
            Some(title) => format!("{} (Maltius cannot build {title})", shown(path)),
            None => shown(path),
        });
        let part = |(part, user): &(PathBuf, PathBuf)| {
            format!("{} (part of {})", shown(part), shown(user))
        };
        let mut names: Vec<_> = self.parts.iter().map(part).chain(skipped).collect();
        if names.len() > MOST_NAMED {
            let rest = names.split_off(MOST_NAMED);
            names.push(format!("and {}", counted(rest.len() as u64, "other file")));
        }
        let skipped = (!names.is_empty())
            .then(|| format!("these files are not run as solutions: {}", names.join(", ")));
        let unsorted = (!self.unsorted.is_empty()).then(|| {
            let names = listed(self.unsorted.iter().map(|folder| shown(folder)), "or");
            format!("no verdict is declared for {names}; to declare one, use a folder name such as `accepted`, `wa` or `tle`")
        });
        skipped
            .into_iter()
            .chain(unsorted)
            .reduce(|first, second| format!("{first}. Also, {second}"))
    }

    fn add(&mut self, path: &Path, declared: Option<Expected>) {
        self.submissions.push(Submission::at(path, declared.unwrap_or_default()));
    }

    /// Searches a folder. `declared` is the verdict that a folder above it declares.
    fn search(
        &mut self,
        folder: &Path,
        listing: &Listing,
        declared: Option<Expected>,
        survey: &Survey,
    ) -> Result<(), BuildError> {
        let own = verdict_of(folder, declared).or(verdict_of(&real(folder), declared));
        if is_one_solution(folder, &listing.sources, declared, own, survey)? {
            self.add(folder, own.or(declared));
            // The build tells of any source that the program does not use.
            let is_foreign = |file: &&PathBuf| !is_header_or_project(file);
            self.skipped
                .extend(listing.others.iter().filter(is_foreign).chain(&listing.unusable).cloned());
            return Ok(());
        }
        let child_of = |file: &PathBuf| child_towards(folder, file);
        let files = listing.sources.iter().chain(&listing.others).chain(&listing.unusable);
        let beside: Vec<_> =
            listing.sources.iter().filter(|it| child_of(it).as_ref() == Some(it)).collect();
        for child in files.filter_map(child_of).collect::<BTreeSet<_>>() {
            let inner = listing.under(&child);
            if beside.contains(&&child) {
                self.add(&child, own.or(declared));
            } else if inner.sources.is_empty() || is_library(&inner, &beside, survey)? {
                self.skipped.extend([inner.sources, inner.others, inner.unusable].concat());
            } else {
                self.search(&child, &inner, own.or(declared), survey)?;
            }
        }
        Ok(())
    }

    /// Notes the subfolders in which no solution declares a verdict, if some other solution does.
    fn note_unsorted(&mut self, folder: &Path) {
        let subfolders = |is_declared: bool| -> BTreeSet<_> {
            let own = self
                .submissions
                .iter()
                .filter(|it| (it.expected != Expected::Undeclared) == is_declared);
            own.filter_map(|it| child_towards(folder, it.path.as_ref()?))
                .filter(|it| it.is_dir())
                .collect()
        };
        let sorted = subfolders(true);
        if !sorted.is_empty() {
            self.unsorted = subfolders(false).difference(&sorted).cloned().collect();
        }
    }

    /// Takes out the solutions and the skipped files that belong to a solution of one file.
    fn drop_parts(&mut self, listing: &Listing, survey: &Survey) -> Result<(), BuildError> {
        let paths = || self.submissions.iter().filter_map(|it| it.path.clone());
        let mut readers: Vec<_> = paths().filter(|path| path.is_file()).collect();
        readers.retain(|file| !self.skipped.is_empty() || has_kin(file, &listing.sources));
        survey.ask_each(&readers, |file| survey.reads(file).map(drop))?;
        let readers: Vec<_> = readers.iter().collect();
        let mut parts = Vec::new();
        for path in paths() {
            let sources = listing.under(&path).sources;
            let users = sources.iter().map(|file| user_of(file, &readers, survey));
            if let Some([user, ..]) = users.collect::<Result<Option<Vec<_>>, _>>()?.as_deref() {
                parts.push((path, PathBuf::clone(user)));
            }
        }
        self.submissions.retain(|it| parts.iter().all(|(part, _)| it.path.as_ref() != Some(part)));
        self.parts = parts;
        for reader in readers {
            let read = survey.reads(reader)?;
            self.skipped.retain(|file| !read.contains(&real(file)));
        }
        Ok(())
    }
}

/// The entry of the folder that is this path, or that holds it.
fn child_towards(folder: &Path, path: &Path) -> Option<PathBuf> {
    Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?))
}

/// Whether a folder with these sources is one solution, and not a collection of them. `own` is the
/// verdict that the folder's name declares.
fn is_one_solution(
    folder: &Path,
    sources: &[PathBuf],
    declared: Option<Expected>,
    own: Option<Expected>,
    survey: &Survey,
) -> Result<bool, BuildError> {
    let is_sorted = |file: &PathBuf| {
        let inner = file.strip_prefix(folder).ok().and_then(Path::parent);
        inner.is_some_and(|it| it.ancestors().any(|it| verdict_of(it, own.or(declared)).is_some()))
    };
    if has_standard_name(&real(folder))
        || has_standard_name(folder)
        || sources.iter().any(is_sorted)
    {
        return Ok(false);
    } else if own.is_none() && survey.named_start(folder, sources, declared.is_some()).is_some() {
        return Ok(true);
    }
    let starts = survey.starts(sources)?;
    if let [only] = &starts[..] {
        // A folder such as `slow` may be named for a verdict, or may be a program of that name.
        return Ok(own.is_none() || only.needs_others);
    }
    // Programs that share the files beside them cannot be told apart. Their build will say so.
    let mut are_entangled = starts.iter().any(|start| start.needs_others);
    for pair in starts.windows(2).filter(|pair| has_kin(&pair[0].file, sources)) {
        are_entangled |= survey.brings_in(&pair[0].file, &pair[1].file)?;
    }
    Ok(are_entangled && starts.iter().all(|start| start.file.parent() == Some(folder)))
}

/// Whether a subfolder holds a part of one of the solutions beside it.
fn is_library(inner: &Listing, beside: &[&PathBuf], survey: &Survey) -> Result<bool, BuildError> {
    for file in &inner.sources {
        let is_sorted = file.parent().is_some_and(|folder| verdict_of(folder, None).is_some());
        if !is_sorted && user_of(file, beside, survey)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// One of the readers that brings in the file, unless the file is a solution too.
fn user_of<'a>(
    file: &Path,
    readers: &[&'a PathBuf],
    survey: &Survey,
) -> Result<Option<&'a PathBuf>, BuildError> {
    for &reader in readers.iter().filter(|reader| has_kin(reader, &[file.into()])) {
        if survey.brings_in(reader, file)? {
            // Any script can be run, so only its place shows that it is a module.
            let is_part = match language_of(file).is_interpreted() {
                true => {
                    let is_near = reader.parent().is_some_and(|folder| file.starts_with(folder));
                    is_near && !survey.brings_in(file, reader)?
                }
                false => survey.role(file)? != Role::Program,
            };
            if is_part {
                return Ok(Some(reader));
            }
        }
    }
    Ok(None)
}

/// Whether a file in a solution's own folder clearly belongs to that solution.
fn is_header_or_project(file: &Path) -> bool {
    let endings = "h hh hpp hxx h++ inc inl ipp tpp tcc csproj mod toml json";
    endings.split(' ').any(|ending| file.extension() == Some(ending.as_ref()))
}

/// The verdict that the folder around this path declares.
fn declared_above(path: &Path) -> Option<Expected> {
    let folder = path.parent()?;
    let outer =
        folder.parent().filter(|it| has_standard_name(it)).and_then(|it| verdict_of(it, None));
    verdict_of(folder, None).and(verdict_of(folder, outer).or(outer))
}

/// The verdict that a folder's name declares. Inside a folder that has `declared` one, a short name
/// such as `slow` is taken for the name of a solution.
fn verdict_of(folder: &Path, declared: Option<Expected>) -> Option<Expected> {
    let verdict = Expected::of_folder(folder.file_name()?.to_str()?);
    verdict.filter(|_| declared.is_none() || has_standard_name(folder))
}

/// Whether a folder has one of the names that the ICPC's package format gives to verdicts.
fn has_standard_name(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.parse::<Expected>().is_ok()
}

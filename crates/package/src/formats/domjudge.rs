//! A legacy problem package with DOMjudge's additions.

use super::kattis;
use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::Profile;
use crate::statement;

pub const PACKAGER: Packager = Packager {
    profile: Profile { name: "domjudge", zips_its_folder: false, ..kattis::PACKAGER.profile },
    write,
};

fn write(problem: &Problem, contents: &mut Contents) {
    (kattis::PACKAGER.write)(problem, contents);
    contents.add("domjudge-problem.ini", format!("timelimit = {}\n", problem.seconds()));
    contents.add("problem.html", statement::html_page(problem));
    // DOMjudge shows only one statement, and prefers a PDF.
    if let Some(pdf) = problem.statements.pdfs.get(&problem.statements.main_language()) {
        contents.add("problem.pdf", pdf.clone());
    }
    if !problem.groups.is_empty() {
        contents.warn("DOMjudge releases from before 2026 may ignore the subtasks");
    }
}

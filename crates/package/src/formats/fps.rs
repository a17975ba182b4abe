//! FPS XML: a whole problem in one file, for HUSTOJ, Hydro and QingdaoU.

use base64::prelude::{BASE64_STANDARD, Engine};
use maltius_sets::Test;

use super::hydro;
use crate::files::{Contents, stem};
use crate::problem::{Packager, Problem};
use crate::profile::{Caps, HYDRO_TIME, Profile};
use crate::solutions;
use crate::statement::{self, Parts};
use crate::xml::Element;

pub const FILE: &str = "problem.xml";

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "fps",
        container: Some(FILE),
        notes_folder: None,
        caps: Caps { bytes: Some(64 << 20), ..Caps::HYDRO },
        ..Profile::BARE
    },
    write,
};

/// The address of a picture. The judge replaces this text wherever it occurs, so it is one that
/// cannot be part of another picture's address.
fn address(name: &str) -> String {
    format!("/upload/{name}")
}

fn write(problem: &Problem, contents: &mut Contents) {
    let Parts { story, input, output, notes } =
        Parts::of(problem, problem.main(), contents).relinked(address);
    if problem.editions.len() > 1 {
        let language = &problem.main().language;
        contents.note(format!(
            "An FPS file holds only one statement, so the language {language} was used. Choose \
             another with --language."
        ));
    }
    let prose = |name: &str, markdown: &str| Element::cdata(name, statement::html(markdown));
    let mut item = Element::new("item").holding([
        Element::cdata("title", &problem.main().title),
        Element::cdata("time_limit", problem.limits.time.as_millis()).with("unit", "ms"),
        Element::cdata("memory_limit", problem.limits.memory_mib).with("unit", "mb"),
        prose("description", &story),
        prose("input", &input),
        prose("output", &output),
    ]);
    let pair = |kind: &str, test: &Test| {
        let input = Element::cdata(&format!("{kind}_input"), test.input());
        [input, Element::cdata(&format!("{kind}_output"), test.answer())]
    };
    item.children.extend(problem.samples().flat_map(|(_, test)| pair("sample", test)));
    for (test, files) in problem.originals() {
        item.children.extend(pair("test", test).map(|side| side.with("name", stem(&files.input))));
    }
    item.children.extend((!notes.is_empty()).then(|| prose("hint", &notes)));
    item.children.extend(problem.author.as_ref().map(|author| Element::cdata("source", author)));
    for (name, bytes) in &problem.main().pictures {
        let base64 = Element::cdata("base64", BASE64_STANDARD.encode(bytes));
        item.children
            .push(Element::new("img").holding([Element::cdata("src", address(name)), base64]));
    }

    // Hydro shows each `solution` element to every visitor, so the file has none.
    let names = problem.solutions.unwrap_or_default().iter().map(solutions::path_of);
    solutions::note_left_out(contents, "Hydro would publish the solutions of an FPS file", names);
    // QingdaoU takes no later version.
    contents.add(FILE, Element::new("fps").with("version", "1.2").holding([item]).to_document());

    if hydro::warn_of_limits(problem, contents) {
        contents.warn(format!(
            "Hydro will fail every Java submission, because it doubles Java's time limit and allows \
             only {HYDRO_TIME:?} for all tests together; HUSTOJ and QingdaoU are not affected"
        ));
    }
}

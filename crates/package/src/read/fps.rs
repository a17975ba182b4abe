//! Reads FPS XML, as Hydro imports it.

use maltius_run::{Expected, Submission};
use maltius_sets::LoadError;
use maltius_work::units::{mebibytes, time};
use serde_json::Value;

use super::LOADED_FPS;
use super::listing::Listing;
use super::root::Root;
use super::section::{self, Section};
use crate::info::TestRules;
use crate::judges::Platform;

pub fn read(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    let mut fps = root.xml(LOADED_FPS)?.section("fps");
    fps.ignore("version url generator");
    let mut items = fps.sections("item");
    let [item] = &mut items[..] else {
        root.not_applied(LOADED_FPS, "all settings, because the file is not one problem");
        items.iter_mut().for_each(Section::ignore_rest);
        return Ok(());
    };
    item.ignore("title description input output hint source url img template");
    item.ignore("sample_input sample_output test_output");
    // HUSTOJ takes points from a name such as `easy[30]`, and Hydro does not.
    let name = |test: &Value| Some(test["name"].as_str().unwrap_or_default().to_owned());
    let names = item.take("test_input", |tests| section::list(tests, name)).unwrap_or_default();
    if let Some(name) = names.iter().find(|name| name.contains('[')) {
        item.not_applied("test_input.name", &format!("{name}, whose points count on HUSTOJ"));
    }

    let info = &mut listing.info;
    (info.platform, info.is_for_summed_time) = (Some(Platform::HYDRO), true);
    info.limits.time = item.take("time_limit", |it| time(&quantity(it)?, "s"));
    info.limits.memory_mib = item.take("memory_limit", |it| mebibytes(&quantity(it)?, "m"));
    for (number, mut solution) in (1..).zip(item.sections("solution")) {
        let name = format!("solution{number}");
        let (language, source) = (solution.text("language"), solution.text("text"));
        let path = match language.as_deref().unwrap_or_default() {
            "C" => format!("{name}.c"),
            "C++" => format!("{name}.cpp"),
            "Python" => format!("{name}.py"),
            // These judges run the class `Main`, whose file must have its name.
            "Java" => format!("{name}/Main.java"),
            other => {
                info.warnings.push(format!("the solution in {other:?} is left out"));
                continue;
            }
        };
        let single = Submission::new(&path, Expected::Accepted, source.unwrap_or_default());
        info.solutions.push(Submission { name: path.replace("/Main.java", ""), ..single }.into());
    }

    let (samples, tests): (Vec<_>, Vec<_>) =
        root.found_inputs().into_iter().partition(|input| input.starts_with("sample"));
    if !samples.is_empty() && !tests.is_empty() {
        info.assumptions.push("Hydro runs no sample, but HUSTOJ runs the first.".into());
    }
    listing.add_found(tests, TestRules::default());
    super::hydro::note_caps(listing);
    Ok(())
}

/// The number in an element, followed by the unit that the element names.
fn quantity(element: &Value) -> Option<String> {
    let number = section::text(element.get("text").unwrap_or(element))?;
    Some(format!("{number} {}", element["unit"].as_str().unwrap_or_default()))
}

//! The files of the page, which are embedded in the binary.

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../assets/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded!(
    "index.html" "icon.svg" "page.css" "board.css" "panels.css"
    "api.js" "board.js" "dom.js" "edit-panel.js" "engine.js" "export.js" "game.js" "game-panel.js"
    "history.js" "keyboard.js" "main.js" "map.js" "overlays.js" "paste.js" "pointer.js" "program.js"
    "query.js" "random.js" "state.js" "storage.js" "tests.js" "verdict.js" "words.js"
);

/// The media type and the text of the file with this name. The empty name is the page itself.
pub fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = if name.is_empty() { "index.html" } else { name };
    let (_, text) = FILES.iter().find(|(own, _)| *own == name)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}

#[test]
fn every_module_that_is_imported_is_embedded() {
    let imports = FILES.iter().flat_map(|(_, text)| text.split("from \"./").skip(1));
    let names: Vec<_> = imports.filter_map(|rest| rest.split('"').next()).collect();
    assert!(names.contains(&"state.js"));
    // The file of types is named only in comments.
    for name in names.into_iter().filter(|&name| name != "types.js") {
        assert!(find(name).is_some(), "{name}");
    }
}

#[test]
fn the_page_has_the_colours_of_the_report() {
    use maltius_explain::svg::{BLUE, GREEN, INK, MUTED, SLATE, VERMILION, dark_theme};
    let (_, style) = find("page.css").unwrap();
    let theme = dark_theme();
    for light in [INK, MUTED, BLUE, VERMILION, GREEN, SLATE] {
        let (_, rule) = theme.split_once(&format!("[fill=\"{light}\"]{{fill:")).unwrap();
        let both = format!("light-dark({light}, {})", &rule[..light.len()]);
        assert!(style.contains(&both), "{both}");
    }
}

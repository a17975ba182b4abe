//! The pictures that a statement shows.

use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use maltius_work::words::shown;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::error::StatementError;
use super::render::parser;
use crate::files::{Files, distinct};
use crate::text::{self, line_at};

/// The most that a picture or a PDF may have.
const MOST_MIB: u64 = 16;

/// The pictures of all statements, which share one folder in most packages.
#[derive(Default)]
pub struct Gallery {
    /// The pictures by names that every judge takes.
    pictures: Files,
    /// The files that were read.
    pub paths: Vec<PathBuf>,
}

impl Gallery {
    /// Reads the pictures that a statement shows, from paths that are relative to `folder`. Returns
    /// the text with each picture's new name in place of its path, and the pictures by those names.
    pub fn gather(
        &mut self,
        source: &str,
        folder: &Path,
    ) -> Result<(String, Files), StatementError> {
        let mut own = Files::new();
        let source = replaced(source, |address, offset| {
            let path = folder.join(&*percent_decode_str(address).decode_utf8_lossy());
            let name = self.add(&path).map_err(|cause| StatementError::Picture {
                line: line_at(source, offset),
                path: shown(&path),
                cause,
            })?;
            own.insert(name.clone(), self.pictures[&name].clone());
            Ok(name)
        })?;
        Ok((source, own))
    }

    fn add(&mut self, path: &Path) -> Result<String, String> {
        let bytes = read_binary(path)?;
        // Only a real picture is shipped, so a wrong path cannot publish a secret file.
        let extension = match infer::get(&bytes).map(|kind| kind.extension()) {
            Some(extension @ ("png" | "jpg" | "gif")) => extension,
            _ if is_svg(&bytes) => "svg",
            _ => return Err("it is not a PNG, JPEG, GIF or SVG file".into()),
        };
        self.paths.push(path.into());
        if let Some((name, _)) = self.pictures.iter().find(|(_, known)| **known == bytes) {
            return Ok(name.clone());
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let words = stem.split(|symbol: char| !symbol.is_ascii_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let name = format!("{}.{extension}", if stem.is_empty() { "picture" } else { &stem });
        let name = distinct(&name, &mut self.pictures.keys().map(|it| it.to_lowercase()).collect());
        self.pictures.insert(name.clone(), bytes);
        Ok(name)
    }
}

fn is_svg(bytes: &[u8]) -> bool {
    let text = maltius_sets::text(bytes);
    maltius_sets::xml::parse(&text).is_ok_and(|it| it.root_element().has_tag_name("svg"))
}

/// Reads a picture or a PDF. The error is the cause of a failure.
pub fn read_binary(path: &Path) -> Result<Vec<u8>, String> {
    match path.metadata().map_err(|cause| cause.to_string())? {
        file if !file.is_file() => Err("it is not an ordinary file".into()),
        file if file.len() > MOST_MIB << 20 => Err(format!("it is over {MOST_MIB} MiB")),
        _ => fs::read(path).map_err(|cause| cause.to_string()),
    }
}

/// Whether an address is that of a file of the setter's, and not of a picture on the web.
pub fn is_local(address: &str) -> bool {
    !address.contains(':')
}

/// The Markdown with the address that a judge wants in place of each picture's name.
pub fn relinked(markdown: &str, address: impl Fn(&str) -> String) -> String {
    let Ok(markdown) = replaced::<Infallible>(markdown, |name, _| Ok(address(name)));
    markdown
}

/// The Markdown with the pictures themselves in it, so that it needs no other file.
pub fn embedded(markdown: &str, pictures: &Files) -> String {
    relinked(markdown, |name| {
        let Some(bytes) = pictures.get(name) else { return name.into() };
        let kind = infer::get(bytes).filter(|_| !name.ends_with(".svg"));
        let kind = kind.map_or("image/svg+xml", |kind| kind.mime_type());
        format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
    })
}

/// Gives each local picture a new address. `change` gets the old one, and its offset in the text.
fn replaced<E>(
    source: &str,
    mut change: impl FnMut(&str, usize) -> Result<String, E>,
) -> Result<String, E> {
    let (mut result, mut done) = (String::new(), 0);
    let mut events = parser(source).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let Event::Start(Tag::Image { dest_url, .. }) = event else { continue };
        if is_local(&dest_url) {
            let caption = text::markdown(&caption(&mut events.by_ref().map(|(event, _)| event)));
            result += &source[done..range.start];
            result += &format!("![{caption}]({})", change(&dest_url, range.start)?);
            done = range.end;
        }
    }
    Ok(result + &source[done..])
}

/// Reads the rest of a picture's element, and returns its words.
pub fn caption<'a>(events: &mut impl Iterator<Item = Event<'a>>) -> String {
    let inside = events.take_while(|event| *event != Event::End(TagEnd::Image));
    let words = inside.map(|event| match event {
        Event::Text(words) | Event::Code(words) | Event::InlineMath(words) => words.into_string(),
        Event::SoftBreak => " ".into(),
        _ => String::new(),
    });
    words.collect()
}

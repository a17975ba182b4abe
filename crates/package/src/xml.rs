//! A tree of XML elements, to write a package's files from and to read them into.

use std::io;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesCData, BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::text::is_unprintable;

/// No package nests its elements half as deep.
const DEEPEST: usize = 32;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
    is_cdata: bool,
}

impl Element {
    pub fn new(name: &str) -> Element {
        Element { name: name.into(), ..Element::default() }
    }

    /// An element that holds only this text.
    pub fn text(name: &str, text: impl ToString) -> Element {
        Element { text: printable(&text.to_string()), ..Element::new(name) }
    }

    /// An element that holds only this text, as character data.
    pub fn cdata(name: &str, text: impl ToString) -> Element {
        Element { is_cdata: true, ..Element::text(name, text) }
    }

    /// Adds an attribute.
    pub fn with(mut self, key: &str, value: impl ToString) -> Element {
        self.attributes.push((key.into(), printable(&value.to_string())));
        self
    }

    /// Adds children.
    pub fn holding(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.children.extend(children);
        self
    }

    /// A whole file with this element as its root.
    pub fn to_document(&self) -> Vec<u8> {
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
        let declaration = BytesDecl::new("1.0", Some("UTF-8"), None);
        let written = writer.write_event(Event::Decl(declaration));
        written.and_then(|()| self.write(&mut writer)).expect("XML can be written to memory");
        [writer.into_inner(), b"\n".into()].concat()
    }

    /// Reads a whole file, and returns its root.
    pub fn read(document: &str) -> Result<Element, Box<dyn std::error::Error>> {
        let mut reader = Reader::from_str(document);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut element) = (Vec::new(), Element::default());
        loop {
            match reader.read_event()? {
                Event::Start(_) if open.len() == DEEPEST => return Err("it nests too deep".into()),
                Event::Start(start) => {
                    open.push(std::mem::replace(&mut element, Element::new(start.name().as_ref())));
                    for attribute in start.attributes() {
                        let attribute = attribute?;
                        let value = unescape(&attribute.value)?;
                        element.attributes.push((attribute.key.as_ref().into(), value.into()));
                    }
                }
                Event::End(_) if open.len() == 1 => return Ok(element),
                Event::End(_) => element = open.pop().unwrap_or_default().holding([element]),
                Event::Text(piece) => element.text += &piece.xml10_content(),
                Event::CData(piece) => element.text += &piece.xml10_content(),
                Event::GeneralRef(entity) => element.text += &unescape(&format!("&{};", &*entity))?,
                Event::Eof => return Err("it is cut off".into()),
                _ => {}
            }
        }
    }

    pub fn attribute(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    /// The elements at a path of names below this one, such as `tests/test`.
    pub fn find(&self, path: &str) -> Vec<&Element> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents.into_iter().flat_map(|parent| &parent.children);
            children.filter(|child| child.name == name).collect()
        })
    }

    /// The text of the first element at a path, without spaces around it.
    pub fn text_at(&self, path: &str) -> Option<&str> {
        self.find(path).first().map(|element| element.text.trim())
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let attributes = self.attributes.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let start = BytesStart::new(&self.name).with_attributes(attributes);
        if self.text.is_empty() && self.children.is_empty() {
            return writer.write_event(Event::Empty(start));
        }
        writer.write_event(Event::Start(start))?;
        if self.is_cdata {
            BytesCData::escaped(&self.text)
                .try_for_each(|piece| writer.write_event(Event::CData(piece)))?;
        } else if !self.text.is_empty() {
            writer.write_event(Event::Text(BytesText::new(&self.text)))?;
        }
        self.children.iter().try_for_each(|child| child.write(writer))?;
        writer.write_event(Event::End(BytesEnd::new(&self.name)))
    }
}

/// The text with a space for each character that XML cannot hold.
fn printable(text: &str) -> String {
    text.replace(|symbol| is_unprintable(symbol) && !"\t\r\n".contains(symbol), " ")
}

//! A tree of XML elements from which a package's XML file is written.

use std::io;

use maltius_sets::xml::printable;
use quick_xml::Writer;
use quick_xml::events::{BytesCData, BytesDecl, BytesEnd, BytesStart, BytesText, Event};

#[derive(Default)]
pub struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    text: String,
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

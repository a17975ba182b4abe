//! Reading XML that other people wrote.

use roxmltree::{Document, Node, ParsingOptions};

/// This limit bounds the memory that a document of tiny elements can take.
const MOST_NODES: u32 = 1 << 21;

/// Replaces each character that XML forbids with a space. Some judges export such characters.
pub fn printable(text: &str) -> String {
    let is_forbidden = |symbol| matches!(symbol, '\0'..'\t' | '\x0b' | '\x0c' | '\x0e'..' ' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ")
}

/// Parses a [`printable`] document. The document may have a DOCTYPE, but it may not declare
/// entities, because they can make a small file expand to gigabytes.
pub fn parse(text: &str) -> Result<Document<'_>, roxmltree::Error> {
    let allow_dtd = !text.contains("<!ENTITY");
    let options = ParsingOptions { allow_dtd, nodes_limit: MOST_NODES, ..Default::default() };
    Document::parse_with_options(text.trim_start(), options)
}

/// Returns the text that stands directly inside an element.
pub fn content(element: Node) -> String {
    element.children().filter(Node::is_text).filter_map(|piece| piece.text()).collect()
}

/// Returns the elements at a path of names below an element, such as `tests/test`.
pub fn find<'a, 'input>(element: Node<'a, 'input>, path: &str) -> Vec<Node<'a, 'input>> {
    path.split('/').fold(vec![element], |parents, name| {
        let children = parents.iter().flat_map(Node::children);
        children.filter(|child| child.has_tag_name(name)).collect()
    })
}

/// Returns the text of the first element at a path, without the spaces around it.
pub fn text_at(element: Node, path: &str) -> Option<String> {
    find(element, path).first().map(|&found| content(found).trim().into())
}

#[test]
fn untidy_documents_are_read_and_entities_are_refused() {
    let text =
        printable("\n<?xml version='1.0'?><!DOCTYPE a><a>x\x1a<!-- y --><![CDATA[z\r\n]]></a>");
    assert_eq!(content(parse(&text).unwrap().root_element()), "x z\n");
    assert!(parse("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>").is_err());
    assert!(parse(&"<a>".repeat(100_000)).is_err());
}

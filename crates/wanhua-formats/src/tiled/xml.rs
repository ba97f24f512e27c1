//! An XML file as a tree of elements.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{FormatError, Result, quote};

/// Far more than groups of layers ever nest, and far less than would overflow the stack.
const MAX_DEPTH: usize = 100;

#[derive(Default)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) children: Vec<Element>,
    pub(super) line: usize,
    attributes: Vec<(String, String)>,
}

/// The root element.
pub(super) fn parse(text: &str) -> Result<Element> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let (mut line, mut counted) = (1, 0);
    loop {
        let position = reader.buffer_position() as usize;
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let damaged = |cause: &dyn std::fmt::Display| {
            FormatError::at(line, format!("the XML is damaged ({cause}); save it again from Tiled"))
        };
        match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(damaged(&format!("it nests more than {MAX_DEPTH} deep")));
            }
            Event::Start(tag) => open.push(start(&tag, line).map_err(|error| damaged(&error))?),
            Event::Text(text) => open.last_mut().into_iter().for_each(|e| e.text.push_str(&text)),
            Event::End(_) => {
                let element = open.pop().unwrap_or_default();
                match open.last_mut() {
                    Some(parent) => parent.children.push(element),
                    None => return Ok(element),
                }
            }
            Event::Eof => return Err(damaged(&"it is truncated")),
            _ => {}
        }
    }
}

fn start(tag: &BytesStart, line: usize) -> quick_xml::Result<Element> {
    let mut element = Element { name: tag.name().0.to_owned(), line, ..Element::default() };
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        element.attributes.push((attribute.key.0.to_owned(), value.into_owned()));
    }
    Ok(element)
}

impl Element {
    pub(super) fn all(&self, name: &'static str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &'static str) -> Option<&Element> {
        self.all(name).next()
    }

    /// An attribute, if it is there.
    pub(super) fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let found = self.attributes.iter().find(|(key, _)| key == name);
        let wrong = |value| {
            let message = format!("`{name}` of <{}> cannot be {}", self.name, quote(value));
            FormatError::at(self.line, message)
        };
        found.map(|(_, value)| value.trim().parse().map_err(|_| wrong(value))).transpose()
    }

    /// An attribute or, if it is absent, zero or empty.
    pub(super) fn get<T: FromStr + Default>(&self, name: &str) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or_default())
    }
}

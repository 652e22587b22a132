//! XML as a stream of elements, for GraphML and GEXF. Namespaces are passed over.

use std::borrow::Cow;
use std::io::{BufReader, Read, Take};
use std::ops::Range;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::check_nesting;
use crate::formats::Input;
use crate::formats::input::check_length;
use crate::limits;
use crate::problem::{Problem, Result};

pub struct Xml {
    reader: Reader<Take<BufReader<Box<dyn Read + Send>>>>,
    buffer: Vec<u8>,
    depth: usize,
}

/// A start tag, and its place in the text.
pub struct Element {
    tag: BytesStart<'static>,
    pub span: Range<usize>,
}

impl Element {
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn get(&self, name: &str) -> Result<Option<Cow<'_, str>>> {
        let attribute = self.tag.try_get_attribute(name).map_err(|error| self.blame(malformed(error)))?;
        let value = attribute.map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0));
        value.transpose().map_err(|error| self.blame(malformed(error)))
    }

    pub fn require(&self, name: &str) -> Result<Cow<'_, str>> {
        self.get(name)?
            .ok_or_else(|| self.blame(Problem::new(format!("this {} has no `{name}`", self.name()))))
    }

    /// What an attribute says of direction, if it is there.
    pub fn direction(&self, name: &str) -> Result<Option<bool>> {
        match self.get(name)?.as_deref() {
            None => Ok(None),
            Some("true" | "1" | "directed") => Ok(Some(true)),
            Some("false" | "0" | "undirected" | "mutual") => Ok(Some(false)),
            Some(other) => Err(self.blame(Problem::new(format!("`{other}` is not a direction")))),
        }
    }

    pub fn blame(&self, problem: Problem) -> Problem {
        problem.spanning(self.span.clone())
    }
}

impl Xml {
    /// Reads into the root element, which must be called `root`.
    pub fn open(input: &Input, root: &str) -> Result<Self> {
        let mut reader = Reader::from_reader(BufReader::with_capacity(1 << 16, input.stream()?).take(0));
        reader.config_mut().expand_empty_elements = true;
        let mut xml = Self { reader, buffer: Vec::new(), depth: 0 };
        match xml.child()? {
            Some(element) if element.name() == root => Ok(xml),
            Some(element) => {
                Err(element.blame(Problem::new(format!("this XML is not a graph: it has no <{root}>"))))
            }
            None => Err(Problem::new(format!("the file has no <{root}>"))),
        }
    }

    /// Makes sure that nothing but comments follows the root element, which has ended.
    pub fn close(mut self) -> Result<()> {
        self.child()?
            .map_or(Ok(()), |element| Err(element.blame(malformed("there is a second root element"))))
    }

    /// Goes into the next element inside the open one, or else out of the open one.
    pub fn child(&mut self) -> Result<Option<Element>> {
        self.child_after(|_| {})
    }

    /// Goes out of the open element, and gives its own text. `inner` must read each element inside it.
    pub fn text(&mut self, mut inner: impl FnMut(&mut Self, Element) -> Result<()>) -> Result<String> {
        let mut text = String::new();
        while let Some(element) = self.child_after(|part| text.push_str(part))? {
            inner(self, element)?;
        }
        Ok(text)
    }

    /// Goes out of the open element.
    pub fn skip(&mut self) -> Result<()> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    /// As [`Self::child`], showing `take` the text on the way.
    fn child_after(&mut self, mut take: impl FnMut(&str)) -> Result<Option<Element>> {
        loop {
            self.buffer.clear();
            self.reader.get_mut().set_limit(limits::LINE_BYTES + 1);
            let start = self.reader.buffer_position() as usize;
            let event = self.reader.read_event_into(&mut self.buffer);
            let span = start..self.reader.buffer_position() as usize;
            check_length(span.len(), limits::LINE_BYTES, "length of a tag or a text")?;
            let blame = |problem: Problem| problem.spanning(span.clone());
            match event.map_err(|error| blame(unparsed(&error)))? {
                Event::Start(tag) => {
                    self.depth += 1;
                    check_nesting(self.depth).map_err(blame)?;
                    return Ok(Some(Element { tag: tag.into_owned(), span }));
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Eof => return Err(blame(cut_short())),
                Event::Text(text) => take(&text.xml10_content()),
                Event::CData(text) => take(&text.xml10_content()),
                Event::GeneralRef(reference) => take(&resolved(&reference).map_err(blame)?),
                Event::DocType(text) if text.contains("<!ENTITY") => {
                    let problem = Problem::new(
                        "entities of a file's own are not read, since they can expand without bound",
                    );
                    return Err(blame(problem.help("write the text where it is used")));
                }
                _ => {}
            }
        }
    }
}

fn resolved(reference: &BytesRef) -> Result<String> {
    let named = || resolve_predefined_entity(reference).map(str::to_owned);
    let text = reference.resolve_char_ref().map_err(malformed)?.map(String::from).or_else(named);
    text.ok_or_else(|| malformed(format!("there is no entity `&{};`", &**reference)))
}

/// A syntax error is always a construct that the file ends inside.
fn unparsed(error: &quick_xml::Error) -> Problem {
    match error {
        quick_xml::Error::Syntax(cause) => cut_short().help(cause.to_string()),
        _ => malformed(error),
    }
}

fn cut_short() -> Problem {
    Problem::new("the file is cut short: its elements are not all closed")
}

fn malformed(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("this is not well-formed XML: {cause}"))
}

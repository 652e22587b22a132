//! Node-link JSON, as networkx writes it and D3 reads it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Graph;
use crate::chain::{Scalar, State};
use crate::problem::{Problem, Result};

#[derive(Deserialize)]
struct Document<'a> {
    directed: Option<bool>,
    #[serde(borrow)]
    nodes: Vec<&'a RawValue>,
    /// networkx says `edges` from version 3.6 on.
    #[serde(borrow, alias = "edges")]
    links: Vec<&'a RawValue>,
}

/// Values stay as they are written, so that numbers keep their digits and faults their places.
type Object<'a> = BTreeMap<Cow<'a, str>, &'a RawValue>;

pub fn read<W: Scalar>(source: &str) -> Result<Vec<Graph<W>>> {
    let document: Document = serde_json::from_str(source).map_err(|error| unparsed(&error, source))?;
    let mut reader = Reader { source, graph: Graph::new(document.directed), has_numeric_ids: false };
    document.nodes.iter().try_for_each(|node| reader.add_node(node))?;
    document.links.iter().try_for_each(|link| reader.add_link(link))?;
    Ok(vec![reader.graph])
}

struct Reader<'a, W> {
    source: &'a str,
    graph: Graph<W>,
    /// Otherwise a number at the end of a link is a place in the list of nodes, as it is in D3.
    has_numeric_ids: bool,
}

impl<W: Scalar> Reader<'_, W> {
    fn add_node(&mut self, written: &RawValue) -> Result<()> {
        let node = self.object(written)?;
        let label = node.get("label").or(node.get("name")).map(|label| text(label));
        let id = match (node.get("id"), &label) {
            (Some(id), _) => text(id),
            (None, Some(label)) if self.graph.nodes.find(label).is_none() => label.clone(),
            (None, _) => self.graph.nodes.len().to_string().into(),
        };
        self.has_numeric_ids |= node.get("id").is_some_and(|id| id.get().parse::<f64>().is_ok());
        let span = self.span(written);
        let state = self.graph.nodes.declare(&id).map_err(|problem| problem.spanning(span))?;
        if let Some(label) = label.filter(|label| *label != id) {
            self.graph.nodes.label(state, &label);
        }
        Ok(())
    }

    fn add_link(&mut self, written: &RawValue) -> Result<()> {
        let mut link = self.object(written)?;
        let mut end = |side| {
            let lacking =
                || Problem::new("a link needs both a `source` and a `target`").spanning(self.span(written));
            self.node(link.remove(side).ok_or_else(lacking)?)
        };
        let ends = [end("source")?, end("target")?];
        let edge = self.graph.join(ends, None)?;
        for (name, value) in link {
            self.graph.set(edge, &name, &text(value), self.span(value));
        }
        Ok(())
    }

    fn node(&self, end: &RawValue) -> Result<State> {
        let place = end.get().parse::<usize>().ok().filter(|_| !self.has_numeric_ids);
        let by_place = place.filter(|&place| place < self.graph.nodes.len()).map(State::new);
        // Ids may be digits in quotation marks, where the links have plain numbers.
        let found = self.graph.nodes.find(&text(end)).or(by_place);
        let message = || format!("a link ends at `{}`, and no node has that id", text(end));
        found.ok_or_else(|| Problem::new(message()).spanning(self.span(end)))
    }

    fn object<'v>(&self, value: &'v RawValue) -> Result<Object<'v>> {
        let problem = |_| Problem::new("an object in `{` and `}` is needed here").spanning(self.span(value));
        serde_json::from_str(value.get()).map_err(problem)
    }

    fn span(&self, value: &RawValue) -> Range<usize> {
        let start = value.get().as_ptr().addr() - self.source.as_ptr().addr();
        start..start + value.get().len()
    }
}

/// A string's content, nothing for `null`, and any other value without its spaces.
fn text(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        written if written.starts_with('"') => {
            serde_json::from_str::<String>(written).unwrap_or_default().into()
        }
        written if written.starts_with('[') => written.split_whitespace().collect::<String>().into(),
        written => written.into(),
    }
}

fn unparsed(error: &serde_json::Error, source: &str) -> Problem {
    let line: usize = source.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let (place, cause) = (line + error.column().saturating_sub(1), error.to_string());
    let cause = cause.rsplit_once(" at line").map_or(&*cause, |(cause, _)| cause);
    Problem::new(format!("this is not node-link JSON: {cause}"))
        .help("a network is {\"nodes\": [{\"id\": \"a\"}, ...], \"links\": [{\"source\": \"a\", \"target\": \"b\"}, ...]}")
        .spanning(place..place + 1)
}

//! GraphML, as networkx, igraph, Gephi and yEd write it. Graphs inside nodes join the outer graph.

use roxmltree::{Document, Node, ParsingOptions};

use super::{Graph, check_nesting, second_graph};
use crate::chain::Scalar;
use crate::formats::{Literal, Problem, Result, Settings, looks_numeric};

pub(super) fn read<W: Scalar>(source: &str) -> Result<Graph<W>> {
    check_markup(source)?;
    let body = source.trim_start();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(body, options).map_err(|error| malformed(source, body, &error))?;
    let reader = Reader { source, margin: source.len() - body.len(), root: document.root_element() };
    reader.graph()
}

/// The XML parser recurses and expands entities, so depth and entities are refused before it starts.
fn check_markup(source: &str) -> Result<()> {
    let (mut depth, mut offset) = (0usize, 0);
    while let Some(start) = source[offset..].find('<').map(|found| offset + found) {
        let rest = &source[start..];
        if rest.starts_with("<!ENTITY") {
            let problem =
                Problem::new("entities of a file's own are not read, since they can expand without bound");
            return Err(problem.help("write the text where it is used").at(source, start..start + 8));
        }
        let ends = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", "!")];
        if let Some((_, closing)) = ends.iter().find(|(opening, _)| rest.starts_with(opening)) {
            offset = start + rest.find(closing).map_or(rest.len(), |end| end + closing.len());
            continue;
        }
        let tag = &rest[..tag_length(rest)];
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with("/>") {
            depth += 1;
        }
        offset = start + tag.len();
        check_nesting(depth).map_err(|problem| problem.at(source, start..offset))?;
    }
    Ok(())
}

/// Up to the first `>` that is not in an attribute's value.
fn tag_length(text: &str) -> usize {
    let mut quote = None;
    for (offset, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return offset + 1,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    text.len()
}

fn malformed(source: &str, body: &str, error: &roxmltree::Error) -> Problem {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        let end = source.trim_end().len();
        return Problem::new("the file is cut short: `</graphml>` is missing").at(source, end..end);
    }
    let place = error.pos();
    let above: usize =
        body.split_inclusive('\n').take((place.row as usize).saturating_sub(1)).map(str::len).sum();
    let before: usize =
        body[above..].chars().take((place.col as usize).saturating_sub(1)).map(char::len_utf8).sum();
    let start = source.len() - body.len() + above + before;
    let cause = error.to_string().replace(&format!(" at {place}"), "");
    Problem::new(format!("this is not well-formed XML: {cause}")).at(source, start..start + 1)
}

/// A declared attribute.
struct Key<'a> {
    id: &'a str,
    default: Option<&'a str>,
}

struct Reader<'a> {
    source: &'a str,
    /// Blank space above the XML, which the parser does not see.
    margin: usize,
    root: Node<'a, 'a>,
}

fn children<'a>(parent: Node<'a, 'a>, tag: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |child| child.tag_name().name() == tag)
}

/// The first of `keys` that an element has a value for, or else the first default, with its place.
fn value<'a>(element: Node<'a, 'a>, keys: &[Key<'a>]) -> Option<(&'a str, Node<'a, 'a>)> {
    let filled = |text: &'a str| Some(text.trim()).filter(|text| !text.is_empty());
    let given = keys.iter().find_map(|key| {
        let data = children(element, "data").find(|data| data.attribute("key") == Some(key.id))?;
        Some((filled(data.text()?)?, data))
    });
    given.or_else(|| keys.iter().find_map(|key| Some((filled(key.default?)?, element))))
}

/// The text that yEd draws on a node or an edge.
fn drawn_label<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    let drawing = children(node, "data").flat_map(|data| data.descendants());
    let labels = drawing.filter(|part| matches!(part.tag_name().name(), "NodeLabel" | "EdgeLabel"));
    labels.filter_map(|label| label.text()).map(str::trim).find(|text| !text.is_empty())
}

impl<'a> Reader<'a> {
    fn blame(&self, element: Node, problem: Problem) -> Problem {
        problem.at(self.source, self.margin + element.range().start..self.margin + element.range().end)
    }

    fn attribute(&self, element: Node<'a, 'a>, name: &str) -> Result<&'a str> {
        let message = || format!("this {} has no `{name}`", element.tag_name().name());
        element.attribute(name).ok_or_else(|| self.blame(element, Problem::new(message())))
    }

    /// The keys of a `domain` with these names, best first. A name that is not declared is its own id.
    fn keys(&self, domain: &str, names: &[&'a str]) -> Vec<Key<'a>> {
        let mut keys = Vec::new();
        for &name in names {
            let declared = children(self.root, "key").filter(|key| {
                [domain, "all"].contains(&key.attribute("for").unwrap_or("all"))
                    && key
                        .attribute("attr.name")
                        .or(key.attribute("id"))
                        .is_some_and(|own| own.eq_ignore_ascii_case(name))
            });
            keys.extend(declared.filter_map(|key| {
                let default = children(key, "default").find_map(|default| default.text());
                Some(Key { id: key.attribute("id")?, default })
            }));
            if children(self.root, "key").all(|key| key.attribute("id") != Some(name)) {
                keys.push(Key { id: name, default: None });
            }
        }
        keys
    }

    fn graph<W: Scalar>(&self) -> Result<Graph<W>> {
        let mut outer = children(self.root, "graph");
        let Some(top) = outer.next().filter(|_| self.root.tag_name().name() == "graphml") else {
            return Err(self.blame(
                self.root,
                Problem::new("this XML is not GraphML: it has no <graph> in a <graphml>"),
            ));
        };
        if let Some(second) = outer.next() {
            return Err(self.blame(second, second_graph()));
        }
        let mut graph = Graph::new();
        for key in Settings::KEYS {
            if let Some((text, place)) = value(top, &self.keys("graph", &[key])) {
                graph.settings.set(key, text).map_err(|problem| self.blame(place, problem))?;
            }
        }
        let in_graph = |part: &Node| part.parent().is_some_and(|parent| parent.tag_name().name() == "graph");
        let parts =
            |tag| top.descendants().filter(move |part| part.tag_name().name() == tag).filter(in_graph);
        if let Some(hyperedge) = parts("hyperedge").next() {
            let problem = Problem::new("a walker cannot follow a hyperedge");
            return Err(self.blame(hyperedge, problem.help("replace it with edges between pairs of nodes")));
        }
        let labels = self.keys("node", &["label", "name"]);
        let weights = [&["weight", "value"][..], &["count", "probability"], &["label"]]
            .map(|names| self.keys("edge", names));
        parts("node").try_for_each(|node| self.add_node(&mut graph, node, &labels))?;
        parts("edge").try_for_each(|edge| self.add_edge(&mut graph, edge, &weights))?;
        if parts("edge").next().is_none() && top.attribute("edgedefault") == Some("directed") {
            graph.declare_directed();
        }
        Ok(graph)
    }

    fn add_node<W>(&self, graph: &mut Graph<W>, element: Node<'a, 'a>, keys: &[Key<'a>]) -> Result<()> {
        let id = self.attribute(element, "id")?;
        let node = graph.nodes.declare(id).map_err(|problem| self.blame(element, problem))?;
        let label = value(element, keys).map(|(text, _)| text).or_else(|| drawn_label(element));
        if let Some(label) = label.filter(|&label| label != id.trim()) {
            graph.nodes.label(node, label);
        }
        Ok(())
    }

    fn add_edge<W: Scalar>(
        &self,
        graph: &mut Graph<W>,
        element: Node<'a, 'a>,
        [weights, counts, labels]: &[Vec<Key<'a>>; 3],
    ) -> Result<()> {
        let end = |name| {
            graph.nodes.find(self.attribute(element, name)?).map_err(|problem| self.blame(element, problem))
        };
        let weight = value(element, weights)
            .or_else(|| value(element, counts).filter(|(text, _)| looks_numeric(text)));
        let label = || value(element, labels).map(|(text, _)| text).or_else(|| drawn_label(element));
        graph.weighing.count(weight.is_some(), weight.is_none().then(label).flatten());
        let weight = match weight {
            Some((text, place)) => Literal::parse(text).map_err(|problem| self.blame(place, problem))?.value,
            None => W::one(),
        };
        let usual = || element.ancestors().find_map(|graph| graph.attribute("edgedefault"));
        let directed = match element.attribute("directed").or_else(usual) {
            None => None,
            Some("true" | "1" | "directed") => Some(true),
            Some("false" | "0" | "undirected") => Some(false),
            Some(other) => {
                return Err(self.blame(element, Problem::new(format!("`{other}` is not a direction"))));
            }
        };
        graph.edges.push(end("source")?, end("target")?, weight, directed);
        Ok(())
    }
}

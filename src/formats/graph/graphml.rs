//! GraphML, as networkx, igraph, Gephi and yEd write it. Graphs inside nodes join the outer graph.

use std::ops::Range;

use hashbrown::HashMap;

use super::Graph;
use super::xml::{Element, Xml};
use crate::chain::Scalar;
use crate::formats::Input;
use crate::problem::{Problem, Result};

pub fn read<W: Scalar>(input: &Input) -> Result<Vec<Graph<W>>> {
    let mut reader =
        Reader { xml: Xml::open(input, "graphml")?, names: HashMap::new(), defaults: Vec::new() };
    let mut graphs = Vec::new();
    while let Some(element) = reader.xml.child()? {
        match element.name() {
            "key" => reader.key(&element)?,
            "graph" => {
                let mut graph = Graph::new(element.direction("edgedefault")?);
                graph.name = element.get("id")?.map(String::from);
                reader.graph(&mut graph, &element, None)?;
                graphs.push(graph);
            }
            _ => reader.xml.skip()?,
        }
    }
    reader.xml.close()?;
    for (name, value, span) in &reader.defaults {
        graphs.iter_mut().for_each(|graph| graph.set_default(name, value, span.clone()));
    }
    if graphs.is_empty() {
        return Err(Problem::new("this GraphML has no <graph>"));
    }
    Ok(graphs)
}

struct Reader {
    xml: Xml,
    /// The name of each key, by its id. One that is not declared is its own name.
    names: HashMap<String, String>,
    /// The name, the value and the place of each default for edges.
    defaults: Vec<(String, String, Range<usize>)>,
}

/// The content of a `<data>`.
struct Datum {
    name: String,
    text: String,
    /// What yEd draws, in markup of its own.
    drawn_label: Option<String>,
}

impl Reader {
    fn key(&mut self, key: &Element) -> Result<()> {
        let id = key.require("id")?;
        let name = key.get("attr.name")?.unwrap_or(id.clone()).into_owned();
        let is_for_edges = key.get("for")?.is_none_or(|domain| domain == "edge" || domain == "all");
        while let Some(element) = self.xml.child()? {
            let text = self.xml.text(|xml, _| xml.skip())?;
            if element.name() == "default" && is_for_edges {
                self.defaults.push((name.clone(), text, element.span));
            }
        }
        self.names.insert(id.into_owned(), name);
        Ok(())
    }

    fn graph<W: Scalar>(&mut self, graph: &mut Graph<W>, own: &Element, outer: Option<bool>) -> Result<()> {
        let directed = own.direction("edgedefault")?.or(outer);
        while let Some(element) = self.xml.child()? {
            match element.name() {
                "node" => self.node(graph, &element, directed)?,
                "edge" => self.edge(graph, &element, directed)?,
                "data" => {
                    let Datum { name, text, .. } = self.datum(&element)?;
                    graph.metadata.set(&name, text.trim()).map_err(|problem| element.blame(problem))?;
                }
                "hyperedge" => {
                    let problem = Problem::new("a walker cannot follow a hyperedge");
                    return Err(element.blame(problem.help("replace it with edges between pairs of nodes")));
                }
                _ => self.xml.skip()?,
            }
        }
        Ok(())
    }

    /// A node goes by its `label`, else its `name`, else what is drawn on it.
    fn node<W: Scalar>(&mut self, graph: &mut Graph<W>, own: &Element, directed: Option<bool>) -> Result<()> {
        let id = own.require("id")?;
        let node = graph.nodes.declare(&id).map_err(|problem| own.blame(problem))?;
        let mut labels: [Option<String>; 3] = Default::default();
        while let Some(element) = self.xml.child()? {
            match element.name() {
                "data" => {
                    let Datum { name, text, drawn_label } = self.datum(&element)?;
                    if let Some(rank) =
                        ["label", "name"].iter().position(|known| name.eq_ignore_ascii_case(known))
                    {
                        labels[rank] = Some(text).filter(|text| !text.trim().is_empty());
                    }
                    labels[2] = labels[2].take().or(drawn_label);
                }
                "graph" => self.graph(graph, &element, directed)?,
                _ => self.xml.skip()?,
            }
        }
        if let Some(label) = labels.into_iter().flatten().next().filter(|label| label.trim() != id.trim()) {
            // Space that runs over a line's end is the file's layout.
            graph.nodes.label(node, if label.starts_with('\n') { label.trim() } else { &label });
        }
        Ok(())
    }

    fn edge<W: Scalar>(&mut self, graph: &mut Graph<W>, own: &Element, directed: Option<bool>) -> Result<()> {
        let (from, to) = (own.require("source")?, own.require("target")?);
        let ends = [&*from, &*to].map(|id| (id, own.span.clone()));
        let edge = graph.add_edge(ends, own.direction("directed")?.or(directed))?;
        while let Some(element) = self.xml.child()? {
            match element.name() {
                "data" => match self.datum(&element)? {
                    Datum { drawn_label: Some(label), .. } => graph.set(edge, "label", &label, element.span),
                    Datum { name, text, .. } => graph.set(edge, &name, &text, element.span),
                },
                "graph" => self.graph(graph, &element, directed)?,
                _ => self.xml.skip()?,
            }
        }
        Ok(())
    }

    fn datum(&mut self, element: &Element) -> Result<Datum> {
        let (key, mut drawn_label) = (element.require("key")?, None);
        let text = self.xml.text(|xml, inner| find_drawn_label(xml, &inner, &mut drawn_label))?;
        Ok(Datum { name: self.names.get(&*key).map_or(&*key, String::as_str).to_owned(), text, drawn_label })
    }
}

fn find_drawn_label(xml: &mut Xml, element: &Element, found: &mut Option<String>) -> Result<()> {
    let text = xml.text(|xml, inner| find_drawn_label(xml, &inner, found))?;
    if matches!(element.name(), "NodeLabel" | "EdgeLabel") && !text.trim().is_empty() {
        found.get_or_insert_with(|| text.trim().to_owned());
    }
    Ok(())
}

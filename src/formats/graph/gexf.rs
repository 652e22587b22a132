//! GEXF, as Gephi and networkx write it. Nodes inside nodes join the outer graph, and times are passed over.

use hashbrown::{HashMap, HashSet};

use super::Graph;
use super::builder::Edge;
use super::xml::{Element, Xml};
use crate::chain::Scalar;
use crate::formats::Input;
use crate::problem::{Problem, Result};

pub fn read<W: Scalar>(input: &Input) -> Result<Vec<Graph<W>>> {
    let (mut xml, mut graphs) = (Xml::open(input, "gexf")?, Vec::new());
    while let Some(element) = xml.child()? {
        if element.name() != "graph" {
            xml.skip()?;
            continue;
        }
        // By the specification, edges are undirected and weigh 1 unless the file says otherwise.
        let mut graph = Graph::new(element.direction("defaultedgetype")?.or(Some(false)));
        graph.set_default("weight", "1", element.span.clone());
        let mut reader = Reader { xml: &mut xml, graph, titles: HashMap::new() };
        reader.contents()?;
        graphs.push(reader.graph);
    }
    xml.close()?;
    if graphs.is_empty() {
        return Err(Problem::new("this GEXF has no <graph>"));
    }
    Ok(graphs)
}

struct Reader<'a, W> {
    xml: &'a mut Xml,
    graph: Graph<W>,
    /// The name of each attribute of edges, by its id.
    titles: HashMap<String, String>,
}

impl<W: Scalar> Reader<'_, W> {
    /// What is inside a graph, a node, or a list of nodes or edges.
    fn contents(&mut self) -> Result<()> {
        while let Some(element) = self.xml.child()? {
            match element.name() {
                "attributes" if element.get("class")?.is_some_and(|class| class == "edge") => {
                    self.attributes()?
                }
                "nodes" | "edges" => self.contents()?,
                "node" => {
                    let id = element.require("id")?;
                    let node = self.graph.nodes.declare(&id).map_err(|problem| element.blame(problem))?;
                    if let Some(label) = element.get("label")?.filter(|label| *label != id) {
                        self.graph.nodes.label(node, &label);
                    }
                    self.contents()?;
                }
                "edge" => self.edge(&element)?,
                _ => self.xml.skip()?,
            }
        }
        Ok(())
    }

    fn attributes(&mut self) -> Result<()> {
        while let Some(attribute) = self.xml.child()? {
            let id = attribute.require("id")?;
            let title = attribute.get("title")?.unwrap_or(id.clone()).into_owned();
            let title = if title.eq_ignore_ascii_case("weight") { "weight".to_owned() } else { title };
            while let Some(element) = self.xml.child()? {
                let text = self.xml.text(|xml, _| xml.skip())?;
                if element.name() == "default" {
                    self.graph.set_default(&title, &text, element.span);
                }
            }
            self.titles.insert(id.into_owned(), title);
        }
        Ok(())
    }

    fn edge(&mut self, own: &Element) -> Result<()> {
        let (from, to) = (own.require("source")?, own.require("target")?);
        let ends = [&*from, &*to].map(|id| (id, own.span.clone()));
        let edge = self.graph.add_edge(ends, own.direction("type")?)?;
        while let Some(element) = self.xml.child()? {
            if element.name() == "attvalues" { self.values(edge)? } else { self.xml.skip()? }
        }
        for name in ["weight", "label"] {
            if let Some(value) = own.get(name)? {
                self.graph.set(edge, name, &value, own.span.clone());
            }
        }
        Ok(())
    }

    fn values(&mut self, edge: Edge) -> Result<()> {
        let mut seen = HashSet::new();
        while let Some(element) = self.xml.child()? {
            self.xml.skip()?;
            // Version 1.0 has `id` where later ones have `for`.
            let id = element.get("for")?.map_or_else(|| element.require("id"), Ok)?;
            let title = self.titles.get(&*id).map(String::as_str);
            if let Some(title) = title.filter(|&title| !seen.insert(title)) {
                let problem =
                    Problem::new(format!("`{title}` changes over time, and an edge has one weight"));
                self.graph.rule_out(
                    title,
                    element.blame(problem.advise(
                        "export one slice of time, or add {}",
                        "columns",
                        "weight=none",
                    )),
                );
            }
            self.graph.set(edge, title.unwrap_or(&id), &element.require("value")?, element.span.clone());
        }
        Ok(())
    }
}

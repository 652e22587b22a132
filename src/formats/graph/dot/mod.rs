//! Graphviz's DOT. Labels, numbers and arrows are read, and whatever only affects the drawing is passed over.

mod edges;
mod tokens;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use self::edges::{Attributes, EdgeList};
use self::tokens::{Kind, Token, Tokens};
use super::{Graph, check_nesting, entities};
use crate::chain::{Scalar, State};
use crate::problem::{Problem, Result};

/// What the node with the empty id is called. Drawings of automata use one to point at the start.
const EMPTY_ID: &str = "\"\"";

pub(super) fn opens(text: &str) -> bool {
    Tokens::new(text).and_then(|mut tokens| Heading::read(&mut tokens)).is_ok()
}

pub(super) fn read<W: Scalar>(source: &str) -> Result<Vec<Graph<W>>> {
    let (mut tokens, mut graphs) = (Tokens::new(source)?, Vec::new());
    while graphs.is_empty() || tokens.ahead.kind != Kind::End {
        if tokens.ahead.is("}") {
            return Err(tokens.ahead.blame(Problem::new("this `}` closes nothing")));
        }
        let Heading { is_strict, is_directed, name } = Heading::read(&mut tokens)?;
        let (graph, edges) = (Graph::new(Some(is_directed)), EdgeList::new(is_strict, is_directed));
        let mut reader = Reader { tokens: &mut tokens, is_directed, graph, edges };
        reader.graph.name = name;
        reader.block(&mut Subgraph::default(), &Defaults::default(), 1)?;
        reader.edges.add_to(&mut reader.graph)?;
        graphs.push(reader.graph);
    }
    Ok(graphs)
}

struct Heading {
    /// A repeated edge is the same edge.
    is_strict: bool,
    is_directed: bool,
    name: Option<String>,
}

impl Heading {
    fn read(tokens: &mut Tokens) -> Result<Self> {
        let (is_strict, is_directed) = (tokens.accept("strict")?, tokens.accept("digraph")?);
        if !is_directed && !tokens.accept("graph")? {
            return Err(tokens.needed("`graph` or `digraph`"));
        }
        let name = (!tokens.ahead.is("{")).then(|| tokens.id()).transpose()?.map(|id| id.text.into_owned());
        tokens.require("{")?;
        Ok(Self { is_strict, is_directed, name })
    }
}

/// What `node [...]` and `edge [...]` have set, for the nodes and edges that are yet to be made.
#[derive(Clone, Default)]
struct Defaults<'a> {
    node: Attributes<'a>,
    edge: Attributes<'a>,
}

impl<'a> Defaults<'a> {
    fn over(&self, outer: &Self) -> Self {
        Self { node: self.node.over(&outer.node), edge: self.edge.over(&outer.edge) }
    }
}

/// A graph or a subgraph. One with a name can be opened again, and still has its nodes and its defaults.
#[derive(Default)]
struct Subgraph<'a> {
    members: BTreeSet<State>,
    defaults: Defaults<'a>,
    named: HashMap<String, Self>,
}

struct Reader<'t, 'a, W> {
    tokens: &'t mut Tokens<'a>,
    is_directed: bool,
    graph: Graph<W>,
    edges: EdgeList<'a>,
}

impl<'a, W: Scalar> Reader<'_, 'a, W> {
    /// The statements up to the closing brace.
    fn block(&mut self, own: &mut Subgraph<'a>, outer: &Defaults<'a>, depth: usize) -> Result<()> {
        check_nesting(depth).map_err(|problem| self.tokens.ahead.blame(problem))?;
        let mut defaults = own.defaults.over(outer);
        while !self.tokens.accept("}")? {
            if self.tokens.accept("edge")? {
                own.defaults.edge = self.attributes()?.over(&own.defaults.edge);
                defaults = own.defaults.over(outer);
            } else if self.tokens.accept("node")? {
                own.defaults.node = self.attributes()?.over(&own.defaults.node);
                defaults = own.defaults.over(outer);
            } else if self.tokens.accept("graph")? {
                self.attributes()?.0.iter().try_for_each(|(key, value)| self.set_metadata(key, value))?;
            } else if !self.tokens.accept(";")? {
                self.statement(own, &defaults, depth)?;
            }
        }
        Ok(())
    }

    /// Nodes, a subgraph, or a run of edges.
    fn statement(&mut self, own: &mut Subgraph<'a>, defaults: &Defaults<'a>, depth: usize) -> Result<()> {
        let (arrow, other) = if self.is_directed { ("->", "--") } else { ("--", "->") };
        let is_subgraph = self.tokens.ahead.is("subgraph") || self.tokens.ahead.is("{");
        let mut ends = vec![self.end(own, defaults, depth)?];
        while self.tokens.accept(arrow)? {
            ends.push(self.end(own, defaults, depth)?);
        }
        if self.tokens.ahead.is(other) {
            return Err(self.tokens.needed(&format!("in this kind of graph, `{arrow}`")));
        }
        let attributes = self.attributes()?;
        match &ends[..] {
            [_] if is_subgraph => {}
            [nodes] => nodes.iter().for_each(|&node| self.label(node, &attributes)),
            _ => self.edges.add_run(&ends, &attributes, &defaults.edge)?,
        }
        // Nothing asks for the members of the whole graph.
        own.members.extend(ends.iter().flatten().filter(|_| depth > 1));
        Ok(())
    }

    /// One end of an edge: nodes or a subgraph. An assignment begins as a node does, and gives none.
    fn end(&mut self, own: &mut Subgraph<'a>, defaults: &Defaults<'a>, depth: usize) -> Result<Vec<State>> {
        if self.tokens.accept("subgraph")? || self.tokens.ahead.is("{") {
            let (name, mut unnamed) =
                ((!self.tokens.ahead.is("{")).then(|| self.tokens.id()), Subgraph::default());
            let inner = match name.transpose()? {
                Some(name) => own.named.entry(name.text.into_owned()).or_default(),
                None => &mut unnamed,
            };
            self.tokens.require("{")?;
            self.block(inner, defaults, depth + 1)?;
            return Ok(inner.members.iter().copied().collect());
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.tokens.accept(",")? {
            let id = self.tokens.id()?;
            if nodes.is_empty() && self.tokens.accept("=")? {
                let value = self.tokens.id()?;
                return self.set_metadata(&id, &value).map(|()| nodes);
            }
            nodes.push(self.node(&id, defaults)?);
            // A port only says where on the node an edge is drawn.
            while self.tokens.accept(":")? {
                self.tokens.id()?;
            }
        }
        Ok(nodes)
    }

    fn node(&mut self, id: &Token, defaults: &Defaults) -> Result<State> {
        let (count, text) = (self.graph.nodes.len(), if id.text.is_empty() { EMPTY_ID } else { &id.text });
        let node = self.graph.nodes.mention(text).map_err(|problem| id.blame(problem))?;
        if node.index() == count {
            // With no label, a node is drawn with its id.
            if text.contains('&') && id.kind != Kind::Html {
                self.graph.nodes.label(node, &entities::decode(text));
            }
            self.label(node, &defaults.node);
        }
        Ok(node)
    }

    fn label(&mut self, node: State, attributes: &Attributes) {
        // igraph numbers its nodes, and writes their names in an attribute.
        if let Some(label) =
            attributes.get("label").or(attributes.get("name")).filter(|label| label.kind != Kind::Html)
        {
            let id = self.graph.nodes.id(node).into_owned();
            let text = unescaped(label.text.trim(), &id);
            self.graph.nodes.label(node, if text.trim().is_empty() { &id } else { &text });
        }
    }

    fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut entries = Vec::new();
        while self.tokens.accept("[")? {
            while !self.tokens.accept("]")? {
                let key = self.tokens.id()?;
                self.tokens.require("=")?;
                entries.push((key, self.tokens.id()?));
                if !self.tokens.accept(",")? {
                    self.tokens.accept(";")?;
                }
            }
        }
        Ok(Attributes(Rc::from(entries)))
    }

    fn set_metadata(&mut self, key: &Token, value: &Token) -> Result<()> {
        self.graph
            .metadata
            .set(&key.text, &unescaped(&value.text, ""))
            .map_err(|problem| value.blame(problem))
    }
}

/// A label as Graphviz draws it, on the node with this `id`.
fn unescaped(label: &str, id: &str) -> String {
    let (mut letters, mut text) = (label.chars(), String::new());
    while let Some(letter) = letters.next() {
        match (letter == '\\').then(|| letters.next()).flatten() {
            Some('n' | 'l' | 'r') => text.push('\n'),
            Some('N') => text.push_str(id),
            escaped => text.push(escaped.unwrap_or(letter)),
        }
    }
    entities::decode(&text)
}

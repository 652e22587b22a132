//! Graphviz's DOT. Labels, weights and arrows are read, and whatever only affects the drawing is passed over.

mod tokens;

use std::collections::HashMap;

use self::tokens::{Kind, Token, Tokens};
use super::{Graph, check_nesting, entities, second_graph};
use crate::chain::{Scalar, State};
use crate::formats::{Literal, Note, Problem, Result, check_memory, looks_numeric};
use crate::limits;

pub(super) fn opens(text: &str) -> bool {
    Tokens::new(text).and_then(|mut tokens| Heading::read(&mut tokens)).is_ok()
}

pub(super) fn read<W: Scalar>(source: &str, notes: &mut Vec<Note>) -> Result<Graph<W>> {
    let mut tokens = Tokens::new(source)?;
    let heading = Heading::read(&mut tokens)?;
    let mut reader =
        Reader { tokens, heading, graph: Graph::new(), edges: Vec::new(), places: HashMap::new() };
    reader.block(Defaults::default(), 1)?;
    match &reader.tokens.ahead {
        token if token.kind == Kind::End => reader.finish(notes),
        token if token.is("}") => Err(reader.tokens.blame(token, Problem::new("this `}` closes nothing"))),
        token => Err(reader.tokens.blame(token, second_graph())),
    }
}

struct Heading {
    /// A repeated edge is the same edge.
    strict: bool,
    directed: bool,
}

impl Heading {
    fn read(tokens: &mut Tokens) -> Result<Self> {
        let (strict, directed) = (tokens.accept("strict")?, tokens.accept("digraph")?);
        if !directed && !tokens.accept("graph")? {
            return Err(tokens.needed("`graph` or `digraph`"));
        }
        if !tokens.ahead.is("{") {
            tokens.id()?;
        }
        tokens.require("{")?;
        Ok(Self { strict, directed })
    }
}

#[derive(Clone, Default)]
struct Attributes<'a> {
    label: Option<Token<'a>>,
    weight: Option<Token<'a>>,
    arrows: Option<Arrows>,
}

/// The ends of an edge at which its `dir` draws an arrow.
#[derive(Clone, Copy, PartialEq)]
enum Arrows {
    Forward,
    Back,
    /// Both or none.
    Alike,
}

impl Arrows {
    /// Graphviz passes over any other value.
    fn named(name: &str) -> Option<Self> {
        match name {
            "forward" => Some(Self::Forward),
            "back" => Some(Self::Back),
            "both" | "none" => Some(Self::Alike),
            _ => None,
        }
    }
}

impl Attributes<'_> {
    fn or(self, other: &Self) -> Self {
        Self {
            label: self.label.or_else(|| other.label.clone()),
            weight: self.weight.or_else(|| other.weight.clone()),
            arrows: self.arrows.or(other.arrows),
        }
    }
}

/// What `edge [...]` has set, for the rest of its block.
type Defaults<'a> = Attributes<'a>;

struct Reader<'a, W> {
    tokens: Tokens<'a>,
    heading: Heading,
    graph: Graph<W>,
    edges: Vec<(State, State, Attributes<'a>)>,
    /// Where each edge of a strict graph is in `edges`.
    places: HashMap<(State, State), usize>,
}

impl<'a, W: Scalar> Reader<'a, W> {
    /// The statements up to the closing brace. Gives the nodes that they mention.
    fn block(&mut self, mut defaults: Defaults<'a>, depth: usize) -> Result<Vec<State>> {
        check_nesting(depth).map_err(|problem| self.tokens.blame(&self.tokens.ahead, problem))?;
        let mut members = Vec::new();
        while !self.tokens.accept("}")? {
            if self.tokens.accept("edge")? {
                defaults = self.attributes()?.or(&defaults);
            } else if self.tokens.accept("node")? || self.tokens.accept("graph")? {
                self.attributes()?;
            } else if !self.tokens.accept(";")? {
                members.extend(self.statement(&defaults, depth)?);
            }
        }
        members.sort();
        members.dedup();
        Ok(members)
    }

    /// Nodes, or a run of edges. Gives the nodes that it mentions.
    fn statement(&mut self, defaults: &Defaults<'a>, depth: usize) -> Result<Vec<State>> {
        let (arrow, other) = if self.heading.directed { ("->", "--") } else { ("--", "->") };
        let mut ends = vec![self.end(defaults, depth)?];
        while self.tokens.accept(arrow)? {
            ends.push(self.end(defaults, depth)?);
        }
        if self.tokens.ahead.is(other) {
            return Err(self.tokens.needed(&format!("in this kind of graph, `{arrow}`")));
        }
        let attributes = self.attributes()?;
        if let ([nodes], Some(label)) =
            (&ends[..], attributes.label.as_ref().filter(|label| label.kind != Kind::Html))
        {
            for &node in nodes {
                let text = unescaped(label.text.trim(), &self.graph.nodes.id(node));
                self.graph.nodes.label(node, &text);
            }
        }
        for pair in ends.windows(2) {
            let count = self.edges.len() as u64 + pair[0].len() as u64 * pair[1].len() as u64;
            Problem::check_limit(count, limits::EDGES, "edges")?;
            if count > self.edges.capacity() as u64 {
                // The list doubles as it grows.
                check_memory(count, 2 * size_of::<(State, State, Attributes)>() as u64, "edges")?;
            }
            for &from in &pair[0] {
                pair[1].iter().for_each(|&to| self.add_edge(from, to, attributes.clone(), defaults));
            }
        }
        Ok(ends.concat())
    }

    /// One end of an edge: nodes or a subgraph. An assignment begins as a node does, and gives none.
    fn end(&mut self, defaults: &Defaults<'a>, depth: usize) -> Result<Vec<State>> {
        if self.tokens.accept("subgraph")? || self.tokens.ahead.is("{") {
            if !self.tokens.ahead.is("{") {
                self.tokens.id()?;
            }
            self.tokens.require("{")?;
            return self.block(defaults.clone(), depth + 1);
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.tokens.accept(",")? {
            let id = self.tokens.id()?;
            if nodes.is_empty() && self.tokens.accept("=")? {
                let value = self.tokens.id()?;
                let set = self.graph.settings.set(&id.text, &unescaped(&value.text, ""));
                return set.map(|()| nodes).map_err(|problem| self.tokens.blame(&value, problem));
            }
            nodes
                .push(self.graph.nodes.mention(&id.text).map_err(|problem| self.tokens.blame(&id, problem))?);
            // A port only says where on the node an edge is drawn.
            while self.tokens.accept(":")? {
                self.tokens.id()?;
            }
        }
        Ok(nodes)
    }

    fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut attributes = Attributes::default();
        while self.tokens.accept("[")? {
            while !self.tokens.accept("]")? {
                let key = self.tokens.id()?;
                self.tokens.require("=")?;
                let value = self.tokens.id()?;
                match &*key.text {
                    "label" => attributes.label = Some(value),
                    // igraph numbers its nodes, and writes their names in an attribute.
                    "name" => attributes.label = attributes.label.or(Some(value)),
                    "weight" => attributes.weight = Some(value),
                    "Weight" | "WEIGHT" if looks_numeric(&value.text) => {
                        attributes.weight = attributes.weight.or(Some(value))
                    }
                    "dir" => attributes.arrows = Arrows::named(&value.text),
                    key => self
                        .graph
                        .settings
                        .set(key, &unescaped(&value.text, ""))
                        .map_err(|problem| self.tokens.blame(&value, problem))?,
                }
                if !self.tokens.accept(",")? {
                    self.tokens.accept(";")?;
                }
            }
        }
        Ok(attributes)
    }

    fn add_edge(&mut self, from: State, to: State, attributes: Attributes<'a>, defaults: &Defaults<'a>) {
        let ends = if self.heading.directed { (from, to) } else { (from.min(to), from.max(to)) };
        let fresh = self.edges.len();
        let place = if self.heading.strict { *self.places.entry(ends).or_insert(fresh) } else { fresh };
        match self.edges.get_mut(place) {
            Some((_, _, earlier)) => *earlier = attributes.or(earlier),
            None => self.edges.push((from, to, attributes.or(defaults))),
        }
    }

    /// People draw a chain with its chances as labels, so those serve where no edge has a weight.
    fn finish(mut self, notes: &mut Vec<Note>) -> Result<Graph<W>> {
        let is_number = |label: &Token| looks_numeric(&label.text);
        let mut labels = self.edges.iter().filter_map(|edge| edge.2.label.as_ref()).peekable();
        let by_label = labels.peek().is_some()
            && labels.all(is_number)
            && self.edges.iter().all(|edge| edge.2.weight.is_none());
        notes.extend(by_label.then_some(Note::LabelsAsWeights));
        if self.heading.directed {
            self.graph.declare_directed();
        }
        let usual = if self.heading.directed { Arrows::Forward } else { Arrows::Alike };
        let redrawn =
            self.edges.iter().filter(|edge| edge.2.arrows.is_some_and(|arrows| arrows != usual)).count();
        notes.extend((redrawn > 0).then_some(Note::DrawnDirections(redrawn)));
        for (from, to, Attributes { label, weight, arrows }) in self.edges {
            let weight = if by_label { &label } else { &weight };
            self.graph.weighing.count(weight.is_some(), label.as_ref().map(|label| &*label.text));
            let weight = match weight {
                Some(token) => {
                    Literal::parse(&token.text).map_err(|problem| self.tokens.blame(token, problem))?.value
                }
                None => W::one(),
            };
            let arrows = arrows.unwrap_or(usual);
            let (from, to) = if arrows == Arrows::Back { (to, from) } else { (from, to) };
            self.graph.edges.push(from, to, weight, Some(arrows != Arrows::Alike));
        }
        Ok(self.graph)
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

//! A graph as its reader finds it. Edges may come before their nodes, and which of their attributes is
//! the weight is known only at the end.

use std::ops::Range;

use super::Nodes;
use crate::chain::{Names, Scalar, State};
use crate::formats::weights::{self, Attribute};
use crate::formats::{Data, Edges, Literal, Metadata, Note, ReadOptions};
use crate::limits;
use crate::limits::check_memory;
use crate::problem::{Problem, Result};

/// A place among the edges.
#[derive(Clone, Copy)]
pub struct Edge(u32);

pub struct Graph<W> {
    pub name: Option<String>,
    pub nodes: Nodes,
    /// For the edges that do not say.
    pub directed: Option<bool>,
    pub metadata: Metadata,
    pub notes: Vec<Note>,
    edges: Vec<([State; 2], Option<bool>)>,
    /// The ends whose nodes had not been declared: an edge, a side, the id, and its place in the file.
    undeclared: Vec<(Edge, usize, String, Range<usize>)>,
    attribute_names: Names,
    columns: Vec<Column<W>>,
}

/// The numbers under one attribute.
struct Column<W> {
    attribute: Attribute,
    values: Vec<(Edge, Literal<W>)>,
    default: Option<Literal<W>>,
    /// The first reason why these could not be weights.
    fault: Option<Problem>,
}

impl<W: Scalar> Graph<W> {
    pub fn new(directed: Option<bool>) -> Self {
        let (name, nodes, metadata, notes, edges, undeclared, attribute_names, columns) = Default::default();
        Self { name, nodes, directed, metadata, notes, edges, undeclared, attribute_names, columns }
    }

    /// Adds an edge between two ids, each with its place in the file.
    pub fn add_edge(&mut self, ends: [(&str, Range<usize>); 2], directed: Option<bool>) -> Result<Edge> {
        let states = ends.each_ref().map(|(id, _)| self.nodes.find(id));
        let edge = self.join(states.map(Option::unwrap_or_default), directed)?;
        let undeclared = ends.into_iter().enumerate().filter(|&(side, _)| states[side].is_none());
        self.undeclared.extend(undeclared.map(|(side, (id, span))| (edge, side, id.to_owned(), span)));
        Ok(edge)
    }

    pub fn join(&mut self, ends: [State; 2], directed: Option<bool>) -> Result<Edge> {
        let count = self.edges.len() as u64;
        if count == self.edges.capacity() as u64 {
            Problem::check_limit(count, limits::EDGES, "edges")?;
            check_memory(count, 2 * size_of::<(Edge, Literal<W>, [State; 2])>() as u64, "edges")?;
        }
        self.edges.push((ends, directed));
        Ok(Edge(count as u32))
    }

    /// Gives an edge a value, which is at `span` in the file. Of two values, the first counts.
    pub fn set(&mut self, edge: Edge, name: &str, value: &str, span: Range<usize>) {
        // People label an arrow `p = 0.3`.
        let value = if name == "label" { value.rsplit('=').next().unwrap_or(value) } else { value };
        let column = self.column(name);
        let literal = column.read(value.trim(), span);
        column.values.extend(literal.map(|literal| (edge, literal)));
    }

    /// Gives a value to every edge that has none.
    pub fn set_default(&mut self, name: &str, value: &str, span: Range<usize>) {
        let column = self.column(name);
        column.default = column.read(value.trim(), span);
    }

    /// Keeps an attribute from being the weight.
    pub fn rule_out(&mut self, name: &str, problem: Problem) {
        self.column(name).fault.get_or_insert(problem);
    }

    fn column(&mut self, name: &str) -> &mut Column<W> {
        let place = self.attribute_names.intern(name).index();
        if place == self.columns.len() {
            self.columns.push(Column {
                attribute: Attribute::new(name),
                values: Vec::new(),
                default: None,
                fault: None,
            });
        }
        &mut self.columns[place]
    }

    pub fn into_data(mut self, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Data<W>> {
        for (edge, side, id, span) in std::mem::take(&mut self.undeclared) {
            let missing =
                || Problem::new(format!("an edge ends at `{id}`, and no node has that id")).spanning(span);
            self.edges[edge.0 as usize].0[side] = self.nodes.find(&id).ok_or_else(missing)?;
        }
        notes.append(&mut self.notes);
        let names = std::mem::take(&mut self.nodes).into_names(notes);
        let attributes: Vec<Attribute> = self.columns.iter().map(|column| column.attribute.clone()).collect();
        weights::weigh(&attributes, options, notes, |weight| self.edges(names.clone(), weight))
    }

    /// Where an edge has no `weight`, its `Weight` or its `value` serves.
    fn stand_ins(&self, chosen: &Column<W>) -> impl Iterator<Item = &Column<W>> {
        let is_called = |column: &Column<W>, name: &str| column.attribute.name.eq_ignore_ascii_case(name);
        let is_weight = is_called(chosen, "weight");
        let stands_in = move |column: &&Column<W>| {
            is_weight && (is_called(column, "weight") || is_called(column, "value"))
        };
        self.columns.iter().filter(stands_in)
    }

    fn edges(&self, names: Names, weight: Option<usize>) -> Result<Edges<W>> {
        let (mut edges, column) = (Edges::default(), weight.map(|place| &self.columns[place]));
        if let Some(fault) = column.and_then(|column| column.fault.clone()) {
            return Err(fault);
        }
        (edges.names, edges.metadata) = (names, self.metadata.clone());
        let mut weights = vec![column.and_then(|column| column.default.as_ref()); self.edges.len()];
        let sources = column.into_iter().flat_map(|column| self.stand_ins(column).chain([column]));
        for (edge, literal) in sources.flat_map(|column| column.values.iter().rev()) {
            weights[edge.0 as usize] = Some(literal);
        }
        for (&(ends, directed), weight) in self.edges.iter().zip(weights) {
            edges.push_written(ends, weight.cloned(), directed.or(self.directed));
        }
        if self.edges.is_empty() && self.directed == Some(true) {
            edges.declare_directed();
        }
        Ok(edges)
    }
}

impl<W: Scalar> Column<W> {
    /// An empty value is none.
    fn read(&mut self, value: &str, span: Range<usize>) -> Option<Literal<W>> {
        self.attribute.count(value);
        if value.is_empty() || self.fault.is_some() {
            return None;
        }
        Literal::parse(value).map_err(|problem| self.fault = Some(problem.spanning(span))).ok()
    }
}

//! The edges of a DOT graph: which statements mean the same edge, and which way each is drawn.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::tokens::Token;
use crate::chain::{Scalar, State};
use crate::formats::Note;
use crate::formats::graph::Graph;
use crate::limits;
use crate::limits::check_memory;
use crate::problem::{Problem, Result};

/// Keys and their values, which the edges of one statement share. Of two values, the later counts.
#[derive(Clone, Default)]
pub struct Attributes<'a>(pub Rc<[(Token<'a>, Token<'a>)]>);

impl<'a> Attributes<'a> {
    pub fn get(&self, name: &str) -> Option<&Token<'a>> {
        self.0.iter().rfind(|(key, _)| key.text == name).map(|(_, value)| value)
    }

    /// These, and those of `earlier` that they do not replace.
    pub fn over(&self, earlier: &Self) -> Self {
        match (self.0.is_empty(), earlier.0.is_empty()) {
            (true, _) => earlier.clone(),
            (_, true) => self.clone(),
            _ => {
                let kept = earlier.0.iter().filter(|(key, _)| self.get(&key.text).is_none());
                Self(kept.chain(self.0.iter()).cloned().collect())
            }
        }
    }
}

pub struct EdgeList<'a> {
    is_strict: bool,
    is_directed: bool,
    edges: Vec<([State; 2], Attributes<'a>)>,
    /// Where each edge is that can be named again: by its ends and its `key`, or in a strict graph by its ends.
    places: HashMap<([State; 2], String), usize>,
}

impl<'a> EdgeList<'a> {
    pub fn new(is_strict: bool, is_directed: bool) -> Self {
        Self { is_strict, is_directed, edges: Vec::new(), places: HashMap::new() }
    }

    /// Joins every node of each of the `ends` to every node of the next.
    pub fn add_run(
        &mut self,
        ends: &[Vec<State>],
        own: &Attributes<'a>,
        defaults: &Attributes<'a>,
    ) -> Result<()> {
        let key = if self.is_strict { Some("") } else { own.get("key").map(|key| &*key.text) };
        let all = own.over(defaults);
        for pair in ends.windows(2) {
            let count = self.edges.len() as u64 + pair[0].len() as u64 * pair[1].len() as u64;
            Problem::check_limit(count, limits::EDGES, "edges")?;
            if count > self.edges.capacity() as u64 {
                // The list doubles as it grows, and is then copied.
                check_memory(count, 4 * size_of::<([State; 2], Attributes)>() as u64, "edges")?;
            }
            for ends in pair[0].iter().flat_map(|&from| pair[1].iter().map(move |&to| [from, to])) {
                match key.and_then(|key| self.earlier(ends, key)) {
                    Some(earlier) => *earlier = own.over(earlier),
                    None => self.edges.push((ends, all.clone())),
                }
            }
        }
        Ok(())
    }

    /// The attributes of the edge with these ends and this key. If there is none, it will be the next.
    fn earlier(&mut self, [from, to]: [State; 2], key: &str) -> Option<&mut Attributes<'a>> {
        let ends = if self.is_directed { [from, to] } else { [from.min(to), from.max(to)] };
        match self.places.entry((ends, key.to_owned())) {
            Entry::Occupied(place) => Some(&mut self.edges[*place.get()].1),
            Entry::Vacant(place) => {
                place.insert(self.edges.len());
                None
            }
        }
    }

    /// Each edge goes the way that its `dir` draws it. A strict graph still has no arc twice.
    pub fn add_to<W: Scalar>(self, graph: &mut Graph<W>) -> Result<()> {
        let (mut redrawn, mut arcs) = (0, HashSet::new());
        for ([from, to], attributes) in self.edges {
            // Graphviz passes over any other value.
            let ways = match attributes.get("dir").map(|arrows| &*arrows.text) {
                Some("forward") => [true, false],
                Some("back") => [false, true],
                Some("both" | "none") => [true, true],
                _ => [true, !self.is_directed],
            };
            redrawn += usize::from(ways != [true, !self.is_directed]);
            let mut is_new = |ends| !self.is_strict || arcs.insert(ends);
            let forward = ways[0] && is_new([from, to]);
            let back = ways[1] && (if from == to && ways[0] { forward } else { is_new([to, from]) });
            if forward || back {
                let edge =
                    graph.join(if forward { [from, to] } else { [to, from] }, Some(forward != back))?;
                for (key, value) in attributes.0.iter().rev() {
                    graph.set(edge, &key.text, &value.text, value.span.clone());
                }
            }
        }
        graph.notes.extend((redrawn > 0).then_some(Note::DrawnDirections(redrawn)));
        Ok(())
    }
}

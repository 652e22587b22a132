//! Arcs as they are listed, before they are sorted into rows.

use super::{Adjacency, Weights};
use crate::chain::{State, Weight};

/// Arcs in any order, possibly repeated. Most files list a node's arcs together, so a *run* of arcs
/// with one source stores it once.
#[derive(Clone, Debug)]
pub(crate) struct Arcs<W = f64> {
    /// The source and the length of each run.
    sources: Vec<State>,
    lengths: Vec<u8>,
    targets: Vec<State>,
    weights: Weights<W>,
}

impl<W> Default for Arcs<W> {
    fn default() -> Self {
        Self { sources: Vec::new(), lengths: Vec::new(), targets: Vec::new(), weights: Weights::Ones }
    }
}

impl<W: Weight> Arcs<W> {
    /// Adds an arc, unless its weight is 0.
    #[inline]
    pub fn push(&mut self, from: State, to: State, weight: W) {
        if weight.is_zero() {
            return;
        }
        self.weights.push(self.targets.len(), weight);
        self.targets.push(to);
        match self.lengths.last_mut() {
            Some(length) if *length < u8::MAX && self.sources.last() == Some(&from) => *length += 1,
            _ => self.push_run(from, 1),
        }
    }

    /// Adds arcs of weight 1.
    pub fn extend(&mut self, ends: &[[State; 2]]) {
        self.targets.extend(ends.iter().map(|&[_, to]| to));
        for part in ends.chunks(u8::MAX.into()) {
            part.chunk_by(|arc, next| arc[0] == next[0])
                .for_each(|run| self.push_run(run[0][0], run.len() as u8));
        }
        if let Weights::Values(values) = &mut self.weights {
            values.resize(self.targets.len(), W::one());
        }
    }

    #[inline]
    fn push_run(&mut self, from: State, length: u8) {
        self.sources.push(from);
        self.lengths.push(length);
    }

    pub fn len(&self) -> usize {
        self.targets.len()
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// The rows of `count` states. Repeated arcs add their weights.
    pub fn into_rows(self, count: usize) -> Adjacency<W> {
        let runs = || {
            let mut rest = &self.targets[..];
            self.sources
                .iter()
                .zip(&self.lengths)
                .map(move |(&from, &length)| (from, rest.split_off(..length.into()).unwrap_or_default()))
        };
        let rows = Adjacency::grouped(count, self.len(), runs, &self.weights.values());
        drop(self);
        rows.sorted_and_merged()
    }
}

impl<W: Weight> FromIterator<(State, State, W)> for Arcs<W> {
    fn from_iter<I: IntoIterator<Item = (State, State, W)>>(items: I) -> Self {
        let mut arcs = Self::default();
        items.into_iter().for_each(|(from, to, weight)| arcs.push(from, to, weight));
        arcs
    }
}

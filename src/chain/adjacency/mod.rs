//! Sparse rows: the one store of edges that a network and its chain share.

mod arcs;
mod sorting;
#[cfg(test)]
mod tests;
mod weights;

use std::ops::Range;

pub(crate) use self::arcs::Arcs;
use self::weights::Weights;
use super::{State, Weight};

/// Rows of positive weights, each sorted by target, with no target twice.
#[derive(Clone, Debug)]
pub struct Adjacency<W = f64> {
    offsets: Vec<u32>,
    targets: Vec<State>,
    weights: Weights<W>,
}

impl<W> Default for Adjacency<W> {
    fn default() -> Self {
        Self { offsets: vec![0], targets: Vec::new(), weights: Weights::Ones }
    }
}

impl<W: Weight> PartialEq for Adjacency<W> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.arcs().eq(other.arcs())
    }
}

impl<W> Adjacency<W> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Whether there is no row at all. Rows without arcs still count.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The arcs of all rows together. An undirected edge is two, unless it is a loop.
    pub fn arc_count(&self) -> usize {
        self.targets.len()
    }

    /// Whether weights are stored. If not, every arc has weight 1.
    pub fn is_weighted(&self) -> bool {
        !matches!(self.weights, Weights::Ones)
    }

    /// Where a row lies among all the arcs.
    #[inline]
    pub(crate) fn span(&self, from: State) -> Range<usize> {
        let bounds = &self.offsets[from.index()..from.index() + 2];
        bounds[0] as usize..bounds[1] as usize
    }

    /// The states that a row's arcs lead to, ascending.
    #[inline]
    pub fn targets(&self, from: State) -> &[State] {
        &self.targets[self.span(from)]
    }

    /// The targets of several rows, one row after another.
    pub(crate) fn targets_of(&self, rows: Range<usize>) -> &[State] {
        &self.targets[self.offsets[rows.start] as usize..self.offsets[rows.end] as usize]
    }

    /// The number of arcs out of a state, whatever their weights.
    #[inline]
    pub fn degree(&self, from: State) -> usize {
        self.span(from).len()
    }

    /// The target of an arc, by its place among all the arcs.
    #[inline]
    pub(crate) fn target(&self, arc: usize) -> State {
        self.targets[arc]
    }

    /// The place of an arc among all the arcs.
    pub(crate) fn find(&self, from: State, to: State) -> Option<usize> {
        let place = self.targets(from).binary_search(&to).ok()?;
        Some(self.span(from).start + place)
    }

    /// Whether another has the same arcs, whatever their weights.
    pub(crate) fn has_same_arcs(&self, other: &Self) -> bool {
        self.offsets == other.offsets && self.targets == other.targets
    }

    /// The arcs that `keep` accepts, without their weights.
    pub(crate) fn filtered(&self, keep: impl Fn(State, State) -> bool) -> Self {
        let mut kept = Self::default();
        for from in State::all(self.len()) {
            // Writing every target, and moving on only past those that are kept, takes no branch.
            let mut end = kept.targets.len();
            kept.targets.extend(self.targets(from));
            for &to in self.targets(from) {
                kept.targets[end] = to;
                end += usize::from(keep(from, to));
            }
            kept.targets.truncate(end);
            kept.offsets.push(end as u32);
        }
        kept
    }

    /// The same arcs, with each weight converted to another kind of number.
    pub(crate) fn map<V>(&self, convert: impl Fn(&W) -> V) -> Adjacency<V> {
        Adjacency {
            offsets: self.offsets.clone(),
            targets: self.targets.clone(),
            weights: self.weights.map(convert),
        }
    }
}

impl<W: Weight> Adjacency<W> {
    /// Appends a row whose targets ascend. Zero weights are left out.
    pub(crate) fn push_row(&mut self, row: impl IntoIterator<Item = (State, W)>) {
        for (to, weight) in row.into_iter().filter(|(_, weight)| !weight.is_zero()) {
            self.weights.push(self.targets.len(), weight);
            self.targets.push(to);
        }
        self.offsets.push(self.targets.len() as u32);
    }

    /// Appends the rows of `later`.
    pub(crate) fn append(&mut self, later: Self) {
        let before = self.targets.len();
        self.offsets.extend(later.offsets[1..].iter().map(|offset| offset + before as u32));
        if self.is_weighted() || later.is_weighted() {
            self.weights.extend(before, later.weights.into_values(later.targets.len()));
        }
        self.targets.extend(later.targets);
    }

    /// Each arc out of a state, as its target and its weight, by ascending target.
    #[inline]
    pub fn row(&self, from: State) -> impl DoubleEndedIterator<Item = (State, W)> + Clone + '_ {
        self.span(from).map(|arc| (self.targets[arc], self.weights.get(arc)))
    }

    /// Every arc, row by row.
    pub fn arcs(&self) -> impl Iterator<Item = (State, State, W)> + Clone + '_ {
        State::all(self.len()).flat_map(|from| self.row(from).map(move |(to, weight)| (from, to, weight)))
    }

    /// The weight from one state to another: 0 without an arc.
    pub fn weight(&self, from: State, to: State) -> W {
        self.find(from, to).map_or_else(W::zero, |arc| self.weights.get(arc))
    }

    /// The sum of the weights out of a state: its weighted degree.
    pub fn row_total(&self, from: State) -> W {
        match &self.weights {
            Weights::Ones => W::from_count(self.degree(from)),
            Weights::Counts(counts) => {
                W::from_count(counts[self.span(from)].iter().map(|&count| usize::from(count)).sum())
            }
            Weights::Values(values) => W::total(values[self.span(from)].iter().cloned()),
        }
    }

    /// The sum over a row of each weight times its target's value.
    #[inline(always)]
    pub(crate) fn dot(&self, from: State, values: &[W]) -> W {
        let terms = self.targets(from).iter().map(|to| values[to.index()].clone());
        match &self.weights {
            Weights::Ones => W::total(terms),
            Weights::Counts(counts) => W::total(
                terms
                    .zip(&counts[self.span(from)])
                    .map(|(value, &count)| value * W::from_count(count.into())),
            ),
            Weights::Values(weights) => {
                W::total(terms.zip(&weights[self.span(from)]).map(|(value, weight)| value * weight.clone()))
            }
        }
    }

    /// The same arcs, each turned round, in O(rows + arcs).
    pub fn transposed(&self) -> Self {
        let reversed =
            || State::all(self.len()).flat_map(|from| self.targets(from).iter().map(move |&to| (to, [from])));
        Self::grouped(self.len(), self.arc_count(), reversed, &self.weights.values())
    }
}

//! Sparse rows: the one store of edges that a network and its chain share.

use std::ops::Range;

use rayon::prelude::*;

use super::{State, Weight};

/// Fewer arcs are sorted on one thread.
const PARALLEL_ARCS: usize = 1 << 16;

/// Rows of positive weights, each sorted by target, with no target twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Adjacency<W = f64> {
    offsets: Vec<u32>,
    targets: Vec<State>,
    /// Empty when every weight is 1.
    weights: Vec<W>,
}

impl<W> Default for Adjacency<W> {
    fn default() -> Self {
        Self { offsets: vec![0], targets: Vec::new(), weights: Vec::new() }
    }
}

/// Arcs in any order, possibly repeated.
#[derive(Clone, Debug)]
pub struct Arcs<W = f64> {
    ends: Vec<(State, State)>,
    /// Empty while every weight is 1.
    weights: Vec<W>,
}

impl<W> Default for Arcs<W> {
    fn default() -> Self {
        Self { ends: Vec::new(), weights: Vec::new() }
    }
}

impl<W: Weight> Arcs<W> {
    /// Adds an arc, unless its weight is 0.
    #[inline]
    pub fn push(&mut self, from: State, to: State, weight: W) {
        if !weight.is_zero() {
            push_weight(&mut self.weights, self.ends.len(), weight);
            self.ends.push((from, to));
        }
    }

    /// Adds arcs of weight 1.
    pub fn extend(&mut self, ends: &[[State; 2]]) {
        self.ends.extend(ends.iter().map(|&[from, to]| (from, to)));
        if !self.weights.is_empty() {
            self.weights.resize(self.ends.len(), W::one());
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The rows of `count` states. Repeated arcs add their weights.
    pub fn into_rows(self, count: usize) -> Adjacency<W> {
        let mut rows = Adjacency::grouped(count, self.len(), || self.ends.iter().copied(), &self.weights);
        drop(self);
        rows.sort_rows();
        rows.merge_repeats();
        rows
    }
}

impl<W: Weight> FromIterator<(State, State, W)> for Arcs<W> {
    fn from_iter<I: IntoIterator<Item = (State, State, W)>>(items: I) -> Self {
        let mut arcs = Self::default();
        items.into_iter().for_each(|(from, to, weight)| arcs.push(from, to, weight));
        arcs
    }
}

/// Stores the weight of entry `index`, unless it and all before it are 1.
#[inline]
fn push_weight<W: Weight>(weights: &mut Vec<W>, index: usize, weight: W) {
    if !weights.is_empty() {
        weights.push(weight);
    } else if !weight.is_one() {
        weights.resize(index, W::one());
        weights.push(weight);
    }
}

impl<W> Adjacency<W> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn arc_count(&self) -> usize {
        self.targets.len()
    }

    pub fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Where a row lies among all the arcs.
    #[inline]
    pub fn span(&self, from: State) -> Range<usize> {
        let bounds = &self.offsets[from.index()..from.index() + 2];
        bounds[0] as usize..bounds[1] as usize
    }

    #[inline]
    pub fn targets(&self, from: State) -> &[State] {
        &self.targets[self.span(from)]
    }

    #[inline]
    pub fn degree(&self, from: State) -> usize {
        self.span(from).len()
    }

    /// The target of an arc, by its place among all the arcs.
    #[inline]
    pub fn target(&self, arc: usize) -> State {
        self.targets[arc]
    }

    /// The place of an arc among all the arcs.
    pub fn find(&self, from: State, to: State) -> Option<usize> {
        let place = self.targets(from).binary_search(&to).ok()?;
        Some(self.span(from).start + place)
    }

    /// The arcs that `keep` accepts, without their weights.
    pub fn filtered(&self, keep: impl Fn(State, State) -> bool) -> Self {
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

    /// The same arcs with each weight converted.
    pub fn map<V>(&self, convert: impl Fn(&W) -> V) -> Adjacency<V> {
        Adjacency {
            offsets: self.offsets.clone(),
            targets: self.targets.clone(),
            weights: self.weights.iter().map(convert).collect(),
        }
    }
}

impl<W: Weight> Adjacency<W> {
    /// Appends a row whose targets ascend. Zero weights are left out.
    pub fn push_row(&mut self, row: impl IntoIterator<Item = (State, W)>) {
        for (to, weight) in row.into_iter().filter(|(_, weight)| !weight.is_zero()) {
            push_weight(&mut self.weights, self.targets.len(), weight);
            self.targets.push(to);
        }
        self.offsets.push(self.targets.len() as u32);
    }

    /// Appends the rows of `later`.
    pub fn append(&mut self, later: Self) {
        let before = self.targets.len();
        self.offsets.extend(later.offsets[1..].iter().map(|offset| offset + before as u32));
        self.targets.extend(later.targets);
        if self.is_weighted() || !later.weights.is_empty() {
            self.weights.resize(before, W::one());
            self.weights.extend(later.weights);
            self.weights.resize(self.targets.len(), W::one());
        }
    }

    #[inline]
    fn arc_weight(&self, arc: usize) -> W {
        self.weights.get(arc).cloned().unwrap_or_else(W::one)
    }

    #[inline]
    pub fn row(&self, from: State) -> impl DoubleEndedIterator<Item = (State, W)> + Clone + '_ {
        self.span(from).map(|arc| (self.targets[arc], self.arc_weight(arc)))
    }

    /// Every arc, row by row.
    pub fn arcs(&self) -> impl Iterator<Item = (State, State, W)> + Clone + '_ {
        State::all(self.len()).flat_map(|from| self.row(from).map(move |(to, weight)| (from, to, weight)))
    }

    /// The weight from one state to another: 0 without an arc.
    pub fn weight(&self, from: State, to: State) -> W {
        self.find(from, to).map_or_else(W::zero, |arc| self.arc_weight(arc))
    }

    pub fn row_total(&self, from: State) -> W {
        match self.weights.get(self.span(from)) {
            Some(weights) => W::total(weights.iter().cloned()),
            None => W::from_count(self.degree(from)),
        }
    }

    /// The sum over a row of each weight times its target's value.
    #[inline]
    pub fn dot(&self, from: State, values: &[W]) -> W {
        let terms = self.targets(from).iter().map(|to| values[to.index()].clone());
        match self.weights.get(self.span(from)) {
            Some(weights) => W::total(terms.zip(weights).map(|(value, weight)| value * weight.clone())),
            None => W::total(terms),
        }
    }

    pub fn transposed(&self) -> Self {
        let reversed =
            || State::all(self.len()).flat_map(|from| self.targets(from).iter().map(move |&to| (to, from)));
        Self::grouped(self.len(), self.arc_count(), reversed, &self.weights)
    }

    /// A counting sort by source, which keeps the order within each row. Placing an arc waits for memory
    /// and reading one does not, so each thread reads all `arc_count` and places those of its own rows.
    fn grouped<I>(count: usize, arc_count: usize, ends: impl Fn() -> I + Sync, weights: &[W]) -> Self
    where
        I: Iterator<Item = (State, State)>,
    {
        let threads = if arc_count < PARALLEL_ARCS { 1 } else { rayon::current_num_threads().min(4) };
        let band = count.div_ceil(threads).max(1);
        // Entry `row + 1` is the row's size, then its next free place, and so at last the next row's start.
        let mut offsets = vec![0u32; count + 1];
        offsets[1..].par_chunks_mut(band).enumerate().for_each(|(index, sizes)| {
            ends().for_each(|(from, _)| {
                sizes.get_mut(from.index().wrapping_sub(index * band)).into_iter().for_each(|size| *size += 1)
            });
        });
        let (mut targets, mut placed) = (vec![State::default(); arc_count], vec![W::zero(); weights.len()]);
        let (mut free, mut total, mut bands) = ((&mut targets[..], &mut placed[..]), 0, Vec::new());
        for places in offsets[1..].chunks_mut(band) {
            let first = total;
            places.iter_mut().for_each(|place| total += std::mem::replace(place, total));
            let size = (total - first) as usize;
            let own = (
                free.0.split_off_mut(..size).unwrap_or_default(),
                free.1.split_off_mut(..size).unwrap_or_default(),
            );
            bands.push((first, places, own));
        }
        bands.into_par_iter().enumerate().for_each(|(index, (first, places, (targets, placed)))| {
            ends().enumerate().for_each(|(arc, (from, to))| {
                let Some(place) = places.get_mut(from.index().wrapping_sub(index * band)) else { return };
                targets[(*place - first) as usize] = to;
                if let Some(weight) = weights.get(arc) {
                    placed[(*place - first) as usize] = weight.clone();
                }
                *place += 1;
            });
        });
        Self { offsets, targets, weights: placed }
    }

    fn sort_rows(&mut self) {
        sort_rows(&self.offsets, &mut self.targets, &mut self.weights);
    }

    fn merge_repeats(&mut self) {
        let repeats = |row| self.targets(State::new(row)).windows(2).any(|pair| pair[0] == pair[1]);
        if !(0..self.len()).into_par_iter().with_min_len(1 << 14).any(repeats) {
            return;
        }
        self.weights.par_extend(
            rayon::iter::repeat_n(W::one(), self.targets.len() - self.weights.len())
                .with_min_len(PARALLEL_ARCS),
        );
        let (mut kept, mut start) = (0, 0);
        for end in &mut self.offsets[1..] {
            for arc in start..*end as usize {
                let weight = self.weights[arc].clone();
                if arc > start && self.targets[arc] == self.targets[kept - 1] {
                    self.weights[kept - 1] += weight;
                } else {
                    (self.targets[kept], self.weights[kept]) = (self.targets[arc], weight);
                    kept += 1;
                }
            }
            start = std::mem::replace(end, kept as u32) as usize;
        }
        self.targets.truncate(kept);
        self.weights.truncate(kept);
    }
}

/// Sorts the rows between `offsets`, whose arcs are exactly `targets`, splitting large work in two.
fn sort_rows<W: Weight>(offsets: &[u32], targets: &mut [State], weights: &mut [W]) {
    let local = |offset: u32| (offset - offsets[0]) as usize;
    if offsets.len() > 2 && targets.len() > PARALLEL_ARCS {
        let middle = offsets.len() / 2;
        let split = local(offsets[middle]);
        let (targets, later_targets) = targets.split_at_mut(split);
        let (weights, later_weights) = weights.split_at_mut(split.min(weights.len()));
        rayon::join(
            || sort_rows(&offsets[..=middle], targets, weights),
            || sort_rows(&offsets[middle..], later_targets, later_weights),
        );
        return;
    }
    let mut pairs = Vec::new();
    for span in offsets.windows(2).map(|bounds| local(bounds[0])..local(bounds[1])) {
        let row = &mut targets[span.clone()];
        match weights.get_mut(span) {
            None => row.sort_unstable(),
            Some(_) if row.is_sorted() => {}
            Some(weights) => {
                pairs.extend(row.iter().copied().zip(weights.iter().cloned()));
                pairs.sort_by_key(|pair| pair.0);
                for (index, pair) in pairs.drain(..).enumerate() {
                    (row[index], weights[index]) = pair;
                }
            }
        }
    }
}

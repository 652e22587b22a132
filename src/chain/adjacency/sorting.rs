//! From listed arcs to rows: grouping by source, sorting by target, and merging repeats.

use rayon::prelude::*;

use super::{Adjacency, Weights};
use crate::chain::threads::both;
use crate::chain::{State, Weight};

/// Fewer arcs are sorted on one thread.
const PARALLEL_ARCS: usize = 1 << 16;
/// Up to this length, a sort without branches is quicker than one whose branches are mispredicted.
const SHORT_ROW: usize = 20;

impl<W: Weight> Adjacency<W> {
    /// A counting sort by source, which keeps the order within each row. `runs` lists sources, each with
    /// some of its targets. Writing an arc to its row misses the cache, while reading the list in order is
    /// cheap. So every thread reads all the arcs, and writes only those of its own band of rows.
    pub(super) fn grouped<Runs, Targets>(
        count: usize,
        arc_count: usize,
        runs: impl Fn() -> Runs + Sync,
        weights: &[W],
    ) -> Self
    where
        Runs: Iterator<Item = (State, Targets)>,
        Targets: AsRef<[State]>,
    {
        let threads = if arc_count < PARALLEL_ARCS { 1 } else { rayon::current_num_threads().min(4) };
        let band = count.div_ceil(threads).max(1);
        // Entry `row + 1` is the row's size, then its next free place, and so at last the next row's start.
        let mut offsets = vec![0u32; count + 1];
        offsets[1..].par_chunks_mut(band).enumerate().for_each(|(index, sizes)| {
            runs().for_each(|(from, run)| {
                if let Some(size) = sizes.get_mut(from.index().wrapping_sub(index * band)) {
                    *size += run.as_ref().len() as u32;
                }
            });
        });
        let (mut targets, mut placed) =
            (filled(State::default(), arc_count), filled(W::zero(), weights.len()));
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
            let mut listed = 0..0;
            runs().for_each(|(from, run)| {
                let run = run.as_ref();
                listed = listed.end..listed.end + run.len();
                let Some(place) = places.get_mut(from.index().wrapping_sub(index * band)) else { return };
                let start = (*place - first) as usize;
                *place += run.len() as u32;
                if let Some(weights) = weights.get(listed.clone()) {
                    placed[start..][..run.len()].clone_from_slice(weights);
                }
                targets[start..][..run.len()].copy_from_slice(run);
            });
        });
        Self { offsets, targets, weights: Weights::of(placed) }
    }

    /// These grouped rows, each sorted, and with every repeat's weight added to the arc before it.
    pub(super) fn sorted_and_merged(mut self) -> Self {
        let Self { offsets, targets, weights } = &mut self;
        let values = if let Weights::Values(values) = weights { &mut values[..] } else { &mut [] };
        let repeats = sort_rows(offsets, targets, values);
        if repeats.is_empty() {
            return self;
        }
        let (listed, length) = (std::mem::replace(weights, Weights::Ones), targets.len());
        let remove_arcs = || {
            remove(targets, &repeats);
            let mut passed = 0;
            for offset in offsets {
                passed += repeats[passed..].iter().take_while(|&arc| arc < offset).count();
                *offset -= passed as u32;
            }
        };
        *weights = both(length > PARALLEL_ARCS, || merged(listed, length, &repeats), remove_arcs).0;
        self
    }
}

/// The weights of `length` arcs, once each of the `repeats` has joined the arc before it.
fn merged<W: Weight>(weights: Weights<W>, length: usize, repeats: &[u32]) -> Weights<W> {
    let kept_arcs = repeats.iter().enumerate().map(|(earlier, &arc)| arc as usize - earlier - 1);
    if matches!(weights, Weights::Ones) {
        let mut counts = filled(1u16, length - repeats.len());
        let count = |kept: usize| counts[kept].checked_add(1).map(|count| counts[kept] = count);
        if kept_arcs.clone().try_for_each(count).is_some() {
            return Weights::Counts(counts);
        }
    }
    let mut values = weights.into_values(length);
    let added: Vec<W> = repeats.iter().map(|&arc| values[arc as usize].clone()).collect();
    remove(&mut values, repeats);
    kept_arcs.zip(added).for_each(|(kept, weight)| values[kept] += weight);
    Weights::Values(values)
}

/// The first write to fresh memory is the slow one, so the threads share it.
fn filled<T: Clone + Send>(value: T, length: usize) -> Vec<T> {
    rayon::iter::repeat_n(value, length).with_min_len(PARALLEL_ARCS).collect()
}

/// Removes the items at some ascending `places`.
fn remove<T>(items: &mut Vec<T>, places: &[u32]) {
    let (mut places, mut all) = (places.iter().copied().peekable(), 0..);
    items.retain(|_| {
        let here = all.next();
        places.next_if(|&place| Some(place) == here).is_none()
    });
}

/// Sorts the rows between `offsets`, whose arcs are exactly `targets`, splitting large work in two.
/// Gives the places of the arcs that then repeat the one before them.
fn sort_rows<W: Weight>(offsets: &[u32], targets: &mut [State], weights: &mut [W]) -> Vec<u32> {
    let local = |offset: u32| (offset - offsets[0]) as usize;
    if offsets.len() > 2 && targets.len() > PARALLEL_ARCS {
        let middle = offsets.len() / 2;
        let split = local(offsets[middle]);
        let (targets, later_targets) = targets.split_at_mut(split);
        let (weights, later_weights) = weights.split_at_mut(split.min(weights.len()));
        let (mut repeats, later_repeats) = rayon::join(
            || sort_rows(&offsets[..=middle], targets, weights),
            || sort_rows(&offsets[middle..], later_targets, later_weights),
        );
        repeats.extend(later_repeats);
        return repeats;
    }
    let (mut pairs, mut repeats) = (Vec::new(), Vec::new());
    for bounds in offsets.windows(2) {
        let span = local(bounds[0])..local(bounds[1]);
        let row = &mut targets[span.clone()];
        match weights.get_mut(span) {
            None if row.len() <= SHORT_ROW => sort_short(row),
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
        let neighbors = row.windows(2).zip(bounds[0] + 1..);
        repeats.extend(neighbors.filter(|(pair, _)| pair[0] == pair[1]).map(|(_, arc)| arc));
    }
    repeats
}

/// An insertion sort that takes no branch on a comparison.
fn sort_short(row: &mut [State]) {
    for end in 1..row.len() {
        let mut carried = row[end];
        for earlier in &mut row[..end] {
            (*earlier, carried) = (carried.min(*earlier), carried.max(*earlier));
        }
        row[end] = carried;
    }
}

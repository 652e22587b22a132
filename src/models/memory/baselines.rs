//! Four simple estimates of one network from many lists, against which U-INVITE is judged.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;
use statrs::function::beta::beta_reg;

use super::Person;
use super::links::Links;
use crate::chain::{Exact, State};
use crate::network::Network;

/// Items are near if they are within so many places.
const WINDOW: usize = 2;

/// An estimate that needs no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// Joins each list's first two items.
    FirstEdge,
    /// Joins all neighbours in the lists.
    Naive,
    /// Joins items that are near each other more often than chance would have it (Goñi and others, 2011).
    Conceptual,
    /// The union of all minimum spanning trees, under a distance from the gaps between items.
    Pathfinder,
}

type Pair = [State; 2];

/// The pairs of a list's items that are within so many places, each with its gap.
fn within(list: &[State], places: usize) -> impl Iterator<Item = (Pair, usize)> {
    let from = move |(place, &one): (usize, &State)| {
        list[place + 1..]
            .iter()
            .take(places)
            .zip(1..)
            .map(move |(&other, gap)| ([one.min(other), one.max(other)], gap))
    };
    list.iter().enumerate().flat_map(from)
}

impl Baseline {
    /// The network on all the items of these lists. Repeats are left out.
    pub fn infer(self, pooled: &Person) -> Network {
        let (items, lists) = pooled.numbered();
        let neighbors = |length: usize| {
            lists
                .iter()
                .flat_map(|list| within(&list[..length.min(list.len())], 1))
                .map(|near| near.0)
                .collect()
        };
        let edges: BTreeSet<Pair> = match self {
            Self::FirstEdge => neighbors(2),
            Self::Naive => neighbors(usize::MAX),
            Self::Conceptual => conceptual(&lists, items.len()),
            Self::Pathfinder => pathfinder(&lists, items.len()),
        };
        let mut links = Links::none(items.len());
        edges.into_iter().for_each(|pair| links.flip(pair));
        links.to_network(items)
    }
}

fn conceptual(lists: &[Vec<State>], items: usize) -> BTreeSet<Pair> {
    let (mut together, mut shares, count) =
        (BTreeMap::<Pair, f64>::new(), vec![0.0; items], lists.len() as f64);
    lists
        .iter()
        .flat_map(|list| within(list, WINDOW))
        .for_each(|(pair, _)| *together.entry(pair).or_default() += 1.0);
    lists.iter().flatten().for_each(|item| shares[item.index()] += 1.0 / count);
    let (length, window) = (shares.iter().sum::<f64>(), WINDOW as f64);
    let near = 2.0 * (window * length - window * (window + 1.0) / 2.0) / (length * (length - 1.0));
    // The Clopper-Pearson interval is above a chance just when so many would be a rare event at that chance.
    let is_beyond_chance = |([one, other], times): &(Pair, f64)| {
        let chance = shares[one.index()] * shares[other.index()] * near;
        *times >= 2.0 && chance < 1.0 && beta_reg(*times, count - times + 1.0, chance.max(0.0)) < 0.025
    };
    together.into_iter().filter(is_beyond_chance).map(|entry| entry.0).collect()
}

/// An edge is in some minimum spanning tree if no shorter edges join its ends. Distances are fractions, so ties are exact.
fn pathfinder(lists: &[Vec<State>], items: usize) -> BTreeSet<Pair> {
    let mut gaps = BTreeMap::<Pair, (Exact, usize)>::new();
    for list in lists {
        for (pair, gap) in within(list, usize::MAX) {
            let (sum, count) = gaps.entry(pair).or_default();
            (*sum, *count) = (&*sum + Exact::from_parts(gap.into(), list.len().into()), *count + 1);
        }
    }
    // The number of lists scales every distance alike, so it is left out.
    let mut distances =
        Vec::from_iter(gaps.into_iter().map(|(pair, (sum, count))| (sum / Exact::from(count * count), pair)));
    distances.sort();
    let (mut joined, mut edges) = (UnionFind::<usize>::new(items), BTreeSet::new());
    for tied in distances.chunk_by(|a, b| a.0 == b.0) {
        edges.extend(
            tied.iter().map(|entry| entry.1).filter(|[one, other]| !joined.equiv(one.index(), other.index())),
        );
        tied.iter().for_each(|(_, [one, other])| _ = joined.union(one.index(), other.index()));
    }
    edges
}

//! What is measured of a network as it grows.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::{Grown, Growth, Plan, Rule};
use crate::chain::State;
use crate::clock::{Cost, Process};
use crate::network::measures::Structure;
use crate::progress::{PATIENCE, Progress, Unsolved};

/// Exact paths in a larger ring take too long to follow a step at a time.
const MOST_NODES_FOR_PATHS: usize = 3_000;

/// The measures at one step.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The step of the growth at which these were taken.
    pub step: u64,
    /// Twice the edges, over the nodes.
    pub mean_degree: f64,
    /// For each degree that occurs, how many nodes have it.
    pub degrees: BTreeMap<usize, usize>,
    /// How many pieces the network is in. A lone node is one.
    pub components: usize,
    /// The nodes of the largest component, ascending.
    pub largest: Vec<State>,
    /// The part of all the nodes that is in the largest component.
    pub largest_share: f64,
    /// The mean over nodes of the share of pairs of neighbours that are joined.
    pub clustering: f64,
    /// Within the largest component. `None` for a network of over 3,000 nodes.
    pub mean_path: Option<f64>,
}

impl Survey {
    /// Measures a network. `step` is only recorded.
    pub fn of(grown: &Grown, step: u64, progress: &Progress) -> Result<Self, Unsolved> {
        let structure = Structure::of(&grown.network());
        let (components, nodes) = (structure.components(), grown.nodes as f64);
        let paths = (grown.nodes <= MOST_NODES_FOR_PATHS).then(|| structure.path_lengths(progress));
        Ok(Self {
            step,
            mean_degree: structure.mean_degree(),
            degrees: structure.degrees(),
            components: components.count,
            largest_share: components.largest.len() as f64 / nodes,
            largest: components.largest.clone(),
            clustering: structure.clustering(progress)?.mean,
            mean_path: paths.transpose()?.map(|paths| paths.mean),
        })
    }

    pub(crate) fn cost(plan: &Plan) -> Cost {
        let sources = if plan.nodes <= MOST_NODES_FOR_PATHS { plan.nodes as Cost } else { 0.0 };
        (plan.nodes as Cost + plan.expected_edges()) * (200.0 + sources)
    }

    pub(crate) fn highest_degree(&self) -> usize {
        self.degrees.last_key_value().map_or(0, |(&degree, _)| degree)
    }
}

impl Growth {
    /// Surveys at even intervals from the first step to the last: fewer where each is costly.
    pub(crate) fn surveys(&self, progress: &Progress) -> Result<Vec<Survey>, Unsolved> {
        let affordable = (PATIENCE / 20.0 / Survey::cost(&self.plan)).clamp(8.0, 200.0) as u64;
        let (last, mut grown, mut reached) = (self.last_step(), self.start(), 0);
        let intervals = last.clamp(1, affordable);
        let survey = |index| {
            progress.check()?;
            let step = last * index / intervals;
            self.advance(&mut grown, std::mem::replace(&mut reached, step), step);
            Ok(Survey { largest: Vec::new(), ..Survey::of(&grown, step, progress)? })
        };
        (0..=intervals).map(survey).collect()
    }
}

/// For each seed, how many random edges it takes to connect `nodes` nodes, in ascending order.
pub fn connection_steps(
    nodes: usize,
    seeds: impl ExactSizeIterator<Item = u64>,
    progress: &Progress,
) -> Result<Vec<usize>, Unsolved> {
    // With this many edges, fewer than one network in a million is still in pieces.
    let probability = (((nodes as f64).ln() + 14.0) / nodes as f64).min(1.0);
    let plan = Plan { nodes, rule: Rule::Random { probability } };
    if 50.0 * plan.expected_edges() * seeds.len() as Cost > PATIENCE / 10.0 {
        return Err(Unsolved::TooCostly);
    }
    let steps_of = |seed| {
        progress.check()?;
        let (growth, mut parts) = (plan.grow(seed), UnionFind::new(nodes));
        let joins = growth.edges.iter().zip(1..).filter(|([a, b], _)| parts.union(a.index(), b.index()));
        Ok(joins.take(nodes - 1).last().map_or(0, |(_, step)| step))
    };
    let mut steps = seeds.map(steps_of).collect::<Result<Vec<_>, _>>()?;
    steps.sort_unstable();
    Ok(steps)
}

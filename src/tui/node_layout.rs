//! Where a network's nodes are drawn, and which belong together.

use std::sync::Arc;

use super::widgets::graph::{FEW, Placements};
use crate::chain::{Adjacency, State};
use crate::network::communities::communities;
use crate::network::layout::{self, Point};
use crate::progress::{Progress, Unsolved};
use crate::sim::{Derived, Jobs, Reading};

/// It outlives a change of the probabilities, since it depends only on which links there are.
#[derive(Default)]
pub struct NodeLayout {
    /// Within the unit square.
    points: Derived<Arc<[Point]>>,
    communities: Derived<Arc<[usize]>>,
    pub placements: Placements,
}

impl NodeLayout {
    pub fn demand(&mut self, links: &Arc<Adjacency>, placed: &[(State, Point)], jobs: &mut Jobs) {
        if self.points.key().is_none() {
            let (links, placed) = (links.clone(), placed.to_vec());
            self.points.demand((), layout::cost(links.len()), jobs, move |progress| {
                points(&links, &placed, progress)
            });
        }
    }

    pub fn demand_communities(&mut self, links: &Arc<Adjacency>, jobs: &mut Jobs) {
        let (links, cost) = (links.clone(), 500.0 * (links.len() + links.arc_count()) as f64);
        self.communities.demand((), cost, jobs, move |progress| Ok(communities(&links, progress)?.into()));
    }

    pub fn points(&self) -> Reading<&Arc<[Point]>> {
        self.points.read()
    }

    pub fn communities(&self) -> Reading<&Arc<[usize]>> {
        self.communities.read()
    }
}

fn points(
    links: &Adjacency,
    placed: &[(State, Point)],
    progress: &Progress,
) -> Result<Arc<[Point]>, Unsolved> {
    let mut points = match links.len() {
        count if count > layout::MOST_NODES => layout::fitted(layout::rough_layout(links, progress)?),
        count if count > FEW => layout::spread(layout::fitted(layout::stress_layout(links, progress)?)),
        _ => layout::fitted(layout::stress_layout(links, progress)?),
    };
    let authored = layout::fitted(placed.iter().map(|entry| entry.1).collect());
    placed.iter().zip(authored).for_each(|((state, _), point)| points[state.index()] = point);
    Ok(points.into())
}

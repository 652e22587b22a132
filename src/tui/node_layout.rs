//! Where a network's nodes are drawn.

use std::sync::Arc;

use crate::chain::{Adjacency, State};
use crate::network::layout::{self, Point};
use crate::sim::{Derived, Jobs, Reading};

/// A place for each node, within the unit square.
#[derive(Default)]
pub struct NodeLayout(Derived<Vec<Point>>);

impl NodeLayout {
    pub fn demand(&mut self, links: &Arc<Adjacency>, placed: &[(State, Point)], jobs: &mut Jobs) {
        if self.0.key().is_some() {
            return;
        }
        let (links, placed) = (links.clone(), placed.to_vec());
        self.0.demand((), layout::cost(links.len()), jobs, move |progress| {
            let mut points = layout::fitted(layout::stress_layout(&links, progress)?);
            let authored = layout::fitted(placed.iter().map(|entry| entry.1).collect());
            placed.iter().zip(authored).for_each(|((state, _), point)| points[state.index()] = point);
            Ok(points)
        });
    }

    pub fn points(&self) -> Reading<&[Point]> {
        self.0.read().map(Vec::as_slice)
    }
}

//! The measures by which people's networks are compared, and their spread in a group.
//!
//! The small-world index (Humphries and Gurney, 2008) is `(C / C') / (L / L')`. For `n` nodes of mean
//! degree `k`, a random network has a clustering `C' = k / (n - 1)` and a mean path near `L' = ln n / ln k`.

use super::Spread;
use crate::network::Network;
use crate::network::measures::Structure;
use crate::progress::{Progress, Unsolved};

/// A value for each of [`Shape::MEASURES`], or `None` where it is undefined.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape(pub [Option<f64>; Shape::MEASURES.len()]);

impl Shape {
    /// The names of the measures, in the order of their values.
    pub const MEASURES: [&str; 5] = ["mean_degree", "density", "clustering", "mean_path", "small_world"];

    /// Measures a network. One without edges has no measure at all.
    pub fn of(network: &Network, progress: &Progress) -> Result<Self, Unsolved> {
        let structure = Structure::of(network);
        if structure.edge_count() == 0 {
            return Ok(Self::default());
        }
        let nodes = structure.len() as f64;
        let degree = structure.mean_degree();
        let density = degree / (nodes - 1.0);
        let (clustering, path) =
            (structure.clustering(progress)?.mean, structure.path_lengths(progress)?.mean);
        let index = (degree > 1.0).then(|| (clustering / density) / (path / nodes.log(degree)));
        Ok(Self([Some(degree), Some(density), Some(clustering), Some(path), index]))
    }

    /// Each measure's mean, over the shapes that have it.
    pub fn mean(shapes: &[Self]) -> Self {
        Self(Self::spreads(shapes).map(Spread::mean))
    }

    /// Each measure's sample standard deviation, over the shapes that have it.
    pub fn deviation(shapes: &[Self]) -> Self {
        Self(Self::spreads(shapes).map(Spread::deviation))
    }

    pub(crate) fn spreads(shapes: &[Self]) -> [Spread; Self::MEASURES.len()] {
        std::array::from_fn(|measure| Spread::of(shapes.iter().map(|shape| shape.0[measure])))
    }
}

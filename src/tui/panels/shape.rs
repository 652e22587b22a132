//! The picture that suits a chain's shape. It is chosen here alone, after a kind has had its say.

use std::sync::Arc;

use super::Picture;
use super::grid::GridPicture;
use super::line::{LinePicture, Order};
use super::network::NetworkPicture;
use super::ranking::SurferPicture;
use super::shares::Shares;
use crate::chain::{Chain, State};
use crate::scenario::Finite;

/// Up to this many states are boxes and arrows, whatever their names.
const MOST_BOXES: usize = 8;
/// The moves of this many states, evenly spread, stand for all.
const SAMPLE: usize = 200;

#[derive(Clone)]
pub enum Shape {
    Line(Arc<Order>),
    Grid,
    Network,
    Surfer,
}

impl Shape {
    pub fn of(finite: &Finite) -> Self {
        let (chain, variables) =
            (&finite.chain, finite.chain.names().lattice().map(|lattice| lattice.variables().len()));
        match variables {
            _ if chain.jump().is_some() || !finite.positions.is_empty() || chain.len() <= MOST_BOXES => {
                Self::of_network(chain)
            }
            Some(1) => Self::Line(Arc::default()),
            Some(2) => Self::Grid,
            Some(_) => Self::Network,
            None => Order::by_number(chain.names())
                .filter(|order| has_short_moves(chain, order, finite.kind.is_network()))
                .map_or(Self::Network, |order| Self::Line(Arc::new(order))),
        }
    }

    /// Nodes and edges, whatever their names.
    pub fn of_network(chain: &Chain) -> Self {
        if chain.jump().is_some() { Self::Surfer } else { Self::Network }
    }

    pub fn picture(&self) -> Box<dyn Picture> {
        match self {
            Self::Line(order) => Box::new(LinePicture::new(order.clone(), Shares::Exact)),
            Self::Grid => Box::new(GridPicture::default()),
            Self::Network => Box::new(NetworkPicture::default()),
            Self::Surfer => Box::new(SurferPicture::default()),
        }
    }
}

/// A network's numbers are usually mere ids, and ids given out in order are often near their neighbours'.
/// So a network has to keep much closer to a line than a chain does.
fn has_short_moves(chain: &Chain, order: &Order, is_network: bool) -> bool {
    let (short, most) = if is_network { (1, 0.95) } else { ((chain.len().isqrt() / 2).max(3), 0.7) };
    let sample = chain.states().step_by(chain.len().div_ceil(SAMPLE));
    let chance_of_short = |from: State| {
        let place = order.place(from);
        let near = place.saturating_sub(short)..chain.len().min(place + short + 1);
        near.map(|place| chain.move_probability(from, order.state(place))).sum::<f64>()
    };
    sample.clone().map(chance_of_short).sum::<f64>() >= most * sample.len() as f64
}

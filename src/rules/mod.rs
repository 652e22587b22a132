//! A chain written as rules: variables whose combinations are the states, and moves between them.
//!
//! Rules only build a [`Chain`]. That costs an evaluation of each copy of each move from each state, on all
//! cores, and about the memory of the links.

mod moves;
mod rows;
mod states;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::states::variables_in;
use crate::chain::{Adjacency, Chain, Exact, Names, Scalar, State};
use crate::expression::{Constants, Expression, Range};
use crate::problem::Result;

/// Rules that have been parsed. The spans of their errors are those of their expressions.
#[derive(Clone, Debug)]
pub struct Rules {
    /// At least one.
    pub variables: Vec<(String, Range)>,
    /// Which combinations are states.
    pub condition: Option<Expression>,
    pub moves: Vec<Move>,
    pub sizes: Sizes,
    pub outside: Outside,
}

#[derive(Clone, Debug)]
pub struct Move {
    /// The move has a copy for each combination of these.
    pub counters: Vec<(String, Range)>,
    pub when: Option<Expression>,
    /// An expression for each variable.
    pub to: Vec<Expression>,
    pub size: Expression,
}

/// What the sizes of the moves are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// What is left of 1 stays put.
    Chances,
    /// They are divided by the state's total.
    Weights,
    /// In continuous time. The links are the rates.
    Rates,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outside {
    /// Such a move is a mistake.
    #[default]
    Error,
    /// The walker stays where it is.
    Stay,
    /// The move is not offered.
    Skip,
    /// Each variable goes round to its other end.
    Wrap,
    /// A sampler rejects it. It leads to a state past the last, which only [`Rules::proposal`] reads.
    #[serde(skip)]
    Reject,
}

impl Rules {
    pub fn chain<W: Scalar>(&self, constants: &Constants) -> Result<Chain<W>> {
        let (names, links) = self.links(constants)?;
        Ok(Chain::new(names, Arc::new(links)))
    }

    /// The chain in which a rejected move stays put, and each state's chance of making such a move.
    pub fn proposal<W: Scalar>(&self, constants: &Constants) -> Result<(Chain<W>, Vec<f64>)> {
        let (names, with_beyond) = self.links::<W>(constants)?;
        let (beyond, mut links, mut leaving) = (State::new(names.len()), Adjacency::default(), Vec::new());
        for from in State::all(names.len()) {
            let rejected = with_beyond.weight(from, beyond);
            leaving.push((rejected.clone() / with_beyond.row_total(from)).to_float());
            let (row, stay) = (with_beyond.row(from), (from, with_beyond.weight(from, from) + rejected));
            let later = row.clone().filter(|entry| from < entry.0 && entry.0 < beyond);
            links.push_row(row.take_while(|entry| entry.0 < from).chain([stay]).chain(later));
        }
        Ok((Chain::new(names, Arc::new(links)), leaving))
    }

    fn links<W: Scalar>(&self, constants: &Constants) -> Result<(Arc<Names>, Adjacency<W>)> {
        let lattice = Arc::new(states::lattice(self, constants)?);
        let links = match W::EXACT {
            true => rows::Builder::<Exact>::new(self, &lattice, constants)?.links(),
            false => rows::Builder::<f64>::new(self, &lattice, constants)?.links(),
        };
        Ok((Arc::new(Names::of_lattice(lattice)), links?))
    }
}

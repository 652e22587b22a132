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
use crate::chain::{Chain, Exact, Names, Scalar};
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
}

impl Rules {
    pub fn chain<W: Scalar>(&self, constants: &Constants) -> Result<Chain<W>> {
        let lattice = Arc::new(states::lattice(self, constants)?);
        let names = Arc::new(Names::of_lattice(lattice.clone()));
        let links = match W::EXACT {
            true => rows::Builder::<Exact>::new(self, &lattice, constants)?.links(),
            false => rows::Builder::<f64>::new(self, &lattice, constants)?.links(),
        };
        Ok(Chain::new(names, Arc::new(links?)))
    }
}

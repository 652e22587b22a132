//! Samplers: a proposal `Q`, corrected so that its long run is in proportion to weights `w`.
//!
//! A proposed step from `i` to `j` has the ratio `r = w[j] Q[j][i] / (w[i] Q[i][j])`. Metropolis-Hastings accepts it
//! with chance `min(1, r)` (Hastings, 1970), and Barker (1965) with `r / (1 + r)`. Gibbs proposes from the target
//! itself, so `r` is 1. From a state of weight 0, every proposal is accepted.

mod diagnostics;
mod gibbs;
mod proposals;
mod target;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::diagnostics::{Diagnostics, Samples};
pub use self::proposals::{Acceptances, Proposal};
pub(crate) use self::target::Target;
use crate::chain::checks::is_weight;
use crate::chain::{Adjacency, BuildError, Chain, Scalar, State};

/// How a sampler decides where to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Accepts with chance min(1, r).
    #[default]
    Metropolis,
    /// Accepts with chance r / (1 + r).
    Barker,
    /// Picks a variable, and draws it from the target given the others.
    Gibbs,
}

/// A proposal chain and the distribution to sample, from which [`Self::chain`] is built.
#[derive(Debug)]
pub struct Metropolis<W = f64> {
    proposal: Chain<W>,
    /// For each state, the chance of proposing to leave the states. The proposal has it as staying. Empty if none.
    leaving: Vec<f64>,
    target: Target<W>,
    method: Method,
}

impl<W: Scalar> Metropolis<W> {
    /// The sampler whose long run is in proportion to `weights`, one for each state of the `proposal`.
    pub fn from_weights(proposal: Chain<W>, weights: Vec<W>) -> Result<Self, BuildError> {
        if weights.len() != proposal.len() {
            return Err(BuildError::WrongLength { expected: proposal.len(), found: weights.len() });
        }
        if let Some((state, weight)) = proposal.names().iter().zip(&weights).find(|entry| !is_weight(entry.1))
        {
            return Err(BuildError::StateWeight { state: state.into_owned(), value: weight.to_float() });
        }
        let total = W::total(weights.iter().cloned()).to_float();
        let target =
            Target::of_weights(weights).filter(|_| total.is_finite()).ok_or(BuildError::Total(total))?;
        Ok(Self::new(proposal, Vec::new(), target, Method::Metropolis))
    }

    /// Gibbs uses only the states of the `proposal`.
    pub(crate) fn new(proposal: Chain<W>, leaving: Vec<f64>, target: Target<W>, method: Method) -> Self {
        match proposal.names().lattice().filter(|_| method == Method::Gibbs) {
            Some(lattice) => {
                let proposal = Chain::new(proposal.names().clone(), Arc::new(gibbs::links(lattice, &target)));
                Self { proposal, leaving: Vec::new(), target, method }
            }
            None => Self { proposal, leaving, target, method },
        }
    }

    /// The distribution that is sampled: the weights, as shares of their sum.
    pub fn target(&self) -> &[W] {
        &self.target.shares
    }

    /// The rule that accepts or refuses.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The ratio of a step, times the chance of proposing it. `None` if it is always accepted.
    fn allowed(&self, from: State, to: State) -> Option<W> {
        let is_judged = from != to && self.method != Method::Gibbs;
        is_judged.then(|| self.target.scaled(self.proposal.probability(to, from), to, from))?
    }

    /// Of the chance of proposing a step, the part that is accepted.
    fn accepted(&self, from: State, to: State, proposed: W) -> W {
        let Some(allowed) = self.allowed(from, to) else { return proposed };
        if self.method == Method::Barker {
            return proposed.clone() * (allowed.clone() / (proposed + allowed));
        }
        // Flows that are equal must not differ by rounding, or a periodic chain would gain a loop.
        let is_equal = !W::EXACT && allowed.to_float() > proposed.to_float() * (1.0 - 1e-14);
        if allowed < proposed && !is_equal { allowed } else { proposed }
    }

    /// The corrected chain, in which the chance of each refused proposal goes to staying put.
    pub fn chain(&self) -> Chain<W> {
        let chain = match self.method {
            Method::Gibbs => self.proposal.clone(),
            _ => Chain::new(self.proposal.names().clone(), Arc::new(self.corrected_links())),
        };
        chain.with_stationary(|class| self.target.among(class))
    }

    fn corrected_links(&self) -> Adjacency<W> {
        let mut links = Adjacency::default();
        for from in self.proposal.states() {
            let (mut row, mut rejected) = (self.proposal.row(from), W::zero());
            for (to, chance) in &mut row {
                let accepted = self.accepted(from, *to, chance.clone());
                rejected += chance.excess_over(&accepted);
                *chance = accepted;
            }
            match row.binary_search_by_key(&from, |entry| entry.0) {
                Ok(place) => row[place].1 += rejected,
                Err(place) => row.insert(place, (from, rejected)),
            }
            links.push_row(row);
        }
        links
    }

    /// The same sampler, with each number rounded to the nearest float.
    pub fn to_float(&self) -> Metropolis {
        Metropolis {
            proposal: self.proposal.to_float(),
            leaving: self.leaving.clone(),
            target: self.target.to_float(),
            method: self.method,
        }
    }
}

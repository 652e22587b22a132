//! Metropolis-Hastings: a proposal `Q`, corrected so that its long run is in proportion to weights `w`.
//!
//! A proposed step from `i` to `j` is accepted with chance `min(1, w[j] Q[j][i] / (w[i] Q[i][j]))`
//! (Hastings, 1970). From a state of weight 0, every proposal is accepted.

use std::sync::Arc;

use crate::chain::checks::is_weight;
use crate::chain::{Adjacency, BuildError, Chain, Scalar, State, Walk};
use crate::clock::{Cost, Draw, Draws, Process};

/// A proposal chain and the distribution to sample, from which [`Self::chain`] is built.
#[derive(Debug)]
pub struct Metropolis<W = f64> {
    proposal: Chain<W>,
    /// The weights, as shares of their sum.
    pub(crate) target: Vec<W>,
}

/// What happened within one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proposal {
    /// The state that was proposed, which the walker may not have gone to.
    pub to: State,
    /// The chance that this proposal had of being accepted.
    pub acceptance: f64,
    /// `false` if the walker was refused, and so stayed.
    pub is_accepted: bool,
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
        Self::new(proposal, weights).filter(|_| total.is_finite()).ok_or(BuildError::Total(total))
    }

    /// The distribution that is sampled: the weights, as shares of their sum.
    pub fn target(&self) -> &[W] {
        &self.target
    }

    /// For weights that the caller has checked. `None` if none is positive.
    pub(crate) fn new(proposal: Chain<W>, weights: Vec<W>) -> Option<Self> {
        let total = W::total(weights.iter().cloned());
        (!total.is_zero()).then(|| Self {
            proposal,
            target: weights.into_iter().map(|weight| weight / total.clone()).collect(),
        })
    }

    /// Of the chance of proposing a step, the part that is accepted.
    fn accepted(&self, from: State, to: State, proposed: W) -> W {
        let (here, there) = (self.target[from.index()].clone(), self.target[to.index()].clone());
        if here.is_zero() || from == to {
            return proposed;
        }
        let allowed = there * self.proposal.probability(to, from) / here;
        // Flows that are equal must not differ by rounding, or a periodic chain would gain a loop.
        let is_equal = !W::EXACT && allowed.to_float() > proposed.to_float() * (1.0 - 1e-14);
        if allowed < proposed && !is_equal { allowed } else { proposed }
    }

    /// The corrected chain, in which the chance of each refused proposal goes to staying put.
    pub fn chain(&self) -> Chain<W> {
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
        Chain::new(self.proposal.names().clone(), Arc::new(links))
    }

    /// The same sampler, with each number rounded to the nearest float.
    pub fn to_float(&self) -> Metropolis {
        Metropolis {
            proposal: self.proposal.to_float(),
            target: self.target.iter().map(W::to_float).collect(),
        }
    }
}

impl Metropolis {
    /// The proposal behind a step. A walker that stayed was refused one of several, or proposed to stay.
    pub fn explain(&self, from: State, to: State, detail: Draw) -> Proposal {
        let proposal = |target: State, is_accepted| {
            let proposed = self.proposal.probability(from, target);
            Proposal { to: target, acceptance: self.accepted(from, target, proposed) / proposed, is_accepted }
        };
        if from != to {
            return proposal(to, true);
        }
        let mut stays = self.proposal.row(from);
        for (target, chance) in stays.iter_mut().filter(|entry| entry.0 != from) {
            *chance -= self.accepted(from, *target, *chance);
        }
        let mut left = detail.value() * stays.iter().map(|entry| entry.1).sum::<f64>();
        let chosen = stays.iter().find(|(_, chance)| {
            left -= chance;
            left < 0.0
        });
        let target = chosen.map_or(from, |entry| entry.0);
        proposal(target, target == from)
    }

    /// The share of proposals that are accepted, once the walker follows the target.
    pub fn acceptance_rate(&self) -> f64 {
        let accepted = |from| {
            self.proposal
                .row(from)
                .into_iter()
                .map(|(to, chance)| self.accepted(from, to, chance))
                .sum::<f64>()
        };
        self.proposal.states().map(|from| self.target[from.index()] * accepted(from)).sum()
    }
}

/// A walk that counts its accepted proposals.
#[derive(Clone)]
pub struct Acceptances {
    /// The sampler whose proposals are counted.
    pub model: Arc<Metropolis>,
    /// A walk on that sampler's [`Metropolis::chain`].
    pub walk: Walk,
    /// The draws that decide what was proposed when the walker stayed.
    pub details: Draws,
}

impl Process for Acceptances {
    /// Where the walker is, and the count.
    type State = (State, u64);

    fn start(&self) -> Self::State {
        (self.walk.first(), 0)
    }

    fn advance(&self, (here, accepted): &mut Self::State, mut step: u64, to: u64) {
        self.walk.run(*here, step, to, |next| {
            step += 1;
            let may_have_proposed_staying = || self.model.proposal.probability(next, next) > 0.0;
            let is_accepted = next != *here
                || (may_have_proposed_staying()
                    && self.model.explain(next, next, self.details.at(step)).is_accepted);
            (*here, *accepted) = (next, *accepted + u64::from(is_accepted));
        });
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        (to - from) as Cost * 30.0 * (self.model.proposal.size() / self.model.proposal.len()) as Cost
    }

    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }
}

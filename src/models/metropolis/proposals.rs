//! What was proposed within a step. The walker takes one draw on the corrected chain, and a second draw then
//! picks the proposal and the verdict among those that would have led there, each with its right chance.

use std::sync::Arc;

use super::Metropolis;
use crate::chain::{Chain, State, Walk};
use crate::clock::{Cost, Draw, Draws, Process};

/// What happened within one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proposal {
    /// The state that was proposed, which the walker may not have gone to. A proposal to leave the states is
    /// one to stay, that is refused.
    pub to: State,
    /// The Metropolis-Hastings ratio. `None` if no test was needed.
    pub ratio: Option<f64>,
    /// The chance that this proposal had of being accepted.
    pub acceptance: f64,
    /// A uniform number, which is below that chance if the proposal was accepted.
    pub draw: f64,
    /// `false` if the walker was refused, and so stayed.
    pub is_accepted: bool,
}

impl Metropolis {
    fn leaving(&self, from: State) -> f64 {
        self.leaving.get(from.index()).copied().unwrap_or_default()
    }

    /// The chance of proposing the state that the walker is at.
    fn staying(&self, at: State) -> f64 {
        (self.proposal.probability(at, at) - self.leaving(at)).max(0.0)
    }

    /// The proposal behind a step. A walker that stayed had proposed to, or was refused one of several.
    pub fn explain(&self, from: State, to: State, detail: Draw) -> Proposal {
        if from != to {
            return self.verdict(from, to, true, detail.value());
        }
        let others = self.proposal.row(from).into_iter().filter(|entry| entry.0 != from);
        let refusals = others.map(|(to, chance)| (to, false, chance - self.accepted(from, to, chance)));
        let own = [(from, true, self.staying(from)), (from, false, self.leaving(from))];
        let stays = Vec::from_iter(own.into_iter().chain(refusals));
        let mut left = detail.value() * stays.iter().map(|stay| stay.2).sum::<f64>();
        for (to, is_accepted, chance) in stays {
            if left < chance {
                return self.verdict(from, to, is_accepted, left / chance);
            }
            left -= chance;
        }
        self.verdict(from, from, true, 0.0)
    }

    /// `place` says where the draw lay among those that give this verdict, from 0 to 1.
    fn verdict(&self, from: State, to: State, is_accepted: bool, place: f64) -> Proposal {
        let proposed = self.proposal.probability(from, to);
        let acceptance =
            if from == to { f64::from(is_accepted) } else { self.accepted(from, to, proposed) / proposed };
        let draw = if is_accepted { place * acceptance } else { acceptance + place * (1.0 - acceptance) };
        let ratio = self.allowed(from, to).map(|allowed| allowed / proposed);
        Proposal { to, ratio, acceptance, draw, is_accepted }
    }

    /// The verdict of [`Self::explain`] alone, which is quicker. `chain` is this sampler's.
    pub fn accepts(&self, chain: &Chain, from: State, to: State, detail: impl FnOnce() -> Draw) -> bool {
        from != to || detail().value() * chain.probability(to, to) < self.staying(to)
    }

    /// The accepted proposals in a `path` on that chain, after step `burn`. `details` are its lane's.
    pub(crate) fn count_accepted(&self, chain: &Chain, path: &[State], burn: usize, details: Draws) -> usize {
        let accepts =
            |&step: &usize| self.accepts(chain, path[step - 1], path[step], || details.at(step as u64));
        (burn + 1..path.len()).filter(accepts).count()
    }

    /// The share of proposals that are accepted, once the walker follows the target.
    pub fn acceptance_rate(&self) -> f64 {
        let accepted = |from| {
            let row = self.proposal.row(from).into_iter();
            row.map(|(to, chance)| self.accepted(from, to, chance)).sum::<f64>() - self.leaving(from)
        };
        self.proposal.states().map(|from| self.target()[from.index()] * accepted(from)).sum()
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
            let is_accepted = self.model.accepts(self.walk.chain(), *here, next, || self.details.at(step));
            (*here, *accepted) = (next, *accepted + u64::from(is_accepted));
        });
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        (to - from) as Cost * 50.0
    }

    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }
}

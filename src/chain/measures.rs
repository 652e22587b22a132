//! Single numbers that describe a chain. Each is `None` where it is not defined.

use std::f64::consts::LN_2;
use std::ops::Range;

use nalgebra::DMatrix;

use super::elimination::{Question, Region};
use super::{Chain, Scalar, Squares, State, Weight, distance};
use crate::progress::{Progress, Unsolved};

/// The mixing time multiplies dense matrices, some twice for each doubling of the answer.
const MOST_STATES_TO_MIX: usize = 2_000;
/// Kemeny's constant takes a solve for each state.
const MOST_STATES_FOR_KEMENY: usize = 20_000;

impl<W: Weight> Chain<W> {
    /// Whether every start approaches one and the same distribution.
    pub fn settles(&self) -> bool {
        let mut closed = self.classes().closed();
        closed.next().is_some_and(|class| class.period == Some(1)) && closed.next().is_none()
    }

    /// Whether `π[i] P[i][j] = π[j] P[j][i]` for all states, in an irreducible chain.
    pub fn is_reversible(&self) -> Option<bool> {
        self.classes().is_irreducible().then(|| self.is_balanced(self.classes().get(0)))
    }
}

impl<W: Scalar> Chain<W> {
    /// The mean steps from any state of an irreducible chain to one drawn from `π`.
    ///
    /// With `r` as the only exit, the trace of `(I - Q)⁻¹` is the sum over `j` of `π[j]` times the
    /// mean steps from `r` to `j` and back. Taking away the way back loses at most a factor
    /// `1 / π[r]` of accuracy, so `r` is the likeliest state.
    pub fn kemeny(&self, progress: &Progress) -> Result<Option<W>, Unsolved> {
        if !self.classes().is_irreducible() {
            return Ok(None);
        }
        if self.len() > MOST_STATES_FOR_KEMENY {
            return Err(Unsolved::TooCostly);
        }
        let stationary = self.stationary(progress)?;
        let likeliest = stationary.likeliest();
        let region = Region::of_nodes(self, |node| node != likeliest);
        let returns = region.answer(Question::Returns, progress)?;
        let there_and_back = W::total(returns.into_iter().take(self.len() - 1));
        let steps = self.hitting(&[likeliest], progress)?.steps.into_iter().flatten();
        let back = W::total(steps.zip(stationary.shares()).map(|(steps, share)| steps * share.clone()));
        if !W::EXACT && !(there_and_back.clone() + back.clone()).to_float().is_finite() {
            return Err(Unsolved::OutOfRange);
        }
        Ok(Some(there_and_back.excess_over(&back)))
    }
}

impl Chain {
    /// The distances for which a mixing time can be found. A smaller one is lost in rounding.
    pub const MIXING_DISTANCES: Range<f64> = 1e-12..1.0;

    /// The bits of surprise in a step of an irreducible chain, in the long run.
    pub fn entropy_rate(&self, progress: &Progress) -> Result<Option<f64>, Unsolved> {
        if !self.classes().is_irreducible() {
            return Ok(None);
        }
        let stationary = self.stationary(progress)?;
        Ok(Some(self.states().map(|state| stationary.share(state) * self.row_entropy(state)).sum()))
    }

    fn row_entropy(&self, from: State) -> f64 {
        let Some(jump) = &self.jump else {
            return entropy(self.moves(from).map(|(_, chance)| (chance, 1)));
        };
        // The states that only the jump reaches are all alike, and need not be listed.
        let targets = self.links.targets(from);
        let unlinked =
            jump.landing.len() - targets.iter().filter(|to| jump.landing.binary_search(to).is_ok()).count();
        let linked = targets.iter().map(|&to| (self.probability(from, to), 1));
        entropy(linked.chain([(self.jump_share(from) / jump.landing.len() as f64, unlinked)]))
    }

    /// The first step at which every start is within 1/4 of the stationary distribution.
    pub fn mixing_time(&self, progress: &Progress) -> Result<Option<u64>, Unsolved> {
        self.mixing_time_within(0.25, progress)
    }

    /// The first step at which every start is within `epsilon` of the stationary distribution.
    ///
    /// The worst distance never rises, so the step is found bit by bit, from the squares of `P`.
    pub fn mixing_time_within(&self, epsilon: f64, progress: &Progress) -> Result<Option<u64>, Unsolved> {
        if !self.settles() {
            return Ok(None);
        }
        if self.len() > MOST_STATES_TO_MIX {
            return Err(Unsolved::TooCostly);
        }
        let stationary = self.stationary(progress)?;
        let is_mixed = |power: &DMatrix<f64>| {
            power.row_iter().all(|row| distance(row.iter().copied(), stationary.shares()) <= epsilon + 1e-14)
        };
        let (squares, mut bits) = (Squares::new(self), 0);
        let mut unmixed = (0, DMatrix::identity(self.len(), self.len()));
        if is_mixed(&unmixed.1) {
            return Ok(Some(0));
        }
        while !is_mixed(squares.get(bits)) {
            progress.check()?;
            bits += 1;
            if bits == 64 {
                return Err(Unsolved::OutOfRange);
            }
        }
        for bit in (0..bits).rev() {
            progress.report(1.0 - bit as f64 / bits as f64)?;
            let later = &unmixed.1 * squares.get(bit);
            if !is_mixed(&later) {
                unmixed = (unmixed.0 + (1 << bit), later);
            }
        }
        Ok(Some(unmixed.0 + 1))
    }
}

/// In bits, of chances that each come so many times.
fn entropy(chances: impl Iterator<Item = (f64, usize)> + Clone) -> f64 {
    let chances = chances.filter(|&(chance, times)| chance > 0.0 && times > 0);
    // The log of a chance near 1 is in the sum of the others, which that chance has rounded away.
    let others: f64 =
        chances.clone().filter(|entry| entry.0 <= 0.75).map(|(chance, times)| chance * times as f64).sum();
    let log = |chance: f64| if chance > 0.75 { (-others).ln_1p() / LN_2 } else { chance.log2() };
    chances.map(|(chance, times)| -chance * log(chance) * times as f64).sum::<f64>() + 0.0
}

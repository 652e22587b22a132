//! The spread of a hitting time, and its mean given that the hit happens.
//!
//! With `N = (I - Q)⁻¹`, the mean steps are `m = N 1`, and the mean of their square is `N (2m - 1)`
//! (Kemeny and Snell, 1960). With `h` the chance of a hit, the mean given a hit is `N h / h`. Each is one
//! more solve with an elimination that [`Chain::hitting`] needs anyway.

use super::elimination::Totals;
use super::hitting::Prospect;
use super::{Chain, Hitting, Scalar, Start, State, Stops};
use crate::progress::{Progress, Unsolved};

/// A variance below this share of the squared mean has lost digits in the subtraction.
const CANCELLED: f64 = 1e-3;
/// The square of a larger mean is beyond the range of floats.
const LARGEST_MEAN: f64 = 1e150;

/// All about reaching some targets. Each vector has an entry for each starting state.
#[derive(Clone, Debug)]
pub struct Passage<W = f64> {
    /// The chance of a hit, and its mean steps.
    pub hitting: Hitting<W>,
    /// The variance of the steps. `None` is infinite: the walk may never get there.
    pub variances: Vec<Option<W>>,
    /// The mean steps of the walks that do get there. `None` if none does.
    pub steps_if_hit: Vec<Option<W>>,
}

/// The numbers of a [`Passage`] for one start.
#[derive(Clone, Debug, PartialEq)]
pub struct PassageFrom<W = f64> {
    /// The chance of a hit.
    pub probability: W,
    /// The mean steps. `None` is infinite.
    pub steps: Option<W>,
    /// Their variance. `None` is infinite.
    pub variance: Option<W>,
    /// Their mean given a hit. `None` if there is never one.
    pub steps_if_hit: Option<W>,
}

impl<W: Scalar> Passage<W> {
    /// The numbers for a start, which may be a mixture of states.
    pub fn from(&self, start: &Start<W>) -> PassageFrom<W> {
        let mean = |value: &dyn Fn(usize) -> Option<W>| start.mean_of(|state| value(state.index()));
        let Hitting { probabilities, steps: means } = &self.hitting;
        let (probability, steps) = (
            mean(&|state| Some(probabilities[state].clone())).unwrap_or_else(W::zero),
            mean(&|state| means[state].clone()),
        );
        let spread = |state: usize| {
            Some(self.variances[state].clone()? + squared(means[state].clone()? - steps.clone()?))
        };
        let weighted = |state: usize| {
            self.steps_if_hit[state]
                .clone()
                .or(Some(W::zero()))
                .map(|steps| steps * probabilities[state].clone())
        };
        let steps_if_hit =
            mean(&weighted).filter(|_| !probability.is_zero()).map(|sum| sum / probability.clone());
        PassageFrom { variance: mean(&spread), probability, steps, steps_if_hit }
    }

    /// The mean steps from a state until a target is next reached, where at least one step is taken. From a target,
    /// that is its return time. `None` is infinite.
    pub fn steps_to_return(&self, chain: &Chain<W>, from: State) -> Option<W> {
        let after = chain
            .row(from)
            .into_iter()
            .map(|(to, chance)| Some(chance * self.hitting.steps[to.index()].clone()?));
        after.collect::<Option<Vec<W>>>().map(|terms| W::one() + W::total(terms))
    }
}

pub(super) fn squared<W: Scalar>(value: W) -> W {
    value.clone() * value
}

impl<W: Scalar> Chain<W> {
    /// From each state, the chance of reaching a target before a state to avoid, and how long that takes.
    pub fn passage(&self, stops: &Stops, progress: &Progress) -> Result<Passage<W>, Unsolved> {
        let prospects = self.prospects(stops);
        let (steps, variances) = self.solve_where(&prospects, Prospect::Certain, progress, |totals| {
            let steps = totals.of(|node| self.duration(node))?;
            self.variances(totals, &steps).map(|variances| (steps, variances))
        })?;
        let (chances, steps_of_hits) =
            self.solve_where(&prospects, Prospect::Uncertain, progress, |totals| {
                let chances = self.hit_chances(totals, &prospects)?;
                let earned = |node: State| {
                    self.duration(node) * chances[node.index()].clone()
                        + self.mean_after(node, |to| bounded(&steps[to.index()]))
                };
                totals.of(earned).map(|steps_of_hits| (chances.clone(), steps_of_hits))
            })?;
        let if_hit = |state: usize| match prospects[state] {
            prospect if prospect.is_sure() => Some(steps[state].clone()),
            _ if chances[state].is_zero() || (!W::EXACT && chances[state].to_float() < f64::MIN_POSITIVE) => {
                None
            }
            _ => Some(steps_of_hits[state].clone() / chances[state].clone()),
        };
        Ok(Passage {
            steps_if_hit: (0..self.len()).map(if_hit).collect(),
            variances: self.where_certain(&prospects, variances),
            hitting: self.hitting_of(&prospects, chances, steps),
        })
    }

    /// The mean square less the squared mean, where that keeps its digits. A nearly fixed time is instead found
    /// as the total of each step's own variance, which has only positive terms.
    fn variances(&self, totals: &Totals<W>, steps: &[W]) -> Result<Vec<W>, Unsolved> {
        let mean = |node: State| bounded(&steps[node.index()]);
        let squares = totals.of(|node| self.duration(node) * (mean(node) + mean(node) - W::one()))?;
        let variance = |(square, steps): (W, &W)| match W::EXACT || steps.to_float() <= LARGEST_MEAN {
            true => square.excess_over(&squared(steps.clone())),
            false => W::from_float(f64::INFINITY),
        };
        let variances: Vec<W> = squares.into_iter().zip(steps).map(variance).collect();
        let has_cancelled = |node: usize| {
            !W::EXACT && variances[node].to_float() < CANCELLED * steps[node].to_float().powi(2)
        };
        if !(0..self.len()).any(has_cancelled) {
            return Ok(variances);
        }
        let surprise =
            |node: State, to: State| bounded(&squared(mean(to) + self.duration(node) - mean(node)));
        let summed = totals.of(|node| self.mean_after(node, |to| surprise(node, to)))?;
        Ok(summed
            .into_iter()
            .enumerate()
            .map(|(node, sum)| if has_cancelled(node) { sum } else { variances[node].clone() })
            .collect())
    }
}

/// A solver cannot take an infinite reward.
fn bounded<W: Scalar>(value: &W) -> W {
    if W::EXACT { value.clone() } else { W::from_float(value.to_float().min(1e300)) }
}

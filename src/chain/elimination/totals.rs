//! Several mean totals on one region, where a later reward depends on an earlier answer.

use super::factors::Factors;
use super::fronts::Plan;
use super::{Question, Region, is_bounded};
use crate::chain::{Scalar, State, Weight};
use crate::progress::{Progress, Unsolved};

/// A region that has been eliminated once for all its rewards, if that is the way to solve it.
pub struct Totals<'a, W> {
    region: &'a Region<W>,
    /// If it has no cycle.
    order: Option<Vec<State>>,
    factors: Option<Factors<'a, W>>,
    /// How many nodes the whole chain has.
    nodes: usize,
    progress: &'a Progress,
}

impl<W: Weight> Region<W> {
    /// Runs `work` with the totals of this region, of a chain with so many `nodes`.
    pub fn with_totals<T>(
        &self,
        nodes: usize,
        progress: &Progress,
        work: impl FnOnce(&Totals<W>) -> Result<T, Unsolved>,
    ) -> Result<T, Unsolved> {
        let order = self.last_first();
        let plan = match () {
            () if order.is_some() => None,
            () if W::EXACT || Plan::is_dense(&self.rates) => Some(Plan::new(&self.rates)?),
            () => self.quick_plan(),
        };
        let factors = plan.as_ref().map(|plan| Factors::new(plan, &self.rates, &self.exits, None, progress));
        work(&Totals { region: self, order, factors: factors.transpose()?.flatten(), nodes, progress })
    }
}

impl<W: Weight> Totals<'_, W> {
    /// From each of the chain's nodes, the mean total of a `reward` until the walk leaves the region: 0 outside it.
    pub fn of(&self, reward: impl Fn(State) -> W) -> Result<Vec<W>, Unsolved> {
        let (rewards, mut totals): (Vec<W>, _) =
            (self.region.nodes.iter().map(|&node| reward(node)).collect(), vec![W::zero(); self.nodes]);
        if rewards.iter().all(W::is_zero) {
            return Ok(totals);
        }
        self.progress.check()?;
        let substituted = self.order.as_ref().map(|order| self.region.substitute(order, &rewards));
        let quick = substituted
            .or_else(|| Some(self.factors.as_ref()?.totals(&rewards)))
            .filter(|found| found.iter().all(is_bounded));
        let found = quick.map_or_else(|| self.region.answer(Question::Totals(rewards), self.progress), Ok)?;
        self.region.nodes.iter().zip(found).for_each(|(node, total)| totals[node.index()] = total);
        Ok(totals)
    }
}

impl<W: Scalar> Totals<'_, W> {
    /// As [`Self::of`], for a reward of either sign. Gains and losses are solved apart, so that only the last
    /// step subtracts.
    pub fn of_signed(&self, reward: impl Fn(State) -> W) -> Result<Vec<W>, Unsolved> {
        let gains = self.of(|node| reward(node).excess_over(&W::zero()))?;
        let losses = self.of(|node| W::zero().excess_over(&reward(node)))?;
        Ok(gains.into_iter().zip(losses).map(|(gain, loss)| gain - loss).collect())
    }
}

//! The mean of a value of the state: in the long run, step by step, and in total.
//!
//! Each method takes `values`, a number of either sign for each state, and panics if there are too few.
//!
//! The autocorrelation time is `2 <f, Z f> / <f, f> - 1`, for `f` less its mean and products weighted by `π`.
//! Up to a constant, `Z f` is the total of `f` until the walk first comes to one fixed state. So one
//! elimination gives it, and `Z` is never formed.

use std::ops::ControlFlow;

use super::elimination::{Region, Totals};
use super::passage::squared;
use super::{Chain, Damping, Scalar, Start, State, Stationary};
use crate::clock::{Draws, Purpose};
use crate::progress::{Progress, Unsolved};

/// The mean and the variance of a value under one distribution.
#[derive(Clone, Debug, PartialEq)]
pub struct Moments<W = f64> {
    /// The sum of each state's share times its value.
    pub mean: W,
    /// The mean squared distance of the value from that.
    pub variance: W,
}

fn weighted_sum<W: Scalar>(shares: &[W], value: impl Fn(usize) -> W) -> W {
    W::total(
        shares
            .iter()
            .enumerate()
            .filter(|(_, share)| !share.is_zero())
            .map(|(state, share)| share.clone() * value(state)),
    )
}

impl<W: Scalar> Moments<W> {
    /// Of some `values`, under a distribution.
    pub fn of(values: &[W], shares: &[W]) -> Self {
        // Measuring from a value that occurs keeps a constant's variance at exactly 0.
        let origin = shares
            .iter()
            .position(|share| !share.is_zero())
            .map_or_else(W::zero, |state| values[state].clone());
        let offset = weighted_sum(shares, |state| values[state].clone() - origin.clone());
        let variance =
            weighted_sum(shares, |state| squared(values[state].clone() - origin.clone() - offset.clone()));
        Self { mean: weighted_sum(shares, |state| values[state].clone()), variance }
    }
}

impl<W: Scalar> Chain<W> {
    /// The mean of a value at each step from 0 to `last`.
    pub fn means_by_step(
        &self,
        values: &[W],
        start: &Start<W>,
        last: u64,
        progress: &Progress,
    ) -> Result<Vec<W>, Unsolved> {
        let mut means = Vec::new();
        self.follow(start, last, progress, |_, now| {
            means.push(weighted_sum(now, |state| values[state].clone()));
            ControlFlow::Continue(())
        })?;
        Ok(means)
    }

    /// From each state, the mean sum of a value over the states that come before any of the `stops`. The start
    /// counts, and the arrival does not. `None` where the walk may go on earning for ever.
    pub fn total_until(
        &self,
        values: &[W],
        stops: &[State],
        progress: &Progress,
    ) -> Result<Vec<Option<W>>, Unsolved> {
        let (classes, is_stop) = (self.classes(), self.marked(stops));
        let mut has_stop = vec![false; classes.iter().len()];
        stops.iter().for_each(|&stop| has_stop[classes.of(stop).index] = true);
        let is_endless = |node: State| classes.closed_class_of(node).is_some_and(|class| !has_stop[class]);
        let earns =
            State::all(self.node_count()).map(|node| is_endless(node) && !value_at(values, node).is_zero());
        let diverges = self.leads_to(earns.collect(), &is_stop);
        let region = Region::of_nodes(self, |node| {
            !is_stop[node.index()] && !diverges[node.index()] && !is_endless(node)
        });
        let totals = region.with_totals(self.node_count(), progress, |totals| {
            totals.of_signed(|node| value_at(values, node))
        })?;
        Ok(totals
            .into_iter()
            .zip(diverges)
            .take(self.len())
            .map(|(total, diverges)| (!diverges).then_some(total))
            .collect())
    }

    /// From each state, the sum over all steps `t` of `discount` to the `t`, times the value's mean at `t`.
    /// The sum is out of range unless the discount is at least 0 and below 1.
    pub fn discounted_total(
        &self,
        values: &[W],
        discount: W,
        progress: &Progress,
    ) -> Result<Vec<W>, Unsolved> {
        if !(W::zero()..W::one()).contains(&discount) {
            return Err(Unsolved::OutOfRange);
        }
        let region = Region::discounted(self, &Damping::from(discount));
        let mut totals = region.with_totals(self.node_count(), progress, |totals| {
            totals.of_signed(|node| value_at(values, node))
        })?;
        totals.truncate(self.len());
        Ok(totals)
    }

    /// 1 plus twice the sum of a value's autocorrelations in the long run: the steps that are worth one independent
    /// sample. `None` unless the chain is irreducible and the value varies.
    pub fn autocorrelation_time(&self, values: &[W], progress: &Progress) -> Result<Option<W>, Unsolved> {
        if !self.classes().is_irreducible() {
            return Ok(None);
        }
        let stationary = self.stationary(progress)?;
        let Moments { mean, variance } = Moments::of(values, stationary.shares());
        if variance.is_zero() {
            return Ok(None);
        }
        let centred: Vec<W> = values.iter().map(|value| value.clone() - mean.clone()).collect();
        let ahead = self.until_likeliest(&stationary, progress, |totals| {
            totals.of_signed(|node| value_at(&centred, node))
        })?;
        let product =
            weighted_sum(stationary.shares(), |state| centred[state].clone() * ahead[state].clone())
                / variance;
        let is_finite = W::EXACT || product.to_float().is_finite();
        is_finite
            .then(|| Some((product.clone() + product).excess_over(&W::one())))
            .ok_or(Unsolved::OutOfRange)
    }

    /// The likeliest state is reached soonest, so totals up to it lose the fewest digits when they are subtracted.
    fn until_likeliest<T>(
        &self,
        stationary: &Stationary<W>,
        progress: &Progress,
        work: impl FnOnce(&Totals<W>) -> Result<T, Unsolved>,
    ) -> Result<T, Unsolved> {
        let likeliest = stationary.likeliest();
        Region::of_nodes(self, |node| node != likeliest).with_totals(self.node_count(), progress, work)
    }
}

/// The jump's hub has no value, since it takes no step.
fn value_at<W: Scalar>(values: &[W], node: State) -> W {
    values.get(node.index()).cloned().unwrap_or_else(W::zero)
}

impl Chain {
    /// A value's autocorrelation at each lag from 0 to `last`, for a walk that follows the stationary `shares`.
    pub fn autocorrelations(&self, values: &[f64], shares: &[f64], last: usize) -> Vec<f64> {
        let Moments { mean, variance } = Moments::of(values, shares);
        let centred = Vec::from_iter(values.iter().map(|value| value - mean));
        let further = |ahead: &Vec<f64>| {
            let of =
                |from| self.row(from).into_iter().map(|(to, chance)| chance * ahead[to.index()]).sum::<f64>();
            Some(self.states().map(of).collect())
        };
        let lags = std::iter::successors(Some(centred.clone()), further).take(last + 1);
        lags.map(|ahead| weighted_sum(shares, |state| centred[state] * ahead[state]) / variance).collect()
    }

    /// The value of the state that is slowest to be forgotten, scaled to lie between -1 and 1. It is the right
    /// eigenvector whose eigenvalue is nearest to 1, and changes sign at a bottleneck. If several are about as slow,
    /// it is a mixture of them. `None` unless the chain is irreducible and has two states.
    ///
    /// It is found by inverse iteration: each product with `Z` magnifies an eigenvector by `1 / (1 - λ)`.
    pub fn slowest_mode(&self, progress: &Progress) -> Result<Option<Vec<f64>>, Unsolved> {
        const MOST_STATES: usize = 20_000;
        const MOST_ROUNDS: usize = 100;
        if !self.classes().is_irreducible() || self.len() < 2 {
            return Ok(None);
        }
        if self.len() > MOST_STATES {
            return Err(Unsolved::TooCostly);
        }
        let (stationary, draws) = (self.stationary(progress)?, Draws::new(0, 0, Purpose::Method));
        let standardised = |values: Vec<f64>| -> Vec<f64> {
            let mean = Moments::of(&values, stationary.shares()).mean;
            let largest = values[..self.len()]
                .iter()
                .map(|value| (value - mean).abs())
                .fold(f64::MIN_POSITIVE, f64::max);
            values[..self.len()].iter().map(|value| (value - mean) / largest).collect()
        };
        self.until_likeliest(&stationary, progress, |totals| {
            let mut mode =
                standardised((0..self.len() as u64).map(|state| draws.at(state).value()).collect());
            for _ in 0..MOST_ROUNDS {
                let next = standardised(totals.of_signed(|node| value_at(&mode, node))?);
                let has_settled = next.iter().zip(&mode).all(|(next, last)| (next - last).abs() < 1e-4);
                mode = next;
                if has_settled {
                    break;
                }
            }
            Ok(Some(mode))
        })
    }
}

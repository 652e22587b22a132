//! The history of a measurement, for charts.
//!
//! It is sampled on a fixed grid: every step up to 64, then 32 steps for each doubling. So it stays
//! small, and it does not depend on the route taken to a step.

use std::sync::Arc;

use super::{Cost, Process};

const PER_DOUBLING: u64 = 32;

/// A state, with the measurements that led up to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace<S> {
    /// The measured process's own state, at the current step.
    pub state: S,
    /// `(step, value)` at each grid step so far, and at the current step. Empty without a measure.
    pub samples: Vec<(u64, f64)>,
}

impl<S> Trace<S> {
    /// The measurement at the current step.
    pub fn latest(&self) -> Option<f64> {
        self.samples.last().map(|&(_, value)| value)
    }
}

type Measure<S> = Arc<dyn Fn(&S) -> f64 + Send + Sync>;

/// A process that also keeps a [`Trace`].
#[derive(Clone)]
pub struct Traced<P: Process> {
    /// The process that is measured.
    pub process: P,
    /// `None` while there is nothing to measure against.
    pub measure: Option<Measure<P::State>>,
}

impl<P: Process> Process for Traced<P> {
    type State = Trace<P::State>;

    fn start(&self) -> Self::State {
        let state = self.process.start();
        let samples = self.measure.iter().map(|measure| (0, measure(&state))).collect();
        Trace { state, samples }
    }

    fn advance(&self, trace: &mut Self::State, mut from: u64, to: u64) {
        let Some(measure) = &self.measure else {
            return self.process.advance(&mut trace.state, from, to);
        };
        if !from.is_multiple_of(spacing(from)) {
            trace.samples.pop();
        }
        while from < to {
            let stop = (from + 1).next_multiple_of(spacing(from)).min(to);
            self.process.advance(&mut trace.state, from, stop);
            trace.samples.push((stop, measure(&trace.state)));
            from = stop;
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        let stops = grid_index(to) - grid_index(from) + 1;
        let stretch = self.process.cost(to - (to - from).div_ceil(stops), to);
        stops as Cost * (stretch + self.process.state_bytes() as Cost / 8.0)
    }

    fn state_bytes(&self) -> usize {
        self.process.state_bytes() + 8_192
    }
}

/// The distance between grid steps around `step`.
fn spacing(step: u64) -> u64 {
    1 << (step / PER_DOUBLING).max(1).ilog2()
}

fn grid_index(step: u64) -> u64 {
    let spacing = spacing(step);
    u64::from(spacing.ilog2()) * PER_DOUBLING + step / spacing
}

//! Measurements: each state emits a number from a normal distribution of its own.
//!
//! The trellis knows only symbols. So each different number in some data is a symbol, whose chance from a state
//! is the density there.

use std::f64::consts::TAU;
use std::sync::Arc;

use statrs::distribution::{ContinuousCDF, Normal};

use crate::clock::{Draw, Stream};

/// A learned variance is kept above this share of the data's, since one of 0 has an infinite likelihood.
const LEAST_VARIANCE_SHARE: f64 = 1e-6;

/// One state's normal distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bell {
    /// Its centre.
    pub mean: f64,
    /// Its standard deviation, which is more than 0.
    pub deviation: f64,
}

impl Bell {
    /// The natural log of its density, as a function of the value.
    pub fn log_density(self) -> impl Fn(f64) -> f64 + Copy {
        let (peak, inverse) = (-(self.deviation * TAU.sqrt()).ln(), self.deviation.recip());
        move |value| peak - 0.5 * ((value - self.mean) * inverse).powi(2)
    }

    /// The value that a draw picks, to five digits of the deviation so that it prints short.
    pub(super) fn pick(self, draw: Draw) -> f64 {
        let value =
            self.mean + self.deviation * Normal::standard().inverse_cdf(draw.value().max(f64::EPSILON));
        let scale = 10f64.powi((4 - self.deviation.log10().floor() as i32).max(1));
        (value * scale).round() / scale
    }

    /// The likeliest for some values, each with its weight. `None` if they have no weight.
    fn of(weighted: impl Iterator<Item = (f64, f64)> + Clone) -> Option<Self> {
        let (total, sum) = weighted
            .clone()
            .fold((0.0, 0.0), |(total, sum), (value, weight)| (total + weight, sum + weight * value));
        let mean = sum / total;
        let squares: f64 = weighted.map(|(value, weight)| weight * (value - mean).powi(2)).sum();
        f64::is_normal(total).then(|| Self { mean, deviation: (squares / total).sqrt() })
    }
}

/// Each state's distribution, and the numbers that the symbols stand for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Measuring {
    pub bells: Vec<Bell>,
    pub values: Arc<[f64]>,
    /// Whether the last update had to hold a deviation up.
    pub is_collapsed: bool,
}

impl Measuring {
    /// Each state begins at one of the `values`, and is as wide as all of them.
    pub fn random(states: usize, values: Arc<[f64]>, stream: &mut Stream) -> Self {
        let all = Bell::of(values.iter().map(|&value| (value, 1.0)));
        let deviation = all.map(|all| all.deviation).filter(|&deviation| deviation > 0.0).unwrap_or(1.0);
        let bell = |_| {
            let near = values.get(stream.draw().index(values.len())).copied().unwrap_or_default();
            // Two states that began alike would stay so.
            Bell { mean: near + 0.1 * deviation * (stream.draw().value() - 0.5), deviation }
        };
        Self { bells: (0..states).map(bell).collect(), values, is_collapsed: false }
    }

    /// `visits` has a row of `width` for each value: how often each state is expected to have emitted it.
    pub fn reestimate(&mut self, visits: &[f64], width: usize) {
        let rows = || self.values.iter().copied().zip(visits.chunks_exact(width));
        let Some(all) = Bell::of(rows().map(|(value, row)| (value, row.iter().sum()))) else { return };
        let least = (all.deviation * LEAST_VARIANCE_SHARE.sqrt()).max(1e-100);
        for (state, bell) in self.bells.iter_mut().enumerate() {
            if let Some(Bell { mean, deviation }) = Bell::of(rows().map(|(value, row)| (value, row[state]))) {
                *bell = Bell { mean, deviation: deviation.max(least) };
            }
        }
        self.is_collapsed = self.bells.iter().any(|bell| bell.deviation <= least);
    }
}

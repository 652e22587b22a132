//! What a sampler's lanes say about a mean so far, and what is exactly so.

use std::sync::Arc;

use crate::chain::{Chain, Moments, State, Walk};
use crate::clock::{Draws, Purpose};
use crate::models::metropolis::{Diagnostics, Metropolis, Samples};
use crate::progress::{Progress, Unsolved};
use crate::scenario::{Kind, Revision, Scenario};

/// The points of a line that is plotted against the steps.
const POINTS: usize = 100;
const R_HATS: usize = 25;
const LAGS: usize = 50;
/// A dial is tried at this many of the stops within reach, which is so far each way.
const TRIED_STOPS: usize = 20;
const REACH: isize = 40;

type Line = Vec<(f64, f64)>;

#[derive(Clone)]
pub struct Sampling {
    pub model: Arc<Metropolis>,
    /// The value that is estimated, at each state.
    pub values: Arc<[f64]>,
}

/// The draws of all the lanes at steps 1 to `step`.
pub struct Survey {
    pub step: u64,
    pub draws: f64,
    pub mean: Option<f64>,
    pub acceptance: Option<f64>,
    pub diagnostics: Diagnostics,
    /// Each state's share of the draws.
    pub shares: Vec<f64>,
    /// For each lane, its latest states.
    pub latest: Vec<Vec<State>>,
    /// For each lane, the value and its running mean.
    pub traces: Vec<Line>,
    pub means: Vec<Line>,
    pub r_hats: Line,
    pub autocorrelations: Vec<f64>,
}

pub struct Truth {
    pub mean: f64,
    pub acceptance: f64,
    /// `None` if the chain cannot reach the whole of its target, or takes too long to say.
    pub autocorrelation_time: Option<f64>,
    pub autocorrelations: Vec<f64>,
}

/// For some values of one parameter: the value, the acceptance, and the independent draws that a step is worth.
pub struct Tuning(pub Vec<[f64; 3]>);

impl Sampling {
    /// A survey holds every draw, so it goes no further.
    pub const LAST_STEP: u64 = 1_000_000;

    /// `None` unless the scenario is a sampler that has this value.
    pub fn of(scenario: &Scenario, value: &str) -> Option<Self> {
        let finite = scenario.finite().ok()?;
        let Kind::Metropolis(model) = &finite.kind else { return None };
        Some(Self { model: model.clone(), values: finite.values(value).ok()?.into() })
    }

    pub fn survey(&self, walks: &[Walk], seed: u64, step: u64) -> Survey {
        let paths = Vec::from_iter(walks.iter().map(|walk| Vec::from_iter(walk.path(step))));
        let up_to = |last: usize| Samples {
            chains: paths.iter().map(|path| &path[1..=last]).collect(),
            values: &self.values,
        };
        let (last, draws) = (step as usize, (step * walks.len() as u64) as f64);
        let accepted = walks.iter().zip(&paths).enumerate().map(|(lane, (walk, path))| {
            self.model.count_accepted(walk.chain(), path, 0, Draws::new(seed, lane, Purpose::Detail))
        });
        let (all, value) = (up_to(last), |state: &State| self.values[state.index()]);
        let running_mean = |path: &Vec<State>| {
            let sums = path[1..].iter().scan(0.0, |sum, state| {
                *sum += value(state);
                Some(*sum)
            });
            let means = (1..).zip(sums).map(|(count, sum)| (f64::from(count), sum / f64::from(count)));
            thinned(means, last)
        };
        let r_hat =
            |place: usize| Some(((place * last / R_HATS) as f64, up_to(place * last / R_HATS).r_hat()?));
        Survey {
            step,
            draws,
            mean: (step > 0).then(|| all.mean()),
            acceptance: (step > 0).then(|| accepted.sum::<usize>() as f64 / draws),
            diagnostics: all.diagnose(),
            shares: all.counts().into_iter().map(|count| count as f64 / draws.max(1.0)).collect(),
            latest: paths.iter().map(|path| path[last.saturating_sub(POINTS)..].to_vec()).collect(),
            traces: paths
                .iter()
                .map(|path| thinned((0..).map(f64::from).zip(path.iter().map(value)), last))
                .collect(),
            means: paths.iter().map(running_mean).collect(),
            r_hats: (1..=R_HATS).filter_map(r_hat).collect(),
            autocorrelations: all.autocorrelations().into_iter().flatten().take(LAGS + 1).collect(),
        }
    }

    /// `chain` is the sampler's.
    pub fn truth(&self, chain: &Chain, progress: &Progress) -> Truth {
        let (values, target) = (&self.values[..], self.model.target());
        let autocorrelations = chain.autocorrelations(values, target, LAGS);
        Truth {
            mean: Moments::of(values, target).mean,
            acceptance: self.model.acceptance_rate(),
            autocorrelation_time: chain.autocorrelation_time(values, progress).ok().flatten(),
            autocorrelations: autocorrelations
                .into_iter()
                .filter(|correlation| correlation.is_finite())
                .collect(),
        }
    }
}

/// About [`POINTS`] of some points that end at step `last`, the last among them.
fn thinned(points: impl Iterator<Item = (f64, f64)>, last: usize) -> Line {
    let gap = last.div_ceil(POINTS).max(1);
    points.filter(|&(step, _)| (step as usize).is_multiple_of(gap) || step as usize == last).collect()
}

impl Tuning {
    /// A value of the `parameter` at which the model cannot be built is left out.
    pub fn of(
        scenario: &Scenario,
        parameter: &str,
        value: &str,
        progress: &Progress,
    ) -> Result<Self, Unsolved> {
        let is_new = |&stops: &isize| {
            stops == 0
                || scenario.turned(parameter, stops) != scenario.turned(parameter, stops - stops.signum())
        };
        let stops = Vec::from_iter((-REACH..=REACH).filter(is_new));
        let at = |stops: isize| {
            let turned = scenario.revised(Revision::Turn { parameter: parameter.to_owned(), stops }).ok()?;
            let (finite, sampling) = (turned.finite().ok()?, Sampling::of(&turned, value)?);
            let time = finite.chain.autocorrelation_time(&sampling.values, progress).ok()?;
            Some([
                finite.scope.parameters.get(parameter)?.value,
                sampling.model.acceptance_rate(),
                time.map_or(0.0, f64::recip),
            ])
        };
        let tried = stops.iter().step_by(stops.len().div_ceil(TRIED_STOPS));
        let points = tried.take_while(|_| progress.check().is_ok()).filter_map(|&stops| at(stops)).collect();
        progress.check().map(|()| Self(points))
    }
}

//! Everything that unfolds from one start.

use std::sync::Arc;

use super::{Crowd, Derived, Jobs, Reading, Track, solving_cost};
use crate::chain::{Chain, Evolution, Start, State, Tally, Trail, Visits, Walk, distance, top_states};
use crate::clock::Traced;
use crate::scenario::Origin;

/// Each track advances only when a view calls `follow` on it, so nothing is computed that is not shown.
pub struct Lane {
    /// Its place among the lanes, which decides its draws and its colour.
    pub index: usize,
    pub origin: Origin,
    start: Arc<Start>,
    pub walk: Track<Walk>,
    /// The walk's visits, and their distance from the long run.
    pub visits: Track<Traced<Tally>>,
    /// The exact distribution, and its distance from the long run.
    pub exact: Track<Traced<Evolution>>,
    pub crowd: Track<Crowd>,
    long_run: Derived<LongRun>,
}

pub struct LongRun {
    pub shares: Arc<Vec<f64>>,
    /// The likeliest states, likeliest first.
    pub leaders: Vec<State>,
    /// It lies wholly on states that keep the walker.
    pub is_absorbed: bool,
}

impl Lane {
    pub(super) fn new(chain: &Arc<Chain>, origin: Origin, start: Start, seed: u64, index: usize) -> Self {
        let start = Arc::new(start);
        let walk = Walk::new(chain.clone(), &start, seed, index);
        Self {
            index,
            origin,
            visits: Track::new(Traced { process: Tally(walk.clone()), measure: None }),
            walk: Track::new(walk),
            exact: Track::new(Traced {
                process: Evolution::new(chain.clone(), start.clone()),
                measure: None,
            }),
            crowd: Track::new(Crowd::new(chain.clone(), start.clone(), seed, index)),
            long_run: Derived::default(),
            start,
        }
    }

    pub fn chain(&self) -> &Arc<Chain> {
        self.walk.process().chain()
    }

    pub fn start(&self) -> &Arc<Start> {
        &self.start
    }

    pub fn trail(&self) -> &Trail {
        self.walk.state()
    }

    pub fn distribution(&self) -> &[f64] {
        &self.exact.state().state
    }

    pub fn long_run(&self) -> Reading<&LongRun> {
        self.long_run.read()
    }

    pub fn follow_exact(&mut self, step: u64, jobs: &mut Jobs) {
        self.find_long_run(jobs);
        self.exact.follow(step, jobs);
    }

    pub fn follow_visits(&mut self, step: u64, jobs: &mut Jobs) {
        self.find_long_run(jobs);
        self.visits.follow(step, jobs);
    }

    /// Swaps in a walk that agrees with the old one up to `step`.
    pub(super) fn rewrite_walk(&mut self, step: u64, walk: Walk) {
        let measure = self.visits.process().measure.clone();
        self.visits.rewrite_after(step, Traced { process: Tally(walk.clone()), measure });
        self.walk.rewrite_after(step, walk);
    }

    /// Once the long run is known, the traces start again with something to measure against.
    pub fn find_long_run(&mut self, jobs: &mut Jobs) {
        let (chain, start) = (self.chain().clone(), self.start.clone());
        self.long_run.demand((), solving_cost(&chain), jobs, move |progress| {
            let shares = chain.long_run(&start, progress)?;
            let leaders = top_states(chain.states(), 200, |state| shares[state.index()]);
            let is_absorbed =
                chain.states().all(|state| shares[state.index()] == 0.0 || chain.is_absorbing(state));
            Ok(LongRun { shares: Arc::new(shares), leaders, is_absorbed })
        });
        let (Ok(long_run), None) = (self.long_run.read(), &self.exact.process().measure) else { return };
        let (shares, same) = (long_run.shares.clone(), long_run.shares.clone());
        self.exact = Track::new(Traced {
            process: self.exact.process().process.clone(),
            measure: Some(Arc::new(move |now: &Vec<f64>| distance(now.iter().copied(), &shares))),
        });
        self.visits = Track::new(Traced {
            process: self.visits.process().process.clone(),
            measure: Some(Arc::new(move |visits: &Visits| {
                distance(State::all(same.len()).map(|state| visits.share(state)), &same)
            })),
        });
    }
}

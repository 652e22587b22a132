//! One clock for everything that moves: a [`Process`], the [`Timeline`] that steps, rewinds and
//! seeks it, and the seeded [`Draws`] that make every step repeatable.

mod draws;
mod timeline;
mod trace;

pub use draws::{Draw, Draws, Purpose, Stream};
pub use timeline::Timeline;
pub use trace::{Trace, Traced};

use crate::progress::{Progress, Unsolved};

/// An estimate of work, in nanoseconds. It decides where work runs, and never what comes out.
pub type Cost = f64;

/// Something whose state at a step depends on nothing but that step.
pub trait Process: Clone + Send + Sync + 'static {
    /// All that must be kept of one step to go on from it.
    type State: Clone + Send + Sync + 'static;

    /// The state at step 0.
    fn start(&self) -> Self::State;

    /// Turns the state at step `from` into the state at the later step `to`.
    fn advance(&self, state: &mut Self::State, from: u64, to: u64);

    /// What [`Self::advance`] takes between those steps.
    fn cost(&self, from: u64, to: u64) -> Cost;

    /// Roughly the memory that one state holds.
    fn state_bytes(&self) -> usize;

    /// The state at step `steps`, for a caller that never goes back.
    fn run(&self, steps: u64, progress: &Progress) -> Result<Self::State, Unsolved> {
        const BATCHES: f64 = 1_000.0;
        const WORTH_WATCHING: Cost = 2e8;
        let batches = (self.cost(0, steps) / WORTH_WATCHING).clamp(1.0, BATCHES) as u64;
        let (mut state, batch) = (self.start(), steps.div_ceil(batches).max(1));
        for from in (0..steps).step_by(batch as usize) {
            progress.report(from as f64 / steps as f64)?;
            self.advance(&mut state, from, steps.min(from + batch));
        }
        Ok(state)
    }
}

//! Watching long work from another thread, and cancelling it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Work that would take more nanoseconds than this, about a minute, is too costly.
pub(crate) const PATIENCE: f64 = 6e10;

/// Why a computation gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// It would take more than about a minute, or too much memory.
    #[error("too costly at this size")]
    TooCostly,
    /// No iteration could vouch for its answer, and elimination would be too costly.
    #[error("the iteration did not converge")]
    NotConverged,
    /// The answer, or a step towards it, is beyond the range of its type.
    #[error("too large a number to hold")]
    OutOfRange,
    /// The problem is so ill conditioned that floats cannot settle it.
    #[error("rounding alone would change the answer")]
    Sensitive,
    /// [`Progress::cancel`] was called before the work ended.
    #[error("cancelled")]
    Cancelled,
}

/// Shared by a computation and its observer. `Progress::default()` is one that nobody watches.
#[derive(Debug, Default)]
pub struct Progress {
    cancelled: AtomicBool,
    share_bits: AtomicU64,
    log_likelihood: Mutex<Option<f64>>,
    /// The reports so far, and the one at which to cancel, so that a test can stop work in its middle.
    #[cfg(test)]
    reports: (AtomicU64, Option<u64>),
}

impl Progress {
    /// Asks the work to stop, from any thread. It then fails with [`Unsolved::Cancelled`] at its next check.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the result is no longer wanted.
    pub fn check(&self) -> Result<(), Unsolved> {
        if self.cancelled.load(Relaxed) {
            return Err(Unsolved::Cancelled);
        }
        Ok(())
    }

    /// Records the share of the current stage that is done, then does as [`Self::check`].
    pub fn report(&self, share: f64) -> Result<(), Unsolved> {
        #[cfg(test)]
        if Some(self.reports.0.fetch_add(1, Relaxed) + 1) == self.reports.1 {
            self.cancel();
        }
        self.share_bits.store(share.clamp(0.0, 1.0).to_bits(), Relaxed);
        self.check()
    }

    /// How much of the current stage is done, from 0 to 1. It falls back when a new stage begins.
    pub fn share(&self) -> f64 {
        f64::from_bits(self.share_bits.load(Relaxed))
    }

    /// The best that has been reached so far, if the work fits a model to data.
    pub fn log_likelihood(&self) -> Option<f64> {
        *self.log_likelihood.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records a log likelihood, unless a better one is known.
    pub(crate) fn report_log_likelihood(&self, reached: f64) {
        let mut best = self.log_likelihood.lock().unwrap_or_else(PoisonError::into_inner);
        *best = Some(best.map_or(reached, |best| best.max(reached)));
    }
}

/// Runs `work` to its end, and then again with a cancellation half way, after which it must soon stop.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_stops_midway<T, E>(work: impl Fn(&Progress) -> Result<T, E>)
where
    E: From<Unsolved> + PartialEq + std::fmt::Debug,
{
    let whole = Progress::default();
    assert_eq!(work(&whole).err(), None);
    let all = whole.reports.0.into_inner();
    assert!(all >= 4, "{all} reports are too few to have a middle");
    let halved = Progress { reports: (AtomicU64::new(0), Some(all / 2)), ..Progress::default() };
    assert_eq!(work(&halved).err(), Some(Unsolved::Cancelled.into()));
    let made = halved.reports.0.into_inner();
    assert!(made < all, "it went on for {made} reports of {all}");
}

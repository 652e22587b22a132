//! Watching long work from another thread, and cancelling it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Work that would take more nanoseconds than this, about a minute, is too costly.
pub const PATIENCE: f64 = 6e10;

/// Why a computation gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("too costly at this size")]
    TooCostly,
    #[error("the iteration did not converge")]
    NotConverged,
    #[error("too large a number to hold")]
    OutOfRange,
    #[error("rounding alone would change the answer")]
    Sensitive,
    #[error("cancelled")]
    Cancelled,
}

/// Shared by a computation and its observer. `Progress::default()` is one that nobody watches.
#[derive(Debug, Default)]
pub struct Progress {
    cancelled: AtomicBool,
    share_bits: AtomicU64,
    log_likelihood: Mutex<Option<f64>>,
}

impl Progress {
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
        self.share_bits.store(share.clamp(0.0, 1.0).to_bits(), Relaxed);
        self.check()
    }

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

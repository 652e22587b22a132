//! Work that the simulation asks for and something else runs: a worker thread, or a test, inline.

use std::sync::{Arc, Mutex, PoisonError};

use crate::clock::Cost;
use crate::progress::{Progress, Unsolved};

/// A job that costs at most this runs on the screen's own thread, since it is too short to delay a key.
pub const QUICK: Cost = 2e6;

pub struct Job {
    cost: Cost,
    work: Box<dyn FnOnce() + Send>,
}

impl Job {
    pub fn is_quick(&self) -> bool {
        self.cost <= QUICK
    }

    pub fn run(self) {
        (self.work)();
    }
}

/// The jobs that one refresh has asked for.
#[derive(Default)]
pub struct Jobs(pub Vec<Job>);

impl Jobs {
    pub fn start<T: Send + 'static>(
        &mut self,
        cost: Cost,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Pending<T> {
        let shared = Arc::new(Shared { result: Mutex::new(None), progress: Progress::default() });
        let pending = Pending(shared.clone());
        let work = Box::new(move || {
            let result = work(&shared.progress);
            *shared.result.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        });
        self.0.push(Job { cost, work });
        pending
    }

    /// Runs here and now whatever `refresh` asks for, until it asks for nothing.
    pub fn run_inline(mut refresh: impl FnMut(&mut Jobs)) {
        loop {
            let mut jobs = Jobs::default();
            refresh(&mut jobs);
            if jobs.0.is_empty() {
                return;
            }
            jobs.0.into_iter().for_each(Job::run);
        }
    }
}

/// The claim on a job's result. Dropping it cancels the job, so a stale result has nowhere to go.
pub struct Pending<T>(Arc<Shared<T>>);

struct Shared<T> {
    result: Mutex<Option<T>>,
    progress: Progress,
}

impl<T> Pending<T> {
    pub fn take(&self) -> Option<T> {
        self.0.result.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.0.progress.cancel();
    }
}

/// Why a view has no value to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Working,
    TooCostly,
    NotConverged,
    /// Hidden, so that a class can guess first.
    Withheld,
    /// Hidden until a question is answered.
    Asked,
}

pub type Reading<T> = Result<T, Missing>;

/// A value that a job computes when it is first wanted, and again whenever its `Key` changes.
/// The last value stays readable meanwhile.
pub struct Derived<T, Key = ()> {
    latest: Option<(Key, Result<T, Unsolved>)>,
    pending: Option<(Key, Pending<Result<T, Unsolved>>)>,
}

impl<T, Key> Default for Derived<T, Key> {
    fn default() -> Self {
        Self { latest: None, pending: None }
    }
}

impl<T: Send + 'static, Key: PartialEq> Derived<T, Key> {
    /// Collects a finished result, and starts `work` if there is none for `key`.
    pub fn demand(
        &mut self,
        key: Key,
        cost: Cost,
        jobs: &mut Jobs,
        work: impl FnOnce(&Progress) -> Result<T, Unsolved> + Send + 'static,
    ) {
        if let Some(result) = self.pending.as_ref().and_then(|(_, pending)| pending.take()) {
            self.latest = self.pending.take().map(|(key, _)| (key, result));
        }
        // A job for an older key is left to finish. While the clock plays the key changes at every step,
        // so cancelling on each change would never give a result.
        if self.latest.as_ref().is_some_and(|(known, _)| *known == key) {
            self.pending = None;
        } else if self.pending.is_none() {
            self.pending = Some((key, jobs.start(cost, work)));
        }
    }

    pub fn read(&self) -> Reading<&T> {
        match &self.latest {
            Some((_, Ok(value))) => Ok(value),
            Some((_, Err(Unsolved::TooCostly | Unsolved::OutOfRange))) => Err(Missing::TooCostly),
            Some((_, Err(Unsolved::NotConverged | Unsolved::Sensitive))) => Err(Missing::NotConverged),
            Some((_, Err(Unsolved::Cancelled))) | None => Err(Missing::Working),
        }
    }

    /// What the readable value was computed for.
    pub fn key(&self) -> Option<&Key> {
        self.latest.as_ref().map(|(key, _)| key)
    }
}

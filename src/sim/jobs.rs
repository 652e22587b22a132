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
    /// Hidden until the first step, so that the first screen does not answer its own question.
    Unstepped,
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

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;
    use std::thread;

    use super::*;

    /// Demands the square of `key`, and gives the job that this asks for, without running it.
    fn demand_square(square: &mut Derived<u32, u32>, key: u32) -> Option<Job> {
        let mut jobs = Jobs::default();
        square.demand(key, 0.0, &mut jobs, move |_| Ok(key * key));
        jobs.0.pop()
    }

    #[test]
    fn a_stale_job_that_finishes_late_does_not_replace_a_newer_result() {
        let mut square = Derived::default();
        demand_square(&mut square, 1).unwrap().run();
        let stale = demand_square(&mut square, 2).unwrap();
        // Going back to the known key gives up the job for 2, so that 3 gets one of its own.
        assert!(demand_square(&mut square, 1).is_none());
        demand_square(&mut square, 3).unwrap().run();
        assert!(demand_square(&mut square, 3).is_none());
        assert_eq!((square.key(), square.read()), (Some(&3), Ok(&9)));

        stale.run();
        assert!(demand_square(&mut square, 3).is_none());
        assert_eq!((square.key(), square.read()), (Some(&3), Ok(&9)));
    }

    #[test]
    fn dropping_a_claim_cancels_work_that_has_begun() {
        let ((report, reports), (resume, resumed)) = (channel(), channel());
        let mut jobs = Jobs::default();
        let claim = jobs.start(0.0, move |progress| {
            report.send(progress.check()).unwrap();
            resumed.recv().unwrap();
            report.send(progress.check()).unwrap();
        });
        let job = jobs.0.pop().unwrap();
        let worker = thread::spawn(|| job.run());

        assert_eq!(reports.recv().unwrap(), Ok(()));
        drop(claim);
        resume.send(()).unwrap();
        assert_eq!(reports.recv().unwrap(), Err(Unsolved::Cancelled));
        worker.join().unwrap();
    }
}

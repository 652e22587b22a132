//! A timeline that jobs move to the clock's step. Until they finish, it keeps its last state.

use std::sync::Arc;

use super::jobs::{Jobs, Pending};
use crate::clock::{Cost, Process, Timeline};

/// A long seek reports back this often, so that it shows its progress and can change course.
const SLICE: Cost = 4e7;

pub struct Track<P: Process> {
    timeline: Timeline<P>,
    /// A copy of the timeline that a job is moving.
    pending: Option<Pending<Timeline<P>>>,
}

impl<P: Process> Track<P> {
    pub fn new(process: P) -> Self {
        Self { timeline: Timeline::new(process), pending: None }
    }

    /// Collects the last move, and asks for the next if `target` is not reached.
    pub fn follow(&mut self, target: u64, jobs: &mut Jobs) {
        if let Some(moved) = self.pending.as_ref().and_then(Pending::take) {
            (self.timeline, self.pending) = (moved, None);
        }
        if self.step() == target {
            self.pending = None;
        } else if self.pending.is_none() {
            let mut timeline = self.timeline.clone();
            self.pending = Some(jobs.start(timeline.cost_to_reach(target), move |_| {
                timeline.seek_within(target, SLICE);
                timeline
            }));
        }
    }

    /// See [`Timeline::rewrite_after`].
    pub fn rewrite_after(&mut self, step: u64, process: P) {
        self.pending = None;
        self.timeline.rewrite_after(step, process);
    }

    pub fn process(&self) -> &P {
        self.timeline.process()
    }

    /// The step of [`Self::state`], which may be behind the clock.
    pub fn step(&self) -> u64 {
        self.timeline.step()
    }

    pub fn state(&self) -> &Arc<P::State> {
        self.timeline.state()
    }
}

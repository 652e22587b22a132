//! Stepping, rewinding and seeking, by replay from checkpoints.

use std::sync::Arc;

use super::{Cost, Process};

const BYTE_BUDGET: usize = 64 << 20;
const MOST_CHECKPOINTS: usize = 96;
/// A stretch that replays faster than this is not worth a checkpoint.
const TRIVIAL: Cost = 5_000.0;

/// A process, a cursor, and the checkpoints that make going back cheap.
///
/// Checkpoints fit a byte budget and thin out with distance from the cursor, so a move costs about
/// as much as its length, wherever it starts. A clone shares the states, and is cheap.
#[derive(Clone)]
pub struct Timeline<P: Process> {
    process: P,
    cursor: Checkpoint<P::State>,
    /// In order of step. The first is step 0.
    checkpoints: Vec<Checkpoint<P::State>>,
}

#[derive(Clone)]
struct Checkpoint<S> {
    step: u64,
    state: Arc<S>,
}

impl<P: Process> Timeline<P> {
    /// A timeline with its cursor at step 0.
    pub fn new(process: P) -> Self {
        let state = Arc::new(process.start());
        let cursor = Checkpoint { step: 0, state };
        Self { process, checkpoints: vec![cursor.clone()], cursor }
    }

    /// The process that is replayed.
    pub fn process(&self) -> &P {
        &self.process
    }

    /// The step that the cursor is at.
    pub fn step(&self) -> u64 {
        self.cursor.step
    }

    /// The state at the cursor.
    pub fn state(&self) -> &Arc<P::State> {
        &self.cursor.state
    }

    /// How many states are kept to replay from, step 0 included.
    pub fn checkpoint_count(&self) -> usize {
        self.checkpoints.len()
    }

    /// Moves the cursor to any step, earlier or later, however long that takes.
    pub fn seek(&mut self, target: u64) {
        self.seek_within(target, Cost::INFINITY);
    }

    /// Moves towards `target`, and stops short once about `budget` is spent.
    pub fn seek_within(&mut self, target: u64, mut budget: Cost) {
        self.cursor = self.nearest(target).clone();
        while self.cursor.step < target && budget > 0.0 {
            let (from, to) = (self.cursor.step, self.next_stop(target, budget));
            self.keep_checkpoint();
            self.process.advance(Arc::make_mut(&mut self.cursor.state), from, to);
            self.cursor.step = to;
            budget -= self.process.cost(from, to) + self.copy_cost();
        }
    }

    pub(crate) fn cost_to_reach(&self, target: u64) -> Cost {
        match self.nearest(target).step {
            from if from == target => 0.0,
            from => self.process.cost(from, target) + self.copy_cost(),
        }
    }

    /// Replaces the process with one that agrees with it up to `step`, and forgets what came later.
    pub(crate) fn rewrite_after(&mut self, step: u64, process: P) {
        self.process = process;
        self.cursor = self.nearest(step).clone();
        self.checkpoints.retain(|checkpoint| checkpoint.step <= step);
    }

    /// The latest checkpoint that is not after `step`, or the cursor if that is nearer.
    fn nearest(&self, step: u64) -> &Checkpoint<P::State> {
        let checkpoint = &self.checkpoints[self.checkpoints_up_to(step) - 1];
        if (checkpoint.step..=step).contains(&self.cursor.step) { &self.cursor } else { checkpoint }
    }

    fn checkpoints_up_to(&self, step: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.step <= step)
    }

    /// Going half of the way each time leaves checkpoints that crowd towards the target.
    fn next_stop(&self, target: u64, budget: Cost) -> u64 {
        let from = self.cursor.step;
        let mut length = target - from;
        if self.is_worth_a_checkpoint(from, target) {
            length = length.div_ceil(2);
        }
        while length > 1 && self.process.cost(from, from + length) > budget {
            length /= 2;
        }
        from + length
    }

    fn copy_cost(&self) -> Cost {
        self.process.state_bytes() as Cost / 4.0
    }

    fn is_worth_a_checkpoint(&self, from: u64, to: u64) -> bool {
        from < to && self.process.cost(from, to) > TRIVIAL + self.copy_cost()
    }

    fn keep_checkpoint(&mut self) {
        let place = self.checkpoints_up_to(self.cursor.step);
        if !self.is_worth_a_checkpoint(self.checkpoints[place - 1].step, self.cursor.step) {
            return;
        }
        self.checkpoints.insert(place, self.cursor.clone());
        let room = (BYTE_BUDGET / self.process.state_bytes().max(1)).clamp(2, MOST_CHECKPOINTS);
        if self.checkpoints.len() > room {
            self.drop_least_useful();
        }
    }

    /// Drops the checkpoint that leaves the smallest gap for its distance from the cursor.
    fn drop_least_useful(&mut self) {
        let step = |index: usize| self.checkpoints.get(index).map(|checkpoint| checkpoint.step);
        let loss = |index: usize| {
            let own = self.checkpoints[index].step;
            let gap = step(index + 1).unwrap_or(own) - self.checkpoints[index - 1].step;
            gap as f64 / (own.abs_diff(self.cursor.step) + 1) as f64
        };
        let least = (1..self.checkpoints.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        if let Some(index) = least {
            self.checkpoints.remove(index);
        }
    }
}

//! A walk that counts its visits.
//!
//! Each step waits for the one before it, and on a large chain that wait is a cache miss. But walks
//! on the same draws move as one once they meet. So a long run is cut into stretches that are walked
//! side by side from guessed states. Each is then corrected: the true walk and the guess take the same
//! draws until they meet, and only those visits are counted again. The counts are exactly the path's.

use rayon::prelude::*;

use super::{State, Walk};
use crate::clock::{Cost, Process};

/// The stretches that one thread walks side by side.
const STRETCHES_PER_THREAD: usize = 16;
const SHORTEST_STRETCH: u64 = 1 << 10;
const LONGEST_STRETCH: u64 = 1 << 18;

/// A walk as a process whose state is its [`Visits`].
#[derive(Clone, Debug)]
pub struct Tally(pub Walk);

/// Where a walk has spent its time so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Visits {
    here: State,
    /// For each state, how often the walk has been there, step 0 included.
    pub counts: Vec<u64>,
    /// The sum of the counts: one more than the steps taken.
    pub total: u64,
}

impl Visits {
    /// The part of all the visits that were to this state.
    pub fn share(&self, state: State) -> f64 {
        self.counts[state.index()] as f64 / self.total as f64
    }
}

impl Tally {
    /// Walks one thread's stretches, which follow step `from`, each from `guess`, and gives their ends.
    fn walk_from_guess(
        &self,
        guess: State,
        from: u64,
        length: u64,
        counts: &mut [u64],
    ) -> [State; STRETCHES_PER_THREAD] {
        let (next, draws, mut states) =
            (self.0.chain().stepper(), self.0.draws(), [guess; STRETCHES_PER_THREAD]);
        let prefetcher = self.0.chain().prefetcher();
        for step in from + 1..=from + length {
            if let Some(prefetch) = &prefetcher {
                prefetch(&states, &std::array::from_fn(|stretch| draws.at(step + stretch as u64 * length)));
            }
            for (stretch, state) in (0..).zip(&mut states) {
                *state = next(*state, draws.at(step + stretch * length));
                counts[state.index()] += 1;
            }
        }
        states
    }

    /// Walks the stretches of so many `threads`, and gives the number of steps that needed correcting.
    fn walk_in_parallel(&self, visits: &mut Visits, from: u64, length: u64, threads: u64) -> u64 {
        let (guess, size) = (visits.here, visits.counts.len());
        let thread = |thread: u64| {
            // Spare counts keep two threads off one cache line.
            let mut counts = vec![0; size + 32];
            let first = from + thread * STRETCHES_PER_THREAD as u64 * length;
            (self.walk_from_guess(guess, first, length, &mut counts), counts)
        };
        let guessed: Vec<_> = (0..threads).into_par_iter().map(thread).collect();
        for (_, counts) in &guessed {
            visits.counts.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
        let (next, draws, mut corrected) = (self.0.chain().stepper(), self.0.draws(), 0);
        for (stretch, &end) in (0..).zip(guessed.iter().flat_map(|(ends, _)| ends)) {
            let (mut wrong, mut steps) = (guess, (from + stretch * length + 1..).take(length as usize));
            while let Some(step) = steps.next().filter(|_| wrong != visits.here) {
                (wrong, visits.here) = (next(wrong, draws.at(step)), next(visits.here, draws.at(step)));
                visits.counts[wrong.index()] -= 1;
                visits.counts[visits.here.index()] += 1;
                corrected += 1;
            }
            if wrong == visits.here {
                visits.here = end;
            }
        }
        corrected
    }

    /// Walks in parallel towards `to` for as long as that saves time, and gives the step reached.
    fn walk_in_parallel_towards(&self, visits: &mut Visits, mut from: u64, to: u64) -> u64 {
        let threads = rayon::current_num_threads().min(8) as u64;
        let stretches = threads * STRETCHES_PER_THREAD as u64;
        // Walks take longer to meet on more states, and each thread has its own counts to add up.
        let shortest = SHORTEST_STRETCH.max(visits.counts.len() as u64 / 4);
        let mut length = shortest;
        // A trial that fails then wastes only a small part of the run.
        let mut is_worthwhile = (to - from) / stretches >= 8 * shortest && !self.0.is_steered_after(from);
        while is_worthwhile && length >= shortest {
            is_worthwhile = self.walk_in_parallel(visits, from, length, threads) < stretches * length / 3;
            from += stretches * length;
            length = (4 * length).min(LONGEST_STRETCH.max(shortest)).min((to - from) / stretches);
        }
        from
    }
}

impl Process for Tally {
    type State = Visits;

    fn start(&self) -> Visits {
        let mut counts = vec![0; self.0.chain().len()];
        counts[self.0.first().index()] = 1;
        Visits { here: self.0.first(), counts, total: 1 }
    }

    fn advance(&self, visits: &mut Visits, from: u64, to: u64) {
        let from =
            if to - from > SHORTEST_STRETCH { self.walk_in_parallel_towards(visits, from, to) } else { from };
        let counts = &mut visits.counts[..];
        visits.here = self.0.run(visits.here, from, to, |state| counts[state.index()] += 1);
        visits.total = to + 1;
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        self.0.cost(from, to)
    }

    fn state_bytes(&self) -> usize {
        self.0.chain().len() * size_of::<u64>()
    }
}

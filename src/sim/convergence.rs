//! Whether two starts will come to agree, and whether coupled walkers have met.

use std::collections::BTreeMap;

use crate::chain::{Chain, State, Walk, distance};
use crate::clock::{Cost, Process};

/// A smaller difference may be rounding.
const NOISE: f64 = 1e-9;

/// How the distributions from two starts compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convergence {
    /// Their distance now.
    pub gap: f64,
    pub outlook: Outlook,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// Nothing is known to keep them apart.
    Closing,
    /// They reach the closed classes with different chances.
    DifferentLongRuns,
    /// They go round a cycle of this period, out of step.
    OutOfStep(u32),
    /// They go round such a cycle in step, so they agree with each other but never settle.
    InStep(u32),
}

impl Convergence {
    /// From two distributions at the same step, and their long runs.
    pub fn of(chain: &Chain, now: [&[f64]; 2], long_runs: [&[f64]; 2]) -> Self {
        let gap = distance(now[0].iter().copied(), now[1]);
        if distance(long_runs[0].iter().copied(), long_runs[1]) > NOISE {
            return Self { gap, outlook: Outlook::DifferentLongRuns };
        }
        // Mass in a closed class moves from phase to phase as one. So a difference between the
        // phases lasts for ever, unless mass that has yet to arrive can make it up.
        let (classes, mut phases, mut arriving) = (chain.classes(), BTreeMap::new(), 0.0);
        for state in chain.states() {
            let (class, [first, second]) = (classes.of(state), now.map(|shares| shares[state.index()]));
            match class.period {
                _ if !class.closed => arriving += first + second,
                Some(period @ 2..) => {
                    let sums = phases.entry((period, class.index, classes.phase(state))).or_insert([0.0; 3]);
                    *sums = [sums[0] + first, sums[1] + second, sums[2] + long_runs[0][state.index()]];
                }
                _ => {}
            }
        }
        let lasting = |other: usize| {
            let differs = |sums: &[f64; 3]| (sums[0] - sums[other]).abs() > arriving + NOISE;
            phases.iter().find(|(_, sums)| differs(sums)).map(|(&(period, ..), _)| period)
        };
        let outlook = lasting(1).map(Outlook::OutOfStep).or(lasting(2).map(Outlook::InStep));
        Self { gap, outlook: outlook.unwrap_or(Outlook::Closing) }
    }
}

/// Walks on the same draws, watched until they are all on one state. From then on they move as one.
#[derive(Clone)]
pub struct Coupling(pub Vec<Walk>);

#[derive(Clone, Debug)]
pub enum Meeting {
    Apart(Vec<State>),
    Met { step: u64, state: State },
}

impl Meeting {
    fn check(&mut self, step: u64) {
        if let Self::Apart(states) = self
            && let [state, others @ ..] = &states[..]
            && others.iter().all(|other| other == state)
        {
            *self = Self::Met { step, state: *state };
        }
    }
}

impl Process for Coupling {
    type State = Meeting;

    fn start(&self) -> Meeting {
        let mut meeting = Meeting::Apart(self.0.iter().map(Walk::first).collect());
        meeting.check(0);
        meeting
    }

    fn advance(&self, meeting: &mut Meeting, from: u64, to: u64) {
        for step in from..to {
            let Meeting::Apart(states) = meeting else { return };
            for (state, walk) in states.iter_mut().zip(&self.0) {
                *state = walk.run(*state, step, step + 1, |_| {});
            }
            meeting.check(step + 1);
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        self.0.iter().map(|walk| 3.0 * walk.cost(from, to)).sum()
    }

    fn state_bytes(&self) -> usize {
        64
    }
}

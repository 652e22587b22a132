//! What a hidden model's walker has emitted, and what can be learned from that alone.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::chain::{State, Walk};
use crate::clock::{Cost, Process};
use crate::models::hidden::{Hidden, Observation, Parameters, Symbol};

/// A walk that emits a symbol at every step.
#[derive(Clone)]
pub struct Emitting {
    pub walk: Walk,
    pub hidden: Arc<Hidden>,
    pub seed: u64,
}

/// The latest states and their symbols, oldest first. It is never empty.
pub type Emissions = VecDeque<(State, Observation)>;

impl Emitting {
    pub const REMEMBERED: usize = 5_000;
}

impl Process for Emitting {
    type State = Emissions;

    fn start(&self) -> Emissions {
        Emissions::from([(self.walk.first(), self.hidden.emitter(self.seed)(self.walk.first(), 0))])
    }

    fn advance(&self, record: &mut Emissions, from: u64, to: u64) {
        let mut step = from.max(to.saturating_sub(Self::REMEMBERED as u64));
        let here = self.walk.run(record.back().map_or(self.walk.first(), |last| last.0), from, step, |_| {});
        let emit = self.hidden.emitter(self.seed);
        self.walk.run(here, step, to, |state| {
            step += 1;
            record.push_back((state, emit(state, step)));
        });
        record.drain(..record.len().saturating_sub(Self::REMEMBERED));
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        self.walk.cost(from, to) + 10.0 * (to - from).min(Self::REMEMBERED as u64) as Cost
    }

    fn state_bytes(&self) -> usize {
        Self::REMEMBERED * size_of::<(State, Observation)>()
    }
}

/// Baum-Welch on some symbols, an update a step.
#[derive(Clone)]
pub struct Learning {
    pub symbols: Arc<[Symbol]>,
    pub first_guess: Arc<Parameters>,
    pub states: usize,
}

#[derive(Clone)]
pub struct Estimate {
    pub parameters: Parameters,
    /// At each step so far.
    pub log_likelihoods: Vec<f64>,
}

impl Learning {
    /// Minus infinity for symbols that `parameters` cannot emit.
    pub fn log_likelihood(&self, parameters: &Parameters) -> f64 {
        parameters.log_likelihood(&[&self.symbols]).unwrap_or(f64::NEG_INFINITY)
    }
}

impl Process for Learning {
    type State = Estimate;

    fn start(&self) -> Estimate {
        Estimate {
            parameters: Parameters::clone(&self.first_guess),
            log_likelihoods: vec![self.log_likelihood(&self.first_guess)],
        }
    }

    fn advance(&self, estimate: &mut Estimate, from: u64, to: u64) {
        for _ in from..to {
            if let Ok((better, _)) = estimate.parameters.improved(&[&self.symbols]) {
                estimate.parameters = better;
            }
            estimate.log_likelihoods.push(self.log_likelihood(&estimate.parameters));
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        (to - from) as Cost * self.symbols.len() as Cost * (40.0 + self.states.pow(2) as Cost)
    }

    fn state_bytes(&self) -> usize {
        4_096 + 16 * self.states.pow(2)
    }
}

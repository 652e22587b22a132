//! A walker in continuous time, up to a moment.

use std::collections::VecDeque;

use crate::chain::{Rates, Stay, Walk};
use crate::progress::{Progress, Unsolved};

const REMEMBERED: usize = 60;

pub struct Journey {
    pub time: f64,
    /// The latest last. It is the one that the walker is in.
    pub stays: VecDeque<Stay>,
    /// Each state's share of the time so far.
    pub shares: Vec<f64>,
}

impl Journey {
    pub fn until(rates: &Rates, walk: &Walk, time: f64, progress: &Progress) -> Result<Self, Unsolved> {
        let (mut stays, mut shares) = (VecDeque::new(), vec![0.0; rates.chain.len()]);
        for (number, stay) in rates.stays(walk, time).enumerate() {
            if number % (1 << 16) == 1 {
                progress.report(stay.from / time)?;
            }
            shares[stay.state.index()] +=
                if time > 0.0 { (stay.until.min(time) - stay.from) / time } else { 1.0 };
            stays.drain(..stays.len().saturating_sub(REMEMBERED));
            stays.push_back(stay);
        }
        Ok(Self { time, stays, shares })
    }
}

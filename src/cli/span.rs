//! How far a command runs: `--steps`, or `--time` for a model in continuous time.

use super::source::step_count;
use crate::chain::{Rates, Scalar};
use crate::problem::{Problem, Result};
use crate::scenario::Scenario;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct SpanFlags {
    /// How many steps to take
    #[arg(long, value_name = "N", value_parser = step_count)]
    pub steps: Option<u64>,
    /// How long to run, for a model in continuous time
    #[arg(long, value_name = "T", value_parser = time)]
    time: Option<f64>,
}

pub enum Span<'a, W> {
    Steps(u64),
    Time(f64, &'a Rates<W>),
}

fn time(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|time: &f64| (0.0..f64::INFINITY).contains(time))
        .ok_or("expected a time, such as 2.5")
}

impl SpanFlags {
    pub fn of<'a, W: Scalar>(&self, scenario: &'a Scenario<W>) -> Result<Span<'a, W>> {
        match (self.steps, self.time, scenario.finite().ok().and_then(|finite| finite.rates.as_deref())) {
            (Some(steps), _, None) => Ok(Span::Steps(steps)),
            (_, Some(time), Some(rates)) => Ok(Span::Time(time, rates)),
            (.., None) => {
                Err(Problem::new("this model moves in steps").help("give --steps in place of --time"))
            }
            _ => {
                Err(Problem::new("this model runs in continuous time")
                    .help("give --time in place of --steps"))
            }
        }
    }
}

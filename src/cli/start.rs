//! The `--start` of a command that answers for each state.

use super::source::SourceArguments;
use super::waiting::with_progress;
use crate::chain::{Scalar, Start, State};
use crate::problem::Result;
use crate::scenario::{Finite, Scenario};

#[derive(clap::Args)]
pub struct StartFlag {
    /// Where to start, and so which states to answer for [default: the first start, and every state]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    start: Option<String>,
}

impl StartFlag {
    pub fn load<W: Scalar>(&self, source: &SourceArguments) -> Result<Scenario<W>> {
        source.load_timed(self.start.as_slice())
    }

    /// The start of a model that [`Self::load`] gave, and the states to answer for.
    pub fn resolve<W: Scalar>(&self, finite: &Finite<W>) -> Result<(Start<W>, Vec<State>)> {
        let start = with_progress("solving", |progress| finite.start().resolve(&finite.chain, progress))?;
        let states = match self.start {
            Some(_) => start.shares().iter().map(|share| share.0).collect(),
            None => finite.chain.states().collect(),
        };
        Ok((start, states))
    }
}

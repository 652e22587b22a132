//! The stationary distribution of a dense chain, without the time to read it.

use criterion::{BatchSize, Criterion};
use walklab::chain::Chain;
use walklab::progress::Progress;

use crate::{Outcome, dense_chain};

pub fn measure(criterion: &mut Criterion) -> Outcome {
    for count in [200, 2_000] {
        let chain = dense_chain(count);
        chain.stationary(&Progress::default())?;
        // A chain remembers its answer, so each run gets a new one.
        let unsolved = || Chain::new(chain.names().clone(), chain.links().clone());
        criterion.bench_function(&format!("stationary/{count} states"), |bencher| {
            bencher.iter_batched(
                unsolved,
                |chain| chain.stationary(&Progress::default()),
                BatchSize::LargeInput,
            )
        });
    }
    Ok(())
}

//! Steps a second, counting visits as `walk --counts` does.

use std::sync::Arc;

use criterion::{Criterion, Throughput};
use walklab::chain::{Start, State, Tally, Walk};
use walklab::clock::Process;
use walklab::progress::Progress;

use crate::{Outcome, dense_chain};

const STEPS: u64 = 1_000_000;

pub fn measure(criterion: &mut Criterion) -> Outcome {
    let mut group = criterion.benchmark_group("walking");
    group.throughput(Throughput::Elements(STEPS));
    for count in [3, 1_000] {
        let tally = Tally(Walk::new(Arc::new(dense_chain(count)?), &Start::at(State::new(0)), 1, 0));
        group.bench_function(format!("{count} states"), |bencher| {
            bencher.iter(|| tally.run(STEPS, &Progress::default()))
        });
    }
    group.finish();
    Ok(())
}

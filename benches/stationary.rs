//! Stationary distributions, without the time to read the chains.

use std::sync::Arc;

use criterion::{BatchSize, Criterion};
use walklab::chain::{Arcs, Chain, Names, State};
use walklab::clock::{Draws, Purpose};
use walklab::progress::Progress;

use crate::{Outcome, dense_chain};

pub fn measure(criterion: &mut Criterion) -> Outcome {
    let chains = [
        ("200 states", dense_chain(200)),
        ("2000 states", dense_chain(2_000)),
        ("100 clusters of 1000 states", leaking_clusters(100, 1_000)),
    ];
    for (name, chain) in chains {
        chain.stationary(&Progress::default())?;
        // A chain remembers its answer, so each run gets a new one.
        let unsolved = || Chain::new(chain.names().clone(), chain.links().clone());
        criterion.bench_function(&format!("stationary/{name}"), |bencher| {
            bencher.iter_batched(
                unsolved,
                |chain| chain.stationary(&Progress::default()),
                BatchSize::LargeInput,
            )
        });
    }
    Ok(())
}

/// Each state has five links within its cluster, and one to anywhere that takes 1e-4 of its steps.
fn leaking_clusters(clusters: usize, size: usize) -> Chain {
    let count = clusters * size;
    let (mut arcs, mut stream) = (Arcs::default(), Draws::new(1, 0, Purpose::Method).stream(0));
    for from in State::all(count) {
        for _ in 0..5 {
            arcs.push(from, State::new(from.index() / size * size + stream.draw().index(size)), 0.2);
        }
        arcs.push(from, State::new(stream.draw().index(count)), 1e-4);
    }
    Chain::new(Arc::new(Names::numbered(count)), Arc::new(arcs.into_rows(count)))
}

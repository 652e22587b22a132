//! Stationary distributions, without the time to read the chains.

use criterion::{BatchSize, Criterion};
use walklab::chain::{BuildError, Chain, Names};
use walklab::clock::{Draws, Purpose};
use walklab::network::Network;
use walklab::progress::Progress;

use crate::{Outcome, dense_chain};

pub fn measure(criterion: &mut Criterion) -> Outcome {
    let chains = [
        ("200 states", dense_chain(200)?),
        ("2000 states", dense_chain(2_000)?),
        ("100 clusters of 1000 states", leaking_clusters(100, 1_000)?),
    ];
    for (name, chain) in chains {
        chain.stationary(&Progress::default())?;
        // A chain remembers its answer, so each run gets a new one.
        let unsolved = || Network::of_chain(&chain).walk();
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
fn leaking_clusters(clusters: usize, size: usize) -> Result<Chain, BuildError> {
    let count = clusters * size;
    let (mut edges, mut stream) = (Vec::new(), Draws::new(1, 0, Purpose::Method).stream(0));
    for from in 0..count {
        for _ in 0..5 {
            edges.push((from, from / size * size + stream.draw().index(size), 0.2));
        }
        edges.push((from, stream.draw().index(count), 1e-4));
    }
    Chain::from_indexed_edges(Names::numbered(count), edges)
}

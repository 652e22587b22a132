//! Timings of the library, a module for each area. `cargo bench -- NAME` runs those that match.

mod frames;
mod stationary;
mod walking;

use std::error::Error;

use criterion::Criterion;
use walklab::chain::{BuildError, Chain, Names};
use walklab::clock::{Draws, Purpose};

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for area in [walking::measure, stationary::measure, frames::measure] {
        area(&mut criterion)?;
    }
    criterion.final_summary();
    Ok(())
}

/// A chain in which every state leads to every state, with seeded weights.
fn dense_chain(count: usize) -> Result<Chain, BuildError> {
    let mut stream = Draws::new(1, 0, Purpose::Method).stream(0);
    let edges = (0..count * count).map(|entry| (entry / count, entry % count, stream.draw().value()));
    Chain::from_indexed_edges(Names::numbered(count), edges)
}

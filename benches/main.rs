//! Timings of the library, a module for each area. `cargo bench -- NAME` runs those that match.

mod frames;
mod stationary;
mod walking;

use std::error::Error;
use std::sync::Arc;

use criterion::Criterion;
use walklab::chain::{Adjacency, Chain, Names, State};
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
fn dense_chain(count: usize) -> Chain {
    let (mut links, mut stream) = (Adjacency::default(), Draws::new(1, 0, Purpose::Method).stream(0));
    for _ in 0..count {
        links.push_row(State::all(count).map(|to| (to, stream.draw().value())));
    }
    Chain::new(Arc::new(Names::numbered(count)), Arc::new(links))
}

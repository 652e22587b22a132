//! A random walk on an undirected network. The seed fixes the path, on every platform.

use std::error::Error;
use std::sync::Arc;

use walklab::chain::{Start, State, Tally, Walk};
use walklab::clock::Process;
use walklab::network::{Direction, Network};
use walklab::progress::Progress;

const SEED: u64 = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let edges = [("cat", "dog", 1.0), ("dog", "wolf", 1.0), ("wolf", "cat", 1.0), ("cat", "lion", 1.0)];
    let chain = Arc::new(Network::from_edges(edges, Direction::Undirected)?.walk());
    let walk = Walk::new(chain.clone(), &Start::at(State::new(0)), SEED, 0);

    let path: Vec<_> = walk.path(10).map(|state| chain.names().name(state)).collect();
    println!("{}", path.join(" → "));

    // The visits approach each node's share of the degrees: 3/8, 2/8, 2/8 and 1/8.
    let visits = Tally(walk).run(100_000, &Progress::default())?;
    for state in chain.states() {
        println!("{:.3} {}", visits.share(state), chain.names().name(state));
    }
    Ok(())
}

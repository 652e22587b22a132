//! Chains of weakly coupled clusters, too tangled to eliminate.

use std::ops::Range;
use std::sync::Arc;

use walklab::chain::{Chain, Solver, Start, State};
use walklab::clock::Stream;
use walklab::progress::{Progress, Unsolved};

use crate::fixtures::*;

const COUNT: usize = 20_000;

/// A sum of directed cycles. As much weight enters a state as leaves it, so that is its long-run share.
struct Circulation {
    arcs: Vec<(usize, usize, f64)>,
    stream: Stream,
}

impl Circulation {
    /// Well-mixed clusters of these sizes, with nothing between them.
    fn of_clusters(sizes: impl IntoIterator<Item = usize>) -> Self {
        let (mut circulation, mut start) = (Self { arcs: Vec::new(), stream: stream(1) }, 0);
        for size in sizes {
            (0..3).for_each(|_| circulation.tour(start..start + size, size, 1.0));
            circulation.tour(start..start + size, size / 2, 1.0);
            start += size;
        }
        circulation
    }

    /// Adds a cycle through `length` of the states, in random order.
    fn tour(&mut self, states: Range<usize>, length: usize, weight: f64) {
        let mut states: Vec<usize> = states.collect();
        self.stream.shuffle(&mut states);
        self.cycle(&states[..length], weight);
    }

    fn cycle(&mut self, states: &[usize], weight: f64) {
        let next = states.iter().cycle().skip(1);
        self.arcs.extend(states.iter().zip(next).map(|(&from, &to)| (from, to, weight)));
    }

    fn leaking(mut self, weight: f64) -> Self {
        self.tour(0..self.count(), self.count(), weight);
        self
    }

    fn count(&self) -> usize {
        self.arcs.iter().map(|arc| arc.0 + 1).max().unwrap()
    }

    /// The chain, with its states in an order that hides the clusters, and its stationary distribution.
    fn shuffled(mut self) -> (Arc<Chain>, Vec<f64>) {
        let mut places: Vec<usize> = (0..self.count()).collect();
        self.stream.shuffle(&mut places);
        let arcs = self.arcs.iter().map(|&(from, to, weight)| (places[from], places[to], weight));
        let (chain, total) = (chain(places.len(), arcs), self.arcs.iter().map(|arc| arc.2).sum::<f64>());
        let shares = chain.states().map(|state| chain.links().row_total(state) / total).collect();
        (chain, shares)
    }

    #[track_caller]
    fn check(self) {
        let (chain, expected) = self.shuffled();
        let ranks = chain.ranks(&unwatched()).unwrap();
        assert_eq!(ranks.solver, Solver::Aggregation);
        for (&share, expected) in ranks.stationary.shares().iter().zip(expected) {
            assert_close(share, expected, 1e-10);
        }
    }
}

#[test]
fn clusters_that_leak_from_every_state_are_solved_however_weak_the_leak() {
    for leak in [1e-2, 1e-4, 1e-12, 1e-200] {
        Circulation::of_clusters([COUNT / 50; 50]).leaking(leak).check();
    }
}

#[test]
fn clusters_may_differ_in_size() {
    Circulation::of_clusters((4..100).chain([COUNT])).leaking(1e-9).check();
}

#[test]
fn clusters_are_found_where_no_weight_shows_them() {
    let mut circulation = Circulation::of_clusters([COUNT, COUNT / 2, COUNT / 4]);
    circulation.cycle(&[0, COUNT, COUNT * 3 / 2], 1.0);
    circulation.check();
}

#[test]
fn more_clusters_than_can_be_eliminated_are_lumped_again() {
    let mut circulation = Circulation::of_clusters([5; COUNT / 5]);
    (0..COUNT).step_by(500).for_each(|start| circulation.tour(start..start + 500, 500, 1e-5));
    circulation.leaking(1e-10).check();
}

#[test]
fn clusters_may_be_periodic() {
    let mut circulation = Circulation::of_clusters([]);
    for start in (0..COUNT).step_by(1_000).flat_map(|start| [start; 4]) {
        let mut rounds: Vec<usize> = (0..250).collect();
        let mut phase = |phase| {
            circulation.stream.shuffle(&mut rounds);
            rounds.iter().map(|round| start + 4 * round + phase).collect::<Vec<_>>()
        };
        let phases = [0, 1, 2, 3].map(&mut phase);
        let states: Vec<usize> = (0..1_000).map(|step| phases[step % 4][step / 4]).collect();
        circulation.cycle(&states, 1.0 + start as f64);
    }
    circulation.leaking(1e-8).check();
}

#[test]
fn the_mean_return_to_a_state_is_the_inverse_of_its_share() {
    let (chain, shares) = Circulation::of_clusters([COUNT / 20; 20]).leaking(1e-11).shuffled();
    let target = State::new(7);
    let steps = chain.hitting(&[target], &unwatched()).unwrap().steps;
    let back: f64 = chain.moves(target).map(|(to, chance)| chance * steps[to.index()].unwrap()).sum();
    assert_close(1.0 + back, 1.0 / shares[target.index()], 1e-9);
}

/// Ten transient clusters of `size` states, then two absorbing states. The last cluster cannot reach
/// the first of those. All the states of a cluster leave it alike, so the size changes no answer.
fn draining(size: usize) -> Arc<Chain> {
    let (mut stream, mut arcs) = (stream(2), Vec::new());
    for from in 0..10 * size {
        let cluster = from / size;
        let mut link =
            |cluster, weight| arcs.push((from, cluster * size + stream.draw().index(size), weight));
        (0..4).for_each(|_| link(cluster, 1.0));
        if cluster < 9 {
            link(cluster + 1, 1e-9);
            link(cluster / 2, 3e-9);
        }
        arcs.push((from, 10 * size + cluster % 2, 1e-10 * (1 + cluster) as f64));
    }
    chain(10 * size + 2, arcs)
}

#[test]
fn transient_clusters_drain_as_their_lumped_chain_does() {
    let size = COUNT / 10;
    let (large, small) = (draining(size), draining(1));
    let [actual, expected] = [&large, &small].map(|chain| chain.absorption(&unwatched()).unwrap());
    for place in 0..10 * size {
        assert_close(*actual.steps(place), *expected.steps(place / size), 1e-9);
        for (&chance, &expected) in actual.probabilities(place).zip(expected.probabilities(place / size)) {
            assert_close(chance, expected, 1e-9);
        }
    }
    let long_run = large.long_run(&Start::at(State::new(0)), &unwatched()).unwrap();
    assert_all_near(&long_run[10 * size..], &expected.probabilities(0).copied().collect::<Vec<_>>(), 1e-9);
}

#[test]
fn hundreds_of_slow_ways_out_give_no_number_rather_than_a_wrong_one() {
    let mut circulation = Circulation::of_clusters([COUNT / 2; 2]);
    (0..8).for_each(|_| circulation.tour(0..COUNT, COUNT, 1e-9));
    let exits = (0..400).map(|from| (from, COUNT + from, 1e-9));
    let chain = chain(COUNT + 400, circulation.arcs.into_iter().chain(exits));
    assert_eq!(chain.absorption(&unwatched()).err(), Some(Unsolved::NotConverged));
}

#[test]
fn aggregation_gives_the_same_digits_on_any_number_of_threads() {
    let [alone, together] = [1, 3].map(|threads| {
        let (chain, _) = Circulation::of_clusters([COUNT / 10; 10]).leaking(1e-6).shuffled();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| chain.stationary(&unwatched()).unwrap())
    });
    assert!(alone == together);
}

#[test]
fn aggregation_can_be_cancelled() {
    let (chain, _) = Circulation::of_clusters([COUNT / 10; 10]).leaking(1e-6).shuffled();
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(chain.stationary(&progress).err(), Some(Unsolved::Cancelled));
}

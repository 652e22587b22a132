//! The probabilities of paths: of given ones, and the likeliest that add up to an entry of `P^t`.

use std::collections::BTreeMap;

use super::{Chain, State};
use crate::progress::{Progress, Unsolved};

/// Longer paths do not fit on a line, and are too many for a few of them to matter.
const LONGEST: u64 = 64;
const MOST_EXTENSIONS: usize = 3_000_000;

/// The paths of one length between two states.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    /// With their probabilities, likeliest first.
    pub likeliest: Vec<(f64, Vec<State>)>,
    /// How many there are in all, which may be beyond any integer type.
    pub count: f64,
    /// The sum of the probabilities of them all: an entry of `P^t`.
    pub total: f64,
}

impl Chain {
    /// The log of the chance of a path, given its first state. Otherwise, the place in the path of
    /// the first state that cannot follow the one before it. The path begins afresh after a missing state.
    pub fn log_probability(&self, path: &[State]) -> Result<f64, usize> {
        let step = |(place, pair): (usize, &[State])| match self.probability(pair[0], pair[1]) {
            0.0 => Err(place + 1),
            chance => Ok(chance.ln()),
        };
        path.windows(2)
            .enumerate()
            .filter(|(_, pair)| !pair.contains(&State::MISSING))
            .map(step)
            .sum::<Result<f64, _>>()
            .map(|sum| sum + 0.0)
    }

    /// The `wanted` likeliest paths of exactly `steps` steps, by keeping that many into each state.
    pub fn likeliest_paths(
        &self,
        from: State,
        to: State,
        steps: u64,
        wanted: usize,
        progress: &Progress,
    ) -> Result<Paths, Unsolved> {
        let mut reached =
            BTreeMap::from([(from, Paths { likeliest: vec![(1.0, vec![from])], count: 1.0, total: 1.0 })]);
        let mut extensions = 0;
        for _ in 0..steps {
            let mut next = BTreeMap::<State, Paths>::new();
            for (&state, paths) in &reached {
                progress.check()?;
                let row = self.row(state);
                extensions += row.len();
                if steps > LONGEST || extensions > MOST_EXTENSIONS {
                    return Err(Unsolved::TooCostly);
                }
                row.into_iter().for_each(|(target, chance)| {
                    next.entry(target).or_default().extend(paths, target, chance, wanted)
                });
            }
            reached = next;
        }
        Ok(reached.remove(&to).unwrap_or_default())
    }
}

impl Paths {
    /// Adds the `shorter` paths, each followed by one more step.
    fn extend(&mut self, shorter: &Self, target: State, chance: f64, wanted: usize) {
        self.count += shorter.count;
        self.total += shorter.total * chance;
        for (probability, path) in &shorter.likeliest {
            let place = self.likeliest.partition_point(|known| known.0 >= probability * chance);
            if place < wanted {
                self.likeliest.truncate(wanted - 1);
                self.likeliest.insert(place, (probability * chance, [&path[..], &[target]].concat()));
            }
        }
    }
}

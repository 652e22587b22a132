//! One update of Baum-Welch (Baum, Petrie, Soules and Weiss, 1970): it sets every row in proportion to its
//! expected counts under the model so far, which never lowers the likelihood. It costs O(symbols seen × states²).

use super::parameters::Emissions;
use super::trellis::{Expectations, padded};
use super::{Impossible, Parameters, Symbol};

impl Parameters {
    /// The model after one update, and the log likelihood of this one. A row with no expected counts
    /// keeps its values.
    pub fn improved(&self, sequences: &[&[Symbol]]) -> Result<(Self, f64), Impossible> {
        let groups = self.sum_paths(
            sequences,
            || Counts::for_model(self),
            |counts, sums, symbols| {
                counts.log_likelihood += sums.expect(symbols, counts)?;
                Ok(())
            },
        )?;
        let counts = groups.into_iter().reduce(Counts::merged).unwrap_or_else(|| Counts::for_model(self));
        let (mut next, states, symbols) = (self.clone(), self.states(), self.symbols());
        reestimate(&mut next.initial, counts.initial.iter());
        for state in 0..states {
            reestimate(
                &mut next.transitions[state * states..][..states],
                counts.moves[state * states..][..states].iter(),
            );
        }
        match &mut next.emissions {
            Emissions::Table(chances) => chances.chunks_mut(symbols).enumerate().for_each(|(state, row)| {
                reestimate(row, counts.emitted[state..].iter().step_by(padded(states)))
            }),
            Emissions::Normal(measuring) => measuring.reestimate(&counts.emitted, padded(states)),
        }
        Ok((next, counts.log_likelihood))
    }
}

fn reestimate<'a>(row: &mut [f64], counts: impl Iterator<Item = &'a f64> + Clone) {
    let total: f64 = counts.clone().sum();
    if total.is_normal() {
        for (chance, count) in row.iter_mut().zip(counts) {
            // A subnormal float has few right digits, and slows every sum that it enters.
            *chance = Some(count / total).filter(|share| share.is_normal()).unwrap_or(0.0);
        }
    }
}

/// Expected counts. Every row has an entry for each state.
struct Counts {
    initial: Vec<f64>,
    moves: Vec<f64>,
    /// A padded row for each symbol, so that adding to one takes no loop of unknown length.
    emitted: Vec<f64>,
    log_likelihood: f64,
}

impl Counts {
    fn for_model(model: &Parameters) -> Self {
        let [initial, moves] = [&model.initial, &model.transitions].map(|table| vec![0.0; table.len()]);
        let emitted = vec![0.0; model.symbols() * padded(model.states())];
        Self { initial, moves, emitted, log_likelihood: 0.0 }
    }

    fn merged(mut self, other: Self) -> Self {
        add(&mut self.initial, &other.initial);
        add(&mut self.moves, &other.moves);
        add(&mut self.emitted, &other.emitted);
        self.log_likelihood += other.log_likelihood;
        self
    }
}

impl Expectations for Counts {
    const WANTS_MOVES: bool = true;

    #[inline(always)]
    fn visit(&mut self, step: usize, symbol: Symbol, shares: &[f64]) {
        if symbol != Symbol::MISSING {
            add(&mut self.emitted[symbol.index() * shares.len()..][..shares.len()], shares);
        }
        if step == 0 {
            add(&mut self.initial, shares);
        }
    }

    #[inline(always)]
    fn moves(&mut self, from: usize, counts: &[f64]) {
        let states = self.initial.len();
        add(&mut self.moves[from * states..][..states], counts);
    }
}

#[inline(always)]
fn add(sums: &mut [f64], terms: &[f64]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

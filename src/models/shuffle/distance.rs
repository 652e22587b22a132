//! A shuffled deck's distance from uniform, in O(cards) a step.
//!
//! Both forms group the orders that are equally likely. They sum only over the groups that are less
//! likely than uniform, where no term can overflow.

use super::{Method, Shuffle};

impl Shuffle {
    /// At steps 0, 1, 2, and so on without end.
    pub fn distances(self) -> Box<dyn Iterator<Item = f64> + Send> {
        let distances: Box<dyn Iterator<Item = f64> + Send> = match self.method {
            Method::Riffle => {
                let shares = rising_sequence_shares(self.cards);
                Box::new((0..).map(move |step| riffle_distance(&shares, step)))
            }
            // One is the other run backwards, so they are equally far from uniform.
            Method::RandomToTop | Method::TopToRandom => {
                let mut untouched = vec![0.0; self.cards + 1];
                untouched[self.cards] = 1.0;
                Box::new(std::iter::repeat_with(move || {
                    let distance = single_card_distance(&untouched);
                    touch_one(&mut untouched);
                    distance
                }))
            }
        };
        Box::new(
            distances
                .take_while(|&distance| distance > 1e-300)
                .map(|distance| distance.min(1.0))
                .chain(std::iter::repeat(0.0)),
        )
    }
}

/// Entry `r - 1` is the share of all orders that have `r` rising sequences: an Eulerian number over `n!`.
fn rising_sequence_shares(cards: usize) -> Vec<f64> {
    (2..=cards).fold(vec![1.0], |fewer, count| {
        let share = |index: usize| fewer.get(index).unwrap_or(&0.0);
        let grow = |index: usize| {
            (index + 1) as f64 * share(index) + (count - index) as f64 * share(index.wrapping_sub(1))
        };
        (0..count).map(|index| grow(index) / count as f64).collect()
    })
}

/// An order with `r` rising sequences has probability `C(2^t + n - r, n) / 2^(tn)` (Bayer and Diaconis,
/// 1992). Against uniform, that is the product of `1 + k / 2^t` for `k` from `1 - r` to `n - r`.
fn riffle_distance(shares: &[f64], step: i32) -> f64 {
    let (cards, packets) = (shares.len(), 2f64.powi(step));
    let running_logs = |sign: f64| -> Vec<f64> {
        let add = |sum: &mut f64, k: usize| {
            *sum += (sign * k as f64 / packets).max(-1.0).ln_1p();
            Some(*sum)
        };
        (0..cards).scan(0.0, add).collect()
    };
    let (above, below) = (running_logs(1.0), running_logs(-1.0));
    shares
        .iter()
        .enumerate()
        .map(|(index, share)| share * (-(above[cards - 1 - index] + below[index]).exp_m1()).max(0.0))
        .sum()
}

/// One more random card is touched. Entry `m` is the chance that `m` cards never have been.
fn touch_one(untouched: &mut [f64]) {
    let cards = (untouched.len() - 1) as f64;
    for count in 0..untouched.len() {
        let newly = untouched.get(count + 1).unwrap_or(&0.0) * (count + 1) as f64;
        untouched[count] = (untouched[count] * (cards - count as f64) + newly) / cards;
    }
}

/// Untouched cards lie at the bottom in their first order. A share `L / (L + 1)!` of all orders ends in
/// exactly `L` rising cards, and each is `sum over m <= L of P(m untouched) m!` times as likely as uniform.
fn single_card_distance(untouched: &[f64]) -> f64 {
    // Beyond this, factorials overflow and the shares are nothing.
    const LONGEST_RUN: usize = 160;
    let (mut factorial, mut surplus, mut distance) = (1.0, 0.0, 0.0);
    for run in 1..(untouched.len() - 1).min(LONGEST_RUN) {
        factorial *= run as f64;
        surplus += untouched[run] * (factorial - 1.0);
        // This is 1 less the ratio to uniform, arranged so that a small distance keeps its digits.
        let shortfall = untouched[run + 1..].iter().sum::<f64>() - surplus;
        if shortfall <= 0.0 {
            break;
        }
        distance += shortfall * run as f64 / (factorial * (run + 1) as f64);
    }
    distance
}

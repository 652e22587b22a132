//! Detailed balance, by Kolmogorov's criterion: every cycle is as likely one way round as the other.
//!
//! One search gives each state the weight that balance would force on it, and checks every other
//! step against those. It needs no stationary distribution, and costs O(states + links).

use super::elimination::Wide;
use super::{Chain, Class, State, Weight};

impl<W: Weight> Chain<W> {
    /// Whether the steps within a class satisfy detailed balance.
    pub(super) fn is_balanced(&self, class: Class) -> bool {
        if self.undirected && self.jump.is_none() {
            return true;
        }
        if W::EXACT {
            return self.balances(class, |chance| chance, |a, b| a == b);
        }
        // Weights along a biased chain soon leave the range of a float.
        let is_close = |a: Wide, b: Wide| ((a / b).to_float() - 1.0).abs() < 1e-9;
        self.balances(class, |chance| Wide::from_float(chance.to_float()), is_close)
    }

    fn balances<V: Weight>(
        &self,
        class: Class,
        convert: impl Fn(W) -> V,
        agree: impl Fn(V, V) -> bool,
    ) -> bool {
        let place = |state: State| class.states.binary_search(&state).ok();
        let mut weights: Vec<Option<V>> = vec![None; class.states.len()];
        let mut waiting = vec![(class.states[0], V::one())];
        weights[0] = Some(V::one());
        while let Some((from, weight)) = waiting.pop() {
            for (to, forward) in self.row(from) {
                let Some(place) = place(to) else { continue };
                let backward = self.probability(to, from);
                if backward.is_zero() {
                    return false;
                }
                let forced = weight.clone() * convert(forward) / convert(backward);
                match &weights[place] {
                    Some(known) if !agree(known.clone(), forced.clone()) => return false,
                    Some(_) => {}
                    None => waiting.push((to, weights[place].insert(forced).clone())),
                }
            }
        }
        true
    }
}

//! A region with no cycle, such as an epidemic's or a collector's, needs no elimination. Each node's total follows
//! from those of the nodes after it, in O(nodes + links) and with no subtraction.

use super::Region;
use crate::chain::{State, Weight};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    OnPath,
    Done,
}

impl<W: Weight> Region<W> {
    /// The nodes, each after all that it leads to. `None` as soon as a depth-first search meets a cycle.
    pub(super) fn last_first(&self) -> Option<Vec<State>> {
        let (mut visits, mut order, mut path) =
            (vec![Visit::NotYet; self.nodes.len()], Vec::new(), Vec::new());
        for root in State::all(self.nodes.len()) {
            let mut next = Some(root);
            loop {
                match next.map(|node| (node, visits[node.index()])) {
                    Some((_, Visit::OnPath)) => return None,
                    Some((_, Visit::Done)) => {}
                    Some((node, Visit::NotYet)) => {
                        visits[node.index()] = Visit::OnPath;
                        path.push((node, self.rates.targets(node).iter().copied()));
                    }
                    None => order.extend(
                        path.pop().map(|(node, _)| node).inspect(|node| visits[node.index()] = Visit::Done),
                    ),
                }
                let Some((_, targets)) = path.last_mut() else { break };
                next = targets.next();
            }
        }
        Some(order)
    }

    /// The totals of some `rewards`, given the order of [`Self::last_first`].
    pub(super) fn substitute(&self, order: &[State], rewards: &[W]) -> Vec<W> {
        let mut totals = rewards.to_vec();
        for &node in order {
            let leaving = self.rates.row_total(node) + self.exits[node.index()].clone();
            totals[node.index()] = (rewards[node.index()].clone() + self.rates.dot(node, &totals)) / leaving;
        }
        totals
    }
}

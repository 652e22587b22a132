//! Hierarchical U-INVITE (Zemla and Austerweil, 2018): each person's network is refitted under a prior from the others.
//!
//! An edge has the prior chance `b / (a/2 + b)`, where `b` is 1 plus the others who have it, and `a` is 2 plus the others
//! who have both items and lack it. Those are the conditionals of one joint distribution, which every move makes
//! likelier. So refitting people in turn must come to an end.

use hashbrown::HashMap;

use super::inference::Climb;
use super::links::Links;
use super::{Inferred, Person, Search};
use crate::chain::{Names, State};
use crate::clock::{Draws, Purpose};
use crate::network::Network;
use crate::progress::{Progress, Unsolved};

/// The networks of some people who share a prior.
#[derive(Clone, Debug)]
pub struct Hierarchy {
    /// One for each person.
    pub networks: Vec<Inferred>,
    /// All their items, with each edge whose chance is above 1/2 given everyone.
    pub group: Network,
}

/// For each pair of items, the people who lack the edge and those who have it.
#[derive(Default)]
struct Votes(HashMap<[State; 2], [i32; 2]>);

struct Member {
    items: Names,
    lists: Vec<Vec<State>>,
    /// Each of their items among the group's.
    shared: Vec<State>,
    links: Links,
    log_likelihood: f64,
}

impl Member {
    fn key(&self, pair: [State; 2]) -> [State; 2] {
        let [one, other] = pair.map(|item| self.shared[item.index()]);
        [one.min(other), one.max(other)]
    }
}

impl Votes {
    fn count(&mut self, member: &Member, times: i32) {
        for pair in member.links.pairs() {
            self.0.entry(member.key(pair)).or_default()[usize::from(member.links.are_joined(pair))] += times;
        }
    }

    fn odds(&self, pair: [State; 2]) -> f64 {
        let [lack, have] = self.0.get(&pair).copied().unwrap_or_default();
        f64::from(2 * (1 + have)) / f64::from(2 + lack)
    }
}

impl Search {
    /// Begins from the networks of [`Self::infer`].
    pub fn infer_together(&self, people: &[Person], progress: &Progress) -> Result<Hierarchy, Unsolved> {
        let (mut all, mut votes) = (Names::default(), Votes::default());
        let member = |(person, Inferred { network, log_likelihood }): (&Person, Inferred)| {
            let (items, lists) = person.numbered();
            let shared = items.iter().map(|item| all.intern(&item)).collect();
            Member { items, lists, shared, links: Links::of_network(&network), log_likelihood }
        };
        let mut members = Vec::from_iter(people.iter().zip(self.infer(people, progress)?).map(member));
        members.iter().for_each(|member| votes.count(member, 1));
        let (mut stream, mut has_changed) = (Draws::new(self.seed, 0, Purpose::Method).stream(1), true);
        while std::mem::take(&mut has_changed) {
            for member in members.iter_mut().filter(|member| member.items.len() > 1) {
                votes.count(member, -1);
                let climb = Climb::new(&member.lists, member.links.clone());
                let climb = climb.finish(|pair| votes.odds(member.key(pair)), &mut stream, progress)?;
                has_changed |= !climb.moves.is_empty();
                (member.log_likelihood, member.links) = (climb.log_likelihood(), climb.links);
                votes.count(member, 1);
            }
        }
        let mut group = Links::none(all.len());
        votes.0.keys().filter(|&&pair| votes.odds(pair) > 1.0).for_each(|&pair| group.flip(pair));
        let inferred = |Member { items, links, log_likelihood, .. }| Inferred {
            network: links.to_network(items),
            log_likelihood,
        };
        Ok(Hierarchy { networks: members.into_iter().map(inferred).collect(), group: group.to_network(all) })
    }
}

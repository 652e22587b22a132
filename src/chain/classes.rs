//! Communicating classes and their periods, in O(states + links).
//!
//! A class is a largest set of states that all reach one another. It is *closed* (recurrent) if no
//! step leaves it. Its period is the greatest common divisor of the lengths of its cycles, found
//! from the levels of one search (Denardo, 1977).

use petgraph::algo::kosaraju_scc;
use petgraph::visit::IntoNeighbors;

use super::routes::Routes;
use super::{Chain, State, Weight};

/// The classes of a chain, ordered by first state.
#[derive(Debug)]
pub struct Classes {
    /// For each node, its class. If the jump's hub is a class of its own, its index is past the last record.
    class_of: Vec<u32>,
    /// Every state, class by class, ascending within each.
    members: Vec<State>,
    records: Vec<ClassRecord>,
    /// For each node, the steps that the search took to reach it from the first state of its class.
    levels: Vec<Option<u32>>,
}

#[derive(Debug)]
struct ClassRecord {
    start: u32,
    end: u32,
    closed: bool,
    /// 0 where no state can return.
    period: u32,
}

/// A largest set of states that all reach one another.
#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    /// Its place among all the classes.
    pub index: usize,
    /// Ascending, and never empty.
    pub states: &'a [State],
    /// Whether no step leaves it, so that its states are recurrent.
    pub closed: bool,
    /// `None` where no state can return.
    pub period: Option<u32>,
}

impl Classes {
    /// Every class, closed or not, in order of first state.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Class<'_>> + Clone {
        (0..self.records.len()).map(|index| self.get(index))
    }

    /// The classes that no step leaves. There is at least one.
    pub fn closed(&self) -> impl Iterator<Item = Class<'_>> + Clone {
        self.iter().filter(|class| class.closed)
    }

    /// The class with this [`Class::index`]. It panics if there is none.
    pub fn get(&self, index: usize) -> Class<'_> {
        let record = &self.records[index];
        Class {
            index,
            states: &self.members[record.start as usize..record.end as usize],
            closed: record.closed,
            period: (record.period > 0).then_some(record.period),
        }
    }

    /// The one class that holds a state.
    pub fn of(&self, state: State) -> Class<'_> {
        self.get(self.class_of[state.index()] as usize)
    }

    /// A state's place in its class's cycle: each step within the class adds 1, modulo the period.
    pub fn phase(&self, state: State) -> u32 {
        self.levels[state.index()].unwrap_or(0) % self.of(state).period.unwrap_or(1)
    }

    /// Whether every state can reach every other.
    pub fn is_irreducible(&self) -> bool {
        self.records.len() == 1
    }

    /// Irreducible and aperiodic.
    pub fn is_ergodic(&self) -> bool {
        self.is_irreducible() && self.records[0].period == 1
    }

    /// The closed class that holds a node, which may be the hub.
    pub(super) fn closed_class_of(&self, node: State) -> Option<usize> {
        let index = *self.class_of.get(node.index())? as usize;
        self.records.get(index)?.closed.then_some(index)
    }
}

impl<W: Weight> Chain<W> {
    /// The communicating classes, which are found once and then remembered.
    pub fn classes(&self) -> &Classes {
        self.classes.get_or_init(|| classify(self))
    }
}

fn classify<W: Weight>(chain: &Chain<W>) -> Classes {
    let routes = Routes::new(chain);
    let mut components = match has_only_positive_entries(chain) {
        true => vec![State::all(chain.node_count()).collect()],
        false => kosaraju_scc(&routes),
    };
    components.iter_mut().for_each(|nodes| nodes.sort_unstable());
    components.sort_unstable_by_key(|nodes| nodes[0]);

    let mut class_of = vec![0; chain.node_count()];
    for (index, nodes) in components.iter().enumerate() {
        nodes.iter().for_each(|node| class_of[node.index()] = index as u32);
    }
    let (mut members, mut records) = (Vec::with_capacity(chain.len()), Vec::new());
    let mut levels = vec![None; chain.node_count()];
    for nodes in components.iter().filter(|nodes| nodes[0] != chain.hub()) {
        let start = members.len() as u32;
        members.extend(nodes.iter().filter(|&&node| node != chain.hub()));
        let (closed, period) = match has_only_positive_entries(chain) {
            true => (true, 1),
            false => search(&routes, chain.hub(), nodes[0], &class_of, &mut levels),
        };
        records.push(ClassRecord { start, end: members.len() as u32, closed, period });
    }
    Classes { class_of, members, records, levels }
}

/// Whether every entry of `P` is plainly positive, as in a dense matrix or the usual surfer.
fn has_only_positive_entries<W: Weight>(chain: &Chain<W>) -> bool {
    match &chain.jump {
        Some(jump) => jump.landing.len() == chain.len() && !jump.leave.is_zero(),
        None => chain.links.arc_count() == chain.len() * chain.len(),
    }
}

/// Whether the class of `first` is closed, and its period.
fn search<W: Weight>(
    routes: &Routes<W>,
    hub: State,
    first: State,
    class_of: &[u32],
    levels: &mut [Option<u32>],
) -> (bool, u32) {
    let (mut closed, mut period) = (true, 0);
    let mut waiting = vec![(first, 0)];
    levels[first.index()] = Some(0);
    while let Some((node, level)) = waiting.pop() {
        let next_level = level + u32::from(node != hub);
        for next in routes.neighbors(node) {
            match levels[next.index()] {
                _ if class_of[next.index()] != class_of[first.index()] => closed = false,
                Some(_) if period == 1 => {}
                Some(known) => period = greatest_common_divisor(period, next_level.abs_diff(known)),
                None => {
                    levels[next.index()] = Some(next_level);
                    waiting.push((next, next_level));
                }
            }
        }
    }
    (closed, period)
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

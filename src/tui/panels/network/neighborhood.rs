//! The part of a large chain around one state, as rings, with the way it came on the left.
//! The cost depends on the room, and not on the size of the chain.

use std::f64::consts::TAU;

use crate::chain::{Chain, State};
use crate::network::layout::Point;

const DEEPEST: usize = 4;
const CELLS_PER_NODE: f64 = 36.0;

pub struct Neighborhood {
    /// The middle comes first.
    pub places: Vec<(State, Point)>,
    /// How many of the middle's own neighbours found no room.
    pub left_out: usize,
}

struct Member {
    state: State,
    parent: usize,
    depth: usize,
}

impl Neighborhood {
    /// `trail` begins with the middle. A `wanted` neighbour is always shown. `room` is in cells.
    pub fn around(chain: &Chain, trail: &[State], wanted: Option<State>, room: f64) -> Self {
        let members = gather(chain, trail, wanted, ((room / CELLS_PER_NODE) as usize).clamp(5, 48));
        let row = chain.links().targets(trail[0]);
        let shown = members.iter().filter(|member| row.binary_search(&member.state).is_ok()).count();
        Self { places: arrange(&members), left_out: row.len() - shown }
    }
}

/// Breadth first, with the trail ahead of everything else.
fn gather(chain: &Chain, trail: &[State], wanted: Option<State>, most: usize) -> Vec<Member> {
    let mut members = vec![Member { state: trail[0], parent: 0, depth: 0 }];
    let mut parent = 0;
    while let Some(&Member { state, depth, .. }) = members.get(parent).filter(|member| member.depth < DEEPEST)
    {
        let earlier = trail.iter().position(|&past| past == state).and_then(|age| trail.get(age + 1));
        let children = if depth == 0 { (most * 2 / 3).min(16) } else { 3 };
        let limit = most.min(members.len() + children);
        let candidates = earlier
            .into_iter()
            .chain(wanted.as_ref().filter(|_| depth == 0))
            .chain(chain.links().targets(state));
        for &next in candidates {
            if members.len() >= limit {
                break;
            }
            if members.iter().all(|member| member.state != next) {
                members.push(Member { state: next, parent, depth: depth + 1 });
            }
        }
        parent += 1;
    }
    members
}

/// Each branch gets a wedge in proportion to its tips.
fn arrange(members: &[Member]) -> Vec<(State, Point)> {
    let mut tips = vec![0.0f64; members.len()];
    for index in (1..members.len()).rev() {
        tips[index] = tips[index].max(1.0);
        tips[members[index].parent] += tips[index];
    }
    let rings = members.last().map_or(1, |member| member.depth.max(1)) as f64;
    // For each member, where its next child's wedge begins, in tips.
    let mut next = vec![-tips.get(1).unwrap_or(&0.0) / 2.0; members.len()];
    let mut places = vec![(members[0].state, Point::repeat(0.5))];
    for (index, member) in members.iter().enumerate().skip(1) {
        next[index] = next[member.parent];
        next[member.parent] += tips[index];
        let angle = TAU * (0.5 + (next[index] + tips[index] / 2.0) / tips[0]);
        let radius = 0.5 * (member.depth as f64 / rings).powf(0.75);
        places.push((member.state, Point::new(angle.cos(), angle.sin()) * radius + Point::repeat(0.5)));
    }
    places
}

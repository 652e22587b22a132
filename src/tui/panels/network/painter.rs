//! How each state and step of a chain looks, given where the walker has been.

use std::collections::{BTreeMap, HashMap};

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::neighborhood::Neighborhood;
use super::{NetworkPicture, Tint};
use crate::chain::{Chain, Move, State};
use crate::network::layout::Point;
use crate::sim::Lane;
use crate::tui::chain_context::ChainContext;
use crate::tui::panels::step::chance_label;
use crate::tui::screen_state::Shading;
use crate::tui::theme;
use crate::tui::widgets::clipped;
use crate::tui::widgets::graph::{Edge, Emphasis, Graph, Node};
use crate::words::numbers;

/// Larger chains show no probabilities but the walker's.
const MOST_LABELLED: usize = 12;
/// Past this many, edges are not even offered for drawing unless they are near the walker.
pub const MOST_EDGES: usize = 5_000;

pub struct Painter<'a> {
    context: &'a ChainContext<'a>,
    lane: &'a Lane,
    chain: &'a Chain,
    /// From now backwards, and never empty.
    trail: Vec<State>,
    shows_walker: bool,
    /// The step that is being steered to.
    picked: Option<State>,
    crowd: BTreeMap<State, usize>,
    name_width: usize,
    tint: Option<&'a Tint>,
}

impl<'a> Painter<'a> {
    pub fn new(context: &'a ChainContext, lane: &'a Lane, picture: &'a NetworkPicture, area: Rect) -> Self {
        let lit = picture.lit.as_deref();
        let trail = || lane.trail().iter().take(theme::TRAIL_LENGTH).collect();
        let picked =
            context.screen.picked().filter(|_| lane.index == 0).and_then(|segment| match segment.to {
                Move::To(state) => Some(state),
                Move::Jump => None,
            });
        Self {
            context,
            lane,
            chain: lane.chain(),
            trail: lit.filter(|path| !path.is_empty()).map_or_else(trail, <[State]>::to_vec),
            shows_walker: lit.is_none(),
            tint: picture.tint.as_deref(),
            picked,
            crowd: if context.screen.controls.crowd { lane.crowd.state().counts() } else { BTreeMap::new() },
            name_width: (usize::from(area.width) / 3)
                .clamp(4, if lane.chain().len() > 100 { 16 } else { 24 }),
        }
    }

    /// The walker's state, or the first of a lit path.
    pub fn here(&self) -> State {
        self.trail[0]
    }

    /// The part around `found`, or else around the walker, and the state of each of its nodes.
    pub fn neighborhood(&self, found: Option<State>, area: Rect) -> (Graph, Vec<State>) {
        let path = found.map_or_else(|| self.trail.clone(), |state| vec![state]);
        // Long names leave room for fewer nodes. The sample is fixed, so that the room is too.
        let sample =
            self.chain.states().take(20).map(|state| self.context.name(state).width().min(self.name_width));
        let name_width = sample.clone().sum::<usize>() as f64 / sample.len() as f64;
        let room =
            f64::from(area.area()) / self.context.screen.controls.camera.zoom() / (name_width / 5.0).max(1.0);
        let neighborhood =
            Neighborhood::around(self.chain, &path, self.picked.filter(|_| found.is_none()), room);
        let mut graph = self.graph(&neighborhood.places);
        if neighborhood.left_out > 0 {
            graph.nodes[0].badge =
                Some(self.context.words.more(&numbers::grouped(neighborhood.left_out as u64)));
        }
        (graph, neighborhood.places.iter().map(|place| place.0).collect())
    }

    pub fn graph(&self, places: &[(State, Point)]) -> Graph {
        let levels: Vec<Option<f64>> = places.iter().map(|&(state, _)| self.level(state)).collect();
        let highest = levels.iter().flatten().fold(f64::MIN_POSITIVE, |highest, &level| level.max(highest));
        let node = |(&(state, point), level): (_, &Option<f64>)| {
            self.node(state, point, level.map(|level| level / highest))
        };
        Graph::new(places.iter().zip(&levels).map(node).collect(), self.edges(places))
    }

    /// The links among `places`, and the jump if the last step was one.
    fn edges(&self, places: &[(State, Point)]) -> Vec<Edge> {
        let links = self.chain.links();
        let index: HashMap<State, usize> = places.iter().map(|place| place.0).zip(0..).collect();
        let is_too_dense = places.len() == self.chain.len() && links.arc_count() > MOST_EDGES;
        let mut edges = Vec::new();
        for (from, &(state, _)) in places.iter().enumerate() {
            if is_too_dense && !self.trail.contains(&state) {
                continue;
            }
            // A hub's row may be far longer than the picture.
            let targets: Vec<State> = match links.targets(state) {
                row if row.len() <= places.len() => row.to_vec(),
                _ => {
                    places.iter().map(|place| place.0).filter(|&to| links.find(state, to).is_some()).collect()
                }
            };
            for target in targets.into_iter().filter(|&target| target != state) {
                let Some(&to) = index.get(&target) else { continue };
                edges.extend(self.edge(state, target, places.len()).map(|edge| Edge { from, to, ..edge }));
            }
        }
        let ends = self
            .last_jump()
            .and_then(|(from, to)| index.get(&from).zip(index.get(&to)))
            .filter(|(from, to)| from != to);
        edges.extend(ends.map(|(&from, &to)| Edge {
            from,
            to,
            has_arrow: true,
            is_dashed: true,
            style: theme::category(2),
            emphasis: Emphasis::Focus,
            ..Edge::default()
        }));
        edges
    }

    /// Whether the step that ended `age` steps ago was a jump.
    fn jumped(&self, age: usize) -> bool {
        let walk = &self.lane.walk;
        let step = walk.step().saturating_sub(age as u64);
        self.shows_walker
            && self.trail.get(age + 1).is_some_and(|&from| self.chain.jumps(from, walk.process().draw(step)))
    }

    fn last_jump(&self) -> Option<(State, State)> {
        self.jumped(0).then(|| (self.trail[1], self.trail[0]))
    }

    fn trail_style(&self, age: usize) -> Style {
        theme::trail(self.lane.index, if self.shows_walker { age } else { 0 })
    }

    fn node(&self, state: State, point: Point, level: Option<f64>) -> Node {
        let (age, controls) =
            (self.trail.iter().position(|&past| past == state), &self.context.screen.controls);
        let tint = self.tint.map(|tint| tint(state));
        let has_walker = age == Some(0) && self.shows_walker;
        let is_ahead = self.shows_walker && self.chain.links().find(self.here(), state).is_some();
        let (style, emphasis) = match age {
            _ if has_walker => (theme::walker(self.lane.index), Emphasis::Focus),
            _ if self.picked == Some(state) || controls.found == Some(state) => {
                (theme::ACCENT.bold().reversed(), Emphasis::Focus)
            }
            Some(age) => (tint.unwrap_or(self.trail_style(age)).bold(), Emphasis::Trail),
            None => (tint.unwrap_or(theme::PLAIN), if is_ahead { Emphasis::Ahead } else { Emphasis::None }),
        };
        let stays = self.chain.links().find(state, state).is_some()
            || (self.chain.links().degree(state) == 0 && self.chain.jump().is_none());
        let degree = (controls.shading == Shading::Degree && self.chain.len() <= 3 * MOST_LABELLED)
            .then(|| self.chain.links().degree(state));
        Node {
            point,
            name: clipped(&self.context.name(state), self.name_width),
            has_walker,
            self_loop: stays.then(|| (self.chance(state, state), self.step_style(state, state).0.not_dim())),
            badge: self
                .crowd
                .get(&state)
                .copied()
                .filter(|_| self.chain.len() <= MOST_LABELLED)
                .or(degree)
                .map(|count| count.to_string()),
            style: level
                .filter(|_| emphasis != Emphasis::Focus)
                .map_or(style, |level| Style::new().fg(theme::heat(level.sqrt())).bold()),
            emphasis,
        }
    }

    /// `None` for the half of an undirected edge that its other half draws.
    fn edge(&self, from: State, to: State, shown: usize) -> Option<Edge> {
        let (here, is_undirected) = (self.here(), self.chain.is_undirected());
        let rank =
            |state: State| (self.trail.iter().position(|&past| past == state).unwrap_or(usize::MAX), state);
        if is_undirected && rank(to) < rank(from) {
            return None;
        }
        let (style, emphasis) = self.step_style(from, to);
        let keeps_label = from == here && self.shows_walker && self.chain.links().degree(from) <= 6;
        let is_small = shown <= MOST_LABELLED;
        Some(Edge {
            has_arrow: !is_undirected,
            has_opposite: !is_undirected && self.chain.links().find(to, from).is_some(),
            label: (is_small && self.crowd.is_empty() && (keeps_label || !is_undirected))
                .then(|| self.chance(from, to)),
            keeps_label,
            style: if is_small && emphasis < Emphasis::Ahead { theme::MUTED } else { style },
            emphasis,
            ..Edge::default()
        })
    }

    fn step_style(&self, from: State, to: State) -> (Style, Emphasis) {
        let is_step = |tail: State, head: State| {
            (tail, head) == (from, to) || (self.chain.is_undirected() && (head, tail) == (from, to))
        };
        let age = (1..self.trail.len())
            .find(|&age| is_step(self.trail[age], self.trail[age - 1]) && !self.jumped(age - 1));
        match age {
            _ if self.picked.is_some_and(|picked| is_step(self.here(), picked)) => {
                (theme::ACCENT.bold(), Emphasis::Focus)
            }
            Some(1) => (self.trail_style(0).bold(), Emphasis::Focus),
            Some(age) => (self.trail_style(age), Emphasis::Trail),
            None if from == self.here() && self.shows_walker => (theme::PLAIN, Emphasis::Ahead),
            None if self.trail.contains(&from) => (theme::FAINT, Emphasis::Near),
            None => (theme::FAINT, Emphasis::None),
        }
    }

    fn chance(&self, from: State, to: State) -> String {
        chance_label(self.chain, from, self.chain.move_probability(from, to))
    }

    /// What the shading measures at a state, on any scale.
    fn level(&self, state: State) -> Option<f64> {
        match self.context.screen.controls.shading {
            Shading::Trail => None,
            Shading::Degree => Some(self.chain.links().degree(state) as f64),
            Shading::Visits => Some(self.lane.visits.state().state.share(state)),
            Shading::Probability => self.context.chance(self.lane, state),
            Shading::LongRun => {
                self.context.long_run(self.lane).ok().map(|long_run| long_run.shares[state.index()])
            }
        }
    }
}

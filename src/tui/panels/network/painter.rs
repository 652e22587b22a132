//! How each state and step of a chain looks, given where the walker has been.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::neighborhood::Neighborhood;
use super::{NetworkPicture, Tint};
use crate::chain::{Chain, State};
use crate::network::layout::Point;
use crate::sim::Lane;
use crate::tui::chain_context::ChainContext;
use crate::tui::panels::step::chance_label;
use crate::tui::screen_state::Shading;
use crate::tui::theme;
use crate::tui::widgets::graph::{Edge, Emphasis, FEW, Graph, Node};
use crate::words::numbers;

/// Larger chains show no probabilities but the walker's.
const MOST_LABELLED: usize = 12;
/// More arrows than this cross so often that their probabilities cannot be told apart, at any size.
const MOST_LABELLED_ARROWS: usize = 20;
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
    /// There is room for every arrow to have its probability.
    labels_all: bool,
    tint: Option<&'a Tint>,
    /// The slowest eigenvector, if the nodes are shaded by it.
    slowest: Option<&'a [f64]>,
}

impl<'a> Painter<'a> {
    pub fn new(context: &'a ChainContext, lane: &'a Lane, picture: &'a NetworkPicture, area: Rect) -> Self {
        let lit = picture.lit.as_deref();
        let trail = || lane.trail().iter().take(theme::TRAIL_LENGTH).collect();
        Self {
            context,
            lane,
            chain: lane.chain(),
            trail: lit.filter(|path| !path.is_empty()).map_or_else(trail, <[State]>::to_vec),
            shows_walker: lit.is_none(),
            tint: picture.tint.as_deref(),
            slowest: context
                .answer(picture.slowest.read())
                .ok()
                .and_then(Option::as_deref)
                .filter(|_| context.screen.controls.shading == Shading::Slowest),
            picked: context.picked_state(lane),
            crowd: if context.screen.controls.crowd { lane.crowd.state().counts() } else { BTreeMap::new() },
            labels_all: has_room_for_labels(lane.chain(), area),
        }
    }

    /// The walker's state, or the first of a lit path.
    pub fn here(&self) -> State {
        self.trail[0]
    }

    /// The sample is fixed, so that the picture's room is too.
    pub fn usual_name_width(&self) -> f64 {
        let sample = self.chain.states().take(20).map(|state| self.context.name(state).width().min(16));
        sample.clone().sum::<usize>() as f64 / sample.len() as f64
    }

    /// The part around `found`, or else around the walker, and the state of each of its nodes.
    pub fn neighborhood(&self, found: Option<State>, area: Rect) -> (Graph, Vec<State>) {
        let mut path = found.map_or_else(|| self.trail.clone(), |state| vec![state]);
        // A walker that has stayed put for long still shows how it came.
        path.extend(
            self.lane.trail().iter().skip(path.len()).filter(|_| found.is_none() && self.shows_walker),
        );
        path.dedup();
        path.truncate(theme::TRAIL_LENGTH);
        // Long names leave room for fewer nodes.
        let name_width = self.usual_name_width();
        let room =
            f64::from(area.area()) / self.context.screen.controls.camera.zoom() / (name_width / 5.0).max(1.0);
        let neighborhood =
            Neighborhood::around(self.chain, &path, self.picked.filter(|_| found.is_none()), room);
        let mut graph = Graph { is_fleeting: true, ..self.graph(&neighborhood.places) };
        if neighborhood.left_out > 0 {
            graph.nodes[0].badge =
                Some(self.context.words.more_links(&numbers::grouped(neighborhood.left_out as u64)));
        }
        (graph, neighborhood.places.iter().map(|place| place.0).collect())
    }

    pub fn graph(&self, places: &[(State, Point)]) -> Graph {
        let shares_of_highest = |values: Vec<Option<f64>>| {
            let highest =
                values.iter().flatten().fold(f64::MIN_POSITIVE, |highest, &value| value.max(highest));
            values.into_iter().map(move |value| value.map(|value| value / highest))
        };
        let levels = shares_of_highest(places.iter().map(|&(state, _)| self.level(state)).collect());
        let (edges, links) = self.edges(places);
        let mut ranks = vec![0; places.len()];
        links.iter().flat_map(|&(a, b)| [a, b]).for_each(|node| ranks[node] += 1);
        places
            .iter()
            .zip(&mut ranks)
            .for_each(|(place, rank)| *rank = self.chain.links().degree(place.0).max(*rank));
        let (least, most) =
            ranks.iter().fold((usize::MAX, 0), |(least, most), &rank| (rank.min(least), rank.max(most)));
        // Equal nodes have middling marks, and small differences are not made much of.
        let size = |rank: usize| {
            if most <= least + 2 { 0.5 } else { ((rank - least) as f64 / (most - least) as f64).sqrt() }
        };
        let node = |((&(state, point), level), rank): ((_, Option<f64>), usize)| Node {
            point,
            rank,
            size: level.map_or_else(|| size(rank), f64::sqrt),
            ..self.node(state, level)
        };
        Graph::new(places.iter().zip(levels).zip(ranks).map(node).collect(), edges, links)
    }

    /// The edges among `places`, with the jump if the last step was one, and the pairs that are linked.
    fn edges(&self, places: &[(State, Point)]) -> (Vec<Edge>, Vec<(usize, usize)>) {
        let links = self.chain.links();
        let index: HashMap<State, usize> = places.iter().map(|place| place.0).zip(0..).collect();
        let is_too_dense = places.len() == self.chain.len() && links.arc_count() > MOST_EDGES;
        let (mut edges, mut pairs) = (Vec::new(), Vec::new());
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
                let is_mutual = self.chain.is_undirected() || links.find(target, state).is_some();
                pairs.extend((!is_too_dense && (from < to || !is_mutual)).then_some((from, to)));
                edges.extend(self.edge(state, target, is_mutual).map(|edge| Edge { from, to, ..edge }));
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
        (edges, pairs)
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

    fn node(&self, state: State, level: Option<f64>) -> Node {
        let (age, controls) =
            (self.trail.iter().position(|&past| past == state), &self.context.screen.controls);
        let slowest = self.slowest.map(|mode| theme::signed(mode[state.index()]));
        let tint = slowest
            .or(self.community(state).map(theme::community))
            .or_else(|| self.tint.map(|tint| tint(state)));
        let has_walker = age == Some(0) && self.shows_walker;
        let is_ahead = self.shows_walker && self.chain.links().find(self.here(), state).is_some();
        let (style, emphasis) = match age {
            _ if has_walker => (theme::walker(self.lane.index), Emphasis::Focus),
            _ if self.picked == Some(state) || controls.found == Some(state) => {
                (theme::ACCENT.bold().reversed(), Emphasis::Focus)
            }
            Some(age) => (tint.unwrap_or(self.trail_style(age)).bold(), Emphasis::Trail),
            // In a crowded picture an edge may pass under a name, so the walker's neighbours say that they are.
            None if is_ahead && self.chain.len() > FEW => {
                (tint.unwrap_or(theme::PLAIN).bold().underlined(), Emphasis::Ahead)
            }
            None => (tint.unwrap_or(theme::PLAIN), if is_ahead { Emphasis::Ahead } else { Emphasis::None }),
        };
        let stays = self.chain.links().find(state, state).is_some()
            || (self.chain.links().degree(state) == 0 && self.chain.jump().is_none());
        let degree = (controls.shading == Shading::Degree && self.chain.len() <= 3 * MOST_LABELLED)
            .then(|| self.chain.links().degree(state));
        Node {
            name: self.context.name(state),
            has_walker,
            self_loop: (stays && (has_walker || self.chain.len() <= FEW))
                .then(|| (self.chance(state, state), self.step_style(state, state, false).0)),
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
            ..Node::default()
        }
    }

    /// Links both ways are one plain edge, unless each gets a probability of its own. It is drawn from
    /// the end that the walker was at last, and is `None` from the other.
    fn edge(&self, from: State, to: State, is_mutual: bool) -> Option<Edge> {
        let (is_small, latest) = (self.chain.len() <= MOST_LABELLED, &self.trail[..self.trail.len().min(2)]);
        let has_own = self.labels_all || is_small && latest.contains(&from) && latest.contains(&to);
        let is_plain = is_mutual && (self.chain.is_undirected() || !has_own);
        let rank =
            |state: State| (self.trail.iter().position(|&past| past == state).unwrap_or(usize::MAX), state);
        if is_plain && rank(to) < rank(from) {
            return None;
        }
        let is_walkers = from == self.here() && self.shows_walker && self.chain.links().degree(from) <= 8;
        let has_label = is_small && (is_walkers || self.labels_all && !is_plain);
        let has_arrow = !is_plain || has_label && !self.chain.is_undirected();
        let (style, emphasis) = match self.step_style(from, to, !has_arrow) {
            // Where only the walker's arrows have numbers, they all look alike.
            (_, Emphasis::Trail) if has_label && has_arrow && !self.labels_all => {
                (theme::PLAIN, Emphasis::Ahead)
            }
            looks => looks,
        };
        let tint = self.community(from).filter(|&own| self.community(to) == Some(own)).map(theme::community);
        Some(Edge {
            has_arrow,
            has_opposite: is_mutual && !is_plain,
            label: has_label.then(|| self.label(from, to, has_arrow && !self.labels_all)),
            style: tint.filter(|_| emphasis < Emphasis::Ahead).unwrap_or(style),
            emphasis,
            ..Edge::default()
        })
    }

    /// Among crowded arrows, a chance also names its target, if that name is short.
    fn label(&self, from: State, to: State, is_crowded: bool) -> String {
        let target = Some(self.context.name(to)).filter(|name| is_crowded && name.width() <= 4);
        self.chance(from, to) + &target.map(|name| format!("→{name}")).unwrap_or_default()
    }

    fn community(&self, state: State) -> Option<usize> {
        let is_shown = self.context.screen.controls.shading == Shading::Community;
        Some(self.context.screen.node_layout.communities().ok().filter(|_| is_shown)?[state.index()])
    }

    fn step_style(&self, from: State, to: State, is_plain: bool) -> (Style, Emphasis) {
        let is_step =
            |tail: State, head: State| (tail, head) == (from, to) || (is_plain && (head, tail) == (from, to));
        let age = (1..self.trail.len())
            .find(|&age| is_step(self.trail[age], self.trail[age - 1]) && !self.jumped(age - 1));
        match age {
            _ if self.picked.is_some_and(|picked| is_step(self.here(), picked)) => {
                (theme::ACCENT.bold(), Emphasis::Focus)
            }
            Some(1) => (self.trail_style(0).bold(), Emphasis::Focus),
            Some(age) => (self.trail_style(age), Emphasis::Trail),
            None if from == self.here() && self.shows_walker => (theme::PLAIN, Emphasis::Ahead),
            None if self.trail.contains(&from) => (theme::MUTED, Emphasis::Near),
            None => (theme::MUTED, Emphasis::None),
        }
    }

    fn chance(&self, from: State, to: State) -> String {
        chance_label(self.chain, from, self.chain.move_probability(from, to))
    }

    /// What the shading measures at a state, on any scale.
    fn level(&self, state: State) -> Option<f64> {
        match self.context.screen.controls.shading {
            Shading::Trail if shades_by_crowd(self.context) => {
                Some(self.crowd.get(&state).map_or(0.0, |&count| count as f64))
            }
            Shading::Trail | Shading::Community | Shading::Slowest => None,
            Shading::Degree => Some(self.chain.links().degree(state) as f64),
            Shading::Visits => Some(self.lane.visits.state().state.share(state)),
            Shading::Probability => self.context.chance(self.lane, state),
            Shading::LongRun => {
                self.context.long_run(self.lane).ok().map(|long_run| long_run.shares[state.index()])
            }
        }
    }
}

/// Whether every arrow of a chain can have its probability in an area.
pub fn has_room_for_labels(chain: &Chain, area: Rect) -> bool {
    let has_room = || {
        let arrows = chain.links().arcs().filter(|(from, to, _)| from != to).count();
        let names: usize = chain.names().iter().map(|name| name.width()).sum();
        // Past four states, names and loops begin to lie across the edges.
        let crowding = 50 * chain.len().saturating_sub(4);
        arrows <= MOST_LABELLED_ARROWS
            && arrows * (30 + arrows) + 2 * names + crowding <= area.area() as usize
    };
    chain.len() <= 3 || chain.len() <= MOST_LABELLED && has_room()
}

/// A small chain shows a crowd by its counts, and a larger one by colour.
pub fn shades_by_crowd(context: &ChainContext) -> bool {
    context.screen.controls.crowd && context.chain().len() > MOST_LABELLED
}

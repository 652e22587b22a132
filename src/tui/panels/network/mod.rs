//! A chain as nodes and edges, with the walker and its fading trail.

mod neighborhood;
mod painter;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use self::painter::{MOST_EDGES, Painter, has_room_for_labels, shades_by_crowd};
use super::Picture;
use super::overview::Overview;
use crate::chain::{Chain, State};
use crate::network::layout::{self, Point};
use crate::sim::{Derived, Jobs, Lane, Missing, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::screen_state::{ScreenState, Shading};
use crate::tui::targets::Target;
use crate::tui::widgets::graph::Graph;
use crate::tui::widgets::{HeatMap, centered};
use crate::words::{Language, numbers};

/// The matrix of a chain of up to this many states is shown where its diagram cannot hold every probability.
const MOST_WITH_MATRIX: usize = 8;
const NARROWEST_DIAGRAM: u16 = 28;

#[derive(Default)]
pub struct NetworkPicture {
    /// A path to light in place of the walker's trail. A large network is shown around its first node.
    pub lit: Option<Vec<State>>,
    tint: Option<Box<Tint>>,
    overview: Overview,
    slowest: Derived<Option<Vec<f64>>>,
    is_beside_matrix: bool,
}

/// A node's own colour, where it has one.
type Tint = dyn Fn(State) -> Style;

impl NetworkPicture {
    /// For a view that shows the matrix itself.
    pub fn beside_matrix() -> Self {
        Self { is_beside_matrix: true, ..Self::default() }
    }

    pub fn tinted(tint: impl Fn(State) -> Style + 'static) -> Self {
        Self { tint: Some(Box::new(tint)), ..Self::default() }
    }
}

impl Picture for NetworkPicture {
    fn guide(&self, words: Language) -> String {
        words.guide_of_network()
    }

    fn title(&self, context: &ChainContext) -> String {
        let scenario = context.screen.simulation.scenario();
        match scenario.options.grown_to {
            Some(step) => context.words.grown_to(step),
            None if scenario.finite().is_ok_and(|finite| finite.kind.is_network()) => context.words.network(),
            None => context.words.chain(),
        }
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        if let Ok(finite) = context.scenario.finite() {
            context.node_layout.demand(finite.chain.links(), &finite.positions, jobs);
        }
        if context.controls.shading == Shading::Community {
            context.node_layout.demand_communities(context.lanes.chain().links(), jobs);
        }
        if context.controls.shading == Shading::Slowest {
            let chain = context.lanes.chain().clone();
            self.slowest
                .demand((), 100.0 * solving_cost(&chain), jobs, move |progress| chain.slowest_mode(progress));
        }
        self.overview.refresh(context, jobs);
    }

    fn act(&self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        let controls = &mut screen.controls;
        let point = screen.node_layout.points().map_or(Point::zeros(), |points| points[walker.index()]);
        match action {
            Action::Zoom(direction) => controls.camera.change_zoom(direction),
            Action::PanAcross(direction) => controls.camera.pan(point, Point::x() * direction.sign() as f64),
            Action::PanDown(direction) => controls.camera.pan(point, Point::y() * direction.sign() as f64),
            Action::Follow => (controls.camera.follows, controls.found) = (!controls.camera.follows, None),
            Action::Mode => controls.shading = controls.shading.next(),
            Action::Close if controls.found.is_some() => controls.found = None,
            _ => return false,
        }
        true
    }

    fn draw(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> String {
        let (chain, controls, words) = (lane.chain(), &context.screen.controls, context.words);
        let mut remarks = Vec::new();
        let lacks_labels = !self.is_beside_matrix
            && chain.len() <= MOST_WITH_MATRIX
            && !chain.is_undirected()
            && !has_room_for_labels(chain, area);
        let mut area = match lacks_labels.then(|| draw_matrix(context, lane, area, buffer)) {
            Some(Some(rest)) => rest,
            Some(None) => {
                remarks.push(words.own_chances_only());
                area
            }
            None => area,
        };
        let painter = Painter::new(context, lane, self, area);
        let is_small =
            chain.len() <= layout::MOST_NODES && Graph::fits(chain.len(), area, controls.camera.zoom());
        let (graph, states): (_, Vec<State>) = match context.screen.node_layout.points() {
            Ok(points) if is_small => {
                let graph = painter.graph(&chain.states().zip(points.iter().copied()).collect::<Vec<_>>());
                remarks.extend((controls.camera.level > 0).then(|| format!("{}×", controls.camera.zoom())));
                remarks.extend(controls.camera.follows.then(|| words.following()));
                let center = controls.camera.center(points[painter.here().index()]);
                (Graph { zoom: controls.camera.zoom(), center, ..graph }, chain.states().collect())
            }
            Err(Missing::Working) if is_small => {
                centered(&words.working(), area, buffer);
                return String::new();
            }
            _ => {
                let found = controls.found.filter(|_| self.lit.is_none());
                remarks.push(found.map_or_else(
                    || words.neighborhood(&numbers::grouped(chain.len() as u64)),
                    |state| words.around(&context.name(state)),
                ));
                // Long names need the width more than the map does.
                if f64::from(area.width) >= 4.0 * painter.usual_name_width() {
                    area = self.overview.draw_map(context, lane, area, buffer);
                }
                painter.neighborhood(found, area)
            }
        };
        let drawn = graph.render(&context.screen.node_layout.placements, area, buffer);
        context.targets.add(area, Target::Picture);
        for (&state, &spot) in states.iter().zip(&drawn.nodes) {
            context.targets.add(spot, Target::Node(state));
        }
        let is_whole = states.len() == chain.len();
        if is_whole && (!drawn.has_all_edges || chain.links().arc_count() > MOST_EDGES) {
            remarks.push(words.near_edges_only());
        } else if !drawn.has_all_arrows {
            remarks.push(words.near_arrows_only());
        } else if !drawn.has_all_labels && remarks.is_empty() {
            remarks.push(words.some_chances_only());
        }
        remarks.extend(shading_remark(self, context, lane));
        remarks.join(", ")
    }

    fn hints(&self, chain: &Chain) -> Vec<Hint> {
        if chain.len() > 20 { vec![hints::ZOOM, hints::FIND, hints::SHADING] } else { Vec::new() }
    }

    fn draw_side(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        self.overview.draw_visits(context, area, buffer)
    }
}

/// Takes room for a chain's matrix from the right of `area`, and gives the rest. `None` if there is too little.
fn draw_matrix(context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> Option<Rect> {
    let (chain, trail) = (lane.chain(), lane.trail());
    let map = HeatMap {
        size: chain.len(),
        name: &|index| context.name(State::new(index)),
        value: &|from, to| Some(chain.probability(State::new(from), State::new(to))),
        label: &numbers::chance,
        total: None,
        cursor: trail.before(1).map_or((usize::MAX, 0), |from| (from.index(), trail.here().index())),
        walker: (trail.here().index(), false),
    };
    let room =
        area.width.checked_sub(NARROWEST_DIAGRAM + 1).filter(|_| usize::from(area.height) > chain.len())?;
    let width = Some(map.whole_width())
        .filter(|&width| width <= room.min(area.width / 2))
        .or(Some(map.least_width()).filter(|&width| width <= room))?;
    let [rest, side] =
        area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).spacing(1));
    map.render(side.centered_vertically(Constraint::Length(chain.len() as u16 + 1)), buffer);
    Some(rest)
}

/// What the nodes' colours stand for, or why they have none.
fn shading_remark(picture: &NetworkPicture, context: &ChainContext, lane: &Lane) -> Option<String> {
    let words = context.words;
    let measure = match context.screen.controls.shading {
        Shading::Trail if shades_by_crowd(context) => Ok(words.crowd()),
        Shading::Trail => return None,
        Shading::Degree => Ok(words.degree()),
        Shading::Community => context.screen.node_layout.communities().map(|_| words.community()),
        Shading::Slowest if picture.slowest.read().is_ok_and(Option::is_none) => {
            return Some(words.no_slowest_mode());
        }
        Shading::Slowest => context.answer(picture.slowest.read()).map(|_| words.slowest_mode()),
        Shading::Visits => Ok(words.visits()),
        Shading::Probability if context.masks_distribution(lane) => Err(context.withheld_reason()),
        Shading::Probability => Ok(words.probability()),
        Shading::LongRun => context.long_run(lane).map(|_| words.long_run()),
    };
    Some(measure.map_or_else(|reason| words.missing(reason), |name| words.shaded_by(&name)))
}

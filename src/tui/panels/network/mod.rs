//! A chain as nodes and edges, with the walker and its fading trail.

mod neighborhood;
mod painter;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use self::painter::{MOST_EDGES, Painter};
use super::Picture;
use crate::chain::State;
use crate::network::layout::Point;
use crate::sim::{Jobs, Lane, Missing};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::keys::Action;
use crate::tui::screen_state::{ScreenState, Shading};
use crate::tui::targets::Target;
use crate::tui::widgets::centered;
use crate::tui::widgets::graph::Graph;
use crate::words::numbers;

#[derive(Default)]
pub struct NetworkPicture {
    /// A path to light in place of the walker's trail. A large network is shown around its first node.
    pub lit: Option<Vec<State>>,
    tint: Option<Box<Tint>>,
}

/// A node's own colour, where it has one.
type Tint = dyn Fn(State) -> Style;

impl NetworkPicture {
    pub fn tinted(tint: impl Fn(State) -> Style + 'static) -> Self {
        Self { lit: None, tint: Some(Box::new(tint)) }
    }
}

impl Picture for NetworkPicture {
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
        let painter = Painter::new(context, lane, self, area);
        let (chain, controls, words) = (lane.chain(), &context.screen.controls, context.words);
        let mut remarks = Vec::new();
        let (graph, states): (_, Vec<State>) = match context.screen.node_layout.points() {
            Ok(points) if Graph::fits(points.len(), area, controls.camera.zoom()) => {
                let graph = painter.graph(&chain.states().zip(points.iter().copied()).collect::<Vec<_>>());
                remarks.extend((controls.camera.level > 0).then(|| format!("{}×", controls.camera.zoom())));
                remarks.extend(controls.camera.follows.then(|| words.following()));
                let center = controls.camera.center(points[painter.here().index()]);
                (Graph { zoom: controls.camera.zoom(), center, ..graph }, chain.states().collect())
            }
            Err(Missing::Working) => {
                centered(&words.working(), area, buffer);
                return String::new();
            }
            _ => {
                let found = controls.found.filter(|_| self.lit.is_none());
                remarks.push(found.map_or_else(
                    || words.neighborhood(&numbers::grouped(chain.len() as u64)),
                    |state| words.around(&context.name(state)),
                ));
                painter.neighborhood(found, area)
            }
        };
        let drawn = graph.render(area, buffer);
        context.targets.add(area, Target::Picture);
        for (&state, &spot) in states.iter().zip(&drawn.nodes) {
            context.targets.add(spot, Target::Node(state));
        }
        let is_whole = states.len() == chain.len();
        if is_whole && (!drawn.has_all_edges || chain.links().arc_count() > MOST_EDGES) {
            remarks.push(words.near_edges_only());
        }
        remarks.extend(shading_remark(context, lane));
        remarks.join(", ")
    }
}

/// What the nodes' colours stand for, or why they have none.
fn shading_remark(context: &ChainContext, lane: &Lane) -> Option<String> {
    let words = context.words;
    let measure = match context.screen.controls.shading {
        Shading::Trail => return None,
        Shading::Degree => Ok(words.degree()),
        Shading::Visits => Ok(words.visits()),
        Shading::Probability if context.masks_distribution(lane) => Err(context.withheld_reason()),
        Shading::Probability => Ok(words.probability()),
        Shading::LongRun => context.long_run(lane).map(|_| words.long_run()),
    };
    Some(measure.map_or_else(|reason| words.missing(reason), |name| words.shaded_by(&name)))
}

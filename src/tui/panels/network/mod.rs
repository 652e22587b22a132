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
use crate::sim::{Jobs, Missing};
use crate::tui::keys::Action;
use crate::tui::stage::{Scene, Shading, Stage};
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
    fn title(&self, scene: &Scene) -> String {
        let scenario = scene.stage.simulation.scenario();
        match scenario.options.grown_to {
            Some(step) => scene.words.grown_to(step),
            None if scenario.model.is_network() => scene.words.network(),
            None => scene.words.chain(),
        }
    }

    fn refresh(&mut self, stage: &mut Stage, jobs: &mut Jobs) {
        let scenario = stage.simulation.scenario();
        stage.atlas.demand(stage.simulation.lanes[0].chain().links(), &scenario.positions, jobs);
    }

    fn act(&self, action: Action, stage: &mut Stage) -> bool {
        let (controls, here) = (&mut stage.controls, stage.simulation.lanes[0].trail().here());
        let walker = stage.atlas.points().map_or(Point::zeros(), |points| points[here.index()]);
        match action {
            Action::Zoom(way) => controls.camera.change_zoom(way),
            Action::PanAcross(way) => controls.camera.pan(walker, Point::x() * way.sign() as f64),
            Action::PanDown(way) => controls.camera.pan(walker, Point::y() * way.sign() as f64),
            Action::Follow => (controls.camera.follows, controls.found) = (!controls.camera.follows, None),
            Action::Mode => controls.shading = controls.shading.next(),
            Action::Close if controls.found.is_some() => controls.found = None,
            _ => return false,
        }
        true
    }

    fn draw(&self, scene: &Scene, lane: usize, area: Rect, buffer: &mut Buffer) -> String {
        let painter = Painter::new(scene, lane, self, area);
        let (chain, controls, words) = (scene.lane(lane).chain(), &scene.stage.controls, scene.words);
        let mut remarks = Vec::new();
        let (graph, states): (_, Vec<State>) = match scene.stage.atlas.points() {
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
                    |state| words.around(&scene.name(state)),
                ));
                painter.neighborhood(found, area)
            }
        };
        let drawn = graph.render(area, buffer);
        scene.targets.add(area, Target::Picture);
        for (&state, &spot) in states.iter().zip(&drawn.nodes) {
            scene.targets.add(spot, Target::Node(state));
        }
        let is_whole = states.len() == chain.len();
        if is_whole && (!drawn.has_all_edges || chain.links().arc_count() > MOST_EDGES) {
            remarks.push(words.near_edges_only());
        }
        remarks.extend(shading_remark(scene, lane));
        remarks.join(", ")
    }
}

/// What the nodes' colours stand for, or why they have none.
fn shading_remark(scene: &Scene, lane: usize) -> Option<String> {
    let words = scene.words;
    let measure = match scene.stage.controls.shading {
        Shading::Trail => return None,
        Shading::Degree => Ok(words.degree()),
        Shading::Visits => Ok(words.visits()),
        Shading::Probability if scene.masks_distribution(lane) => Err(scene.secrecy()),
        Shading::Probability => Ok(words.probability()),
        Shading::LongRun => scene.long_run(lane).map(|_| words.long_run()),
    };
    Some(measure.map_or_else(|reason| words.missing(reason), |name| words.shaded_by(&name)))
}

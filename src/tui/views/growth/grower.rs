//! One growing network: its state, its measures and its picture.

use std::f64::consts::TAU;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::chain::State;
use crate::formats::{Export, ExportFormat};
use crate::network::growth::{Ends, Grown, Growth, Rule, Survey};
use crate::network::layout::{self, Point};
use crate::progress::{Progress, Unsolved};
use crate::scenario::Revision;
use crate::sim::{Derived, Jobs, Missing, Reading, Track};
use crate::tui::context::DrawContext;
use crate::tui::keys::Action;
use crate::tui::overlay::Request;
use crate::tui::record::Record;
use crate::tui::theme;
use crate::tui::widgets::{Dots, centered, put, styled_panel};
use crate::words::numbers;

/// A network with more edges than this is not drawn, since they could not be told apart.
const MOST_EDGES: usize = 3_000;

pub struct Grower {
    track: Track<Growth>,
    survey: Derived<Survey, u64>,
    /// Where the nodes are in the finished network, so that none moves as it grows.
    points: Derived<Vec<Point>>,
}

impl Grower {
    pub fn new(growth: Growth) -> Self {
        Self { track: Track::new(growth), survey: Derived::default(), points: Derived::default() }
    }

    pub fn growth(&self) -> &Growth {
        self.track.process()
    }

    pub fn grown(&self) -> &Grown {
        self.track.state()
    }

    /// The edges so far, as a list that opens as a network.
    pub fn record(&self) -> Record {
        let grown = self.grown().clone();
        Box::new(move |out| {
            let export = Export::new(&grown.network().walk(), false, ExportFormat::Csv)
                .map_err(std::io::Error::other)?;
            export.write(out, &mut Vec::new())
        })
    }

    /// Enter asks to walk on the network as it has grown so far.
    pub fn request(&self, action: Action) -> Option<Request> {
        (action == Action::Select).then(|| Request::Revise(Revision::Grown(self.step())))
    }

    pub fn step(&self) -> u64 {
        self.track.step()
    }

    pub fn survey(&self) -> Reading<&Survey> {
        self.survey.read()
    }

    pub fn follow(&mut self, step: u64, jobs: &mut Jobs) {
        let growth = self.growth().clone();
        self.track.follow(step.min(growth.last_step()), jobs);
        let (grown, step) = (self.track.state().clone(), self.step());
        self.survey.demand(step, Survey::cost(&growth.plan), jobs, move |progress| {
            Survey::of(&grown, step, progress)
        });
        let cost = if is_ring(&growth) { 0.0 } else { layout::cost(growth.plan.nodes) };
        self.points.demand((), cost, jobs, move |progress| places(&growth, progress));
    }

    pub fn draw_panel(
        &self,
        title: &str,
        lane: usize,
        context: &DrawContext,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let grown = self.grown();
        let [nodes, edges] = [grown.nodes, grown.edges.len()].map(|count| numbers::grouped(count as u64));
        let size = context.words.network_size(&nodes, &edges);
        let inner = styled_panel(title, theme::lane(lane).bold(), size, area, buffer);
        self.draw(grown, lane, context, inner, buffer);
    }

    pub fn draw_finished(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        if self.points.read().is_ok() {
            self.draw(&self.growth().at(u64::MAX), 0, context, area, buffer);
        }
    }

    fn draw(&self, grown: &Grown, lane: usize, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let points = match self.points.read() {
            Ok(points) => points,
            Err(Missing::Working) => return centered(&context.words.working(), area, buffer),
            Err(_) => return centered(&context.words.too_large_to_draw(), area, buffer),
        };
        let mut dots = Dots::new(area);
        let room = dots.corner().map(|side| (side - 3.0).max(0.0));
        let size = if is_ring(self.growth()) { room.inf(&Point::new(1.3 * room.y, room.x)) } else { room };
        let margin = (dots.corner() - size) / 2.0;
        let spot = |node: State| margin + points[node.index()].component_mul(&size);
        let mut edges: Vec<_> = grown.edges.iter().map(|&ends| (ends, self.edge_color(ends))).collect();
        edges.sort_by_key(|(_, color)| color.is_some());
        edges
            .iter()
            .for_each(|&([from, to], color)| dots.line(spot(from), spot(to), color.unwrap_or(theme::MUTED)));
        let latest = &grown.edges[grown.latest.clone()];
        latest.iter().for_each(|&[from, to]| dots.line(spot(from), spot(to), theme::lane(lane).bold()));
        dots.render(buffer);

        let sign = if grown.nodes * 6 > area.area() as usize { "•" } else { "●" };
        for (node, style) in self.node_styles(grown) {
            put(sign, Style::reset().patch(style), Dots::cell_of(spot(node)), area, buffer);
        }
        let mut ends = latest.as_flattened().iter().take(8).copied().collect::<Vec<_>>();
        ends.sort();
        ends.dedup();
        number(
            ends.into_iter().map(|node| (node, Dots::cell_of(spot(node)))),
            theme::walker(lane),
            area,
            buffer,
        );
    }

    /// A ring's shortcuts stand out, and so does a random network's largest component.
    fn edge_color(&self, [from, to]: Ends) -> Option<Style> {
        let (plan, apart) = (self.growth().plan, from.index().abs_diff(to.index()));
        match plan.rule {
            Rule::SmallWorld { neighbors, .. } => {
                (2 * apart.min(plan.nodes - apart) > neighbors).then_some(theme::ACCENT)
            }
            Rule::Random { .. } => self.is_in_largest(from).then_some(theme::ACCENT),
            Rule::Preferential { .. } => None,
        }
    }

    fn is_in_largest(&self, node: State) -> bool {
        self.survey()
            .is_ok_and(|survey| survey.largest.len() > 1 && survey.largest.binary_search(&node).is_ok())
    }

    /// In order of degree, so that hubs are drawn last.
    fn node_styles(&self, grown: &Grown) -> Vec<(State, Style)> {
        let mut degrees = vec![0usize; grown.nodes];
        grown.edges.as_flattened().iter().for_each(|end| degrees[end.index()] += 1);
        let highest = degrees.iter().fold(8, |highest, &degree| degree.max(highest));
        let style = |node: State| match self.growth().plan.rule {
            Rule::Preferential { .. } => {
                Style::new().fg(theme::heat(degrees[node.index()] as f64 / highest as f64))
            }
            Rule::Random { .. } if self.is_in_largest(node) => theme::ACCENT,
            _ => theme::PLAIN,
        };
        let mut nodes: Vec<_> = State::all(grown.nodes).map(|node| (node, style(node))).collect();
        nodes.sort_by_key(|(node, _)| degrees[node.index()]);
        nodes
    }
}

/// Writes each node's number at its cell, or a row away where it would run into another.
fn number(
    nodes: impl Iterator<Item = (State, (usize, usize))>,
    style: Style,
    area: Rect,
    buffer: &mut Buffer,
) {
    let mut written: Vec<(usize, usize, usize)> = Vec::new();
    for (node, (x, y)) in nodes {
        let text = (node.index() + 1).to_string();
        let x = x.min(usize::from(area.width).saturating_sub(text.len()));
        let is_clear = |&y: &usize| {
            y < area.height.into()
                && written.iter().all(|&(row, left, right)| row != y || right < x || x + text.len() < left)
        };
        if let Some(y) = [y, y.saturating_sub(1), y + 1].into_iter().find(is_clear) {
            put(&text, Style::reset().patch(style), (x, y), area, buffer);
            written.push((y, x, x + text.len()));
        }
    }
}

fn is_ring(growth: &Growth) -> bool {
    matches!(growth.plan.rule, Rule::SmallWorld { .. })
}

fn places(growth: &Growth, progress: &Progress) -> Result<Vec<Point>, Unsolved> {
    let nodes = growth.plan.nodes;
    if growth.plan.expected_edges() > MOST_EDGES as f64 || nodes > layout::MOST_NODES {
        return Err(Unsolved::TooCostly);
    }
    let Rule::SmallWorld { neighbors, .. } = growth.plan.rule else {
        return layout::stress_layout(growth.at(u64::MAX).network().links(), progress).map(layout::fitted);
    };
    let place = |node: usize| {
        // On one circle, the edges to second neighbours would lie on top of the others.
        let radius = if neighbors > 2 && node % 2 == 1 { 0.4 } else { 0.5 };
        let (sine, cosine) = (TAU * node as f64 / nodes as f64).sin_cos();
        (Point::new(sine, -cosine) * radius).add_scalar(0.5)
    };
    Ok((0..nodes).map(place).collect())
}

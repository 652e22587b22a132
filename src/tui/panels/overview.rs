//! The whole of a large chain: a map that shows the walker and where it has been, and the most visited states.

use std::sync::Arc;

use hashbrown::HashSet;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::chain::{State, top_states};
use crate::network::layout::Point;
use crate::sim::{Derived, Jobs, Lane};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::panels::ready;
use crate::tui::panels::shares::Shares;
use crate::tui::screen_state::Shading;
use crate::tui::theme;
use crate::tui::widgets::{Bars, Dots, panel, panel_with, put};
use crate::words::numbers;

/// A map is this many spots across and down, whatever the number of nodes, so that drawing it is quick.
const SPOTS: f64 = 96.0;
/// More states than this would have bars too small to read, so the side shows what the walk has covered.
const MOST_WITH_BARS: usize = 60;
const MOST_LISTED: usize = 60;

/// Each spot of the unit square that has any of some nodes, with the first of them.
type Map = Vec<(Point, State)>;

#[derive(Default)]
pub struct Overview {
    whole: Derived<Map>,
    /// Of the first lane, by the step of its visits and whether the layout was ready.
    coverage: Derived<Coverage, (u64, bool)>,
}

struct Coverage {
    count: usize,
    most_visited: Vec<State>,
    map: Map,
}

fn map_of(nodes: impl Iterator<Item = State>, points: &[Point]) -> Map {
    let mut taken = HashSet::new();
    let spots = nodes.map(|node| (points[node.index()].map(|side| (side * SPOTS).round()), node));
    spots
        .filter(|(spot, _)| taken.insert((spot.x as u8, spot.y as u8)))
        .map(|(spot, node)| (spot / SPOTS, node))
        .collect()
}

impl Overview {
    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        let (visits, points) = (&context.lanes.first.visits, context.node_layout.points().ok().cloned());
        let (nodes, key) = (context.lanes.chain().states(), (visits.step(), points.is_some()));
        let cost = 20.0 * nodes.len() as f64;
        if let Some(points) = points.clone() {
            let nodes = nodes.clone();
            self.whole.demand((), cost, jobs, move |_| Ok(map_of(nodes, &points)));
        }
        let visits = Arc::clone(visits.state());
        self.coverage.demand(key, cost, jobs, move |_| {
            let visited = nodes.filter(|node| visits.state.counts[node.index()] > 0);
            Ok(Coverage {
                count: visited.clone().count(),
                most_visited: top_states(visited.clone(), MOST_LISTED, |node| visits.state.share(node)),
                map: points.map(|points| map_of(visited, &points)).unwrap_or_default(),
            })
        });
    }

    /// Takes a frame for the map from the right of `area`, if there is room, and gives the rest.
    pub fn draw_map(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> Rect {
        let layout = &context.screen.node_layout;
        let (Ok(whole), Ok(points), 44.., 7..) =
            (self.whole.read(), layout.points(), area.width, area.height)
        else {
            return area;
        };
        let width = area.width * 2 / 5;
        let [rest, column] =
            area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).spacing(1));
        let frame = column.centered_vertically(Constraint::Length(area.height.min(width / 2 + 2)));
        let field = panel(&context.words.whole_map(), frame, buffer);
        let (mut dots, corner) = (Dots::new(field), Dots::corner_of(field));
        let communities =
            layout.communities().ok().filter(|_| context.screen.controls.shading == Shading::Community);
        let dot = |spot: &Point| spot.component_mul(&corner);
        for (spot, node) in whole {
            dots.dot(dot(spot), communities.map_or(theme::MUTED, |all| theme::community(all[node.index()])));
        }
        let visited = self.coverage.read().ok().filter(|_| lane.index == 0 && communities.is_none());
        visited
            .iter()
            .flat_map(|visited| &visited.map)
            .for_each(|(spot, _)| dots.dot(dot(spot), theme::lane(0).bold()));
        dots.render(buffer);
        let signs = [
            (context.screen.controls.found, "◆", theme::ACCENT.bold()),
            (Some(lane.trail().here()), "@", theme::walker(lane.index)),
        ];
        for (node, sign, style) in signs {
            let cell = node.map(|node| Dots::cell_of(points[node.index()].component_mul(&corner)));
            cell.into_iter().for_each(|cell| put(sign, Style::reset().patch(style), cell, field, buffer));
        }
        rest
    }

    /// How much the first lane's walk has covered, and where it has been most. Gives `false` if bars would say more.
    pub fn draw_visits(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        if context.chain().len() <= MOST_WITH_BARS || context.screen.controls.crowd {
            return false;
        }
        let (lane, words) = (context.first_lane(), context.words);
        let legend = Shares::Visits.legend(context, lane, lane.chain().len(), area.width);
        let inner = panel_with(&words.most_visited(), legend, area, buffer);
        let Some(coverage) = ready(self.coverage.read(), context, inner, buffer) else { return true };
        let [seen, all] = [coverage.count, lane.chain().len()].map(|count| numbers::grouped(count as u64));
        let percent = numbers::tidy(100.0 * coverage.count as f64 / lane.chain().len() as f64, 3);
        let counts = words.covered(&seen, &all);
        let whole =
            Some(format!("{counts} ({percent}%)")).filter(|whole| whole.width() <= inner.width.into());
        put(&whole.unwrap_or(counts), theme::ACCENT, (0, 0), inner, buffer);
        let listed = coverage.most_visited.iter().take(usize::from(inner.height).saturating_sub(1));
        let bars = Shares::Visits.bars_of(listed.copied().collect(), context, lane);
        let list = Rect { y: inner.y + 1, height: bars.len() as u16, ..inner };
        Bars { scale: Bars::scale_for(&bars), bars, style: theme::lane(0), lists_marks: true }
            .render(list, buffer);
        true
    }
}

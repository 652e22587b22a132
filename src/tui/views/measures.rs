//! A network's shape.
//!
//! ```text
//! ╭ the network, with a shortest path lit ─╮╭ measures ╮
//! ╭ degrees ─────╮╭ log-log ─────╮╭ long run by degree ╮
//! ```

use std::collections::BTreeMap;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::chain_view::ChainView;
use crate::chain::State;
use crate::clock::Cost;
use crate::network::Network;
use crate::network::measures::{Clustering, PathLengths, Structure};
use crate::progress::{PATIENCE, Unsolved};
use crate::sim::{Derived, Jobs, Lanes, Reading};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::panels::degrees::degree_plot;
use crate::tui::panels::network::NetworkPicture;
use crate::tui::panels::{Picture, plot_panel, split_side};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series, aside, clipped, grid, panel};
use crate::words::{Language, numbers};

/// The scatter of a larger network shows an even sample, and the likeliest nodes.
const MOST_POINTS: usize = 2_000;
/// From this width, both scales of the degrees are shown at once.
const WIDE: u16 = 110;

#[derive(Default)]
pub struct Measures {
    outline: Derived<Outline>,
    clustering: Derived<Clustering>,
    lengths: Derived<PathLengths>,
    /// A shortest path, keyed by its two ends. It is empty if nothing joins them.
    path: Derived<Vec<State>, (State, State)>,
    picture: NetworkPicture,
    /// The first plot of the degrees has log scales.
    log_degrees: bool,
}

/// The measures that take only one pass over the network.
struct Outline {
    structure: Arc<Structure>,
    edges: usize,
    path_cost: Cost,
    degrees: BTreeMap<usize, usize>,
}

impl Outline {
    fn of(network: &Network) -> Self {
        let structure = Structure::of(network);
        // `path_cost` also finds and caches the components, here in a job, so drawing never waits for
        // them.
        Self {
            path_cost: structure.path_cost(),
            edges: network.edge_count(),
            degrees: structure.degrees(),
            structure: Arc::new(structure),
        }
    }
}

impl Measures {
    fn draw_path(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, path) = (context.words, self.path.read().ok().filter(|_| !context.hidden));
        let title = match (path, self.path.key()) {
            (Some(path), Some(&(from, to))) if path.is_empty() => {
                words.not_joined(&context.name(from), &context.name(to))
            }
            (Some(path), _) if context.screen.controls.found.is_some() => {
                words.shortest_path_title(path.len() - 1)
            }
            (Some(path), _) => words.diameter_title(path.len() - 1),
            _ => words.network(),
        };
        let inner = panel(&title, area, buffer);
        let remark = match path {
            Some(path) => {
                self.picture.draw(context, context.first_lane(), inner, buffer);
                let names: Vec<_> = path.iter().take(100).map(|&node| context.name(node)).collect();
                Line::styled(clipped(&names.join(" – "), usize::from(inner.width)), theme::lane(0))
            }
            None => clipped(
                &NetworkPicture::default().draw(context, context.first_lane(), inner, buffer),
                inner.width.into(),
            )
            .into(),
        };
        aside(remark, area, buffer);
    }

    fn draw_table(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, outline) = (context.words, self.outline.read());
        let line = |label: String, reading: Reading<String>| {
            let value = match reading {
                Ok(text) => Span::styled(text, theme::ACCENT.bold()),
                Err(_) if context.hidden => Span::styled("?", theme::MUTED),
                Err(reason) => Span::styled(words.missing(reason), theme::MUTED),
            };
            vec![Span::styled(label, theme::MUTED), value]
        };
        let size = if context.is_asking { context.answer(outline) } else { outline };
        let count = |count: usize| numbers::grouped(count as u64);
        let components = context.answer(outline).map(|outline| outline.structure.components());
        let (clustering, lengths) =
            (context.answer(self.clustering.read()), context.answer(self.lengths.read()));
        let rows = [
            line(words.nodes(), size.map(|outline| count(outline.structure.len()))),
            line(words.edges(), size.map(|outline| count(outline.edges))),
            line(
                words.mean_degree(),
                context.answer(outline).map(|outline| numbers::tidy(outline.structure.mean_degree(), 4)),
            ),
            line(words.components(), components.map(|components| count(components.count))),
            line(words.largest_component(), components.map(|components| count(components.largest.len()))),
            line(words.clustering(), clustering.map(|clustering| numbers::tidy(clustering.mean, 4))),
            line(
                words.transitivity(),
                clustering.map(|clustering| numbers::tidy(clustering.transitivity, 4)),
            ),
            line(words.mean_path(), lengths.map(|lengths| numbers::tidy(lengths.mean, 4))),
            line(words.diameter(), lengths.map(|lengths| count(lengths.diameter))),
        ];
        grid(&rows, panel(&words.view_measures(), area, buffer), buffer);
    }

    fn long_run_plot(&self, context: &ChainContext) -> Reading<Plot> {
        let (long_run, structure) =
            (context.long_run(context.first_lane())?, &self.outline.read()?.structure);
        let sample = (0..structure.len()).step_by(structure.len().div_ceil(MOST_POINTS)).map(State::new);
        let point = |node: State| (structure.neighbors(node).len() as f64, long_run.shares[node.index()]);
        let points: Vec<_> = sample.chain(long_run.leaders.iter().copied()).map(point).collect();
        let (across, up) = points.iter().fold((5.0, 1e-12), |(x, y), point| (point.0.max(x), point.1.max(y)));
        Ok(Plot {
            x: Axis::up_to(across),
            y: Axis::up_to(up),
            series: vec![Series::marks("●", points, theme::ACCENT)],
        })
    }
}

impl ChainView for Measures {
    fn name(&self, words: Language) -> String {
        words.view_measures()
    }

    fn keep_settings(&mut self, old: &Self) {
        self.log_degrees = old.log_degrees;
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (step, lane) = (context.step, &mut context.lanes.first);
        lane.walk.follow(step, jobs);
        lane.find_long_run(jobs);
        let (network, here) = (Network::of_chain(lane.chain()), lane.trail().here());
        let pass = 100.0 * lane.chain().size() as Cost;
        self.picture.refresh(context, jobs);
        self.outline.demand((), pass, jobs, move |_| Ok(Outline::of(&network)));
        let Ok(outline) = self.outline.read() else { return };
        let [for_clustering, for_lengths, for_path] = std::array::from_fn(|_| outline.structure.clone());
        self.clustering.demand((), pass * 5.0, jobs, move |progress| for_clustering.clustering(progress));
        let cost = outline.path_cost;
        self.lengths.demand((), cost, jobs, move |progress| {
            if cost > PATIENCE { Err(Unsolved::TooCostly) } else { for_lengths.path_lengths(progress) }
        });
        let chosen = context.controls.found.map(|found| (here, found));
        if let Some((from, to)) = chosen.or(self.lengths.read().ok().map(|lengths| lengths.ends)) {
            self.path.demand((from, to), pass, jobs, move |_| {
                Ok(for_path.shortest_path(from, to).unwrap_or_default())
            });
        }
        self.picture.lit = self.path.read().ok().filter(|path| !path.is_empty()).cloned();
    }

    fn act(&mut self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        self.log_degrees ^= action == Action::Mode;
        action == Action::Mode || self.picture.act(action, walker, screen)
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let [top, bottom] =
            area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(area.height * 2 / 5)]));
        let [picture, table] = split_side(top, 0);
        self.draw_path(context, picture, buffer);
        self.draw_table(context, table, buffer);
        let (words, first) = (context.words, self.log_degrees);
        let scales = &[first, !first][..1 + usize::from(area.width >= WIDE)];
        let areas = Layout::horizontal(vec![Constraint::Fill(1); scales.len() + 1]).split(bottom);

        for (&is_log, &area) in scales.iter().zip(areas.iter()) {
            let plot = context
                .answer(self.outline.read())
                .map(|outline| degree_plot(&[&outline.degrees], 0..1, is_log));
            let scale = if is_log { words.log_log() } else { words.nodes_by_degree() };
            plot_panel(&words.degrees_title(), scale, plot, context, area, buffer);
        }
        let plot = self.long_run_plot(context);
        plot_panel(
            &words.long_run_title(),
            words.against_degree(),
            plot,
            context,
            areas[scales.len()],
            buffer,
        );
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let words = context.words;
        let here = |value: Reading<f64>| Some(words.here_is(&numbers::tidy(context.answer(value).ok()?, 4)));
        let (structure, clustering, lengths) = (
            self.outline.read().map(|outline| &outline.structure),
            self.clustering.read(),
            self.lengths.read(),
        );
        Guide::new(words.guide_measures())
            .term(words.mean_degree(), words.means_degree(), here(structure.map(|all| all.mean_degree())))
            .term(
                words.components(),
                words.means_components(),
                here(structure.map(|all| all.components().count as f64)),
            )
            .term(words.clustering(), words.means_clustering(), here(clustering.map(|all| all.mean)))
            .term(
                words.transitivity(),
                words.means_transitivity(),
                here(clustering.map(|all| all.transitivity)),
            )
            .term(words.mean_path(), words.means_mean_path(), here(lengths.map(|all| all.mean)))
            .term(words.diameter(), words.means_diameter(), here(lengths.map(|all| all.diameter as f64)))
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![hints::PATH_TO, hints::SCALE, hints::ZOOM, hints::HIDE]
    }
}

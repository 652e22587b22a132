//! The two charts that show what each rule of growth is known for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::grower::Grower;
use crate::clock::Cost;
use crate::network::growth::{Growth, Plan, Rule, Survey, connection_steps};
use crate::sim::{Derived, Jobs, Missing, Reading};
use crate::tui::context::DrawContext;
use crate::tui::panels::degrees::degree_plot;
use crate::tui::panels::plot_panel;
use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series};
use crate::words::numbers;

const SEEDS: usize = 200;

#[derive(Default)]
pub struct Charts {
    surveys: Derived<Vec<Survey>>,
    connections: Derived<Vec<usize>>,
}

/// A title, a remark, and the plot if there is one to show.
type Chart = (String, Line<'static>, Reading<Plot>);

impl Charts {
    pub fn refresh(&mut self, growth: &Growth, seed: u64, jobs: &mut Jobs) {
        let (plan, growth) = (growth.plan, growth.clone());
        let cost = Survey::cost(&plan) * growth.last_step().min(200) as Cost;
        self.surveys.demand((), cost, jobs, move |progress| growth.surveys(progress));
        if let Rule::Random { .. } = plan.rule {
            let seeds = (0..SEEDS).map(move |index| seed.wrapping_add(index as u64));
            self.connections.demand((), Cost::INFINITY, jobs, move |progress| {
                connection_steps(plan.nodes, seeds, progress)
            });
        }
    }

    /// Whether there are rows enough for one above the other. Otherwise they stand side by side.
    pub fn stack(area: Rect) -> bool {
        area.height >= 12
    }

    pub fn draw(&self, grower: &Grower, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (words, now) = (context.words, context.answer(grower.survey()));
        let by_step = |name: String, measure: fn(&Survey) -> Option<f64>, decimals: usize| {
            let value = now.ok().and_then(measure).map(|value| format!(": {value:.decimals$}"));
            let remark = Line::from(words.against_step());
            (name + &value.unwrap_or_default(), remark, now.and_then(|now| self.against_step(now, measure)))
        };
        let charts = match grower.growth().plan.rule {
            Rule::Random { .. } => [
                self.giant(&grower.growth().plan, now, context),
                self.connected(&grower.growth().plan, now, context),
            ],
            Rule::SmallWorld { .. } => [
                by_step(words.clustering_title(), |survey| Some(survey.clustering), 2),
                by_step(words.mean_path_title(), |survey| survey.mean_path, 2),
            ],
            Rule::Preferential { .. } => [
                (
                    words.degrees_title(),
                    words.log_log().into(),
                    now.map(|now| degree_plot(&[&now.degrees], 0..1, true)),
                ),
                by_step(words.hub_title(), |survey| Some(survey.highest_degree() as f64), 0),
            ],
        };
        let halves = if Self::stack(area) { Layout::vertical } else { Layout::horizontal };
        let areas: [Rect; 2] = area.layout(&halves([Constraint::Fill(1); 2]));
        for ((title, remark, plot), area) in charts.into_iter().zip(areas) {
            plot_panel(&title, remark, plot, context, area, buffer);
        }
    }

    /// The curve as far as `now`, with a mark at its end.
    fn so_far(&self, now: &Survey, point: impl Fn(&Survey) -> Option<(f64, f64)>) -> Reading<[Series; 2]> {
        let earlier = self.surveys.read()?.iter().take_while(|survey| survey.step < now.step);
        let line = Series::line(earlier.chain([now]).filter_map(&point), theme::lane(0));
        Ok([line, Series::marks("●", point(now), theme::lane(0))])
    }

    fn against_step(&self, now: &Survey, measure: fn(&Survey) -> Option<f64>) -> Reading<Plot> {
        measure(now).ok_or(Missing::TooCostly)?;
        let all = self.surveys.read()?;
        let series = self.so_far(now, |survey| Some((survey.step as f64, measure(survey)?)))?;
        let last = all.last().map_or(0, |survey| survey.step);
        let y = Axis::up_to(all.iter().filter_map(measure).fold(0.1, f64::max));
        Ok(Plot { x: Axis::linear(0.0, last.max(5) as f64), y, series: series.into() })
    }

    fn giant(&self, plan: &Plan, now: Reading<&Survey>, context: &DrawContext) -> Chart {
        let series =
            now.and_then(|now| self.so_far(now, |survey| Some((survey.mean_degree, survey.largest_share))));
        let title = context.words.largest_title(&percent(now.map(|now| now.largest_share)));
        (
            title,
            threshold_key(context.words.giant_threshold(), 0),
            series.map(|series| against_degree(plan, series)),
        )
    }

    fn connected(&self, plan: &Plan, now: Reading<&Survey>, context: &DrawContext) -> Chart {
        let share = |survey: &Survey| {
            let steps = self.connections.read()?;
            Ok(steps.partition_point(|&step| step as u64 <= survey.step) as f64 / steps.len() as f64)
        };
        let series = now.and_then(|now| {
            share(now)?;
            self.so_far(now, |survey| Some((survey.mean_degree, share(survey).ok()?)))
        });
        let key = context.words.connection_threshold(&numbers::tidy(plan.thresholds()[1], 2));
        let title = context.words.connected_title(SEEDS, &percent(now.and_then(share)));
        (title, threshold_key(key, 1), series.map(|series| against_degree(plan, series)))
    }
}

fn percent(share: Reading<f64>) -> String {
    share.map_or("?".to_owned(), |share| format!("{:.0}%", 100.0 * share))
}

fn threshold_key(text: String, index: usize) -> Line<'static> {
    Line::from(vec![Span::styled("│ ", theme::category(1 + index).bold()), Span::styled(text, theme::MUTED)])
}

/// A share against the mean degree, over both thresholds.
fn against_degree(plan: &Plan, curve: [Series; 2]) -> Plot {
    let thresholds = plan.thresholds();
    let marks = (0..2)
        .map(|index| Series::line([0.0, 1.0].map(|y| (thresholds[index], y)), theme::category(1 + index)));
    let highest = (2.2 * plan.expected_edges() / plan.nodes as f64).max(1.2 * thresholds[1]).max(2.0);
    Plot { x: Axis::up_to(highest), y: Axis::linear(0.0, 1.0), series: marks.chain(curve).collect() }
}

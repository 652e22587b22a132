//! The plots of the Sampler view.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Sampler;
use crate::problem::printable;
use crate::sim::{Missing, Reading, Survey};
use crate::tui::chain_context::ChainContext;
use crate::tui::panels::plot_panel;
use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series, round_up};
use crate::words::numbers;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Figure {
    #[default]
    Means,
    RHat,
    Autocorrelation,
    Tuning,
    Bayes,
}

impl Figure {
    pub fn next(self, has_dial: bool, has_bayes: bool) -> Self {
        match self {
            Self::Means => Self::RHat,
            Self::RHat => Self::Autocorrelation,
            Self::Autocorrelation if has_dial => Self::Tuning,
            Self::Autocorrelation | Self::Tuning if has_bayes => Self::Bayes,
            _ => Self::Means,
        }
    }
}

fn key(entries: impl IntoIterator<Item = (String, Style)>) -> Line<'static> {
    let spans = entries.into_iter().enumerate();
    spans
        .map(|(place, (name, style))| {
            Span::styled(format!("{}{name}", if place == 0 { "" } else { "  " }), style)
        })
        .collect()
}

/// It ends at round numbers.
fn axis_over(numbers: impl Iterator<Item = f64> + Clone) -> Axis {
    let (low, high) = (numbers.clone().fold(f64::MAX, f64::min), numbers.fold(f64::MIN, f64::max));
    let step = if high > low { round_up((high - low) / 6.0) } else { 1.0 };
    Axis::linear((low / step).floor() * step, (high / step).ceil() * step)
}

fn steps_axis(survey: &Survey) -> Axis {
    Axis::whole(0.0, survey.step.max(10) as f64)
}

fn of_lanes(lines: &[Vec<(f64, f64)>]) -> impl Iterator<Item = Series> {
    lines
        .iter()
        .enumerate()
        .rev()
        .map(|(lane, line)| Series::line(line.iter().copied(), theme::lane(lane)).taking_turns())
}

impl Sampler {
    pub(super) fn draw_traces(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let y = axis_over(self.sampling.values.iter().copied());
        let plot = self.survey.read().map(|survey| Plot {
            x: steps_axis(survey),
            y,
            series: of_lanes(&survey.traces).collect(),
        });
        plot_panel(&context.words.traces_title(&printable(&self.value)), "", plot, context, area, buffer);
    }

    pub(super) fn draw_figure(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let words = context.words;
        let (estimate, exact) =
            ((words.estimated(), theme::ACCENT), (format!("━ {}", words.exact()), theme::STRONG));
        let (title, key, plot) = match self.figure {
            Figure::Means => (words.running_means(), key([exact]), self.means(context)),
            Figure::RHat => (words.r_hats_title(), key([]), self.r_hats()),
            Figure::Autocorrelation => {
                (words.autocorrelation_title(), key([estimate, exact]), self.autocorrelations(context))
            }
            Figure::Tuning => return self.draw_tuning(context, area, buffer),
            Figure::Bayes => {
                let names = [words.prior_key(), words.likelihood_key(), words.posterior_key()];
                (
                    words.bayes_title(),
                    key(names.into_iter().zip(bayes_styles())),
                    context.answer(self.bayes()),
                )
            }
        };
        plot_panel(&title, key, plot, context, area, buffer);
    }

    fn means(&self, context: &ChainContext) -> Reading<Plot> {
        let survey = if context.is_asking { Err(Missing::Asked) } else { self.survey.read() }?;
        let exact = context.answer(self.truth.read()).ok().map(|truth| truth.mean);
        // The first few means are far out, and would flatten the rest.
        let later = survey.means.iter().flat_map(|line| &line[line.len() / 10..]).map(|point| point.1);
        let y = if survey.step < 2 {
            axis_over(self.sampling.values.iter().copied())
        } else {
            axis_over(later.chain(exact))
        };
        let exact =
            exact.map(|mean| Series::line([(0.0, mean), (f64::MAX, mean)], theme::STRONG).taking_turns());
        Ok(Plot {
            x: steps_axis(survey),
            y,
            series: exact.into_iter().chain(of_lanes(&survey.means)).collect(),
        })
    }

    fn r_hats(&self) -> Reading<Plot> {
        let survey = self.survey.read()?;
        let highest = survey.r_hats.iter().map(|point| point.1).fold(1.05, f64::max).min(4.0);
        let series = vec![Series::line(survey.r_hats.iter().copied(), theme::ACCENT)];
        Ok(Plot { x: steps_axis(survey), y: axis_over([1.0, highest].into_iter()), series })
    }

    fn autocorrelations(&self, context: &ChainContext) -> Reading<Plot> {
        let exact = context.answer(self.truth.read()).map_or(&[][..], |truth| &truth.autocorrelations);
        let lines = [(exact, theme::STRONG), (&self.survey.read()?.autocorrelations, theme::ACCENT)];
        let lowest = lines.iter().flat_map(|line| line.0).copied().fold(0.0, f64::min);
        let series = lines.map(|(line, style)| {
            Series::line((0..).map(f64::from).zip(line.iter().copied()), style).taking_turns()
        });
        Ok(Plot { x: Axis::whole(0.0, 50.0), y: axis_over([lowest, 1.0].into_iter()), series: series.into() })
    }

    fn draw_tuning(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, Some(dial), Ok(finite)) = (context.words, context.screen.dial(), self.scenario.finite())
        else {
            return;
        };
        let points =
            context.answer(self.tuning_of(&dial.name).map(|tuning| &tuning.0).ok_or(Missing::Working));
        let best = points.iter().copied().flatten().max_by(|a, b| a[2].total_cmp(&b[2]));
        let [place, _, most] = best.copied().unwrap_or_default();
        let plot = points.map(|points| {
            let now = finite.scope.parameters.get(&dial.name).map_or(0.0, |constant| constant.value);
            let efficiency = points.iter().map(|point| (point[0], point[2] / most.max(f64::MIN_POSITIVE)));
            let series = vec![
                Series::line([(now, 0.0), (now, 1.0)], theme::MUTED),
                Series::line(points.iter().map(|point| (point[0], point[1])), theme::lane(0)),
                Series::line(efficiency, theme::GOOD),
            ];
            Plot {
                x: axis_over(points.iter().map(|point| point[0]).chain([now])),
                y: Axis::linear(0.0, 1.0),
                series,
            }
        });
        let key = key([
            (words.share_accepted(), theme::lane(0)),
            (words.efficiency_key(&numbers::brief(place)), theme::GOOD),
        ]);
        plot_panel(&words.tuning_title(&printable(&dial.name)), key, plot, context, area, buffer);
    }

    /// Each curve is summed over the states that share a value, and scaled to a total of 1.
    fn bayes(&self) -> Reading<Plot> {
        let [prior, likelihood] = self.bayes.as_ref().ok_or(Missing::Working)?;
        let curves = [&prior[..], likelihood, self.sampling.model.target()].map(|weights| {
            let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            let mut points = Vec::from_iter(
                self.sampling.values.iter().zip(weights).map(|(&value, weight)| (value, weight / total)),
            );
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            points.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 += later.1).is_some());
            points
        });
        let y = Axis::linear(0.0, curves.iter().flatten().map(|point| point.1).fold(0.0, f64::max));
        let series = curves
            .into_iter()
            .zip(bayes_styles())
            .map(|(points, style)| Series::line(points, style).taking_turns());
        Ok(Plot { x: axis_over(self.sampling.values.iter().copied()), y, series: series.collect() })
    }
}

fn bayes_styles() -> [Style; 3] {
    [theme::lane(1), theme::lane(0), theme::STRONG]
}

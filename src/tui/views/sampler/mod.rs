//! A sampler's draws and diagnostics, each beside its exact value.
//!
//! ```text
//! ╭ the draws, over the target ─╮╭ the last proposal ─────╮
//! │                             │╭ estimate and exact ────╮
//! ╭ each chain's trace ─────────╮╭ one of five figures ───╮
//! ```

mod figures;

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;

use self::figures::Figure;
use super::chain_view::ChainView;
use crate::chain::State;
use crate::clock::Cost;
use crate::problem::printable;
use crate::scenario::Scenario;
use crate::sim::{Derived, Jobs, Lanes, Sampling, Survey, Truth, Tuning, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Direction, Hint, hints};
use crate::tui::panels::grid::Map;
use crate::tui::panels::line::Order;
use crate::tui::panels::metropolis::{draw_proposal, last_proposal};
use crate::tui::panels::split_side;
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{Bars, Histogram, Ruler, aside, grid, panel, paragraph};
use crate::words::{Language, numbers};

pub struct Sampler {
    scenario: Arc<Scenario>,
    /// The name of the value that is estimated.
    value: String,
    sampling: Sampling,
    order: Order,
    figure: Figure,
    /// The prior and the likelihood, if the scenario has values with those names.
    bayes: Option<[Vec<f64>; 2]>,
    survey: Derived<Survey, u64>,
    truth: Derived<Truth>,
    /// By the parameter on the dial.
    tuning: Derived<Arc<Tuning>, String>,
    /// The same from before that parameter was turned, which does not change it.
    kept_tuning: Option<(String, Arc<Tuning>)>,
}

impl Sampler {
    /// `None` unless the scenario is a sampler whose states have a number.
    pub fn new(scenario: &Arc<Scenario>) -> Option<Self> {
        Self::of_value(scenario, scenario.finite().ok()?.usual_value()?)
    }

    fn of_value(scenario: &Arc<Scenario>, value: &str) -> Option<Self> {
        let (sampling, finite) = (Sampling::of(scenario, value)?, scenario.finite().ok()?);
        let named = |name| {
            finite.scope.value_names().find(|own| *own == name).and_then(|own| finite.values(own).ok())
        };
        let names = finite.chain.names();
        let (survey, truth, tuning, figure) = Default::default();
        Some(Self {
            scenario: scenario.clone(),
            value: value.to_owned(),
            sampling,
            order: Order::of(names),
            bayes: named("prior").zip(named("likelihood")).map(Into::into),
            kept_tuning: None,
            figure,
            survey,
            truth,
            tuning,
        })
    }

    fn choose_value(&mut self, value: &str) {
        if let Some(other) = Self::of_value(&self.scenario, value).filter(|_| value != self.value) {
            *self = Self { figure: self.figure, ..other };
        }
    }

    /// The one parameter that has another value than in an `old` version of this scenario.
    fn turned_since(&self, old: &Scenario) -> Option<&str> {
        let (now, before) = (&self.scenario.finite().ok()?.scope, &old.finite().ok()?.scope);
        let is_turned = |name: &&str| {
            now.parameters.get(name).map(|own| own.value) != before.parameters.get(name).map(|own| own.value)
        };
        let mut turned = now.dials.iter().map(|dial| dial.name.as_str()).filter(is_turned);
        turned
            .next()
            .filter(|_| turned.next().is_none() && self.scenario.source.document() == old.source.document())
    }

    fn tuning_of(&self, parameter: &str) -> Option<&Arc<Tuning>> {
        let kept = self.kept_tuning.as_ref().filter(|(name, _)| name == parameter).map(|(_, tuning)| tuning);
        kept.or(self.tuning.read().ok().filter(|_| self.tuning.key().is_some_and(|name| name == parameter)))
    }

    fn draw_samples(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, inner) = (context.words, panel(&context.words.samples_title(), area, buffer));
        let (target, survey) = (self.sampling.model.target(), self.survey.read().ok());
        let target = |state: State| if context.hidden { 0.0 } else { target[state.index()] };
        let Some(lattice) =
            context.chain().names().lattice().filter(|lattice| lattice.variables().len() == 2)
        else {
            self.draw_line(context, &target, inner, buffer);
            return aside(format!("━ {}", words.target_key()), area, buffer);
        };
        let map = Map::new(lattice, context.first_lane().trail().here(), 1.0, inner);
        map.draw(target, theme::shade, inner, buffer);
        for (lane, states) in survey.iter().flat_map(|survey| survey.latest.iter().enumerate()) {
            states.iter().for_each(|&state| map.mark(state, "•", theme::lane(lane), buffer));
        }
        context
            .lanes
            .iter()
            .rev()
            .for_each(|lane| map.mark(lane.trail().here(), "@", theme::walker(lane.index), buffer));
        let [across, up] = [0, 1].map(|axis| printable(&lattice.variables()[axis].0));
        aside(words.grid_of_samples(&across, &up), area, buffer);
    }

    fn draw_line(
        &self,
        context: &ChainContext,
        target: &dyn Fn(State) -> f64,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (order, chain) = (&self.order, context.chain());
        let histogram = Histogram::new(Ruler::whole(chain.len(), area.width.into()), area);
        let share = |state: State| self.survey.read().map_or(0.0, |survey| survey.shares[state.index()]);
        let [drawn, exact] = [&share as &dyn Fn(State) -> f64, target]
            .map(|of| histogram.means(|place| of(order.state(place))));
        let [tallest, peak] = [&drawn, &exact].map(|means| means.iter().copied().fold(0.0, f64::max));
        let scale = Bars::scale_over(if peak > 0.0 { tallest.clamp(peak, 2.0 * peak) } else { tallest });
        histogram.draw_columns(&drawn, scale, theme::ACCENT, buffer);
        histogram.draw_marks([&exact, &drawn], scale, ("━", theme::STRONG), theme::ACCENT, buffer);
        let name = |place| context.name(order.state(place));
        histogram.draw_line(
            chain.len(),
            name,
            |place| order.value(chain.names(), order.state(place)),
            buffer,
        );
        if let Some((_, refused)) =
            last_proposal(&self.sampling.model, context).filter(|step| !step.1.is_accepted)
        {
            histogram.draw_sign(order.place(refused.to), "×", theme::BAD.bold().reversed(), buffer);
        }
        for lane in context.lanes.iter().rev() {
            histogram.draw_sign(order.place(lane.trail().here()), "@", theme::walker(lane.index), buffer);
        }
    }

    fn draw_step(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        if let Some(step) = last_proposal(&self.sampling.model, context) {
            return draw_proposal(&self.sampling.model, step, context, area, buffer);
        }
        let (words, about) = (context.words, context.words.pick(&self.scenario.about));
        let text =
            if about.is_empty() || context.is_guided { words.sampler_invitation() } else { about.to_owned() };
        paragraph(&text, theme::PLAIN, panel(&words.view_sampler(), area, buffer), buffer);
    }

    fn draw_numbers(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, Ok(survey)) = (context.words, self.survey.read()) else { return };
        let truth = self.truth.read().ok();
        let size = truth.and_then(|truth| Some(survey.draws / truth.autocorrelation_time?));
        let rows = [
            (words.mean_of_draws(&printable(&self.value)), survey.mean, truth.map(|truth| truth.mean)),
            (words.share_accepted(), survey.acceptance, truth.map(|truth| truth.acceptance)),
            (words.effective_draws(), survey.diagnostics.ess_bulk, size),
        ];
        let shown = |number: Option<f64>, is_withheld: bool| match number {
            _ if is_withheld => "?".to_owned(),
            Some(number) if number >= 1000.0 => numbers::brief(number.round()),
            Some(number) if number.abs() < 1e-9 => "0".to_owned(),
            number => number.map_or("-".to_owned(), |number| numbers::significant(number, 3)),
        };
        let headings =
            [String::new(), words.estimated(), words.exact()].map(|text| Span::styled(text, theme::MUTED));
        let rows = rows.map(|(name, estimate, exact)| {
            vec![
                name.into(),
                Span::styled(shown(estimate, context.is_asking), theme::ACCENT),
                Span::styled(shown(exact, context.hidden), theme::STRONG),
            ]
        });
        let r_hat = survey.diagnostics.r_hat.map(|r_hat| {
            let text = if r_hat.is_finite() { format!("{r_hat:.3}") } else { "∞".to_owned() };
            Span::styled(text, if r_hat <= 1.01 { theme::GOOD } else { theme::BAD })
        });
        let last = vec![words.term_r_hat().into(), r_hat.unwrap_or("-".into())];
        let inner = panel(&words.estimates_title(&numbers::count(survey.draws)), area, buffer);
        grid(&[&[headings.to_vec()][..], &rows, &[last]].concat(), inner, buffer);
    }
}

impl ChainView for Sampler {
    fn name(&self, words: Language) -> String {
        words.view_sampler()
    }

    /// Turning a parameter brings up the figure that shows what it does.
    fn keep_settings(&mut self, old: &Self) {
        self.figure =
            if old.figure == Figure::Bayes && self.bayes.is_none() { Figure::default() } else { old.figure };
        self.choose_value(&old.value);
        let Some(turned) = self.turned_since(&old.scenario).map(str::to_owned) else { return };
        if self.sampling.model.target() != old.sampling.model.target() {
            self.figure = if self.bayes.is_some() { Figure::Bayes } else { self.figure };
        } else if self.scenario.finite().ok().map(|now| &now.starts)
            == old.scenario.finite().ok().map(|old| &old.starts)
        {
            self.figure = Figure::Tuning;
        }
        self.kept_tuning = old.tuning_of(&turned).cloned().map(|tuning| (turned, tuning));
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (step, seed, chain) =
            (context.step.min(self.last_step()), context.scenario.seed, context.lanes.chain().clone());
        context.lanes.iter_mut().for_each(|lane| lane.walk.follow(step, jobs));
        let (walks, sampling) = (
            Vec::from_iter(context.lanes.iter().map(|lane| lane.walk.process().clone())),
            self.sampling.clone(),
        );
        let cost = 500.0 * (step * walks.len() as u64 + chain.len() as u64) as Cost;
        self.survey.demand(step, cost, jobs, move |_| Ok(sampling.survey(&walks, seed, step)));
        let sampling = self.sampling.clone();
        self.truth
            .demand((), solving_cost(&chain), jobs, move |progress| Ok(sampling.truth(&chain, progress)));
        let parameter = context
            .dial
            .clone()
            .filter(|name| self.figure == Figure::Tuning && self.tuning_of(name).is_none());
        if let Some(parameter) = parameter {
            let (scenario, value) = (self.scenario.clone(), self.value.clone());
            self.tuning.demand(parameter.clone(), Cost::INFINITY, jobs, move |progress| {
                Tuning::of(&scenario, &parameter, &value, progress).map(Arc::new)
            });
        }
    }

    fn act(&mut self, action: Action, _: State, screen: &mut ScreenState) -> bool {
        match (action, self.scenario.clone().finite()) {
            (Action::Figure, _) => {
                self.figure = self.figure.next(screen.dial().is_some(), self.bayes.is_some())
            }
            (Action::Mode, Ok(finite)) => {
                let names = finite.value_names();
                let place = names.iter().position(|name| *name == self.value).unwrap_or(0);
                self.choose_value(names[Direction::More.cycle(place, names.len())]);
            }
            _ => return false,
        }
        true
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let lower = if area.height < 18 { 0 } else { (area.height * 2 / 5).max(9).min(area.height - 12) };
        let rows: [Rect; 2] =
            area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(lower)]));
        let [[samples, side], [traces, figure]] = rows.map(|row| split_side(row, (row.width / 2).min(56)));
        // Before the first step there is nothing to estimate, and the scenario has its say.
        let numbers =
            if context.first_lane().walk.step() == 0 { 0 } else { side.height.saturating_sub(5).min(7) };
        let [step, numbers] =
            side.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(numbers)]));
        self.draw_samples(context, samples, buffer);
        self.draw_step(context, step, buffer);
        self.draw_numbers(context, numbers, buffer);
        self.draw_traces(context, traces, buffer);
        self.draw_figure(context, figure, buffer);
    }

    fn preview(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        self.draw_samples(context, area, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let (words, diagnostics) =
            (context.words, self.survey.read().map(|survey| survey.diagnostics).unwrap_or_default());
        let here = |number: Option<f64>| {
            number.filter(|_| !context.is_asking).map(|number| words.here_is(&numbers::tidy(number, 4)))
        };
        Guide::new(words.guide_sampler())
            .term(words.effective_draws(), words.means_effective_draws(), here(diagnostics.ess_bulk))
            .term(words.term_r_hat(), words.means_r_hat(), here(diagnostics.r_hat))
            .term(words.term_efficiency(), words.means_efficiency(), None)
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        let figure = hints::figure(Language::hint_figure, Language::does_sampler_figure);
        vec![figure, hints::GO_TO, hints::SAMPLED, hints::STARTS, hints::SEED, hints::HIDE]
    }

    fn last_step(&self) -> u64 {
        Sampling::LAST_STEP
    }
}

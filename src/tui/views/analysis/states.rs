//! Each state's class, long-run share and mean times, as fractions where those are short.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::chain::{Absorption, Chain, Exact, Hitting, Scalar, State, Stationary};
use crate::progress::{Progress, Unsolved};
use crate::scenario::Scenario;
use crate::sim::{Derived, Jobs, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::panels::ready;
use crate::tui::theme;
use crate::tui::widgets::{aside, grid, panel, window};
use crate::words::numbers;

/// Larger chains seldom have short fractions.
const MOST_STATES_EXACT: usize = 40;
const LONGEST_FRACTION: usize = 7;

#[derive(Default)]
pub struct States {
    /// Both are keyed by the target state of the hitting times.
    floats: Derived<Answers<f64>, State>,
    fractions: Derived<Answers<Exact>, State>,
}

/// A part that could not be found leaves its column empty.
struct Answers<W> {
    stationary: Arc<Stationary<W>>,
    /// The recurrent states whose shares are too small for a float.
    underflows: Vec<State>,
    absorption: Option<Absorption<W>>,
    hitting: Option<Hitting<W>>,
}

impl<W: Scalar> Answers<W> {
    fn of(chain: &Chain<W>, target: State, progress: &Progress) -> Result<Self, Unsolved> {
        let stationary = chain.stationary(progress)?;
        Ok(Self {
            underflows: chain.states().filter(|&state| chain.share_underflows(&stationary, state)).collect(),
            stationary,
            absorption: chain.absorption(progress).ok(),
            hitting: chain.hitting(&[target], progress).ok(),
        })
    }

    /// The long-run share; the steps to return, or to be absorbed; the chance of a hit; its steps.
    fn row(&self, state: State) -> [String; 4] {
        let text =
            |value: &W| value.as_exact().map_or_else(|| numbers::tidy(value.to_float(), 4), Exact::to_string);
        let absorbed = || {
            let absorption = self.absorption.as_ref()?;
            Some(format!("({})", text(absorption.steps(absorption.states.binary_search(&state).ok()?))))
        };
        let hitting = self.hitting.as_ref();
        let (share, return_time) = match self.stationary.share(state) {
            _ if self.underflows.binary_search(&state).is_ok() => {
                (numbers::TINY_SHARE.to_owned(), Some(numbers::HUGE_RETURN_TIME.to_owned()))
            }
            share => (text(share), self.stationary.return_time(state).as_ref().map(text).or_else(absorbed)),
        };
        [
            Some(share),
            return_time,
            hitting.map(|hitting| text(&hitting.probabilities[state.index()])),
            hitting.map(|hitting| hitting.steps[state.index()].as_ref().map_or("∞".to_owned(), text)),
        ]
        .map(Option::unwrap_or_default)
    }
}

impl States {
    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        let (target, chain) = (context.controls.selected, context.lanes.chain().clone());
        let (cost, scenario) = (solving_cost(&chain), context.scenario.clone());
        if chain.len() <= MOST_STATES_EXACT {
            let names = chain.names().clone();
            self.fractions.demand(target, 2_000.0 * cost, jobs, move |progress| {
                // A data file may have changed on disk since the screen read it.
                let exact = Scenario::<Exact>::load(scenario.source.clone(), scenario.options.clone())
                    .ok()
                    .and_then(|exact| Some(exact.finite().ok()?.chain.clone()));
                let exact =
                    exact.filter(|exact| exact.names().iter().eq(names.iter())).ok_or(Unsolved::TooCostly)?;
                Answers::of(&exact, target, progress)
            });
        }
        self.floats.demand(target, cost, jobs, move |progress| Answers::of(&chain, target, progress));
    }

    /// The rows of `states`. A column is in fractions if all of them are short for a table so wide.
    fn numbers(&self, floats: &Answers<f64>, states: &[State], width: u16) -> Vec<[String; 4]> {
        let mut rows: Vec<_> = states.iter().map(|&state| floats.row(state)).collect();
        let fractions = self.fractions.read().ok().filter(|_| self.fractions.key() == self.floats.key());
        let Some(fractions) = fractions else { return rows };
        let exact: Vec<_> = states.iter().map(|&state| fractions.row(state)).collect();
        let longest = LONGEST_FRACTION.max(usize::from(width) / 7);
        for column in (0..4).filter(|&column| exact.iter().all(|row| row[column].len() <= longest)) {
            rows.iter_mut().zip(&exact).for_each(|(row, exact)| row[column].clone_from(&exact[column]));
        }
        rows
    }

    pub fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, chain, chosen) = (context.words, context.chain(), context.screen.controls.selected);
        let title = words.states_title(&context.name(*self.floats.key().unwrap_or(&chosen)));
        let inner = panel(&title, area, buffer);
        let Some(floats) = ready(context.answer(self.floats.read()), context, inner, buffer) else { return };
        let has_transient =
            floats.absorption.as_ref().is_some_and(|absorption| !absorption.states.is_empty());
        aside(if has_transient { words.absorbed_remark() } else { words.mean_steps_remark() }, area, buffer);
        let room = usize::from(inner.height).saturating_sub(1);
        let shown: Vec<State> = window(chosen.index(), room, chain.len()).map(State::new).collect();
        let headers = [
            words.state_column(),
            words.class_column(),
            "π".to_owned(),
            words.return_column(),
            words.hit_column(),
            words.steps_column(),
        ];
        let mut rows = vec![headers.map(|header| Span::styled(header, theme::MUTED)).to_vec()];
        for (&state, numbers) in shown.iter().zip(self.numbers(floats, &shown, inner.width)) {
            let class = chain.classes().of(state);
            let (sign, style) =
                if state == chosen { ("►", theme::ACCENT.bold()) } else { (" ", theme::PLAIN) };
            let badge = format!("{}{}", if class.closed { "●" } else { "○" }, class.index + 1);
            let mut row = vec![
                Span::styled(format!("{sign}{}", context.name(state)), style),
                Span::styled(badge, theme::category(class.index)),
            ];
            let infinity = if context.display.ascii { "inf" } else { "∞" };
            row.extend(numbers.map(|number| Span::styled(number.replace('∞', infinity), theme::PLAIN)));
            rows.push(row);
        }
        if chain.classes().is_irreducible() {
            // There is one class, and every hit is certain.
            rows.iter_mut().for_each(|row| drop([row.remove(4), row.remove(1)]));
        }
        grid(&rows, inner, buffer);
    }
}

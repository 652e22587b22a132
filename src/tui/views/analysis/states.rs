//! Each state's class, long-run share and mean times, as fractions where those are short.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::chain::{Absorption, Chain, Exact, Hitting, Scalar, State, Stationary};
use crate::progress::{Progress, Unsolved};
use crate::scenario::Scenario;
use crate::sim::{Derived, Jobs, solving_cost};
use crate::tui::stage::{Scene, Stage};
use crate::tui::theme;
use crate::tui::widgets::{centered, grid, panel_with};
use crate::words::numbers;

/// Larger chains seldom have short fractions.
const MOST_STATES_EXACT: usize = 40;
const LONGEST_FRACTION: usize = 7;

#[derive(Default)]
pub struct States {
    /// Each by the state that is the target.
    floats: Derived<Answers<f64>, State>,
    fractions: Derived<Answers<Exact>, State>,
}

/// A part that could not be found leaves its column empty.
struct Answers<W> {
    stationary: Arc<Stationary<W>>,
    absorption: Option<Absorption<W>>,
    hitting: Option<Hitting<W>>,
}

impl<W: Scalar> Answers<W> {
    fn of(chain: &Chain<W>, target: State, progress: &Progress) -> Result<Self, Unsolved> {
        let stationary = chain.stationary(progress)?;
        Ok(Self {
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
        [
            Some(text(self.stationary.share(state))),
            self.stationary.return_time(state).as_ref().map(text).or_else(absorbed),
            hitting.map(|hitting| text(&hitting.probabilities[state.index()])),
            hitting.map(|hitting| hitting.steps[state.index()].as_ref().map_or("∞".to_owned(), text)),
        ]
        .map(Option::unwrap_or_default)
    }
}

impl States {
    pub fn refresh(&mut self, stage: &Stage, jobs: &mut Jobs) {
        let (target, chain) = (stage.controls.cell.1, stage.simulation.lanes[0].chain().clone());
        let (cost, scenario) = (solving_cost(&chain), stage.simulation.scenario().clone());
        if chain.len() <= MOST_STATES_EXACT {
            let names = chain.names().clone();
            self.fractions.demand(target, 2_000.0 * cost, jobs, move |progress| {
                // A data file may have changed on disk since the screen read it.
                let exact = Scenario::<Exact>::load(scenario.source.clone(), scenario.options.clone())
                    .ok()
                    .and_then(|exact| exact.chain);
                let exact =
                    exact.filter(|exact| exact.names().iter().eq(names.iter())).ok_or(Unsolved::TooCostly)?;
                Answers::of(&exact, target, progress)
            });
        }
        self.floats.demand(target, cost, jobs, move |progress| Answers::of(&chain, target, progress));
    }

    pub fn draw(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let (words, chain, chosen) = (scene.words, scene.lane(0).chain(), scene.stage.controls.cell.1);
        let reading = scene.answer(self.floats.read());
        let has_transient = reading.is_ok_and(|answers| {
            answers.absorption.as_ref().is_some_and(|absorption| !absorption.states.is_empty())
        });
        let remark = if has_transient { words.absorbed_remark() } else { words.mean_steps_remark() };
        let title = words.states_title(&scene.name(*self.floats.key().unwrap_or(&chosen)));
        let inner = panel_with(&title, theme::STRONG, Line::styled(remark, theme::MUTED), area, buffer);
        let floats = match reading {
            Ok(floats) => floats,
            Err(reason) => return centered(&words.missing(reason), inner, buffer),
        };
        let fractions = self.fractions.read().ok().filter(|_| self.fractions.key() == self.floats.key());
        let room = usize::from(inner.height).saturating_sub(1);
        let first = chosen.index().saturating_sub(room / 2).min(chain.len().saturating_sub(room));
        let shown: Vec<State> = (first..chain.len().min(first + room)).map(State::new).collect();
        let rounded: Vec<_> = shown.iter().map(|&state| floats.row(state)).collect();
        let exact: Vec<_> = shown.iter().filter_map(|&state| Some(fractions?.row(state))).collect();
        let longest = LONGEST_FRACTION.max(usize::from(inner.width) / 7);
        let is_short =
            |column: usize| !exact.is_empty() && exact.iter().all(|row| row[column].len() <= longest);

        let headers = [
            words.state_column(),
            words.class_column(),
            "π".to_owned(),
            words.return_column(),
            words.hit_column(),
            words.steps_column(),
        ];
        let mut rows = vec![headers.map(|header| Span::styled(header, theme::MUTED)).to_vec()];
        for (index, &state) in shown.iter().enumerate() {
            let class = chain.classes().of(state);
            let (sign, style) =
                if state == chosen { ("►", theme::ACCENT.bold()) } else { (" ", theme::PLAIN) };
            let badge = Span::styled(
                format!("{}{}", if class.closed { "●" } else { "○" }, class.index + 1),
                theme::category(class.index),
            );
            let numbers = (0..4).map(|column| {
                Span::styled(
                    if is_short(column) { &exact } else { &rounded }[index][column].clone(),
                    theme::PLAIN,
                )
            });
            rows.push(
                [Span::styled(format!("{sign}{}", scene.name(state)), style), badge]
                    .into_iter()
                    .chain(numbers)
                    .collect(),
            );
        }
        if chain.classes().is_irreducible() {
            // There is one class, and every hit is certain.
            rows.iter_mut().for_each(|row| drop([row.remove(4), row.remove(1)]));
        }
        grid(&rows, inner, buffer);
    }
}

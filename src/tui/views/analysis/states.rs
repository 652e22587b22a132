//! Each state's class, long-run share and mean times, as fractions where those are short.
//!
//! A chain with transient states leads with where its walks end and how soon. It has no columns for hitting one
//! state, whose times could be taken for those of being absorbed.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::chain::{Absorption, Chain, Exact, Hitting, Scalar, State, Stationary, top_states};
use crate::progress::{Progress, Unsolved};
use crate::sim::{Derived, Jobs, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::panels::fractions::{self, prefer, spelled};
use crate::tui::panels::ready;
use crate::tui::theme;
use crate::tui::widgets::{aside, clipped, grid, panel, window};
use crate::words::numbers;

/// The closed classes that get a column, or a place in a sentence.
const MOST_ENDINGS: usize = 3;

#[derive(Default)]
pub struct States {
    /// Both are keyed by the target state of the hitting times.
    floats: Derived<Answers<f64>, State>,
    fractions: Derived<Answers<Exact>, State>,
}

#[derive(Clone, Copy)]
enum Column {
    StepsToEnd,
    /// The chance of ending in the closed class at this place among them.
    Ending(usize),
    Share,
    Return,
    HitChance,
    HitSteps,
}

/// A part that could not be found leaves its column empty.
struct Answers<W> {
    columns: Vec<Column>,
    /// The index of each closed class.
    closed: Vec<usize>,
    stationary: Arc<Stationary<W>>,
    /// The recurrent states whose shares are too small for a float.
    underflows: Vec<State>,
    absorption: Option<Absorption<W>>,
    hitting: Option<Hitting<W>>,
}

impl<W: Scalar> Answers<W> {
    fn of(chain: &Chain<W>, target: State, progress: &Progress) -> Result<Self, Unsolved> {
        let (stationary, classes) = (chain.stationary(progress)?, chain.classes());
        let closed: Vec<usize> = classes.closed().map(|class| class.index).collect();
        let has_transient = closed.len() < classes.iter().len();
        let columns = match closed.len() {
            count if has_transient => {
                let endings = (0..count.min(MOST_ENDINGS)).filter(|_| count > 1).map(Column::Ending);
                let within = classes
                    .closed()
                    .any(|class| class.states.len() > 1)
                    .then_some([Column::Share, Column::Return]);
                [Column::StepsToEnd].into_iter().chain(endings).chain(within.into_iter().flatten()).collect()
            }
            1 => vec![Column::Share, Column::Return, Column::HitSteps],
            _ => vec![Column::Share, Column::Return, Column::HitChance, Column::HitSteps],
        };
        Ok(Self {
            underflows: chain.states().filter(|&state| chain.share_underflows(&stationary, state)).collect(),
            absorption: has_transient.then(|| chain.absorption(progress).ok()).flatten(),
            hitting: (!has_transient).then(|| chain.hitting(&[target], progress).ok()).flatten(),
            columns,
            closed,
            stationary,
        })
    }

    fn cell(&self, column: Column, state: State, class: usize) -> Option<String> {
        let (underflows, own) =
            (self.underflows.binary_search(&state).is_ok(), self.closed.binary_search(&class).ok());
        let absorbed =
            || self.absorption.as_ref().and_then(|all| Some((all, all.states.binary_search(&state).ok()?)));
        let or_infinite = |steps: Option<&W>| steps.map_or("∞".to_owned(), spelled);
        Some(match (column, own) {
            (Column::StepsToEnd, Some(_)) => "0".to_owned(),
            (Column::StepsToEnd, None) => absorbed().map(|(all, place)| spelled(all.steps(place)))?,
            (Column::Ending(ending), Some(own)) => u8::from(ending == own).to_string(),
            (Column::Ending(ending), None) => {
                spelled(absorbed().and_then(|(all, place)| all.probabilities(place).nth(ending))?)
            }
            (Column::Share, _) if underflows => numbers::TINY_SHARE.to_owned(),
            (Column::Share, _) => spelled(self.stationary.share(state)),
            (Column::Return, _) if underflows => numbers::HUGE_RETURN_TIME.to_owned(),
            (Column::Return, _) => or_infinite(self.stationary.return_time(state).as_ref()),
            (Column::HitChance, _) => spelled(&self.hitting.as_ref()?.probabilities[state.index()]),
            (Column::HitSteps, _) => or_infinite(self.hitting.as_ref()?.steps[state.index()].as_ref()),
        })
    }

    fn rows(&self, chain: &Chain, states: &[State]) -> Vec<Vec<String>> {
        let cell =
            |column, state| self.cell(column, state, chain.classes().of(state).index).unwrap_or_default();
        states.iter().map(|&state| self.columns.iter().map(|&column| cell(column, state)).collect()).collect()
    }
}

impl States {
    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        // Endings have no target, so a move of the cursor asks nothing new.
        let kept = self.floats.key().copied().filter(|_| self.has_endings());
        let (target, chain) = (kept.unwrap_or(context.controls.selected), context.lanes.chain().clone());
        fractions::demand(&mut self.fractions, target, context, jobs, move |exact, progress| {
            Answers::of(exact, target, progress)
        });
        self.floats.demand(target, solving_cost(&chain), jobs, move |progress| {
            Answers::of(&chain, target, progress)
        });
    }

    /// Each state's share of its class's long run, once that is known.
    pub fn shares(&self) -> Option<&[f64]> {
        self.floats.read().ok().map(|answers| answers.stationary.shares())
    }

    /// A sentence on where the first lane's walk ends and how soon, if it begins at a transient state.
    pub fn ending(&self, context: &ChainContext) -> Option<String> {
        let (answers, words, chain) = (self.floats.read().ok()?, context.words, context.chain());
        let (absorption, &[(start, _)]) =
            (answers.absorption.as_ref()?, context.first_lane().start().shares())
        else {
            return None;
        };
        let place = absorption.states.binary_search(&start).ok()?;
        let chances: Vec<f64> = absorption.probabilities(place).copied().collect();
        let possible = State::all(chances.len()).filter(|ending| chances[ending.index()] > 0.0);
        let likeliest = top_states(possible.clone(), MOST_ENDINGS, |ending| chances[ending.index()])
            .into_iter()
            .map(|ending| {
                let class = chain.classes().get(answers.closed[ending.index()]);
                words.ends_at(&words.ending(chain, class), &numbers::tidy(chances[ending.index()], 3))
            });
        let endings: Vec<_> =
            likeliest.chain((possible.count() > MOST_ENDINGS).then(|| "…".to_owned())).collect();
        Some(words.ends_after(&context.name(start), &spelled(absorption.steps(place)), &endings.join(", ")))
    }

    fn has_endings(&self) -> bool {
        self.floats.read().is_ok_and(|answers| matches!(answers.columns[0], Column::StepsToEnd))
    }

    pub fn shows_endings(&self, context: &ChainContext) -> bool {
        self.has_endings() && context.answer(self.floats.read()).is_ok()
    }

    pub fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, chain, chosen) = (context.words, context.chain(), context.screen.controls.selected);
        let ends = self.shows_endings(context);
        let title = if ends {
            words.endings_title()
        } else {
            let target = self.floats.key().filter(|_| !self.has_endings());
            words.states_title(&context.name(*target.unwrap_or(&chosen)))
        };
        let inner = panel(&title, area, buffer);
        let Some(floats) = ready(context.answer(self.floats.read()), context, inner, buffer) else { return };
        let remark = match floats.closed.len().saturating_sub(MOST_ENDINGS) {
            _ if !ends => words.mean_steps_remark(),
            0 => words.absorbed_remark(),
            others => words.other_endings(others),
        };
        aside(remark, area, buffer);
        let shown: Vec<State> =
            window(chosen.index(), usize::from(inner.height).saturating_sub(1), chain.len())
                .map(State::new)
                .collect();
        let mut numbers = floats.rows(chain, &shown);
        if let Some(exact) = self.fractions.read().ok().filter(|_| self.fractions.key() == self.floats.key())
        {
            prefer(&mut numbers, &exact.rows(chain, &shown), inner.width);
        }
        let headers = [words.state_column(), words.class_column()]
            .into_iter()
            .chain(floats.columns.iter().map(|&column| heading(column, floats, context)));
        let mut rows = vec![headers.map(|header| Span::styled(header, theme::MUTED)).collect::<Vec<_>>()];
        rows.extend(shown.into_iter().zip(numbers).map(|(state, numbers)| line(state, numbers, context)));
        if chain.classes().is_irreducible() {
            rows.iter_mut().for_each(|row| drop(row.remove(1)));
        }
        grid(&rows, inner, buffer);
    }
}

fn heading(column: Column, answers: &Answers<f64>, context: &ChainContext) -> String {
    let (words, chain) = (context.words, context.chain());
    match column {
        Column::StepsToEnd => words.to_end_column(),
        Column::Ending(place) => {
            format!("→{}", clipped(&words.ending(chain, chain.classes().get(answers.closed[place])), 8))
        }
        Column::Share => "π".to_owned(),
        Column::Return => words.return_column(),
        Column::HitChance => words.hit_column(),
        Column::HitSteps => words.steps_column(),
    }
}

fn line(state: State, numbers: Vec<String>, context: &ChainContext) -> Vec<Span<'static>> {
    let class = context.chain().classes().of(state);
    let (sign, style) = if state == context.screen.controls.selected {
        ("►", theme::ACCENT.bold())
    } else {
        (" ", theme::PLAIN)
    };
    let badge = Span::styled(
        format!("{}{}", if class.closed { "●" } else { "○" }, class.index + 1),
        theme::category(class.index),
    );
    let infinity = if context.display.ascii { "inf" } else { "∞" };
    let numbers = numbers.into_iter().map(|number| Span::styled(number.replace('∞', infinity), theme::PLAIN));
    [Span::styled(format!("{sign}{}", context.name(state)), style), badge]
        .into_iter()
        .chain(numbers)
        .collect()
}

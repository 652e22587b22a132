//! What can be said of a chain without running it, and one thing that running it shows.
//!
//! ```text
//! ╭ verdicts and measures ───────────╮╭ eigenvalues ╮
//! ╭ each state's numbers ─────╮╭ the Markov property ╮
//! ```

mod markov;
mod states;

use std::collections::HashSet;
use std::sync::Arc;

use nalgebra::Complex;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use self::markov::Markov;
use self::states::States;
use crate::chain::{Chain, Spectrum, State};
use crate::network::layout::Point;
use crate::progress::{Progress, Unsolved};
use crate::sim::{Derived, Jobs, Lanes, Reading, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::panels::equation::{Equation, Sum};
use crate::tui::panels::ready;
use crate::tui::screen_state::ScreenState;
use crate::tui::targets::Target;
use crate::tui::theme;
use crate::tui::views::chain_view::{ChainView, move_selection};
use crate::tui::widgets::{Dots, grid, panel, panel_with, paragraph, put, wrapped};
use crate::words::{Language, numbers};

pub struct Analysis {
    chain: Arc<Chain>,
    /// In English and in Japanese, so that drawing never has to classify.
    character: Derived<[Vec<String>; 2]>,
    spectrum: Derived<Eigenvalues>,
    mixing_time: Derived<Option<u64>>,
    entropy_rate: Derived<Option<f64>>,
    kemeny: Derived<Option<f64>>,
    states: States,
    markov: Markov,
    /// `πP = π` at the state under the cursor, while it is shown.
    balance: Option<Equation>,
}

/// A spectrum without the values that would be drawn on top of one another.
struct Eigenvalues {
    second: f64,
    gap: Option<f64>,
    distinct: Vec<Complex<f64>>,
    is_crowded: bool,
}

impl Eigenvalues {
    fn of(spectrum: Spectrum) -> Self {
        let (second, is_crowded, mut seen) = (spectrum.second(), spectrum.values.len() > 40, HashSet::new());
        let is_new = |value: &Complex<f64>| {
            !is_crowded || seen.insert([value.re, value.im].map(|part| (part * 500.0).round() as i32))
        };
        Self {
            second,
            gap: spectrum.gap(),
            distinct: spectrum.values.into_iter().filter(is_new).collect(),
            is_crowded,
        }
    }
}

impl Analysis {
    pub fn new(chain: &Arc<Chain>) -> Self {
        Self {
            chain: chain.clone(),
            character: Derived::default(),
            spectrum: Derived::default(),
            mixing_time: Derived::default(),
            entropy_rate: Derived::default(),
            kemeny: Derived::default(),
            states: States::default(),
            markov: Markov::default(),
            balance: None,
        }
    }

    fn draw_verdicts(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, inner) = (context.words, panel(&context.words.verdict_title(), area, buffer));
        let Some(both) = ready(context.answer(self.character.read()), context, inner, buffer) else { return };
        let sentences: Vec<_> = self
            .states
            .ending(context)
            .into_iter()
            .chain(both[usize::from(words == Language::Japanese)].clone())
            .collect();
        let needed = wrapped(&sentences.join("\n"), inner.width).len() as u16;
        // The sentences come first, and the measures have what is left.
        let lower =
            if inner.height >= 14.max(needed + 11) { 8 } else { inner.height.saturating_sub(needed).min(4) };
        let [above, below] =
            inner.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(lower)]));
        paragraph(
            &sentences.join(
                if usize::from(above.height) + 1 >= usize::from(needed) + sentences.len() && above.height >= 7
                {
                    "\n\n"
                } else {
                    "\n"
                },
            ),
            theme::PLAIN,
            above,
            buffer,
        );
        self.draw_measures(words, below, buffer);
    }

    fn draw_measures(&self, words: Language, area: Rect, buffer: &mut Buffer) {
        let measure = |label: String, reading: Reading<Option<String>>, absent: String| {
            let value = match reading {
                Ok(Some(text)) => Span::styled(text, theme::ACCENT.bold()),
                Ok(None) => Span::styled(absent, theme::MUTED),
                Err(reason) => Span::styled(words.missing(reason), theme::MUTED),
            };
            vec![Span::styled(label, theme::MUTED), value]
        };
        let gap = self
            .spectrum
            .read()
            .map(|spectrum| Some(spectrum.gap.map_or("≈ 0".to_owned(), |gap| numbers::tidy(gap, 4))));
        let rows = [
            measure(
                words.mixing_time(),
                self.mixing_time.read().map(|time| {
                    time.map(|steps| {
                        if steps == 1 {
                            words.in_one_step()
                        } else {
                            words.in_steps(&numbers::grouped(steps))
                        }
                    })
                }),
                words.never(),
            ),
            measure(words.spectral_gap(), gap, String::new()),
            measure(
                words.entropy_rate(),
                self.entropy_rate.read().map(|rate| rate.map(|bits| words.in_bits(&numbers::tidy(bits, 4)))),
                words.undefined(),
            ),
            measure(
                words.kemeny(),
                self.kemeny.read().map(|mean| mean.map(|steps| words.in_steps(&numbers::tidy(steps, 4)))),
                words.undefined(),
            ),
        ];
        grid(&rows, area, buffer);
    }

    fn draw_balance(&self, balance: &Equation, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let Some(state) = balance.state() else { return };
        let inner = panel(&context.words.balance_title(&context.name(state)), area, buffer);
        let share = self
            .states
            .shares()
            .filter(|_| !context.hidden)
            .map(|shares| |state: State| shares[state.index()]);
        balance.draw(["π", ""], share.as_ref().map(|share| share as _), context, inner, buffer);
    }

    fn draw_eigenvalues(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let reading = context.answer(self.spectrum.read());
        let remark =
            reading.map(|spectrum| context.words.second_eigenvalue(spectrum.second)).unwrap_or_default();
        let inner =
            panel_with(&context.words.eigenvalues(), Line::styled(remark, theme::lane(0)), area, buffer);
        let Some(spectrum) = ready(reading, context, inner, buffer) else { return };
        let mut dots = Dots::new(inner);
        // The real axis runs through the middle of a row, where that row's marks are.
        let center = Point::new(dots.corner().x / 2.0, (dots.corner().y / 8.0).floor() * 4.0 + 1.0);
        let radius = center.min().min(dots.corner().y - center.y).max(0.0);
        let spot = |re: f64, im: f64| center + Point::new(re, -im) * radius;
        dots.line(spot(-1.0, 0.0), spot(1.0, 0.0), theme::FAINT);
        dots.line(spot(0.0, -1.0), spot(0.0, 1.0), theme::FAINT);
        (0..720)
            .map(|half_degree| f64::from(half_degree).to_radians() / 2.0)
            .for_each(|angle| dots.dot(spot(angle.cos(), angle.sin()), theme::MUTED));
        dots.render(buffer);
        for value in spectrum.distinct.iter().rev() {
            let style = match value.norm() {
                modulus if (modulus - spectrum.second).abs() < 1e-9 => theme::lane(0),
                modulus if modulus > spectrum.second => theme::PLAIN,
                _ => theme::ACCENT,
            };
            // Rounding noise must not scatter real eigenvalues over two rows.
            let cell = Dots::cell_of(spot(value.re, (value.im * 1e6).round() / 1e6));
            put(if spectrum.is_crowded { "•" } else { "●" }, style.not_dim(), cell, inner, buffer);
        }
    }
}

/// Asks for one thing that a solver finds out about a chain.
fn solve<T: Send + 'static>(
    value: &mut Derived<T>,
    chain: &Arc<Chain>,
    jobs: &mut Jobs,
    solver: fn(&Chain, &Progress) -> Result<T, Unsolved>,
) {
    let chain = chain.clone();
    value.demand((), 10.0 * solving_cost(&chain), jobs, move |progress| solver(&chain, progress));
}

impl ChainView for Analysis {
    fn name(&self, words: Language) -> String {
        words.view_analysis()
    }

    fn keep_settings(&mut self, old: &Self) {
        self.balance = old.balance.as_ref().map(|_| Equation::new(Sum::Entering));
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        context.lanes.first.walk.follow(context.step, jobs);
        context.lanes.first.find_long_run(jobs);
        let chain = &self.chain;
        solve(&mut self.character, chain, jobs, |chain, _| {
            Ok([Language::English, Language::Japanese].map(|words| words.character(chain)))
        });
        solve(&mut self.spectrum, chain, jobs, |chain, progress| {
            chain.spectrum(progress).map(Eigenvalues::of)
        });
        solve(&mut self.mixing_time, chain, jobs, Chain::mixing_time);
        solve(&mut self.entropy_rate, chain, jobs, Chain::entropy_rate);
        solve(&mut self.kemeny, chain, jobs, Chain::kemeny);
        self.states.refresh(context, jobs);
        self.markov.refresh(context, jobs);
        self.balance.iter_mut().for_each(|balance| balance.refresh(context, jobs));
    }

    fn act(&mut self, action: Action, _: State, screen: &mut ScreenState) -> bool {
        if action == Action::Figure {
            self.balance = self.balance.is_none().then(|| Equation::new(Sum::Entering));
        }
        action == Action::Figure || move_selection(action, screen)
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        context.targets.add(area, Target::List);
        let lowest = Constraint::Length(if self.balance.is_some() { 4 } else { 0 });
        let [area, balance] = area.layout(&Layout::vertical([Constraint::Fill(1), lowest]));
        self.balance.iter().for_each(|equation| self.draw_balance(equation, context, balance, buffer));
        let [top, bottom] = area.layout(&Layout::vertical([Constraint::Percentage(54), Constraint::Fill(1)]));
        let circle = if area.width < 60 { 0 } else { (2 * top.height + 2).min(area.width * 2 / 5) };
        let [verdicts, eigenvalues] =
            top.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(circle)]));
        // The columns of endings need the width more than the counts do.
        let side = if area.width < if self.states.shows_endings(context) { 100 } else { 72 } {
            0
        } else {
            area.width * 2 / 5 + 1
        };
        let [states, markov] =
            bottom.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(side)]));
        self.draw_verdicts(context, verdicts, buffer);
        self.draw_eigenvalues(context, eigenvalues, buffer);
        self.states.draw(context, states, buffer);
        self.markov.draw(context, markov, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let words = context.words;
        let mixing = context.answer(self.mixing_time.read()).ok().map(|time| {
            time.map_or_else(|| words.here_never_mixes(), |steps| words.here_mixing(&numbers::grouped(steps)))
        });
        let gap = context.answer(self.spectrum.read()).ok().and_then(|spectrum| match spectrum.gap? {
            gap if gap < 1e-12 => Some(words.here_is("0")),
            gap => Some(words.here_spectral_gap(&numbers::tidy(gap, 4), &numbers::tidy(spectrum.second, 4))),
        });
        let known =
            |value: &Derived<Option<f64>>| Some(numbers::tidy((*context.answer(value.read()).ok()?)?, 4));
        Guide::new(words.guide_analysis())
            .long_run(context)
            .term(words.mixing_time(), words.means_mixing_time(), mixing)
            .term(words.spectral_gap(), words.means_spectral_gap(), gap)
            .term(
                words.entropy_rate(),
                words.means_entropy_rate(),
                known(&self.entropy_rate).map(|bits| words.here_is(&words.in_bits(&bits))),
            )
            .term(
                words.kemeny(),
                words.means_kemeny(),
                known(&self.kemeny).map(|mean| words.here_is(&words.in_steps(&mean))),
            )
            .term(words.distance(), words.means_distance(), None)
            .term(words.return_column(), words.means_return(), None)
            .term(words.goal_ergodic(), words.means_ergodic(), None)
            .term(words.transient(), words.means_transient(), None)
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![
            hints::STATE,
            hints::figure(Language::hint_balance, Language::figures_of_analysis),
            hints::FIND,
            hints::HIDE,
            hints::SPEED,
            hints::GO_TO,
        ]
    }
}

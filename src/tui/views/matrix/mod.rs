//! The chain as numbers.
//!
//! ```text
//! ╭ P, or a matrix it came from ╮╭ P^t, or other ╮
//! ╭ the likeliest paths behind one cell of P^t ─╮
//! ```

mod figure;

use std::ops::Range;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use self::figure::{Figure, Solved};
use super::chain_view::ChainView;
use crate::chain::{self, Chain, Evolution, Paths, Start, State};
use crate::clock::Process;
use crate::formats::Convention;
use crate::progress::{PATIENCE, Unsolved};
use crate::scenario::Kind;
use crate::sim::{Derived, Jobs, Lanes, Missing, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Direction, Hint, hints};
use crate::tui::panels::network::NetworkPicture;
use crate::tui::panels::{Picture, picture_panel, ready};
use crate::tui::screen_state::ScreenState;
use crate::tui::targets::Target;
use crate::tui::theme;
use crate::tui::widgets::{HeatMap, aside, centered, clipped, heat_key, panel, panel_with, put};
use crate::words::{Language, numbers};

const PATHS_LISTED: usize = 8;

/// The matrices on the way from a network to its chain.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MatrixForm {
    Adjacency,
    Divided,
    Filled,
    Jump,
    Transition,
}

/// The rows and columns of `P^t` around the cursor.
#[derive(Clone, PartialEq)]
struct Window {
    step: u64,
    from: Range<usize>,
    to: Range<usize>,
}

pub struct Matrix {
    chain: Arc<Chain>,
    evolution: Evolution,
    forms: &'static [MatrixForm],
    /// The place in `forms` of the one on show. It wraps round, since an edit may leave fewer.
    form: usize,
    /// The matrices are transposed from how the author wrote them.
    flipped: bool,
    /// The cursor is on the entry from this state to the selected one.
    from: State,
    figures: Vec<Figure>,
    /// The place in `figures` of the one on show, which wraps round too.
    figure: usize,
    diagram: NetworkPicture,
    solved: Derived<chain::Matrix, Solved>,
    power: Derived<Vec<Vec<f64>>, Window>,
    paths: Derived<Paths, (u64, State, State)>,
}

impl Matrix {
    pub fn new(chain: &Arc<Chain>, model: &Kind) -> Self {
        let forms: &[_] = match (chain.jump(), model) {
            (Some(_), _) => &[
                MatrixForm::Transition,
                MatrixForm::Adjacency,
                MatrixForm::Divided,
                MatrixForm::Filled,
                MatrixForm::Jump,
            ],
            (None, model) if model.is_network() => &[MatrixForm::Transition, MatrixForm::Adjacency],
            _ => &[MatrixForm::Transition],
        };
        let evolution = Evolution::new(chain.clone(), Arc::new(Start::at(State::default())));
        Self {
            chain: chain.clone(),
            evolution,
            forms,
            form: 0,
            flipped: false,
            from: State::default(),
            figures: Figure::all(chain),
            figure: 0,
            diagram: NetworkPicture::beside_matrix(),
            solved: Derived::default(),
            power: Derived::default(),
            paths: Derived::default(),
        }
    }

    /// All that can be in sight from `cursor`. It moves in strides, so that most keys need no new one.
    fn around(&self, cursor: State) -> Range<usize> {
        let (size, length) = (self.chain.len(), HeatMap::MOST_SHOWN + 8);
        let first =
            (cursor.index() / 8 * 8).saturating_sub(HeatMap::MOST_SHOWN / 2).min(size.saturating_sub(length));
        first..size.min(first + length)
    }

    fn demand_power(&mut self, step: u64, to: State, jobs: &mut Jobs) {
        let window = Window { step, from: self.around(self.from), to: self.around(to) };
        let (evolution, chain) = (self.evolution.clone(), self.chain.clone());
        let cost = (evolution.cost(0, step) + chain.len() as f64) * window.from.len() as f64;
        self.power.demand(window.clone(), cost, jobs, move |progress| {
            if cost > PATIENCE / 10.0 {
                return Err(Unsolved::TooCostly);
            }
            let row = |from| {
                Ok(evolution.starting(Start::at(State::new(from))).run(step, progress)?[window.to.clone()]
                    .to_vec())
            };
            window.from.map(row).collect()
        });
    }

    fn form(&self) -> MatrixForm {
        self.forms[self.form % self.forms.len()]
    }

    /// The figure on show, or one so far after it.
    fn figure(&self, ahead: usize) -> Figure {
        self.figures[(self.figure + ahead) % self.figures.len()]
    }

    /// Unless flipped, the matrix is shown the way its author wrote it.
    fn is_by_columns(&self, screen: &ScreenState) -> bool {
        self.flipped != (screen.simulation.scenario().convention == Convention::Columns)
    }

    fn entry(&self, form: MatrixForm, from: State, to: State) -> f64 {
        let (links, landing) = (self.chain.links(), self.chain.jump().map_or(&[][..], |jump| jump.landing()));
        let jump = || if landing.binary_search(&to).is_ok() { 1.0 / landing.len() as f64 } else { 0.0 };
        match form {
            MatrixForm::Transition => self.chain.probability(from, to),
            MatrixForm::Adjacency => links.weight(from, to),
            MatrixForm::Jump => jump(),
            MatrixForm::Filled if links.degree(from) == 0 => jump(),
            MatrixForm::Divided | MatrixForm::Filled => {
                links.find(from, to).map_or(0.0, |_| links.weight(from, to) / links.row_total(from))
            }
        }
    }

    /// A title and a remark.
    fn captions(&self, context: &ChainContext) -> (String, String) {
        let words = context.words;
        let direction = if self.is_by_columns(context.screen) { words.by_columns() } else { words.by_rows() };
        let Some(jump) = self.chain.jump() else {
            return match self.form() {
                MatrixForm::Adjacency => (words.adjacency_title(), direction),
                _ if self.forms.len() > 1 => (words.divided_title(), direction),
                _ => (words.one_step(), direction),
            };
        };
        let (damping, leaving) = (numbers::tidy(*jump.damping(), 4), numbers::tidy(*jump.leaving(), 4));
        let title = match self.form() {
            MatrixForm::Adjacency => words.adjacency_title(),
            MatrixForm::Divided => words.links_title(),
            MatrixForm::Filled => words.filled_title(),
            MatrixForm::Jump => words.jump_title(),
            MatrixForm::Transition => words.mixture_title(&damping, &leaving),
        };
        (title, words.mixture_remark(&damping, &leaving))
    }

    /// Gives the key to its colours, if it needs one.
    fn draw_map(
        &self,
        context: &ChainContext,
        entry: &dyn Fn(State, State) -> Option<f64>,
        form: Option<MatrixForm>,
        label: fn(f64) -> String,
        area: Rect,
        buffer: &mut Buffer,
    ) -> Option<Line<'static>> {
        let (flipped, from, to) =
            (self.is_by_columns(context.screen), self.from, context.screen.controls.selected);
        let oriented = |row: usize, column: usize| if flipped { (column, row) } else { (row, column) };
        let degree = |row| numbers::tidy(self.chain.links().row_total(State::new(row)), 3);
        let has_degrees = form == Some(MatrixForm::Adjacency) && (!flipped || self.chain.is_undirected());
        HeatMap {
            size: self.chain.len(),
            name: &|index| context.name(State::new(index)),
            value: &|row, column| {
                let (from, to) = oriented(row, column);
                entry(State::new(from), State::new(to))
            },
            label: &label,
            total: has_degrees.then_some(&degree),
            cursor: oriented(from.index(), to.index()),
            walker: (context.first_lane().trail().here().index(), flipped),
        }
        .render(area, buffer)
        .map(heat_key)
    }

    /// The places of P and of its power. Where half the width would cut P, they go one over the other, or else
    /// one has all the room: P until its power says something new, or a solved matrix.
    fn split(&self, context: &ChainContext, area: Rect) -> [Rect; 2] {
        let names = self.chain.states().take(HeatMap::MOST_SHOWN).map(|state| context.name(state).width());
        let is_cut = self.figure(0) != Figure::Diagram
            && (names.max().unwrap_or(0) + 2).max(6) * (self.chain.len() + 1) + 4
                > usize::from(area.width / 2);
        match context.screen.simulation.step() {
            _ if is_cut && 2 * (self.chain.len() + 3) <= area.height.into() => {
                area.layout(&Layout::vertical([Constraint::Fill(1); 2]))
            }
            0 if is_cut && self.figure(0) == Figure::Power => [area, Rect::ZERO],
            _ if is_cut && matches!(self.figure(0), Figure::Solved(_)) => [Rect::ZERO, area],
            _ => area.layout(&Layout::horizontal([Constraint::Fill(1); 2])),
        }
    }

    fn draw_power(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let step = self.power.key().map_or(context.screen.simulation.step(), |window| window.step);
        let inner = panel(&context.words.power_title(&numbers::grouped(step)), area, buffer);
        let rows = ready(context.answer(self.power.read()), context, inner, buffer);
        let (Some(rows), Some(window)) = (rows, self.power.key()) else { return };
        let entry = |from: State, to: State| {
            let row = rows.get(from.index().checked_sub(window.from.start)?)?;
            row.get(to.index().checked_sub(window.to.start)?).copied()
        };
        aside(
            self.draw_map(context, &entry, None, numbers::share, inner, buffer).unwrap_or_default(),
            area,
            buffer,
        );
    }

    /// The states that a matrix leaves out stay blank, so that its cells line up with those of `P`.
    fn draw_solved(&self, which: Solved, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let inner = panel(&which.title(context.words), area, buffer);
        let reading =
            if self.solved.key() == Some(&which) { self.solved.read() } else { Err(Missing::Working) };
        let Some(matrix) = ready(context.answer(reading), context, inner, buffer) else { return };
        let place = |state| matrix.states.binary_search(&state).ok();
        let entry = |from, to| matrix.row(place(from)?)[place(to)?];
        self.draw_map(context, &entry, None, |value| numbers::tidy(value, 3), inner, buffer);
        // A cell may be too narrow for its number, so the cursor's is always given.
        let (from, to) = (self.from, context.screen.controls.selected);
        let cell = entry(from, to).map(|value| {
            format!("{} → {}: {}", context.name(from), context.name(to), numbers::tidy(value, 6))
        });
        let (keys, action) = context.key_hint(&hints::CELL);
        aside(
            Span::styled(cell.unwrap_or_default(), theme::ACCENT) + Span::from(format!("  {keys} {action}")),
            area,
            buffer,
        );
    }

    /// The states of a path and, if it is short, the chances that multiply along it.
    fn spell(&self, path: &[State], context: &ChainContext) -> String {
        let names = path.iter().map(|&state| context.name(state)).collect::<Vec<_>>().join(" → ");
        let factors: Vec<_> =
            path.windows(2).map(|pair| numbers::chance(self.chain.probability(pair[0], pair[1]))).collect();
        if (2..=4).contains(&factors.len()) { format!("{names}   {}", factors.join(" × ")) } else { names }
    }

    fn draw_paths(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, Some(&(step, from, to))) = (context.words, self.paths.key()) else { return };
        let reading = context.answer(self.paths.read());
        let total = reading
            .ok()
            .filter(|paths| !paths.likeliest.is_empty())
            .map(|paths| words.paths_total(&numbers::count(paths.count), &numbers::tidy(paths.total, 4)));
        let title = words.paths_title(&context.name(from), &context.name(to), &numbers::grouped(step));
        let inner = panel_with(&title, Line::styled(total.unwrap_or_default(), theme::ACCENT), area, buffer);
        match reading {
            Ok(paths) if paths.likeliest.is_empty() => centered(&words.no_path(), inner, buffer),
            Ok(paths) => {
                for (index, (probability, path)) in paths.likeliest.iter().enumerate() {
                    let text =
                        clipped(&self.spell(path, context), usize::from(inner.width).saturating_sub(10));
                    put(&numbers::significant(*probability, 3), theme::ACCENT, (0, index), inner, buffer);
                    put(&text, theme::PLAIN, (10, index), inner, buffer);
                }
            }
            Err(Missing::TooCostly) => centered(&words.too_many_paths(), inner, buffer),
            Err(reason) => centered(&words.missing(reason), inner, buffer),
        }
    }
}

impl ChainView for Matrix {
    fn name(&self, words: Language) -> String {
        words.view_matrix()
    }

    fn keep_settings(&mut self, old: &Self) {
        (self.form, self.flipped) = (old.form, old.flipped);
        self.figure = old.figure;
        if self.chain.len() == old.chain.len() {
            self.from = old.from;
        }
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (step, from, to) = (context.step, self.from, context.controls.selected);
        context.lanes.first.walk.follow(step, jobs);
        match (self.figure(0), self.chain.clone()) {
            (Figure::Power, _) => self.demand_power(step, to, jobs),
            (Figure::Diagram, _) => self.diagram.refresh(context, jobs),
            (Figure::Solved(which), chain) => {
                self.solved.demand(which, 10.0 * solving_cost(&chain), jobs, move |progress| {
                    which.solve(&chain, progress)
                })
            }
        }
        let chain = self.chain.clone();
        let cost = 500.0 * chain.len().pow(2) as f64 * step.min(64) as f64;
        self.paths.demand((step, from, to), cost, jobs, move |progress| {
            chain.likeliest_paths(from, to, step, PATHS_LISTED, progress)
        });
    }

    fn act(&mut self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        let flipped = self.is_by_columns(screen);
        let (from, to, size) = (&mut self.from, &mut screen.controls.selected, self.chain.len());
        let (row, column) = if flipped { (to, from) } else { (from, to) };
        let shift = |state: &mut State, direction: Direction| {
            *state = State::new(direction.cycle(state.index(), size))
        };
        match action {
            Action::Steer(direction) | Action::PanDown(direction) => shift(row, direction),
            Action::Zoom(direction) | Action::PanAcross(direction) => shift(column, direction),
            Action::Follow => self.from = walker,
            Action::Figure => self.figure = (self.figure + 1) % self.figures.len(),
            Action::Mode => self.flipped ^= true,
            Action::Select if self.forms.len() > 1 => self.form = (self.form + 1) % self.forms.len(),
            _ => return false,
        }
        true
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        context.targets.add(area, Target::List);
        let lower = if area.height < 14 { 0 } else { (area.height / 4 + 1).min(PATHS_LISTED as u16 + 2) };
        let [maps, paths] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(lower)]));
        let [left, right] = self.split(context, maps);
        let ((title, remark), form) = (self.captions(context), self.form());
        let (inner, entry) = (panel(&title, left, buffer), |from, to| Some(self.entry(form, from, to)));
        let label =
            if form == MatrixForm::Adjacency { |weight| numbers::tidy(weight, 3) } else { numbers::chance };
        let remark = match self.draw_map(context, &entry, Some(form), label, inner, buffer) {
            Some(key) => key + Span::from("  ") + Span::from(remark),
            None => remark.into(),
        };
        aside(remark, left, buffer);
        match self.figure(0) {
            Figure::Power => self.draw_power(context, right, buffer),
            Figure::Diagram => picture_panel(&self.diagram, context, right, buffer),
            Figure::Solved(which) => self.draw_solved(which, context, right, buffer),
        }
        self.draw_paths(context, paths, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let (words, to) = (context.words, context.screen.controls.selected);
        let chance = numbers::chance(self.chain.probability(self.from, to));
        let entry = words.here_entry(&context.name(self.from), &context.name(to), &chance);
        Guide::new(words.guide_matrix()).term("P".to_owned(), words.means_matrix(), Some(entry)).term(
            "P^t".to_owned(),
            words.means_power(),
            None,
        )
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        let build = (self.forms.len() > 1).then_some(hints::BUILD);
        let figure = hints::figure(self.figure(1).hint(), Language::figures_of_matrix);
        [figure, hints::CELL].into_iter().chain(build).chain([hints::FLIP, hints::GO_TO]).collect()
    }
}

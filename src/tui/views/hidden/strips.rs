//! The latest symbols, and under them the truth and what the symbols suggest.
//!
//! ```text
//! seen     3151162464466442456666
//! truth    FFFFFFFFFFFFFFFLLLLLLL
//! Viterbi  FFFFFFFFFFFFFFFFFLLLLL
//! mistakes                ××
//! Loaded   ▁▁▁▁▁▂▂▂▃▂▂▃▃▂▂▂▃▄▆▇▇▇
//! ```

use std::ops::Range;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Sparkline, Widget};
use unicode_width::UnicodeWidthStr;

use super::bells;
use super::table::color;
use crate::chain::{Names, State};
use crate::models::hidden::{Observation, Parameters};
use crate::problem::printable;
use crate::progress::Unsolved;
use crate::sim::{Emissions, Emitting, Reading, Track};
use crate::tui::chain_context::ChainContext;
use crate::tui::panels::paths::letters;
use crate::tui::theme;
use crate::tui::widgets::{centered, clipped, panel_with, put, row};
use crate::words::numbers;

const LABEL_WIDTH: u16 = 11;

/// What the symbols of a record say about its states.
pub struct Inference {
    record: Arc<Emissions>,
    path: Vec<State>,
    /// Step by step, a share for each state.
    posterior: Vec<f64>,
    is_whole_walk: bool,
}

impl Inference {
    pub fn of(truth: &Parameters, record: Arc<Emissions>, step: u64) -> Result<Self, Unsolved> {
        let (truth, symbols) = truth.seeing(record.iter().map(|entry| entry.1));
        let infer =
            |model: &Parameters| Some((model.viterbi(&symbols).ok()?.0, model.posterior(&symbols).ok()?));
        let is_whole_walk = step < record.len() as u64;
        // The record may begin later than the walk, or the walk where the model never would.
        let from_the_start = is_whole_walk.then(|| infer(&truth)).flatten();
        let (path, posterior) =
            from_the_start.or_else(|| infer(&truth.begun_anywhere())).ok_or(Unsolved::OutOfRange)?;
        Ok(Self { record, path, posterior, is_whole_walk })
    }

    fn remark(&self, context: &ChainContext) -> String {
        let right = self.record.iter().zip(&self.path).filter(|(entry, guess)| entry.0 == **guess).count();
        let [right, all] = [right, self.path.len()].map(|count| numbers::grouped(count as u64));
        match self.is_whole_walk {
            true => context.words.viterbi_score(&right, &all),
            false => context.words.viterbi_recent_score(&right, &all),
        }
    }
}

/// The steps in sight, and where each one's column is.
struct Columns {
    steps: Range<usize>,
    pitch: usize,
    /// The most cells that a symbol gets.
    symbol_width: usize,
    letters: Vec<String>,
    area: Rect,
}

impl Columns {
    /// For the last of `count` steps that fit.
    fn new(count: usize, symbols: &Names, context: &ChainContext, area: Rect) -> Self {
        let symbol_width = symbols.iter().take(100).map(|name| name.width()).max().unwrap_or(1).clamp(1, 8);
        let letters = letters(context);
        let letter_width = letters.iter().map(|letter| letter.width()).max().unwrap_or(1);
        let pitch = letter_width.max(symbol_width + usize::from(symbol_width > 1));
        let room = usize::from(area.width.saturating_sub(LABEL_WIDTH)) / pitch;
        Self { steps: count.saturating_sub(room)..count, pitch, symbol_width, letters, area }
    }

    fn badge(&self, state: State) -> (String, Style) {
        (self.letters.get(state.index()).map_or("·", String::as_str).to_owned(), color(state).reversed())
    }

    fn line(&self, y: usize, label: &str, cell: impl Fn(usize) -> (String, Style), buffer: &mut Buffer) {
        put(&clipped(label, usize::from(LABEL_WIDTH) - 1), theme::MUTED, (0, y), self.area, buffer);
        for (step, x) in self.steps.clone().zip((usize::from(LABEL_WIDTH)..).step_by(self.pitch)) {
            let (text, style) = cell(step);
            let padding = " ".repeat(self.pitch.saturating_sub(text.width()));
            put(&(text + &padding), style, (x, y), self.area, buffer);
        }
    }
}

pub fn draw(
    track: &Track<Emitting>,
    inference: Reading<&Inference>,
    shows_guesses: bool,
    context: &ChainContext,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (words, hidden) = (context.words, &track.process().hidden);
    let remark = inference
        .ok()
        .filter(|_| shows_guesses && !context.hidden)
        .map(|inference| inference.remark(context));
    let inner = panel_with(&words.observations_title(), remark.unwrap_or_default(), area, buffer);
    let record = inference.map_or(track.state(), |inference| &inference.record);
    // Measurements stand as columns, whose feet are on the row where symbols would be.
    let tall = Constraint::Length(if hidden.is_normal() { inner.height.saturating_sub(6) / 2 } else { 0 });
    let [above, inner] = inner.layout(&Layout::vertical([tall, Constraint::Fill(1)]));
    let columns = Columns::new(record.len(), &hidden.symbols, context, inner);
    let seen = |step: usize| {
        let style = if step + 1 == record.len() { theme::walker(0) } else { theme::STRONG };
        (clipped(&printable(&hidden.name(record[step].1)), columns.symbol_width), style)
    };
    columns.line(
        0,
        &words.seen(),
        |step| if hidden.is_normal() { Default::default() } else { seen(step) },
        buffer,
    );
    if hidden.is_normal() {
        draw_measurements(record, &columns, bells::span(&hidden.bells), above.union(row(inner, 0)), buffer);
    }
    let truth = |step: usize| {
        if context.hidden { ("?".to_owned(), theme::MUTED) } else { columns.badge(record[step].0) }
    };
    columns.line(1, &words.truth(), truth, buffer);
    let [_, below] = inner.layout(&Layout::vertical([Constraint::Length(4), Constraint::Fill(1)]));
    let inference = match inference {
        _ if context.is_asking => return centered(&words.missing(context.withheld_reason()), below, buffer),
        _ if !shows_guesses => return centered(&words.guesses_hidden(), below, buffer),
        Err(reason) => return centered(&words.missing(reason), below, buffer),
        Ok(inference) => inference,
    };
    let mistake = |step: usize| {
        (if inference.path[step] == record[step].0 { "" } else { "×" }.to_owned(), theme::STRONG)
    };
    if !context.hidden {
        columns.line(2, &words.mistakes(), mistake, buffer);
    }
    columns.line(3, &words.viterbi(), |step| columns.badge(inference.path[step]), buffer);
    draw_posterior(inference, &columns, context, below, buffer);
}

fn draw_measurements(
    record: &Emissions,
    columns: &Columns,
    (low, high): (f64, f64),
    area: Rect,
    buffer: &mut Buffer,
) {
    let [_, chart] = area.layout(&Layout::horizontal([Constraint::Length(LABEL_WIDTH), Constraint::Fill(1)]));
    let levels = 8 * u64::from(area.height);
    let bar = |step: usize| {
        let Observation::Measurement(value) = record[step].1 else { return Vec::new() };
        vec![(((value - low) / (high - low) * levels as f64) as u64).max(1); columns.pitch]
    };
    let heights: Vec<u64> = columns.steps.clone().flat_map(bar).collect();
    Sparkline::default().data(heights).max(levels).style(theme::lane(0)).render(chart, buffer);
}

fn draw_posterior(
    inference: &Inference,
    columns: &Columns,
    context: &ChainContext,
    area: Rect,
    buffer: &mut Buffer,
) {
    let count = context.chain().len();
    let shown = count.min(area.height.into());
    let gap = u16::from(usize::from(area.height) >= 3 * shown);
    let below = Rect { y: area.y + gap, height: area.height.saturating_sub(gap), ..area };
    let height = ((below.height + gap) / shown.max(1) as u16).saturating_sub(gap);
    let rows = Layout::vertical(vec![Constraint::Length(height); shown]).spacing(gap).split(below);
    for (state, row) in State::all(shown).zip(rows.iter()) {
        let [label, chart] =
            row.layout(&Layout::horizontal([Constraint::Length(LABEL_WIDTH), Constraint::Fill(1)]));
        let share = |step: usize| inference.posterior[step * count + state.index()];
        let name = format!("P({})", clipped(&context.name(state), usize::from(LABEL_WIDTH) - 4));
        put(&name, color(state), (0, 0), label, buffer);
        put(&numbers::share(share(inference.path.len() - 1)), theme::PLAIN, (0, 1), label, buffer);
        let levels = 8 * u64::from(row.height);
        let bar = |step| std::iter::repeat_n((share(step) * levels as f64).round() as u64, columns.pitch);
        let heights: Vec<u64> = columns.steps.clone().flat_map(bar).collect();
        Sparkline::default().data(heights).max(levels).style(color(state)).render(chart, buffer);
    }
}

//! One source under six rules, from gibberish to near-copy, all on the same draws.
//!
//! ```text
//! ╭ uniform ─╮╭ order 0 ─╮╭ order 1 ─╮
//! ╭ order 2 ─╮╭ order 3 ─╮╭ order 4 ─╮
//! ```

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::samples::{Samples, legend, title};
use crate::clock::Cost;
use crate::models::text::{Corpus, Ngrams, Rule, Unit, Writer};
use crate::progress::{Progress, Unsolved};
use crate::sim::{Derived, Jobs, Missing, Track};
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::views::view::View;
use crate::tui::widgets::{centered, panel, panel_with};
use crate::words::Language;

const LAST_ORDER: usize = 4;

pub struct Orders {
    corpus: Arc<Corpus>,
    unit: Unit,
    rules: Derived<Vec<Rule>, Unit>,
    /// One for each rule, or none until the rules of this unit are ready.
    writers: Vec<Track<Writer>>,
}

impl Orders {
    pub fn new(corpus: &Arc<Corpus>) -> Self {
        Self { corpus: corpus.clone(), unit: Unit::Letter, rules: Derived::default(), writers: Vec::new() }
    }
}

fn rules(corpus: Arc<Corpus>, unit: Unit, progress: &Progress) -> Result<Vec<Rule>, Unsolved> {
    let corpus = if corpus.unit() == unit { corpus } else { Arc::new(corpus.recut(unit)) };
    let mut rules = vec![Rule::Uniform(corpus.clone())];
    for order in 0..=LAST_ORDER {
        progress.report(order as f64 / LAST_ORDER as f64)?;
        rules.push(Rule::Counts(Arc::new(Ngrams::new(corpus.clone(), order))));
    }
    Ok(rules)
}

/// Six panels, in reading order.
fn cells(area: Rect) -> Vec<Rect> {
    let (across, down) = match area.width {
        ..72 => (2, 3),
        72..180 => (3, 2),
        _ => (6, 1),
    };
    let rows = Layout::vertical(vec![Constraint::Fill(1); down]).split(area);
    let columns = Layout::horizontal(vec![Constraint::Fill(1); across]);
    rows.iter().flat_map(|&row| columns.split(row).to_vec()).collect()
}

impl View for Orders {
    fn name(&self, words: Language) -> String {
        words.view_orders()
    }

    fn refresh(&mut self, screen: &mut ScreenState, jobs: &mut Jobs) {
        let (corpus, unit, simulation) = (self.corpus.clone(), self.unit, &screen.simulation);
        let cost = 1_000.0 * corpus.tokens().len() as Cost;
        self.rules.demand(unit, cost, jobs, move |progress| rules(corpus, unit, progress));
        if self.writers.is_empty() && self.rules.key() == Some(&unit) {
            let writer = |rule: &Rule| Track::new(Writer::new(rule.clone(), simulation.scenario().seed));
            self.writers = self.rules.read().into_iter().flatten().map(writer).collect();
        }
        self.writers.iter_mut().for_each(|writer| writer.follow(simulation.step(), jobs));
    }

    fn act(&mut self, action: Action, _: &mut ScreenState) -> bool {
        if action == Action::Mode {
            self.unit = if self.unit == Unit::Letter { Unit::Word } else { Unit::Letter };
            self.writers.clear();
        }
        action == Action::Mode
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let words = context.words;
        if self.writers.is_empty() {
            return centered(
                &words.missing(Missing::Working),
                panel(&self.name(words), area, buffer),
                buffer,
            );
        }
        for (track, cell) in self.writers.iter().zip(cells(area)) {
            let writer = track.process();
            let samples = Samples::new(writer.corpus(), track.state(), writer.order().unwrap_or(0));
            let (novel, all) = samples.novelty();
            let remark = match context.lag(track.step()) {
                Some(lag) => Line::styled(lag, theme::MUTED),
                None if all == 0 => Line::default(),
                None => legend(words.novel_count(novel, all)),
            };
            let title = title(words, self.unit, writer.order());
            samples.render(None, panel_with(&title, remark, cell, buffer), buffer);
        }
    }

    fn guide(&self, context: &DrawContext) -> Guide {
        Guide::new(context.words.guide_orders()).term(
            context.words.hint_order(),
            context.words.means_order(),
            None,
        )
    }

    fn hints(&self, _: &ScreenState) -> Vec<Hint> {
        let other = if self.unit == Unit::Letter { hints::BY_WORDS } else { hints::BY_LETTERS };
        vec![other, hints::SPEED, hints::SEED, hints::GO_TO]
    }

    fn reached(&self, screen: &ScreenState) -> u64 {
        let clock = screen.simulation.step();
        self.writers.iter().map(Track::step).find(|&step| step != clock).unwrap_or(clock)
    }
}

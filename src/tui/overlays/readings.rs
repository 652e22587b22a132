//! The ways to read an ambiguous file, with a preview of what the selected one gives.
//!
//! ```text
//! ╭ How should friends.csv be read? ───────────────────────────╮
//! │ `person` and `friend` never come again, so ...             │
//! │ ► the first row names the columns          --header yes    │
//! │   the first row is an edge                 --header no     │
//! │ 12 nodes and 24 edges, their first names, and a picture    │
//! ╰────────────────────────────────────────────────────────────╯
//! ```

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use unicode_width::UnicodeWidthStr;

use super::chooser::list_hints;
use super::preview::Preview;
use crate::network::Network;
use crate::problem::{Problem, printable};
use crate::scenario::{Finite, Scenario};
use crate::sim::Jobs;
use crate::tui::context::DrawContext;
use crate::tui::keys::Direction;
use crate::tui::opening::{Exit, Opening};
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::targets::Target;
use crate::tui::theme;
use crate::tui::widgets::{clipped, dialog, paragraph, put, row, window};
use crate::words::flags::as_flags;
use crate::words::{Language, numbers};

const MOST_ROWS: usize = 6;

pub struct Readings {
    opening: Opening,
    /// It has at least one reading.
    problem: Problem,
    selected: usize,
    preview: Option<(usize, Preview)>,
}

impl Readings {
    /// `None` if the `problem` is not that the file is ambiguous.
    pub fn of(opening: &Opening, problem: &Problem) -> Option<Self> {
        let (opening, problem) = (opening.clone(), problem.clone());
        let is_ambiguous = !problem.possible_readings().is_empty();
        is_ambiguous.then_some(Self { opening, problem, selected: 0, preview: None })
    }

    fn chosen(&self) -> Opening {
        self.opening.read_as(&self.problem.possible_readings()[self.selected])
    }

    fn draw_list(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (readings, width) = (self.problem.possible_readings(), usize::from(area.width));
        for (line, place) in window(self.selected, area.height.into(), readings.len()).enumerate() {
            let (sign, style) = if place == self.selected {
                ("►", theme::ACCENT.bold().reversed())
            } else {
                (" ", theme::PLAIN)
            };
            let meaning = clipped(&format!("{sign} {}", printable(&readings[place].meaning)), width);
            let flags = printable(&as_flags(&readings[place].settings)).into_owned();
            let flags =
                if meaning.width() + flags.width() + 3 <= width { flags + " " } else { String::new() };
            let gap = " ".repeat(width.saturating_sub(meaning.width() + flags.width()));
            put(&format!("{meaning}{gap}{flags}"), style, (0, line), area, buffer);
            context.targets.add(row(area, line), Target::Row(place as isize - self.selected as isize));
        }
    }
}

/// How large a model is, and its first few links.
fn summary(scenario: &Scenario, words: Language) -> [String; 2] {
    let Ok(Finite { chain, .. }) = scenario.finite() else { return Default::default() };
    let (network, names) = (Network::of_chain(chain), chain.names());
    let [nodes, edges] = [network.len(), network.edge_count()].map(|count| numbers::grouped(count as u64));
    let link = |(from, to, weight)| {
        let weight = if network.links().is_weighted() {
            format!(" ({})", numbers::tidy(weight, 4))
        } else {
            String::new()
        };
        format!(
            "{} {} {}{weight}",
            names.name(from),
            if network.is_directed() { "→" } else { "-" },
            names.name(to)
        )
    };
    let links: Vec<String> =
        network.edges().take(4).map(link).chain((network.edge_count() > 4).then(|| "…".to_owned())).collect();
    [words.reading_gives(&nodes, &edges), printable(&links.join(",  ")).into_owned()]
}

impl Overlay for Readings {
    fn press(&mut self, key: KeyEvent) -> Reply {
        let count = self.problem.possible_readings().len();
        match key.code {
            KeyCode::Up | KeyCode::Char('k') => self.selected = Direction::Less.cycle(self.selected, count),
            KeyCode::Down | KeyCode::Char('j') => self.selected = Direction::More.cycle(self.selected, count),
            KeyCode::Enter => return Reply::Close(Some(Request::Leave(Exit::Open(Box::new(self.chosen()))))),
            KeyCode::Esc | KeyCode::Char('q') => return Reply::Close(None),
            _ => {}
        }
        Reply::Stay
    }

    fn refresh(&mut self, _: &Arc<Scenario>, jobs: &mut Jobs) {
        if self.preview.as_ref().is_none_or(|(shown, _)| *shown != self.selected) {
            self.preview = Some((self.selected, Preview::of(self.chosen(), jobs)));
        }
        if let Some((_, preview)) = &mut self.preview {
            preview.refresh(jobs);
        }
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let name = self.opening.path.file_name().unwrap_or_default().to_string_lossy();
        let inner =
            dialog(&context.words.readings_title(&printable(&name)), (area.width, area.height), area, buffer);
        let rest =
            paragraph(&format!("{}\n ", printable(self.problem.message())), theme::PLAIN, inner, buffer);
        let rows = self.problem.possible_readings().len().min(MOST_ROWS) as u16;
        let [list, below] =
            rest.layout(&Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).spacing(1));
        self.draw_list(context, list, buffer);
        if let Some((_, preview)) = &self.preview {
            preview.draw(context, |scenario| summary(scenario, context.words), below, buffer);
        }
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        list_hints(context)
    }
}

//! What is on the screen and what the keys do there, as one page that scrolls.

use std::cell::Cell;

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::problem::printable;
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{self, Action, BINDINGS, Scope, hints};
use crate::tui::overlay::{Overlay, Reply, Request, dismiss};
use crate::tui::theme;
use crate::tui::widgets::{aside, dialog, put_line, row, wrapped};

/// Longer lines are hard to read.
const WIDEST: u16 = 96;
const ROWS_OF_A_LEAP: isize = 10;

pub struct Help {
    /// The overlay that it explains, which comes back when it closes.
    under: Option<Box<dyn Overlay>>,
    /// The first row in sight. Drawing brings it back from past the end, which only drawing knows.
    first: Cell<usize>,
}

/// Paragraphs and lists, wrapped to one width.
struct Page {
    lines: Vec<Line<'static>>,
    width: u16,
}

impl Page {
    fn text(&mut self, text: &str) {
        self.lines.extend(wrapped(text, self.width).into_iter().map(|line| Line::styled(line, theme::PLAIN)));
    }

    fn heading(&mut self, heading: String) {
        self.lines.extend([Line::default(), Line::styled(heading, theme::STRONG)]);
    }

    /// Names down the left, each with its text beside it. Without entries there is no heading either.
    fn list(&mut self, heading: String, entries: Vec<(String, String)>) {
        let Some(widest) = entries.iter().map(|(name, _)| name.width()).max() else { return };
        self.heading(heading);
        for (mut name, text) in entries {
            for line in wrapped(&text, self.width.saturating_sub(widest as u16 + 2).max(1)) {
                let padding = " ".repeat(widest + 2 - name.width());
                let name = Span::styled(std::mem::take(&mut name) + &padding, theme::ACCENT.bold());
                self.lines.push(Line::from(vec![name, Span::styled(line, theme::PLAIN)]));
            }
        }
    }
}

impl Help {
    pub fn over(under: Option<Box<dyn Overlay>>) -> Self {
        Self { under, first: Cell::new(0) }
    }

    fn page(&self, context: &DrawContext, width: u16) -> (String, Page) {
        let (words, mut page) = (context.words, Page { lines: Vec::new(), width });
        if let Some(Guide { about, keys, .. }) = self.under.as_ref().and_then(|under| under.guide(context)) {
            page.text(&about);
            page.list(words.keys_here(), keys);
            return (words.editor_title(), page);
        }
        let Guide { about, terms, .. } = context.view.guide(context);
        page.text(&about);
        let notes = &context.screen.simulation.scenario().notes;
        page.list(words.notes_title(), notes.iter().map(|note| ("•".to_owned(), words.note(note))).collect());
        page.list(words.terms_title(), terms);
        page.list(words.keys_here(), keys_of_view(context));
        page.list(
            words.keys_of_lab(),
            keys_in(Scope::Lab, context).filter(|_| context.lesson.is_some()).collect(),
        );
        page.list(words.keys_everywhere(), keys_in(Scope::Everywhere, context).collect());
        (context.view.name(words), page)
    }
}

fn keys_of_view(context: &DrawContext) -> Vec<(String, String)> {
    let (words, screen) = (context.words, context.screen);
    let label = |actions| keys::label(actions, context.display.ascii);
    let dial = screen.dial().map(|dial| (label(hints::DIAL), words.turns(&printable(&dial.name))));
    let mut own = context.view.hints(screen);
    own.retain(|hint| {
        keys::scope(hint.actions[0]) == Scope::View && (dial.is_none() || hint.actions != hints::DIAL)
    });
    own.splice(..0, (screen.dial_count() > 1).then_some(hints::NEXT_DIAL));
    dial.into_iter().chain(own.iter().map(|hint| (label(hint.actions), (hint.meaning)(words)))).collect()
}

fn keys_in<'a>(scope: Scope, context: &'a DrawContext) -> impl Iterator<Item = (String, String)> + 'a {
    let bindings = BINDINGS.iter().filter(move |binding| binding.scope() == scope);
    bindings.map(|binding| (binding.label(context.display.ascii), (binding.help)(context.words)))
}

impl Overlay for Help {
    fn press(&mut self, key: KeyEvent) -> Reply {
        let rows = match keys::action(key) {
            Some(Action::Steer(direction) | Action::Scroll(direction)) => direction.sign(),
            Some(Action::TenSteps(direction)) => ROWS_OF_A_LEAP * direction.sign(),
            Some(Action::Language) => return Reply::Ask(Request::Act(Action::Language)),
            _ => {
                return self
                    .under
                    .take()
                    .map_or_else(|| dismiss(key), |under| Reply::Close(Some(Request::Show(under))));
            }
        };
        self.first.update(|first| first.saturating_add_signed(rows));
        Reply::Stay
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let width = area.width.saturating_sub(4).min(WIDEST);
        let (subject, Page { lines, .. }) = self.page(context, width);
        let inner =
            dialog(&context.words.help_title(&subject), (width, lines.len().min(999) as u16), area, buffer);
        let last = lines.len().saturating_sub(inner.height.into());
        self.first.update(|first| first.min(last));
        for (index, line) in lines.iter().skip(self.first.get()).take(inner.height.into()).enumerate() {
            put_line(line, row(inner, index), buffer);
        }
        if self.first.get() < last {
            let frame = inner.outer(Margin::new(2, 1)).intersection(area);
            aside(
                Line::styled(context.words.more_below(last - self.first.get()), theme::ACCENT.bold()),
                frame,
                buffer,
            );
        }
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        let scroll = (keys::label(hints::UP_AND_DOWN, context.display.ascii), context.words.hint_scroll());
        let usual = [scroll, ("PgDn".to_owned(), context.words.hint_more()), context.key_hint(&hints::CLOSE)];
        usual.into_iter().chain(self.under.is_none().then(|| context.key_hint(&hints::QUIT))).collect()
    }
}

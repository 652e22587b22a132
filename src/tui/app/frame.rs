//! The whole frame.
//!
//! ```text
//!  Title   [Walk] Compare                  t = 24  seed 7  paused
//!  the current view, a lab's page, and any overlay
//!  what is wrong with the file on disk
//!  notes, until the next key
//!  → step  ← back  Space play  ? help  q quit
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::{App, ReloadError};
use crate::problem::printable;
use crate::tui::chain_context::ChainContext;
use crate::tui::context::DrawContext;
use crate::tui::keys::{self, Action, Direction, hints};
use crate::tui::lesson::Lesson;
use crate::tui::panels::paths;
use crate::tui::targets::{Target, Targets};
use crate::tui::theme;
use crate::tui::views::View;
use crate::tui::widgets::{self, clipped};
use crate::words::numbers;

const SMALLEST: (u16, u16) = (36, 10);

impl App {
    pub(in crate::tui) fn draw(&self, buffer: &mut Buffer) -> Targets {
        let targets = Targets::default();
        let (context, area) = (self.context(&targets), buffer.area);
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let text = format!("{}. {}", self.clock_text(), context.words.too_small());
            widgets::paragraph(&text, theme::PLAIN, area, buffer);
        } else if self.is_stand_in {
            let [body, footer] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
            match &self.overlay {
                Some(overlay) => overlay.draw(&context, body, buffer),
                None => widgets::centered(&context.words.working(), body, buffer),
            }
            self.footer(&context, area.width as usize - 2).render(footer.inner(Margin::new(1, 0)), buffer);
        } else {
            let notes: Vec<String> =
                self.notes.iter().map(|note| context.words.note_line(&context.words.note(note))).collect();
            let again = if notes.is_empty() { String::new() } else { context.words.notes_again() };
            let notes = widgets::wrapped(&(notes.join("\n") + &again), area.width - 2);
            let heights = [
                Constraint::Length(1),
                Constraint::Fill(1),
                Constraint::Length(notes.len().min(3) as u16),
                Constraint::Length(1),
            ];
            let [header, body, below, footer] = area.layout(&Layout::vertical(heights));
            let margin = Margin::new(1, 0);
            self.draw_header(&context, header.inner(margin), buffer);
            self.draw_body(&context, self.draw_reload_error(&context, body, buffer), buffer);
            widgets::paragraph(&notes.join("\n"), theme::ACCENT, below.inner(margin), buffer);
            widgets::put_line(&self.footer(&context, area.width as usize - 2), footer.inner(margin), buffer);
        }
        context.display.apply(buffer);
        targets
    }

    fn draw_body(&self, context: &DrawContext, body: Rect, buffer: &mut Buffer) {
        let dock = |area| self.overlay.as_ref().and_then(|overlay| overlay.dock(context.words, area));
        let (mut view, is_editing) = (body, self.is_editing());
        if let Some(lesson) = &self.lesson {
            let [rest, page] = lesson.split(context, is_editing, body);
            lesson.draw(context, [self.overlay.is_some(), is_editing], page, buffer);
            view = rest;
        }
        let docked = dock(view).map(|rows| {
            let [rest, docked] =
                view.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]));
            view = rest;
            docked
        });
        let withholds_model = self.lesson.as_ref().is_some_and(Lesson::withholds_model);
        match ChainContext::of(context).filter(|_| withholds_model) {
            Some(_) if self.screen.tick().is_some() => {
                widgets::centered(&context.words.missing(context.withheld_reason()), view, buffer)
            }
            Some(context) => paths::only_the_walk(&context, view, buffer),
            None if context.hides_states() && !self.view().can_hide_the_walker() => {
                widgets::centered(&context.words.missing(context.withheld_reason()), view, buffer)
            }
            None => self.view().draw(context, view, buffer),
        }
        if let Some(overlay) = &self.overlay {
            overlay.draw(context, docked.unwrap_or(body), buffer);
        }
    }

    /// Takes the foot of `body` to say why the file on disk is not on show, and gives the rest.
    fn draw_reload_error(&self, context: &DrawContext, body: Rect, buffer: &mut Buffer) -> Rect {
        let (title, text) = match &self.reload_error {
            None => return body,
            Some(ReloadError::Broken(problem)) => {
                (context.words.broken_title(), context.words.report(problem))
            }
            Some(ReloadError::Outdated) => (context.words.outdated_title(), context.words.outdated()),
        };
        let text = text.lines().filter(|line| line.trim() != "|").collect::<Vec<_>>().join("\n");
        let rows = widgets::wrapped(&text, body.width - 4).len().min(usize::from(body.height / 2));
        let [rest, area] =
            body.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows as u16 + 2)]));
        let inner = widgets::styled_panel(&title, theme::BAD.bold(), "", area, buffer);
        widgets::paragraph(&text, theme::PLAIN, inner, buffer);
        rest
    }

    fn clock_text(&self) -> String {
        let steps = || numbers::grouped(self.view().reached(&self.screen));
        format!("t = {}", self.screen.time().map_or_else(steps, |time| numbers::tidy(time, 6)))
    }

    fn draw_header(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (words, simulation) = (context.words, &self.screen.simulation);
        let state = match (self.player.playing, self.view().reached(&self.screen) == simulation.step()) {
            (true, _) => Span::styled(format!("► {}", self.player.speed_label(words)), theme::GOOD),
            (false, true) if self.drafts.current.is_unsaved() => Span::styled(words.edited(), theme::EARLIER),
            (false, true) => Span::styled(words.paused(), theme::MUTED),
            (false, false) => {
                Span::styled(words.seeking(&numbers::brief(simulation.step() as f64)), theme::ACCENT)
            }
        };
        let seed = Span::styled(format!("  {}", words.seed(simulation.scenario().seed)), theme::MUTED);
        let is_at_rest = state.content == words.paused();
        let mut status =
            Line::from(vec![Span::styled(self.clock_text(), theme::STRONG), seed, "  ".into(), state]);
        let tabs: usize = self.views.iter().map(|view| view.name(words).width() + 1).sum();
        let room = usize::from(area.width)
            .saturating_sub(words.pick(&simulation.scenario().title).width() + tabs + 4);
        let mut dials = self
            .screen
            .dial_labels(|name| self.lesson.as_ref().is_some_and(|lesson| lesson.withholds_parameter(name)));
        let fits = |dials: &[(Span, bool)], status: &Line| {
            dials.iter().map(|dial| dial.0.width()).sum::<usize>() + status.width() <= room
        };
        // "Paused", and then the parameters that are not on the dial, are left out to spare the title.
        if is_at_rest && !fits(&dials, &status) {
            status.spans.truncate(2);
        }
        if !fits(&dials, &status) {
            dials.retain(|(_, is_current)| *is_current);
        }
        status.spans.splice(..0, dials.into_iter().map(|dial| dial.0));
        let width = area.width.saturating_sub(status.width() as u16 + 1);
        status.right_aligned().render(area, buffer);
        self.draw_tabs(context, Rect { width, ..area }, buffer);
    }

    /// The title, and as much of the tabs as there is room for.
    fn draw_tabs(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let tab = |(index, view): (usize, &dyn View)| match view.name(context.words) {
            name if index == self.current => {
                (Span::styled(format!("[{name}]"), theme::ACCENT.bold()), Target::View(index))
            }
            name => (Span::styled(format!(" {name} "), theme::MUTED), Target::View(index)),
        };
        let mut tabs: Vec<_> = self.views.iter().map(Box::as_ref).enumerate().map(tab).collect();
        let width = |tabs: &[(Span, Target)]| tabs.iter().map(|tab| tab.0.width()).sum::<usize>();
        let (title, room) = (
            printable(context.words.pick(&self.screen.simulation.scenario().title)),
            usize::from(area.width),
        );
        if width(&tabs) + title.width() + 2 > room {
            // Neighbouring tabs share a space.
            tabs.iter_mut().for_each(|(span, _)| span.content = format!("{} ", span.content.trim()).into());
        }
        if width(&tabs) + title.width().min(8) + 1 > room {
            let place = Span::styled(format!("{}/{}", self.current + 1, self.views.len()), theme::MUTED);
            // The tabs that are furthest from the open one give way.
            let mut first = 0;
            while tabs.len() > 1 && width(&tabs) + place.width() + title.width().min(14) + 1 > room {
                let drops_first = self.current - first > first + tabs.len() - 1 - self.current;
                tabs.remove(if drops_first { 0 } else { tabs.len() - 1 });
                first += usize::from(drops_first);
            }
            tabs.push((place, Target::Act(Action::View(Direction::More))));
        }
        let title = clipped(&title, room.saturating_sub(width(&tabs) + 1));
        let title = Span::styled(if title.is_empty() { title } else { title + "  " }, theme::STRONG);
        let mut x = area.x;
        for (span, target) in [(title, Target::Act(Action::Open))].into_iter().chain(tabs) {
            let place = Rect { x, width: span.width() as u16, ..area }.intersection(area);
            x = x.saturating_add(span.width() as u16);
            widgets::put(&span.content, span.style, (0, 0), place, buffer);
            context.targets.add(place, target);
        }
    }

    fn footer(&self, context: &DrawContext, room: usize) -> Line<'static> {
        if let Some(message) =
            self.changes.opening().map(|name| context.words.opening(&name)).or(self.message.clone())
        {
            return Line::styled(printable(&message).into_owned(), theme::ACCENT);
        }
        let mut entries = match &self.overlay {
            Some(overlay) => overlay.hints(context),
            None => self
                .lesson
                .as_ref()
                .and_then(|lesson| lesson.question_hints(context))
                .unwrap_or_else(|| self.fitting_hints(context, room)),
        };
        // The last hint is the key that closes or quits, so it is never dropped.
        while entries.len() > 2 && !fit(&entries, room) {
            entries.remove(entries.len() - 2);
        }
        let spans = |(keys, action)| {
            [Span::styled(keys, theme::ACCENT.bold()), Span::styled(format!(" {action}  "), theme::MUTED)]
        };
        entries.into_iter().flat_map(spans).collect()
    }

    /// As many of the view's hints as fit, between those that every view has.
    fn fitting_hints(&self, context: &DrawContext, room: usize) -> Vec<(String, String)> {
        let mut first = match (self.screen.controls.steering, self.player.playing) {
            (Some(_), _) => vec![hints::STEER, hints::TAKE, hints::CANCEL],
            (None, true) => vec![hints::PAUSE, hints::SPEED],
            (None, false) => vec![hints::STEP, hints::BACK, hints::PLAY],
        };
        if self.screen.controls.steering.is_none() {
            first.splice(..0, self.lesson.iter().flat_map(|lesson| lesson.hints()));
            let mut own = self.view().hints(&self.screen);
            own.retain(|hint| first.iter().all(|listed| listed.actions != hint.actions));
            first.extend(own);
            if self.lesson.is_none() {
                first.insert(first.len().min(5), hints::EDIT);
            }
        }
        let mut first: Vec<_> = first.iter().map(|hint| context.key_hint(hint)).collect();
        if let Some(dial) = self.screen.dial().filter(|_| self.screen.controls.steering.is_none()) {
            let turn = (
                keys::label(hints::DIAL, context.display.ascii),
                context.words.hint_turn(&printable(&dial.name)),
            );
            let next = (self.screen.dial_count() > 1).then(|| context.key_hint(&hints::NEXT_DIAL));
            first.retain(|hint| hint.0 != turn.0);
            let place = first.len().min(3);
            first.splice(place..place, [turn].into_iter().chain(next));
        }
        // The clock's keys, any dial, and the first of the view's own.
        let kept = 4 + usize::from(self.screen.dial().is_some());
        let mut last = vec![hints::VIEW, hints::OPEN, hints::HELP, hints::QUIT];
        loop {
            let entries: Vec<_> =
                first.iter().cloned().chain(last.iter().map(|hint| context.key_hint(hint))).collect();
            if fit(&entries, room) || first.is_empty() {
                return entries;
            }
            if first.len() <= kept && last.len() > 2 {
                last.remove(last.len() - 3);
            } else {
                first.pop();
            }
        }
    }
}

fn fit(hints: &[(String, String)], room: usize) -> bool {
    hints.iter().map(|(keys, action)| keys.width() + action.width() + 3).sum::<usize>() <= room + 2
}

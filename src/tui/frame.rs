//! The whole frame.
//!
//! ```text
//!  Title   [Walk] Compare                  t = 24  seed 7  paused
//!  the current view, and any overlay
//!  notes, until the next key
//!  → step  ← back  Space play  ? help  q quit
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::keys::{self, Hint, hints};
use super::stage::Scene;
use super::theme;
use super::widgets::{self, clipped};
use crate::formats::printable;
use crate::words::numbers;

const SMALLEST: (u16, u16) = (36, 10);

impl App {
    pub fn draw(&self, buffer: &mut Buffer) {
        let (scene, area) = (self.scene(), buffer.area);
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let text = format!("{}. {}", self.clock_text(), scene.words.too_small());
            widgets::paragraph(&text, theme::PLAIN, area, buffer);
        } else {
            let notes: Vec<String> =
                self.notes.iter().map(|note| scene.words.note_line(&scene.words.note(note))).collect();
            let notes = widgets::wrapped(&notes.join("\n"), area.width - 2);
            let heights = [
                Constraint::Length(1),
                Constraint::Fill(1),
                Constraint::Length(notes.len().min(3) as u16),
                Constraint::Length(1),
            ];
            let [header, body, below, footer] = area.layout(&Layout::vertical(heights));
            let margin = Margin::new(1, 0);
            self.draw_header(&scene, header.inner(margin), buffer);

            match scene.hidden
                && self.stage.simulation.scenario().hidden.is_some()
                && !self.view().can_hide_the_walker()
            {
                true => widgets::centered(&scene.words.withheld(), body, buffer),
                false => self.view().draw(&scene, body, buffer),
            }
            widgets::paragraph(&notes.join("\n"), theme::ACCENT, below.inner(margin), buffer);
            if let Some(overlay) = &self.overlay {
                overlay.draw(&scene, body, buffer);
            }
            self.footer(&scene, area.width as usize - 2).render(footer.inner(margin), buffer);
        }
        scene.look.apply(buffer);
    }

    fn clock_text(&self) -> String {
        format!("t = {}", numbers::grouped(self.view().reached(&self.stage)))
    }

    fn draw_header(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let (words, simulation) = (scene.words, &self.stage.simulation);
        let state = match (self.player.playing, self.view().reached(&self.stage) == simulation.step()) {
            (true, _) => Span::styled(format!("► {}", self.player.speed_label(words)), theme::GOOD),
            (false, true) => Span::styled(words.paused(), theme::MUTED),
            (false, false) => {
                Span::styled(words.seeking(&numbers::brief(simulation.step() as f64)), theme::ACCENT)
            }
        };
        let seed = Span::styled(format!("  {}  ", words.seed(simulation.scenario().seed)), theme::MUTED);
        let status = Line::from(vec![Span::styled(self.clock_text(), theme::STRONG), seed, state]);
        let room = (area.width as usize).saturating_sub(status.width() + 1);
        status.right_aligned().render(area, buffer);

        let tab = |(index, name): (usize, String)| match index == self.current {
            true => Span::styled(format!("[{name}]"), theme::ACCENT.bold()),
            false => Span::styled(format!(" {name} "), theme::MUTED),
        };
        let mut tabs: Vec<Span> =
            self.views.iter().map(|view| view.name(words)).enumerate().map(tab).collect();
        let width = |tabs: &[Span]| tabs.iter().map(Span::width).sum::<usize>();
        let title = printable(words.pick(&simulation.scenario().title));
        if width(&tabs) + title.width() + 2 > room {
            // Neighbouring tabs share a space.
            let tight = |tab: &Span| Span::styled(format!("{} ", tab.content.trim()), tab.style);
            tabs = tabs.iter().map(tight).collect();
        }
        if width(&tabs) + 9 > room {
            let place = format!("{}/{}", self.current + 1, self.views.len());
            tabs = vec![tabs.swap_remove(self.current), Span::styled(place, theme::MUTED)];
        }
        let title = clipped(&title, room.saturating_sub(width(&tabs) + 1));
        tabs.insert(0, Span::styled(if title.is_empty() { title } else { title + "  " }, theme::STRONG));
        Line::from(tabs).render(Rect { width: room as u16, ..area }, buffer);
    }

    fn footer(&self, scene: &Scene, room: usize) -> Line<'static> {
        if let Some(message) = self.opening().map(|name| scene.words.opening(&name)).or(self.message.clone())
        {
            return Line::styled(printable(&message).into_owned(), theme::ACCENT);
        }
        let entries = match &self.overlay {
            Some(overlay) => overlay.hints(scene),
            None => self.fitting_hints(scene, room),
        };
        let spans = |(keys, action)| {
            [Span::styled(keys, theme::ACCENT.bold()), Span::styled(format!(" {action}  "), theme::MUTED)]
        };
        entries.into_iter().flat_map(spans).collect()
    }

    /// As many of the view's hints as fit, between those that every view has.
    fn fitting_hints(&self, scene: &Scene, room: usize) -> Vec<(String, String)> {
        let mut first = match (self.stage.controls.steering, self.player.playing) {
            (Some(_), _) => vec![hints::STEER, hints::TAKE, hints::CANCEL],
            (None, true) => vec![hints::PAUSE, hints::SPEED],
            (None, false) => vec![hints::STEP, hints::BACK, hints::PLAY],
        };
        if self.stage.controls.steering.is_none() {
            first.extend(self.view().hints(&self.stage));
        }
        let mut last = vec![hints::VIEW, hints::OPEN, hints::HELP, hints::QUIT];
        loop {
            let entries: Vec<_> = first.iter().chain(&last).map(|hint| spell(hint, scene)).collect();
            if entries.iter().map(|(keys, action)| keys.width() + action.width() + 3).sum::<usize>()
                <= room + 2
                || first.is_empty()
            {
                return entries;
            }
            if first.len() <= 3 && last.len() > 2 {
                last.remove(last.len() - 3);
            } else {
                first.pop();
            }
        }
    }
}

/// A hint's keys and words.
pub fn spell((actions, phrase): &Hint, scene: &Scene) -> (String, String) {
    (keys::label(actions, scene.look.ascii), phrase(scene.words))
}

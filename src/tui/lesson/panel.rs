//! The page, beside the view or under it.
//!
//! ```text
//! ╭ The lab's title ───────────── ◄ p  3/18  n ► ╮
//! │ what it says, and what it asks               │
//! │ ► 1 a choice     2 another                   │
//! │ Right. The explanation.                      │
//! ╰───────────────────── saved in lab-Kim.csv ───╯
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::Lesson;
use crate::formats::Answer;
use crate::problem::printable;
use crate::scenario::{Goal, Label, Task, Text};
use crate::tui::context::DrawContext;
use crate::tui::keys::{Action, Direction, Hint, hints};
use crate::tui::targets::{Scroll, Target};
use crate::tui::theme;
use crate::tui::widgets::{Field, aside, clipped, focus_panel, panel, put_line, row, wrapped};
use crate::words::numbers;

/// From this width the page stands beside the view.
const WIDE: u16 = 110;
/// What a view keeps of a narrow screen, however long the page is.
const LEAST_VIEW_ROWS: u16 = 8;

enum Row {
    Text(Line<'static>),
    /// Each part belongs to a choice.
    Choices(Vec<(usize, Span<'static>)>),
    /// The first of the rows that the field takes.
    Field(u16),
}

/// A page's text, choices and field, wrapped into rows of one width.
struct PageLayout {
    rows: Vec<Row>,
    width: u16,
    is_spacious: bool,
    /// The row where the verdict begins.
    outcome: usize,
}

impl PageLayout {
    /// Begins a paragraph.
    fn space(&mut self) -> &mut Self {
        if self.is_spacious && !self.rows.is_empty() {
            self.rows.push(Row::Text(Line::default()));
        }
        self
    }

    /// A paragraph whose first words have a style of their own.
    fn text_with_lead(&mut self, (lead, lead_style): (&str, Style), text: &str, style: Style) {
        let (mut lead, gap) = (lead, if lead.ends_with('。') { "" } else { " " });
        for line in wrapped(format!("{lead}{gap}{}", text.trim()).trim(), self.width) {
            let (first, rest) = line.split_at(line.floor_char_boundary(lead.len()));
            lead = lead.get(first.len()..).unwrap_or_default();
            let spans = [Span::styled(first.to_owned(), lead_style), Span::styled(rest.to_owned(), style)];
            self.rows.push(Row::Text(spans.into_iter().collect()));
        }
    }

    fn text(&mut self, text: &str, style: Style) {
        self.text_with_lead(("", style), text, style);
    }

    /// In columns if they are short, and otherwise one under another.
    fn choices(&mut self, choices: Vec<(String, String, Style)>) {
        let widest = choices.iter().map(|(sign, text, _)| sign.width() + text.width() + 2).max().unwrap_or(1);
        let across = if self.is_spacious { 1 } else { (usize::from(self.width) / widest).max(1) };
        let across = choices.len().div_ceil(choices.len().div_ceil(across));
        for (place, (sign, text, style)) in choices.into_iter().enumerate() {
            for (index, line) in
                wrapped(&text, self.width.saturating_sub(sign.width() as u16)).iter().enumerate()
            {
                let text =
                    format!("{}{line}", if index == 0 { sign.clone() } else { " ".repeat(sign.width()) });
                let padding = " ".repeat(if across > 1 { widest.saturating_sub(text.width()) } else { 0 });
                let part = (place, Span::styled(text + &padding, style));
                match self.rows.last_mut() {
                    Some(Row::Choices(parts)) if place % across > 0 => parts.push(part),
                    _ => self.rows.push(Row::Choices(vec![part])),
                }
            }
        }
    }
}

impl Lesson {
    /// The view's part of `body` and the page's. Above an editor, a narrow screen has room only for the goal.
    pub fn split(&self, context: &DrawContext, is_editing: bool, body: Rect) -> [Rect; 2] {
        if self.page_state.is_folded {
            return [body, Rect::ZERO];
        }
        if body.width >= WIDE {
            let width = (body.width * 3 / 10).clamp(36, 56);
            return body.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]));
        }
        let rows = self.lay_out(context, body.width.saturating_sub(4), false, is_editing).rows.len() as u16;
        let most = body.height.saturating_sub(LEAST_VIEW_ROWS).max(body.height / 2);
        let height = if rows == 0 { 0 } else { rows.saturating_add(2).min(most) };
        body.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]))
    }

    /// `has_overlay` takes the focus away, and `is_editing` is as for [`Self::split`].
    pub fn draw(
        &self,
        context: &DrawContext,
        [has_overlay, is_editing]: [bool; 2],
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (has_focus, is_beside) = (self.has_focus() && !has_overlay, buffer.area.width >= WIDE);
        // A tall page has a row to spare for its number, which leaves the title the whole edge.
        let spare = u16::from(is_beside && area.height > 24);
        let room = usize::from(area.width).saturating_sub(if spare > 0 { 4 } else { 20 });
        let title = clipped(context.words.pick(&self.lab.title), room);
        let inner = if has_focus { focus_panel(&title, area, buffer) } else { panel(&title, area, buffer) };
        let inner = inner.inner(Margin::new(0, spare));
        let page = self.lay_out(context, inner.width, is_beside, is_editing && !is_beside);
        let hidden_rows = page.rows.len().saturating_sub(inner.height.into());
        let first = self.first_row(&page, inner.height.into()).min(hidden_rows);
        context.targets.add(area, Target::Lesson(Scroll { first, hidden_rows }));
        for (index, content) in page.rows.into_iter().skip(first).take(inner.height.into()).enumerate() {
            self.draw_row(context, content, has_focus, (row(inner, index), inner), buffer);
        }
        self.draw_page_number(context, row(area, spare.into()), buffer);
        aside(self.remark(context, hidden_rows, area.width), area, buffer);
    }

    /// Keeps in sight the verdict, or else the choice that is picked, or else what is being typed.
    fn first_row(&self, page: &PageLayout, height: usize) -> usize {
        let is_picked = |row: &Row| matches!(row, Row::Choices(parts) if parts.iter().any(|part| Some(part.0) == self.page_state.choice));
        match (self.page_state.scrolled, page.rows.iter().rposition(is_picked)) {
            (Some(first), _) => first,
            _ if self.answer().is_some() => page.outcome,
            (_, Some(picked)) => (picked + 1).saturating_sub(height),
            _ if self.page_state.was_refused || !self.typed().is_empty() || self.shows_hint() => {
                page.rows.len()
            }
            _ => 0,
        }
    }

    fn draw_row(
        &self,
        context: &DrawContext,
        content: Row,
        has_focus: bool,
        (line, inner): (Rect, Rect),
        buffer: &mut Buffer,
    ) {
        match content {
            Row::Text(text) => put_line(&text, line, buffer),
            Row::Choices(parts) => {
                let widths = parts.iter().map(|(_, span)| Constraint::Length(span.width() as u16));
                for ((choice, span), &cell) in parts.iter().zip(Layout::horizontal(widths).split(line).iter())
                {
                    span.render(cell, buffer);
                    context.targets.add(cell, Target::Choice(*choice));
                }
            }
            Row::Field(height) => {
                let area = Rect { height, ..line }.intersection(inner);
                let placeholder = match (has_focus, &self.page().task) {
                    (false, _) => context.words.enter_to_answer(),
                    (_, Task::Write) => context.words.write_here(),
                    _ => context.words.number_here(),
                };
                let empty = Field::default();
                self.fields.get(&self.page).unwrap_or(&empty).draw_wrapped(
                    &placeholder,
                    has_focus,
                    area,
                    buffer,
                );
            }
        }
    }

    fn draw_page_number(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let arrow =
            |text, is_there| Span::styled(text, if is_there { theme::ACCENT.bold() } else { theme::FAINT });
        // While a field has the focus, `p` and `n` are typed into it, so they are not offered.
        let [back, on] = if self.takes_text() { [" ◄   ", "   ► "] } else { [" ◄ p ", " n ► "] };
        let line = Line::from(vec![
            arrow(back, self.page > 0),
            Span::styled(format!("{}/{}", self.page + 1, self.lab.pages.len()), theme::PLAIN),
            arrow(on, self.page + 1 < self.lab.pages.len()),
        ]);
        let widths = [Constraint::Fill(1), Constraint::Length(line.width() as u16), Constraint::Length(1)];
        let [_, place, _] = area.layout(&Layout::horizontal(widths));
        line.render(place, buffer);
        let [back, on] = place.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        context.targets.add(back, Target::Act(Action::Page(Direction::Less)));
        context.targets.add(on, Target::Act(Action::Page(Direction::More)));
    }

    fn remark(&self, context: &DrawContext, hidden_rows: usize, width: u16) -> Line<'static> {
        let (text, style) = match (self.answers.file(), self.answers.problem()) {
            _ if hidden_rows > 0 => {
                let (keys, action) = context.key_hint(&hints::SCROLL);
                // While a field has the focus, the keys that scroll are typed into it, so Esc comes
                // first.
                let escape = if self.takes_text() { "Esc, " } else { "" };
                (format!("{escape}{keys} {action}"), theme::ACCENT)
            }
            (Some(file), None) => {
                (context.words.kept_in(&file.file_name().unwrap_or_default().to_string_lossy()), theme::MUTED)
            }
            (_, Some(_)) => (context.words.not_kept(), theme::BAD),
            (None, None) => (context.words.not_kept(), theme::MUTED),
        };
        let text = match self.page() {
            page if page.attempts > 1 && self.attempts().is_empty() => {
                format!("{} · {text}", context.words.attempts_allowed(page.attempts))
            }
            _ => text,
        };
        Line::styled(clipped(&printable(&text), usize::from(width).saturating_sub(4)), style)
    }

    /// One of the lab's texts, in the student's language and with their numbers.
    fn text(&self, context: &DrawContext, text: &Text) -> String {
        self.lab.filled(context.words.pick(text).trim())
    }

    fn lay_out(&self, context: &DrawContext, width: u16, is_spacious: bool, is_brief: bool) -> PageLayout {
        let (page, answer) = (self.page(), self.answer());
        let mut layout = PageLayout { rows: Vec::new(), width, is_spacious, outcome: 0 };
        if !is_brief {
            // Under the view, the explanation takes the place of the introduction.
            let say = page.say.as_ref().filter(|_| is_spacious || answer.is_none() || page.ask.is_none());
            if let Some(say) = say {
                layout.text(&self.text(context, say), theme::PLAIN);
            }
            if let Some(ask) = &page.ask {
                layout.space().text(&self.text(context, ask), theme::STRONG);
            }
        }
        match (&page.task, answer) {
            (Task::Build { goal, .. }, _) => self.lay_out_goal(context, goal.get_ref(), layout.space()),
            _ if is_brief => {}
            (Task::Choose { choices, right }, _) => {
                layout.space().choices(self.choices(context, choices, *right))
            }
            (Task::Read, _) => {}
            (_, Some(answer)) => {
                layout.space().text_with_lead((">", theme::MUTED), &answer.answer, theme::ACCENT)
            }
            (_, None) => {
                let height = self.fields.get(&self.page).map_or(1, |field| field.rows(width));
                layout.space().rows.push(Row::Field(height));
                (1..height).for_each(|_| layout.rows.push(Row::Text(Line::default())));
            }
        }
        layout.outcome = layout.rows.len();
        if !is_brief || matches!(page.task, Task::Build { .. }) {
            self.lay_out_outcome(context, &mut layout);
        }
        layout
    }

    fn choices(
        &self,
        context: &DrawContext,
        choices: &[Text],
        right: Option<usize>,
    ) -> Vec<(String, String, Style)> {
        let is_open = self.is_open();
        let entry = |(place, choice)| {
            let (sign, style) = match right {
                _ if is_open && self.page_state.choice == Some(place) => ("►", theme::ACCENT.bold()),
                Some(right) if !is_open && right == place => ("✓", theme::GOOD.bold()),
                Some(_) if self.has_tried(place) => ("×", theme::BAD),
                None if self.has_tried(place) => ("►", theme::ACCENT),
                _ => (" ", if is_open { theme::PLAIN } else { theme::MUTED }),
            };
            (format!("{sign} {}  ", place + 1), self.text(context, choice), style)
        };
        choices.iter().enumerate().map(entry).collect()
    }

    fn lay_out_goal(&self, context: &DrawContext, goal: &Goal, layout: &mut PageLayout) {
        let words = context.words;
        let Ok(standing) = self.page_state.standing.read() else {
            return layout.text(&words.working(), theme::MUTED);
        };
        let mut line = |is_met: bool, text: String| {
            layout.text_with_lead(
                if is_met { ("✓", theme::GOOD.bold()) } else { ("○", theme::MUTED) },
                &text,
                theme::ACCENT,
            );
        };
        for ((label, _, wanted), &(now, is_met)) in goal.targets.iter().zip(&standing.values) {
            let label = match label {
                Label::LongRun(state) => words.long_run_of(context.label(state)),
                Label::Measure(key) => words.measure_name(key),
                Label::Written(text) => self.text(context, text),
            };
            let now = now.map_or("-".to_owned(), |now| numbers::tidy(now, 3));
            line(is_met, words.goal_standing(&label, &now, &numbers::tidy(*wanted, 3)));
        }
        if let Some(wanted) = goal.ergodic {
            let [now, goal] =
                [standing.is_ergodic, wanted].map(|is| if is { words.goal_yes() } else { words.goal_no() });
            line(standing.is_ergodic == wanted, words.goal_standing(&words.goal_ergodic(), &now, &goal));
        }
        if standing.is_met && self.page_state.is_half_typed && self.answer().is_none() {
            layout.text(&words.finish_the_row(), theme::MUTED);
        }
    }

    /// Advice while the page is open, and after that the verdict and the explanation.
    fn lay_out_outcome(&self, context: &DrawContext, layout: &mut PageLayout) {
        let (words, page) = (context.words, self.page());
        let explanation = page.explain.as_ref().map(|text| self.text(context, text)).unwrap_or_default();
        if self.answer().is_none() {
            self.lay_out_help(context, layout);
        }
        match (self.answer(), &page.task) {
            (Some(answer), _) => {
                let (verdict, style) = self.verdict(context, answer);
                let texts = Vec::from_iter(self.remark_on(context, answer).into_iter().chain([explanation]));
                layout.space().text_with_lead((&verdict, style), &words.sentences(&texts), theme::PLAIN);
            }
            (None, Task::Read) if !explanation.is_empty() => layout.space().text(&explanation, theme::PLAIN),
            (None, Task::Number { .. }) if self.page_state.was_refused => {
                layout.text(&words.not_a_number(), theme::BAD)
            }
            (None, Task::Choose { .. }) if self.page_state.was_refused => {
                layout.text(&words.pick_first(), theme::BAD)
            }
            _ if self.page_state.committed.is_some() => layout.text(&words.working(), theme::MUTED),
            _ => {}
        }
        if let Some(problem) = self.answers.problem() {
            layout.space().text_with_lead(
                (&words.could_not_keep(), theme::BAD.bold()),
                problem.message(),
                theme::BAD,
            );
        }
        if self.page + 1 == self.lab.pages.len() && !self.is_open() {
            let tasks = (0..=self.page).filter(|&page| !matches!(self.lab.pages[page].task, Task::Read));
            let done = tasks.clone().filter(|&page| self.answers.find(&self.lab, page).is_some()).count();
            if let all @ 1.. = tasks.count() {
                layout.space().text(&words.lab_done(done, all), theme::ACCENT);
            }
        }
    }

    /// What the author says to a student who has picked this choice.
    fn remark_on(&self, context: &DrawContext, answer: &Answer) -> Option<String> {
        let page = self.page();
        Some(self.text(context, page.choice_explanations.get(page.choice(&answer.answer)?)?.as_ref()?))
    }

    /// The last wrong attempt at a page that is still open, and its hint.
    fn lay_out_help(&self, context: &DrawContext, layout: &mut PageLayout) {
        let (words, page, attempts) = (context.words, self.page(), self.attempts());
        let remark = attempts.last().and_then(|attempt| self.remark_on(context, attempt));
        if let Some(Answer { answer, .. }) = attempts.last() {
            let wrong = if page.choice(answer).is_some() { words.wrong() } else { words.is_wrong(answer) };
            let verdict = words.sentences(&[wrong, words.attempts_left(page.attempts - attempts.len())]);
            layout.space().text_with_lead(
                (&verdict, theme::BAD.bold()),
                remark.as_deref().unwrap_or(""),
                theme::PLAIN,
            );
        }
        if let Some(hint) =
            page.hint.as_ref().filter(|_| self.page_state.shows_hint || self.shows_hint() && remark.is_none())
        {
            layout.space().text_with_lead(
                (&words.hint_lead(), theme::ACCENT.bold()),
                &self.text(context, hint),
                theme::PLAIN,
            );
        }
    }

    fn verdict(&self, context: &DrawContext, answer: &Answer) -> (String, Style) {
        let words = context.words;
        let (verdict, style) = match (answer.is_correct, &self.page().task) {
            (_, Task::Build { .. }) if self.page_state.meets_goal() => (words.goal_met(), theme::GOOD),
            (_, Task::Build { .. }) => (words.goal_met_earlier(), theme::MUTED),
            (Some(true), _) => (words.right(), theme::GOOD),
            (Some(false), _) => (words.wrong(), theme::BAD),
            (None, _) => (words.noted(), theme::ACCENT),
        };
        let expected = self.expected_of(answer);
        let expected = expected.map(|value| words.answer_is(&numbers::tidy(value, 4)));
        (words.sentences(&[verdict].into_iter().chain(expected).collect::<Vec<_>>()), style.bold())
    }

    /// The keys of a question that has the focus.
    pub fn question_hints(&self, context: &DrawContext) -> Option<Vec<(String, String)>> {
        let words = context.words;
        let mut hints =
            vec![("Enter".to_owned(), words.hint_commit()), ("Esc".to_owned(), words.hint_explore())];
        if self.offers_hint() {
            let (key, action) = context.key_hint(&hints::HINT);
            // In a written answer the key is a letter, so Esc comes first.
            hints.insert(
                1,
                (if matches!(self.page().task, Task::Write) { format!("Esc, {key}") } else { key }, action),
            );
        }
        if let Task::Choose { choices, .. } = &self.page().task {
            hints.insert(0, (format!("1-{}", choices.len()), words.hint_choose()));
            hints.extend([hints::STEP, hints::VIEW, hints::QUIT].map(|hint| context.key_hint(&hint)));
        }
        self.has_focus().then_some(hints)
    }

    /// What comes before the simulation's own keys.
    pub fn hints(&self) -> Vec<Hint> {
        let task = match self.page().task {
            _ if self.page_state.is_folded => Some(hints::UNFOLD),
            _ if self.is_open() => Some(hints::ANSWER),
            Task::Build { .. } => Some(hints::EDIT),
            _ => None,
        };
        let next = (self.page + 1 < self.lab.pages.len()).then_some(hints::NEXT_PAGE);
        [task, self.offers_hint().then_some(hints::HINT), next].into_iter().flatten().collect()
    }
}

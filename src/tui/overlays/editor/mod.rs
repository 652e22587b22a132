//! The model editor, docked below whichever view is on show.
//!
//! ```text
//! ╭ Edit  [Transitions] Emissions  m ─────────── Fair → Loaded ╮
//! │ from ╲ to    Fair   Loaded                                 │
//! │ Fair         0.95   [0.05]                                 │
//! │ Loaded       0.10    0.90                                  │
//! ╰──────────────────── a add state  D remove Fair  <> finely ╯
//! ```
//!
//! It holds a cursor and no model: each key asks the app for a new document, which it then reads back.

mod commands;
mod panel;
mod rules;
mod table;
mod typing;

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::commands::Command;
use self::typing::Typing;
use crate::chain::{Names, State};
use crate::formats::looks_numeric;
use crate::problem::{Problem, Result};
use crate::scenario::edit::{self, Cell, Edit, Editable, Grid, Nudge, Part, Range, RuleField};
use crate::scenario::{Revision, Scenario, find_state};
use crate::sim::Jobs;
use crate::tui::context::DrawContext;
use crate::tui::keys::{Action, Direction};
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::widgets::Field;
use crate::words::numbers;

/// What the text field is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Value,
    NewState,
    Row,
    Column,
}

pub struct Editor {
    /// The app's scenario, when it was last looked at.
    running: Arc<Scenario>,
    /// The scenario that the editable shows. It is ahead of the app's while keys come faster than it solves.
    scenario: Arc<Scenario>,
    /// The document that was last asked for, until the editable shows it.
    asked: Option<String>,
    editable: Result<Editable>,
    page: usize,
    /// A row and a column on screen. It may be past the grid's end, until a new state arrives.
    cursor: (usize, usize),
    field: Option<(Question, Field)>,
    /// The value that was last sent from the field, until the app has taken or refused it.
    sent: Option<(Cell, Field)>,
    typing: Typing,
    /// Why the last key changed nothing.
    refusal: Option<Problem>,
}

/// The entry under the cursor.
#[derive(Clone, Copy)]
struct Focus<'a> {
    editable: &'a Editable,
    grid: &'a Grid,
    cell: Cell,
}

impl Focus<'_> {
    fn entry(&self) -> Option<&str> {
        self.grid.entry(self.cell.row, self.cell.column)
    }

    /// The names along the side and along the top, as they are shown.
    fn headings(&self) -> (&Names, &Names) {
        self.grid.as_written((&self.grid.rows, &self.grid.columns))
    }

    /// Its row and column on screen.
    fn place(&self) -> (usize, usize) {
        self.grid.as_written((self.cell.row, self.cell.column))
    }

    /// The state that it belongs to, if states can be added and removed.
    fn state(&self) -> Option<State> {
        self.editable.states()?;
        match self.cell.part {
            Part::Moves | Part::Edges | Part::Emissions => Some(State::new(self.cell.row)),
            Part::Target => Some(State::new(self.cell.column)),
            Part::Parameters | Part::Jumps | Part::Rules => None,
        }
    }

    fn is_strip(&self) -> bool {
        matches!(self.cell.part, Part::Target | Part::Parameters | Part::Jumps)
    }

    fn is_choice(&self) -> bool {
        self.cell.part == Part::Parameters
            && self
                .editable
                .parameters
                .get(self.cell.column)
                .is_some_and(|own| matches!(own.range, Range::Choice(_)))
    }

    /// The entry's text, if that is more than a number, and so is mended and not typed afresh.
    fn expression(&self) -> Option<&str> {
        self.entry()
            .filter(|text| self.cell.part == Part::Rules || !(looks_numeric(text) || self.is_choice()))
    }
}

impl Editor {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let mut editor = Self {
            editable: Editable::of(&scenario),
            running: scenario.clone(),
            asked: None,
            scenario,
            page: 0,
            cursor: (0, 0),
            field: None,
            sent: None,
            typing: Typing::default(),
            refusal: None,
        };
        editor.turn_to(0);
        editor
    }

    fn focus(&self) -> Option<Focus<'_>> {
        let editable = self.editable.as_ref().ok()?;
        let grid = editable.grids.get(self.page).or(editable.grids.last())?;
        let (row, column) = grid.as_written(self.cursor);
        let row = row.min(grid.rows.len() - 1);
        let length = if grid.part == Part::Rules { editable.rules[row].1.len() } else { grid.columns.len() };
        let column = column.min(length - 1);
        Some(Focus { editable, grid, cell: Cell { part: grid.part, row, column } })
    }

    /// In a network the cursor starts on the second cell, since the first is an edge from a node to
    /// itself.
    fn turn_to(&mut self, page: usize) {
        self.page = page;
        self.cursor = (0, self.focus().is_some_and(|focus| focus.cell.part == Part::Edges).into());
    }

    fn ask(&mut self, question: Question) {
        self.field = Some((question, Field::default()));
    }

    fn show(&mut self, scenario: Arc<Scenario>) {
        (self.editable, self.scenario, self.asked) = (Editable::of(&scenario), scenario, None);
        self.sent = None;
    }

    /// Lets the next edit build on one that the app is still solving. Only a listed model loads that quickly.
    fn catch_up(&mut self) {
        let is_listed = self.editable.as_ref().is_ok_and(|editable| editable.states().is_some());
        let asked = self.asked.take().filter(|_| is_listed);
        if let Some(Ok(scenario)) = asked.map(|text| self.scenario.with_document(&text)) {
            self.show(Arc::new(scenario));
        }
    }

    fn revise(&mut self, edit: &Edit) -> Result<Reply> {
        let text = edit::apply_after(&self.scenario, edit, self.typing.entries())?;
        match edit {
            Edit::Set(cell, typed) => self.typing.add(*cell, typed.clone()),
            Edit::RemoveState(_) => self.typing = Typing::default(),
            _ => self.typing.end_pass(),
        }
        self.asked = Some(text.clone());
        Ok(Reply::Ask(Request::Revise(Revision::Document(text))))
    }

    fn obey(&mut self, command: Command, key: KeyEvent) -> Result<Reply> {
        let (focus, cell) = match (command, self.focus()) {
            (Command::Close, _) => return Ok(Reply::Close(None)),
            (Command::Pass(action), _) => {
                if action == Action::Undo && !Arc::ptr_eq(&self.scenario, &self.running) {
                    self.show(self.running.clone());
                }
                return Ok(Reply::Ask(Request::Act(action)));
            }
            (_, None) => return Ok(Reply::Stay),
            (_, Some(focus)) => (focus, focus.cell),
        };
        let ((row, column), (side, top)) = (focus.place(), focus.headings());
        match (command, focus.state()) {
            (Command::Down(direction), _) => self.cursor = (direction.nudge(row, side.len()), column),
            (Command::Across(direction), _) => self.cursor = (row, direction.nudge(column, top.len())),
            (Command::NextPage, _) => {
                self.turn_to(Direction::More.cycle(self.page, focus.editable.grids.len()))
            }
            (Command::Find, _) if cell.part != Part::Rules => {
                self.ask(if focus.is_strip() { Question::Column } else { Question::Row })
            }
            (Command::Nudge(nudge), _) => return self.revise(&Edit::Nudge(cell, nudge)),
            (Command::Enter, _)
                if focus.is_choice() || (cell.part == Part::Edges && focus.entry().is_none()) =>
            {
                return self.revise(&Edit::Nudge(cell, Nudge { up: true, fine: false }));
            }
            (Command::Enter, _) => {
                self.field = Some((Question::Value, Field::with(focus.expression().unwrap_or_default())))
            }
            (Command::Digit, _) if !focus.is_choice() => {
                self.ask(Question::Value);
                return self.type_key(key);
            }
            (Command::Clear, _)
                if cell.part != Part::Parameters
                    && focus.editable.rule(cell).is_none_or(RuleField::is_optional) =>
            {
                return self.revise(&Edit::Clear(cell));
            }
            (Command::OneWay, Some(from)) if cell.part == Part::Edges => {
                return self.revise(&Edit::OneWay(from, State::new(cell.column)));
            }
            (Command::AddState, Some(_)) => self.ask(Question::NewState),
            (Command::RemoveState, Some(state)) => return self.revise(&Edit::RemoveState(state)),
            _ => {}
        }
        Ok(Reply::Stay)
    }

    fn type_key(&mut self, key: KeyEvent) -> Result<Reply> {
        let Some((question, field)) = &mut self.field else { return Ok(Reply::Stay) };
        match key.code {
            KeyCode::Esc => self.field = None,
            KeyCode::Enter => {
                let (question, typed) = (*question, field.text().trim().to_owned());
                // A refused answer stays in the field, to be mended.
                let rule = self.focus().and_then(|focus| focus.editable.rule(focus.cell));
                let is_blank = typed.is_empty() && !rule.is_some_and(RuleField::is_optional);
                let reply = if is_blank { Reply::Stay } else { self.answer(question, &typed)? };
                let next = (question == Question::Row).then(|| (Question::Column, Field::default()));
                let field = std::mem::replace(&mut self.field, next).filter(|_| question == Question::Value);
                self.sent = self.focus().zip(field).map(|(focus, (_, field))| (focus.cell, field));
                return Ok(reply);
            }
            _ => _ = field.press(key),
        }
        Ok(Reply::Stay)
    }

    fn answer(&mut self, question: Question, typed: &str) -> Result<Reply> {
        let Some(focus) = self.focus() else { return Ok(Reply::Stay) };
        let ((row, column), (side, top)) = (focus.place(), focus.headings());
        match (question, focus.state()) {
            (Question::Value, _) => {
                let number = numbers::with_decimal_point(typed).filter(|_| focus.cell.part != Part::Rules);
                return self
                    .revise(&Edit::Set(focus.cell, number.unwrap_or_else(|| numbers::narrowed(typed))));
            }
            (Question::NewState, Some(leads_to)) => {
                // Nothing leads to the new state yet, so that is the entry to fill in next.
                let (old, new) =
                    (leads_to.index(), focus.editable.states().map_or(0, |grid| grid.rows.len()));
                let next = focus.grid.as_written(if focus.cell.part == Part::Emissions {
                    (new, 0)
                } else {
                    (old, new)
                });
                let reply = self.revise(&Edit::AddState { name: typed.to_owned(), leads_to })?;
                self.cursor = next;
                return Ok(reply);
            }
            (Question::NewState, None) => {}
            (Question::Row, _) => self.cursor = (place_of(side, typed)?, column),
            (Question::Column, _) => self.cursor = (row, place_of(top, typed)?),
        }
        Ok(Reply::Stay)
    }
}

/// The place of the name that was typed, or else of the first that begins that way.
fn place_of(names: &Names, typed: &str) -> Result<usize> {
    let plain = |name: &str| numbers::narrowed(name).to_lowercase();
    let (exact, wanted) = (find_state(names, typed).map(State::index), plain(typed));
    exact.or_else(|problem| names.iter().position(|name| plain(&name).starts_with(&wanted)).ok_or(problem))
}

impl Overlay for Editor {
    fn press(&mut self, key: KeyEvent) -> Reply {
        self.catch_up();
        let outcome = match (&self.field, Command::of(key)) {
            (Some(_), _) => self.type_key(key),
            (None, Some(command)) => self.obey(command, key),
            (None, None) => Ok(Reply::Stay),
        };
        self.refusal = outcome.as_ref().err().cloned();
        outcome.unwrap_or(Reply::Stay)
    }

    fn refresh(&mut self, scenario: &Arc<Scenario>, _: &mut Jobs) {
        if !Arc::ptr_eq(scenario, &self.running) {
            self.running = scenario.clone();
            self.show(scenario.clone());
        }
    }

    /// What was typed comes back to the field, to be mended.
    fn takes_refusal(&mut self, problem: &Problem) -> bool {
        let here = self.focus().map(|focus| focus.cell);
        let sent = self.sent.take().filter(|(cell, _)| Some(*cell) == here && self.field.is_none());
        self.field = self.field.take().or(sent.map(|(_, field)| (Question::Value, field)));
        self.refusal = Some(problem.clone());
        true
    }

    fn is_midway(&self) -> bool {
        self.focus().is_some_and(|focus| self.typing.is_midway(focus.cell, focus.grid.columns.len()))
    }

    /// A digit opens the field.
    fn takes_text(&self, text: &str) -> bool {
        let takes_number = self.focus().is_some_and(|focus| !focus.is_choice());
        self.field.is_some() || takes_number && text.starts_with(|letter: char| letter.is_ascii_digit())
    }

    fn dock(&self, body: Rect) -> Option<u16> {
        // The rules have no row of headings.
        let rows = self
            .focus()
            .map_or(2, |focus| focus.headings().0.len() + usize::from(focus.cell.part != Part::Rules));
        let most = (body.height * 2 / 5 + 1).max(4);
        Some(((rows + 2).min(most.into()) + self.explanation(body.width.saturating_sub(4)).len()) as u16)
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        self.draw_panel(context, area, buffer);
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        match self.field {
            Some(_) => commands::field_hints(context),
            None => commands::main_hints(self.focus(), context),
        }
    }
}

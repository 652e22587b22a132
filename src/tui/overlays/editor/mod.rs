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
mod help;
mod panel;
mod questions;
mod rules;
mod table;
mod typing;

use std::sync::Arc;

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::commands::Command;
use self::questions::Question;
use self::typing::Typing;
use crate::chain::{Names, State};
use crate::formats::looks_numeric;
use crate::problem::{Problem, Result};
use crate::scenario::edit::{self, Cell, Edit, Editable, Grid, Nudge, Part, Range, RuleField, RuleLine};
use crate::scenario::{Revision, Scenario};
use crate::sim::Jobs;
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Direction};
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::widgets::Field;
use crate::words::{Language, numbers};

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
            Part::Moves | Part::Edges | Part::Emissions | Part::Bells => Some(State::new(self.cell.row)),
            Part::Target | Part::Initial => Some(State::new(self.cell.column)),
            Part::Parameters | Part::Jumps | Part::Rules | Part::Rates => None,
        }
    }

    fn is_strip(&self) -> bool {
        matches!(self.cell.part, Part::Initial | Part::Target | Part::Parameters | Part::Jumps)
    }

    fn rule_line(&self) -> Option<RuleLine> {
        self.editable.rules.get(self.cell.row).filter(|_| self.cell.part == Part::Rules).map(|line| line.0)
    }

    /// The name of the entry, if it is one of the `[parameters]`.
    fn parameter(&self) -> Option<String> {
        let is_named =
            self.cell.part == Part::Parameters && self.cell.column >= self.editable.parameters.len();
        is_named.then(|| self.grid.column_name(self.cell.column))
    }

    /// The edit that removes the state, the move or the parameter that it belongs to.
    fn removal(&self) -> Option<Edit> {
        match self.rule_line() {
            Some(RuleLine::Move(number)) => Some(Edit::RemoveMove(number - 1)),
            _ => self.state().map(Edit::RemoveState).or(self.parameter().map(Edit::RemoveParameter)),
        }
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

    fn show(&mut self, scenario: Arc<Scenario>) {
        (self.editable, self.scenario, self.asked) = (Editable::of(&scenario), scenario, None);
        self.sent = None;
    }

    /// A block of numbers fills the entries from the cursor on. Anything else is a whole model, with its names.
    fn paste(&mut self, text: &str) -> Result<Reply> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let number = |cell: &str| {
            numbers::with_decimal_point(cell.trim())
                .filter(|number| number.is_empty() || looks_numeric(number))
        };
        let block =
            text.trim_matches('\n').lines().map(|line| line.split('\t').map(number).collect()).collect();
        match (block, self.focus()) {
            (Some(block), Some(focus)) if focus.cell.part != Part::Rules => {
                self.revise(&Edit::Paste(focus.cell, block))
            }
            (_, Some(focus)) if focus.editable.states().is_some_and(|grid| grid.part == focus.cell.part) => {
                self.revise(&Edit::PasteModel(text))
            }
            _ => Err(Problem::new("only numbers can be pasted here, and only into a table")),
        }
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
            Edit::RemoveState(_) | Edit::PasteModel(_) => self.typing = Typing::default(),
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
            (Command::Add, Some(_)) => self.ask(Question::NewState),
            (Command::Add, _) if focus.parameter().is_some() => self.ask(Question::NewParameter),
            (Command::Add, _) if focus.rule_line() == Some(RuleLine::States) => {
                self.ask(Question::NewVariable)
            }
            (Command::Add, _) if cell.part == Part::Rules => {
                let lines = focus.editable.rules.iter().filter(|line| line.0 != RuleLine::Values).count();
                let reply = self.revise(&Edit::AddMove)?;
                // The cursor goes to the new move's `to`.
                self.cursor = (lines, 1);
                return Ok(reply);
            }
            (Command::Remove, _) => {
                return focus.removal().map_or(Ok(Reply::Stay), |edit| self.revise(&edit));
            }
            (Command::Rename, Some(_)) => self.ask(Question::Name),
            (Command::Retitle, _) => self.ask(Question::Title),
            _ => {}
        }
        Ok(Reply::Stay)
    }
}

impl Overlay for Editor {
    fn press(&mut self, key: KeyEvent) -> Reply {
        self.catch_up();
        let outcome = match (&self.field, Command::of(key)) {
            (Some(_), _) => self.type_or_leave(key),
            (None, Some(command)) => self.obey(command, key),
            (None, None) => Ok(Reply::Stay),
        };
        self.refusal = outcome.as_ref().err().cloned();
        outcome.unwrap_or(Reply::Stay)
    }

    fn take_cells(&mut self, text: &str) -> Option<Reply> {
        self.field.is_none().then(|| {
            self.catch_up();
            let outcome = self.paste(text);
            self.refusal = outcome.as_ref().err().cloned();
            outcome.unwrap_or(Reply::Stay)
        })
    }

    fn guide(&self, context: &DrawContext) -> Option<Guide> {
        Some(help::guide(self.focus()?, context))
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

    fn dock(&self, words: Language, body: Rect) -> Option<u16> {
        // The rules have no row of headings.
        let rows = self
            .focus()
            .map_or(2, |focus| focus.headings().0.len() + usize::from(focus.cell.part != Part::Rules));
        let most = (body.height * 2 / 5 + 1).max(4);
        Some(
            ((rows + 2).min(most.into()) + self.explanation(words, body.width.saturating_sub(4)).len())
                as u16,
        )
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

//! The editor's text field: what it asks for, and what is done with the answer.

use crossterm::event::{KeyCode, KeyEvent};

use super::Editor;
use super::commands::Command;
use crate::chain::{Names, State};
use crate::problem::Result;
use crate::scenario::edit::{Edit, Part, RuleField};
use crate::scenario::find_state;
use crate::tui::keys::Direction;
use crate::tui::overlay::Reply;
use crate::tui::widgets::Field;
use crate::words::numbers;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Value,
    NewState,
    NewVariable,
    NewParameter,
    Name,
    Title,
    About,
    Row,
    Column,
}

impl Editor {
    pub(super) fn ask(&mut self, question: Question) {
        let (focus, scenario) = (self.focus(), &self.scenario);
        let name = || Some(focus?.editable.states()?.rows.name(focus?.state()?).into_owned());
        let field = match question {
            Question::Name => Field::offering(&name().unwrap_or_default()),
            Question::Title => Field::offering(&scenario.title.english),
            Question::About => Field::offering(&scenario.about.english),
            _ => Field::default(),
        };
        self.field = Some((question, field));
    }

    /// As in a spreadsheet, a key that leaves a number's cell enters it first.
    pub(super) fn type_or_leave(&mut self, key: KeyEvent) -> Result<Reply> {
        let is_number = matches!(self.field, Some((Question::Value, _)))
            && self.focus().is_some_and(|focus| focus.expression().is_none());
        let movement = match key.code {
            KeyCode::Left => Command::Across(Direction::Less),
            KeyCode::Right | KeyCode::Tab => Command::Across(Direction::More),
            KeyCode::Up => Command::Down(Direction::Less),
            KeyCode::Down => Command::Down(Direction::More),
            _ => return self.type_key(key),
        };
        if !is_number {
            return self.type_key(key);
        }
        let reply = self.type_key(KeyCode::Enter.into())?;
        self.obey(movement, key)?;
        Ok(reply)
    }

    pub(super) fn type_key(&mut self, key: KeyEvent) -> Result<Reply> {
        let Some((question, field)) = &mut self.field else { return Ok(Reply::Stay) };
        match key.code {
            KeyCode::Esc => self.field = None,
            KeyCode::Enter => {
                let (question, typed) = (*question, field.text().trim().to_owned());
                // A refused answer stays in the field, to be mended.
                let rule = self.focus().and_then(|focus| focus.editable.rule(focus.cell));
                let may_be_empty = match question {
                    Question::Value => rule.is_some_and(RuleField::is_optional),
                    _ => question == Question::About,
                };
                let reply = if typed.is_empty() && !may_be_empty {
                    Reply::Stay
                } else {
                    self.answer(question, &typed)?
                };
                let field = self.field.take().filter(|_| question == Question::Value);
                self.sent = self.focus().zip(field).map(|(focus, (_, field))| (focus.cell, field));
                match question {
                    Question::Row => self.ask(Question::Column),
                    Question::Title => self.ask(Question::About),
                    _ => {}
                }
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
                let next =
                    focus.grid.as_written(if matches!(focus.cell.part, Part::Emissions | Part::Bells) {
                        (new, 0)
                    } else {
                        (old, new)
                    });
                let reply = self.revise(&Edit::AddState { name: typed.to_owned(), leads_to })?;
                self.cursor = next;
                return Ok(reply);
            }
            (Question::Name, Some(state)) => return self.revise(&Edit::Rename(state, typed.to_owned())),
            (Question::NewState | Question::Name, None) => {}
            (Question::NewVariable, _) => return self.revise(&Edit::AddVariable(typed.to_owned())),
            (Question::NewParameter, _) => {
                let (next, reply) = (top.len(), self.revise(&Edit::AddParameter(typed.to_owned()))?);
                self.cursor = (0, next);
                return Ok(reply);
            }
            // A text that stands as it was offered keeps its other language.
            (Question::Title, _) if typed == self.scenario.title.english.trim() => {}
            (Question::About, _) if typed == self.scenario.about.english.trim() => {}
            (Question::Title, _) => return self.revise(&Edit::Title(typed.to_owned())),
            (Question::About, _) => return self.revise(&Edit::About(typed.to_owned())),
            (Question::Row, _) => self.cursor = (place_of(side, self.scenario.name_of_label(typed))?, column),
            (Question::Column, _) => self.cursor = (row, place_of(top, self.scenario.name_of_label(typed))?),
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

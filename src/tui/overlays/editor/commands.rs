//! The editor's keys, and the hints that name them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Focus;
use crate::problem::printable;
use crate::scenario::edit::{Nudge, Part, RuleField, RuleLine};
use crate::tui::context::DrawContext;
use crate::tui::keys::{self, Action, Direction, hints};
use crate::tui::widgets::clipped;

#[derive(Clone, Copy)]
pub enum Command {
    Down(Direction),
    Across(Direction),
    NextPage,
    Find,
    /// The first character of a number.
    Digit,
    Enter,
    Nudge(Nudge),
    Clear,
    OneWay,
    Add,
    Remove,
    Rename,
    Retitle,
    Close,
    /// It does what it does outside the editor.
    Pass(Action),
}

impl Command {
    pub fn of(key: KeyEvent) -> Option<Self> {
        let own = match keys::narrowed(key.code) {
            _ if key.modifiers == KeyModifiers::CONTROL => None,
            KeyCode::Char('0'..='9' | '.') => Some(Self::Digit),
            KeyCode::Char('d') | KeyCode::Delete | KeyCode::Backspace => Some(Self::Clear),
            KeyCode::Char('o') => Some(Self::OneWay),
            KeyCode::Char('a') => Some(Self::Add),
            KeyCode::Char('D') => Some(Self::Remove),
            KeyCode::Char('R') => Some(Self::Rename),
            KeyCode::Char('T') => Some(Self::Retitle),
            _ => None,
        };
        own.or_else(|| Self::of_action(keys::action(key)?, key))
    }

    fn of_action(action: Action, key: KeyEvent) -> Option<Self> {
        let nudge = |direction, fine| Self::Nudge(Nudge { up: direction == Direction::More, fine });
        Some(match action {
            Action::Steer(direction) => Self::Down(direction),
            Action::Step(direction) => Self::Across(direction),
            Action::Mode => Self::NextPage,
            Action::Find => Self::Find,
            Action::Select => Self::Enter,
            Action::Speed(direction) => nudge(direction, false),
            Action::Zoom(direction) => nudge(direction, true),
            Action::Close | Action::Edit => Self::Close,
            Action::Suspend if key.modifiers == KeyModifiers::CONTROL => Self::Pass(Action::Undo),
            Action::Undo
            | Action::Save
            | Action::SaveAs
            | Action::Hint
            | Action::Export(_)
            | Action::Page(_)
            | Action::Scroll(_)
            | Action::View(_)
            | Action::Play
            | Action::TenSteps(_)
            | Action::Restart
            | Action::NewSeed
            | Action::Crowd
            | Action::Hide
            | Action::Language
            | Action::Help
            | Action::Quit => Self::Pass(action),
            _ => return None,
        })
    }
}

fn hint(keys: &str, words: String) -> (String, String) {
    (keys.to_owned(), words)
}

pub fn field_hints(context: &DrawContext) -> Vec<(String, String)> {
    vec![hint("Enter", context.words.hint_accept()), context.key_hint(&hints::CANCEL)]
}

/// For the footer: how to change the entry under the cursor.
pub fn main_hints(focus: Option<Focus>, context: &DrawContext) -> Vec<(String, String)> {
    let (words, close) = (context.words, context.key_hint(&hints::CLOSE));
    let Some(focus) = focus else { return vec![close] };
    let arrows = match (context.display.ascii, focus.is_strip()) {
        (true, _) => "arrows",
        (false, true) => "←→",
        (false, false) => "←↑↓→",
    };
    let arrows = hint(arrows, words.hint_move());
    let (digits, nudge) = (hint("0-9", words.hint_type()), hint("+-", words.hint_nudge()));
    let rewrite = hint("Enter", words.hint_rewrite());
    let changes = match (focus.cell.part, focus.entry()) {
        _ if focus.is_choice() => vec![hint("Enter", words.hint_switch())],
        (Part::Rules, Some(_)) if focus.editable.rule(focus.cell).is_some_and(RuleField::is_optional) => {
            vec![rewrite, hint("d", words.hint_clear())]
        }
        (part, _) if part == Part::Rules || focus.expression().is_some() => vec![rewrite],
        (Part::Edges, None) => vec![hint("Enter", words.hint_add_edge()), digits],
        (Part::Edges, Some(_)) => vec![digits, nudge, hint("d", words.hint_remove_edge())],
        (Part::Parameters, _) | (_, None) => vec![digits, nudge],
        (_, Some(_)) => vec![digits, nudge, hint("d", words.hint_clear())],
    };
    let last = [
        hint("z", words.hint_take_back()),
        context.key_hint(&hints::SAVE),
        context.key_hint(&hints::HELP),
        close,
    ];
    [arrows].into_iter().chain(changes).chain(last).collect()
}

/// For the panel's lower edge: the rarer changes, the most useful first.
pub fn further_hints(focus: Focus, context: &DrawContext) -> Vec<(String, String)> {
    let (words, mut entries) = (context.words, Vec::new());
    let (cell, grid) = (focus.cell, focus.grid);
    if cell.part == Part::Edges && cell.row != cell.column {
        let is_one_way = focus.entry().is_some() && grid.entry(cell.column, cell.row).is_none();
        entries.push(hint("o", if is_one_way { words.hint_two_way() } else { words.hint_one_way() }));
    }
    if let Some((state, listing)) = focus.state().zip(focus.editable.states()) {
        let name = clipped(&printable(context.label(&listing.rows.name(state))), 14);
        entries.extend([hint("a", words.hint_add_state()), hint("R", words.hint_rename())]);
        entries.push(hint("D", words.hint_remove(&name)));
    }
    match (focus.rule_line(), focus.parameter()) {
        (Some(RuleLine::States), _) => entries.push(hint("a", words.hint_add_variable())),
        (Some(line @ RuleLine::Move(_)), _) => entries
            .extend([hint("a", words.hint_add_move()), hint("D", words.hint_remove(&words.rule_line(line)))]),
        (_, Some(name)) => entries.extend([
            hint("a", words.hint_add_parameter()),
            hint("D", words.hint_remove(&clipped(&name, 14))),
        ]),
        _ => {}
    }
    entries.extend([hint("T", words.hint_title()), context.key_hint(&hints::SAVE_AS)]);
    if grid.columns.len() > 8 && cell.part != Part::Rules {
        entries.push(context.key_hint(&hints::FIND));
    }
    if !matches!(cell.part, Part::Parameters | Part::Jumps | Part::Rules) {
        entries.push(hint("<>", words.hint_nudge_finely()));
    }
    entries.extend([context.key_hint(&hints::VIEW), context.key_hint(&hints::PLAY)]);
    entries
}

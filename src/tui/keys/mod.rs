//! The one key table, behind dispatch, the footer, the help and the docs.

pub mod hints;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub use self::hints::Hint;
use super::export::Paper;
use crate::words::{Language, numbers};

/// More or less of something; forwards or backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    More,
    Less,
}

impl Direction {
    pub fn sign(self) -> isize {
        if self == Self::More { 1 } else { -1 }
    }

    pub fn reversed(self) -> Self {
        if self == Self::More { Self::Less } else { Self::More }
    }

    /// The neighbour of `index` among `count`, round the end.
    pub fn cycle(self, index: usize, count: usize) -> usize {
        (index as isize + self.sign()).rem_euclid(count.max(1) as isize) as usize
    }

    /// The neighbour of `index` among `count`, stopping at the ends.
    pub fn nudge(self, index: usize, count: usize) -> usize {
        index.saturating_add_signed(self.sign()).min(count.saturating_sub(1))
    }
}

/// The two sets at which a walk stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    Target,
    Avoided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(Direction),
    TenSteps(Direction),
    Play,
    Speed(Direction),
    GoTo,
    Restart,
    /// Down is more.
    Steer(Direction),
    TypeDraw,
    Starts,
    NewSeed,
    Couple,
    Crowd,
    Hide,
    View(Direction),
    Dial(Direction),
    NextDial,
    Zoom(Direction),
    PanAcross(Direction),
    PanDown(Direction),
    Find,
    Follow,
    Mode,
    Figure,
    /// The right one is more.
    Pick(Direction),
    Select,
    TypeStops(StopKind),
    Edit,
    Undo,
    Export(Paper),
    Page(Direction),
    Scroll(Direction),
    Fold,
    Hint,
    Save,
    SaveAs,
    Open,
    Ascii,
    Language,
    Help,
    Close,
    Quit,
    Suspend,
}

pub type Phrase = fn(Language) -> String;

/// One line of the help: actions that belong together, each with its keys, the usual one first.
pub struct Binding {
    actions: &'static [(Action, &'static [&'static str])],
    pub help: Phrase,
}

macro_rules! bindings {
    ($($help:ident: $($action:expr => $keys:expr),+;)*) => {
        &[$(Binding { actions: &[$(($action, &$keys)),+], help: Language::$help }),*]
    };
}

pub const BINDINGS: &[Binding] = {
    use Direction::{Less, More};
    bindings! {
        help_step: Action::Step(More) => ["Right", "l"], Action::Step(Less) => ["Left", "h"];
        help_ten_steps: Action::TenSteps(More) => ["]", "PgDn"], Action::TenSteps(Less) => ["[", "PgUp"];
        help_play: Action::Play => ["Space"];
        help_speed: Action::Speed(More) => ["+", "="], Action::Speed(Less) => ["-"];
        help_go_to: Action::GoTo => ["g"];
        help_restart: Action::Restart => ["0", "Home"];
        help_steer: Action::Steer(Less) => ["Up", "k"], Action::Steer(More) => ["Down", "j"];
        help_type_draw: Action::TypeDraw => ["u"];
        help_starts: Action::Starts => ["s"];
        help_seed: Action::NewSeed => ["r"];
        help_couple: Action::Couple => ["c"];
        help_crowd: Action::Crowd => ["w"];
        help_hide: Action::Hide => ["v"];
        help_dial: Action::Dial(Less) => [","], Action::Dial(More) => ["."];
        help_next_dial: Action::NextDial => [";"];
        help_zoom: Action::Zoom(More) => [">"], Action::Zoom(Less) => ["<"];
        help_pan: Action::PanAcross(Less) => ["Shift-Left"], Action::PanAcross(More) => ["Shift-Right"],
            Action::PanDown(Less) => ["Shift-Up"], Action::PanDown(More) => ["Shift-Down"];
        help_find: Action::Find => ["/"];
        help_follow: Action::Follow => ["f"];
        help_shading: Action::Mode => ["m"];
        help_figure: Action::Figure => ["d"];
        help_stops: Action::TypeStops(StopKind::Target) => ["t"], Action::TypeStops(StopKind::Avoided) => ["b"];
        help_pick: Action::Pick(Less) => ["1"], Action::Pick(More) => ["2"];
        help_select: Action::Select => ["Enter"];
        help_view: Action::View(More) => ["Tab"], Action::View(Less) => ["Shift-Tab"];
        help_page: Action::Page(More) => ["n"], Action::Page(Less) => ["p"];
        help_scroll: Action::Scroll(More) => ["J"], Action::Scroll(Less) => ["K"];
        help_fold: Action::Fold => ["F"];
        help_hint: Action::Hint => ["H"];
        help_edit: Action::Edit => ["e"], Action::Undo => ["z"];
        help_save: Action::Save => ["Ctrl-S"];
        help_save_as: Action::SaveAs => ["S"];
        help_export: Action::Export(Paper::Dark) => ["x"];
        help_export_light: Action::Export(Paper::Light) => ["X"];
        help_open: Action::Open => ["o"];
        help_ascii: Action::Ascii => ["a"];
        help_language: Action::Language => ["L"];
        help_help: Action::Help => ["?"];
        help_close: Action::Close => ["Esc"];
        help_quit: Action::Quit => ["q", "Ctrl-C"];
        help_suspend: Action::Suspend => ["Ctrl-Z"];
    }
};

const NAMED: [(&str, KeyCode); 12] = [
    ("Right", KeyCode::Right),
    ("Left", KeyCode::Left),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("PgDn", KeyCode::PageDown),
    ("PgUp", KeyCode::PageUp),
    ("Home", KeyCode::Home),
    ("Tab", KeyCode::Tab),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Backspace", KeyCode::Backspace),
    ("Space", KeyCode::Char(' ')),
];

/// The key of a name in the table, or of a single character.
pub fn parse(name: &str) -> Option<KeyEvent> {
    let mut letters = name.chars();
    match (name.split_once('-'), letters.next(), letters.next()) {
        (_, Some(letter), None) => Some(KeyCode::Char(letter).into()),
        (Some(("Shift", "Tab")), ..) => Some(KeyCode::BackTab.into()),
        (Some(("Shift", key)), ..) => Some(KeyEvent::new(parse(key)?.code, KeyModifiers::SHIFT)),
        (Some(("Ctrl", key)), ..) => {
            Some(KeyEvent::new(parse(&key.to_lowercase())?.code, KeyModifiers::CONTROL))
        }
        _ => NAMED.iter().find(|(known, _)| *known == name).map(|&(_, code)| code.into()),
    }
}

/// The key that was pressed, even if a Japanese input method has been left on.
pub fn narrowed(code: KeyCode) -> KeyCode {
    code.as_char().map_or(code, |letter| KeyCode::Char(numbers::narrow(letter)))
}

pub fn action(mut key: KeyEvent) -> Option<Action> {
    key.code = narrowed(key.code);
    // Shift is already in a character. Alt is what a quick Esc before a key looks like, and with
    // Ctrl it is how Windows reports AltGr.
    if key.modifiers.contains(KeyModifiers::ALT) {
        key.modifiers -= KeyModifiers::ALT | KeyModifiers::CONTROL;
    }
    if matches!(key.code, KeyCode::Char(_) | KeyCode::BackTab) {
        key.modifiers -= KeyModifiers::SHIFT;
    }
    let is_key = |name: &&str| {
        parse(name).is_some_and(|known| (known.code, known.modifiers) == (key.code, key.modifiers))
    };
    BINDINGS
        .iter()
        .flat_map(|binding| binding.actions)
        .find(|(_, names)| names.iter().any(is_key))
        .map(|entry| entry.0)
}

/// A key's name as the screen shows it.
pub fn shown(name: &str, ascii: bool) -> String {
    let arrows = [("Right", "→"), ("Left", "←"), ("Up", "↑"), ("Down", "↓")];
    let key = name.trim_start_matches("Shift-");
    match arrows.iter().find(|(word, _)| *word == key && !ascii) {
        Some((word, arrow)) => name.replace(word, arrow),
        None => name.to_owned(),
    }
}

/// The usual keys of some actions, run together: `↑↓`.
pub fn label(actions: &[Action], ascii: bool) -> String {
    let table = || BINDINGS.iter().flat_map(|binding| binding.actions);
    let names =
        actions.iter().filter_map(|action| table().find(|entry| entry.0 == *action)).map(|entry| entry.1[0]);
    let names: Vec<String> = names.map(|name| shown(name, ascii)).collect();
    let joined = names.join(if names.iter().all(|name| name.chars().count() == 1) { "" } else { "/" });
    joined.replace("/Shift-", if ascii { "/" } else { "" })
}

/// Where a key works.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    Lab,
    /// In the views that have a hint for it.
    View,
}

pub fn scope(action: Action) -> Scope {
    use Action::*;
    match action {
        Page(_) | Scroll(_) | Fold | Hint => Scope::Lab,
        Steer(_) | TypeDraw | Couple | Crowd | Dial(_) | NextDial | Zoom(_) | PanAcross(_) | PanDown(_)
        | Find | Follow | Mode | Figure | Pick(_) | Select | TypeStops(_) | Starts => Scope::View,
        Step(_) | TenSteps(_) | Play | Speed(_) | GoTo | Restart | NewSeed | Hide | View(_) | Edit | Undo
        | Export(_) | Save | SaveAs | Open | Ascii | Language | Help | Close | Quit | Suspend => {
            Scope::Everywhere
        }
    }
}

impl Binding {
    pub fn scope(&self) -> Scope {
        scope(self.actions[0].0)
    }

    /// The keys for the help screen.
    pub fn label(&self, ascii: bool) -> String {
        match self.actions {
            [(_, names)] => names.join(" "),
            pair => pair.iter().map(|(_, names)| shown(names[0], ascii)).collect::<Vec<_>>().join(" "),
        }
    }
}

/// Every key, as a Markdown table.
pub fn reference() -> String {
    let line = |binding: &Binding| {
        let keys = |(_, names): &(_, &[&str])| {
            names.iter().map(|name| format!("`{}`", shown(name, false))).collect::<Vec<_>>().join(" ")
        };
        let keys: Vec<String> = binding.actions.iter().map(keys).collect();
        format!("| {} | {} |\n", keys.join(" / "), (binding.help)(Language::English))
    };
    format!("| key | action |\n|---|---|\n{}", BINDINGS.iter().map(line).collect::<String>())
}

//! Reminders of keys: a word for the footer, and a phrase for the help.

use super::Direction::{Less, More};
use super::{Action, Phrase, StopKind};
use crate::words::Language;

#[derive(Clone, Copy)]
pub struct Hint {
    pub actions: &'static [Action],
    pub label: Phrase,
    /// What the keys do, in the view that gives this hint.
    pub meaning: Phrase,
}

macro_rules! hints {
    ($($name:ident: $actions:expr => $label:ident, $meaning:ident;)*) => {
        $(pub const $name: Hint = Hint { actions: $actions, label: Language::$label, meaning: Language::$meaning };)*
    };
}

pub const UP_AND_DOWN: &[Action] = &[Action::Steer(Less), Action::Steer(More)];
pub const DIAL: &[Action] = &[Action::Dial(Less), Action::Dial(More)];

hints! {
    STEP: &[Action::Step(More)] => hint_step, help_step;
    BACK: &[Action::Step(Less)] => hint_back, help_step;
    TAKE: &[Action::Step(More)] => hint_take, help_step;
    STEER: UP_AND_DOWN => hint_steer, does_steer;
    DRAW: &[Action::TypeDraw] => hint_draw, help_type_draw;
    PLAY: &[Action::Play] => hint_play, help_play;
    PAUSE: &[Action::Play] => hint_pause, help_play;
    SPEED: &[Action::Speed(More), Action::Speed(Less)] => hint_speed, help_speed;
    STARTS: &[Action::Starts] => hint_starts, help_starts;
    COUPLE: &[Action::Couple] => hint_couple, help_couple;
    CROWD: &[Action::Crowd] => hint_crowd, help_crowd;
    HIDE: &[Action::Hide] => hint_hide, help_hide;
    GO_TO: &[Action::GoTo] => hint_go_to, help_go_to;
    SEED: &[Action::NewSeed] => hint_seed, help_seed;
    ZOOM: &[Action::Zoom(Less), Action::Zoom(More)] => hint_zoom, does_zoom;
    FIND: &[Action::Find] => hint_find, help_find;
    SHADING: &[Action::Mode] => hint_shading, does_shading;
    SHARES: &[Action::Mode] => hint_shares, does_shares;
    STATE: UP_AND_DOWN => hint_state, does_state;
    SAMPLED: &[Action::Mode] => hint_choose, does_sampled_value;
    PICK_LEFT: &[Action::Pick(Less)] => hint_left, help_pick;
    PICK_RIGHT: &[Action::Pick(More)] => hint_right, help_pick;
    WHOSE_LISTS: &[Action::Mode] => hint_whose_lists, does_whose_lists;
    NEXT_JUMP: &[Action::Select] => hint_next_jump, does_next_jump;
    PLOTTED: UP_AND_DOWN => hint_choose, does_plotted;
    CELL: &[Action::Steer(Less), Action::Steer(More), Action::Zoom(Less), Action::Zoom(More)] => hint_cell, does_cell;
    FLIP: &[Action::Mode] => hint_transpose, does_flip;
    BUILD: &[Action::Select] => hint_build, does_build;
    NEXT_DIAL: &[Action::NextDial] => hint_next_dial, help_next_dial;
    DAMPING: DIAL => hint_damping, does_damping;
    ORDER: DIAL => hint_order, does_order;
    BY_WORDS: &[Action::Mode] => hint_by_words, does_unit;
    BY_LETTERS: &[Action::Mode] => hint_by_letters, does_unit;
    PATH_TO: &[Action::Find] => hint_path_to, does_path_to;
    SCALE: &[Action::Mode] => hint_scale, does_scale;
    WALK_IT: &[Action::Select] => hint_walk_it, does_walk_it;
    OTHER_RULE: &[Action::Mode] => hint_other_rule, does_other_rule;
    OTHER_SEED: &[Action::Mode] => hint_other_seed, does_other_seed;
    LEARN: &[Action::Select] => hint_learn, does_learn;
    RETURN: &[Action::Select] => hint_return, does_return;
    GUESSES: &[Action::Mode] => hint_guesses, does_guesses;
    TRY_IT: &[Action::Select] => hint_try_it, does_try_it;
    MARK: &[Action::Select] => hint_mark, does_mark;
    TARGETS: &[Action::TypeStops(StopKind::Target)] => hint_targets, does_targets;
    AVOIDED: &[Action::TypeStops(StopKind::Avoided)] => hint_avoided, does_avoided;
    EDIT: &[Action::Edit] => hint_edit_model, help_edit;
    ANSWER: &[Action::Select] => hint_answer, hint_answer;
    HINT: &[Action::Hint] => hint_hint, help_hint;
    NEXT_PAGE: &[Action::Page(More)] => hint_next_page, help_page;
    UNFOLD: &[Action::Fold] => hint_unfold, help_fold;
    SCROLL: &[Action::Scroll(More), Action::Scroll(Less)] => hint_scroll, help_scroll;
    SAVE: &[Action::Save] => hint_save, help_save;
    SAVE_AS: &[Action::SaveAs] => hint_save_as, help_save_as;
    VIEW: &[Action::View(More)] => hint_view, help_view;
    OPEN: &[Action::Open] => hint_open, help_open;
    HELP: &[Action::Help] => hint_help, help_help;
    QUIT: &[Action::Quit] => hint_quit, help_quit;
    CANCEL: &[Action::Close] => hint_cancel, help_close;
    CLOSE: &[Action::Close] => hint_close, help_close;
}

/// `next` names the figure that the key turns to, and `meaning` says what figures there are.
pub fn figure(next: Phrase, meaning: Phrase) -> Hint {
    Hint { actions: &[Action::Figure], label: next, meaning }
}

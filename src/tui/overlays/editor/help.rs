//! What the help says while the editor is open.

use super::Focus;
use crate::scenario::edit::Part;
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;

pub fn guide(focus: Focus, context: &DrawContext) -> Guide {
    let (words, part) = (context.words, focus.cell.part);
    let (has_states, is_table) = (focus.state().is_some(), part != Part::Rules);
    let add = match part {
        Part::Rules => words.editing_add_rule(),
        Part::Parameters => words.editing_add_parameter(),
        _ => words.editing_add_state(),
    };
    let keys = [
        (is_table, "0-9", words.editing_type()),
        (true, "Enter", if part == Part::Edges { words.editing_add_edge() } else { words.editing_rewrite() }),
        (is_table, "+ - > <", words.editing_nudge()),
        (part != Part::Parameters, "d", words.editing_clear()),
        (part == Part::Edges, "o", words.editing_one_way()),
        (has_states || part == Part::Rules || focus.parameter().is_some(), "a D", add),
        (has_states, "R", words.editing_rename()),
        (true, "T", words.editing_title()),
        (focus.editable.grids.len() > 1, "m", words.editing_page()),
        (is_table, "/", words.editing_find()),
        (true, "z", words.editing_undo()),
        (true, "Ctrl-S S", words.editing_save()),
        (true, "Tab Space", words.editing_view()),
        (true, "Esc", words.editing_close()),
    ];
    let keys = keys.into_iter().filter(|key| key.0).map(|(_, keys, meaning)| (keys.to_owned(), meaning));
    let about = [words.part_guide(part)].into_iter().chain(is_table.then(|| words.editing_paste()));
    Guide { keys: keys.collect(), ..Guide::new(words.sentences(&Vec::from_iter(about))) }
}

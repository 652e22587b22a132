//! The labels of the model editor.

use super::Language;
use crate::scenario::edit::{Part, RuleLine};

phrases! {
    editor_title() => "Edit", "編集";
    part_moves() => "Transitions", "遷移";
    part_edges() => "Edges", "辺";
    part_emissions() => "Emissions", "出力";
    part_target() => "Target", "目標分布";
    part_parameters() => "Parameters", "パラメータ";
    part_jumps() => "Jumps", "はしごとすべり台";

    part_rules() => "Rules", "規則";
    rules_states() => "states", "状態";
    rules_move(number: usize) => "move {number}", "動き {number}";
    rules_values() => "values", "値";

    corner_from_to() => "from ╲ to", "元 ╲ 先";
    corner_to_from() => "to ╲ from", "先 ╲ 元";
    corner_emits() => "emits", "記号";
    corner_state() => "state", "状態";
    corner_square() => "square", "マス";
    weight_of(state: &str) => "weight of {state}", "{state} の重み";
    jump_from(square: &str) => "jump from {square}", "マス {square} の行き先";
    strip_weight() => "weight", "重み";
    strip_jump() => "leads to", "行き先";

    parameter_damping() => "damping", "ダンピング";
    parameter_nodes() => "nodes", "ノード数";
    parameter_neighbors() => "neighbors", "隣接数";
    parameter_links() => "links", "リンク数";
    parameter_probability() => "probability", "確率";
    parameter_squares() => "squares", "マスの数";
    parameter_die() => "die", "サイコロの面";
    parameter_finish() => "finish", "上がり方";
    parameter_cards() => "cards", "枚数";
    parameter_method() => "method", "切り方";
    parameter_order() => "order", "次数";
    parameter_unit() => "unit", "単位";

    ask_new_state() => "Name of the new state", "新しい状態の名前";
    ask_row() => "Go to the row", "移動先の行";
    ask_column() => "Go to the column", "移動先の列";
    example_chance() => "such as 0.4, 1/3 or 35%", "例: 0.4、1/3、35%";
    example_weight() => "a weight; 0 for none", "重み (0 でなし)";

    hint_move() => "move", "移動";
    hint_type() => "type", "入力";
    hint_rewrite() => "rewrite", "書き換え";
    hint_nudge() => "nudge", "増減";
    hint_nudge_finely() => "finely", "微調整";
    hint_switch() => "switch", "切替";
    hint_clear() => "clear", "消去";
    hint_add_edge() => "add edge", "辺を追加";
    hint_remove_edge() => "cut edge", "辺を削除";
    hint_add_state() => "add state", "状態を追加";
    hint_remove_state(name: &str) => "remove {name}", "{name} を削除";
    hint_one_way() => "one-way", "一方通行";
    hint_two_way() => "two-way", "双方向";
    hint_take_back() => "undo", "戻す";
}

impl Language {
    pub fn part(self, part: Part) -> String {
        match part {
            Part::Moves => self.part_moves(),
            Part::Edges => self.part_edges(),
            Part::Emissions => self.part_emissions(),
            Part::Target => self.part_target(),
            Part::Parameters => self.part_parameters(),
            Part::Jumps => self.part_jumps(),
            Part::Rules => self.part_rules(),
        }
    }

    pub fn rule_line(self, line: RuleLine) -> String {
        match line {
            RuleLine::States => self.rules_states(),
            RuleLine::Move(number) => self.rules_move(number),
            RuleLine::Values => self.rules_values(),
        }
    }

    /// The name of the parameter that a scenario sets with `key`.
    pub fn parameter(self, key: &str) -> String {
        match key {
            "damping" => self.parameter_damping(),
            "nodes" => self.parameter_nodes(),
            "neighbors" | "neighbours" => self.parameter_neighbors(),
            "links" => self.parameter_links(),
            "probability" => self.parameter_probability(),
            "squares" => self.parameter_squares(),
            "die" => self.parameter_die(),
            "finish" => self.parameter_finish(),
            "cards" => self.parameter_cards(),
            "method" => self.parameter_method(),
            "order" => self.parameter_order(),
            "unit" => self.parameter_unit(),
            _ => key.to_owned(),
        }
    }
}

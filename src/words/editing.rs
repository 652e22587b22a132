//! The labels of the model editor.

use super::Language;
use crate::scenario::Blank;
use crate::scenario::edit::{Part, RuleLine};

phrases! {
    editor_title() => "Edit", "編集";
    part_moves() => "Transitions", "遷移";
    part_edges() => "Edges", "辺";
    part_emissions() => "Emissions", "出力";
    part_initial() => "Initial", "初期分布";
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
    ask_new_variable() => "Name of the new variable", "新しい変数の名前";
    ask_new_parameter() => "Name of the new parameter", "新しいパラメータの名前";
    ask_name() => "New name", "新しい名前";
    ask_title() => "Title", "題名";
    ask_about() => "Description", "説明";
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
    hint_remove(name: &str) => "remove {name}", "{name} を削除";
    hint_one_way() => "one-way", "一方通行";
    hint_two_way() => "two-way", "双方向";
    hint_take_back() => "undo", "戻す";
    hint_rename() => "rename", "改名";
    hint_title() => "title", "題名";
    hint_add_move() => "add move", "動きを追加";
    hint_add_variable() => "add variable", "変数を追加";
    hint_add_parameter() => "add parameter", "パラメータを追加";

    new_chain() => "New chain", "新しい連鎖";
    new_network() => "New network", "新しいネットワーク";
    new_rules() => "New rules", "新しい規則";
    about_new_chain() => "Name the states, and then type or paste the chance of each step.", "状態に名前を付け、各ステップの確率を入力するか貼り付けます。";
    about_new_network() => "Name the nodes, and then join them with edges.", "ノードに名前を付け、辺でつなぎます。";
    about_new_rules() => "Begin with a walk on a line, and rewrite its moves, such as i + 1 with chance p.", "直線上のウォークから始め、「確率 p で i + 1 へ」のような動きを書き換えます。";
    not_there_yet(file: &str) => "There is no {file} yet: Ctrl-S will save this model there.", "{file} はまだありません。Ctrl-S でこのモデルをそこに保存します。";
    states_prompt() => "Names of the states", "状態の名前";
    nodes_prompt() => "Names of the nodes", "ノードの名前";
    names_advice() => "such as Sun, Cloud, Rain; Enter alone gives A, B, C", "例: 晴れ、くもり、雨 (空のままなら A、B、C)";
    save_as_prompt() => "Save under the name", "名前を付けて保存";
    save_as_advice() => "It goes in the working folder, with .toml added.", "作業フォルダに、.toml を付けて保存します。";
    offer_save_as() => ". S saves it under a name of your own.", "。S で好きな名前を付けて保存できます。";

    guide_moves() => "Each entry is the chance of a step from one state to another, and the chances from each state sum to 1. When you type one, those that you have not typed give way.", "各欄は、ある状態から別の状態へ1ステップで進む確率です。各状態から出る確率の合計は 1 で、一つ入力すると、未入力の欄が自動で調整されます。";
    guide_edges() => "Each entry is the weight of the edge between two nodes. The walker takes an edge in proportion to its weight.", "各欄は二つのノードを結ぶ辺の重みです。ウォーカーは重みに比例した確率で辺を選びます。";
    guide_emissions() => "Each entry is the chance that the row's hidden state shows the column's symbol. Each row sums to 1.", "各欄は、行の隠れ状態が列の記号を出す確率です。各行の合計は 1 です。";
    guide_bells() => "Each hidden state shows a number from a normal distribution, with this mean and standard deviation. Press Enter to type a negative mean.", "各隠れ状態は、この平均と標準偏差の正規分布に従う数を出します。負の平均は Enter を押してから入力します。";
    parameter_deviation() => "deviation", "標準偏差";
    guide_initial() => "Each entry is the chance that the hidden chain begins in that state. They sum to 1.", "各欄は、隠れた連鎖がその状態から始まる確率です。合計は 1 です。";
    guide_target() => "The sampler visits each state in proportion to its weight here.", "サンプラーは、ここの重みに比例した割合で各状態を訪れます。";
    guide_parameters() => "These numbers can be used by name in the model's expressions.", "これらの数は、モデルの式の中で名前で使えます。";
    guide_jumps() => "Each entry is the square that a ladder or a chute leads to.", "各欄は、はしごやすべり台の行き先のマスです。";
    guide_rules() => "The states are all the values of the variables, such as i in 0..N. A move gives their next values (to), its chance, and perhaps a condition (when). What is left of the chances stays put. outside may be stay, skip or wrap, for a move past the end.", "状態は、i in 0..N のような変数の値すべてです。動きには、次の値 (to)、確率 (chance)、必要なら条件 (when) を書きます。残りの確率ではその場にとどまります。端を越える動きは outside (stay、skip、wrap) で扱います。";
    editing_paste() => "You can paste a block of cells from a spreadsheet. A table with names replaces the whole model.", "表計算ソフトのセル範囲を貼り付けられます。名前つきの表なら、モデル全体を置き換えます。";
    editing_type() => "type a number, such as 0.4, 1/3 or 35%, and then Enter", "0.4、1/3、35% のような数を入力し、Enter で決定";
    editing_rewrite() => "rewrite the entry, which may be an expression", "欄を書き換える (式も使えます)";
    editing_add_edge() => "add the edge, or type its weight", "辺を追加する、または重みを入力する";
    editing_nudge() => "raise or lower the entry a little, or very little", "値を少し、またはごくわずかに増減する";
    editing_clear() => "clear the entry", "欄を消去する";
    editing_one_way() => "make the edge one-way, or two-way again", "辺を一方通行にする、または元に戻す";
    editing_add_state() => "add a state, remove this one", "状態を追加する、この状態を削除する";
    editing_add_rule() => "add a move, remove this one; on the first line, add a variable", "動きを追加する、削除する (最初の行では変数を追加)";
    editing_add_parameter() => "add a parameter, remove this one", "パラメータを追加する、削除する";
    editing_rename() => "rename this state", "この状態の名前を変える";
    editing_title() => "change the title and the description", "題名と説明を変える";
    editing_page() => "go to the editor's next table", "次の表へ移る";
    editing_find() => "go to an entry by name", "名前で欄を探す";
    editing_undo() => "undo the last edit", "直前の編集を元に戻す";
    editing_save() => "save, save under a name", "保存する、名前を付けて保存する";
    editing_view() => "change or play the view above, which follows each edit", "上の画面を切り替える、再生する (編集はすぐ反映されます)";
    editing_close() => "close the editor, and keep the edits", "編集内容を残したまま閉じる";
}

impl Language {
    pub fn part(self, part: Part) -> String {
        match part {
            Part::Moves => self.part_moves(),
            Part::Rates => self.part_rates(),
            Part::Edges => self.part_edges(),
            Part::Emissions | Part::Bells => self.part_emissions(),
            Part::Initial => self.part_initial(),
            Part::Target => self.part_target(),
            Part::Parameters => self.part_parameters(),
            Part::Jumps => self.part_jumps(),
            Part::Rules => self.part_rules(),
        }
    }

    pub fn part_guide(self, part: Part) -> String {
        match part {
            Part::Moves => self.guide_moves(),
            Part::Rates => self.guide_rates(),
            Part::Edges => self.guide_edges(),
            Part::Emissions => self.guide_emissions(),
            Part::Bells => self.guide_bells(),
            Part::Initial => self.guide_initial(),
            Part::Target => self.guide_target(),
            Part::Parameters => self.guide_parameters(),
            Part::Jumps => self.guide_jumps(),
            Part::Rules => self.guide_rules(),
        }
    }

    pub fn blank_title(self, kind: Blank) -> String {
        match kind {
            Blank::Chain => self.new_chain(),
            Blank::Network => self.new_network(),
            Blank::Rules => self.new_rules(),
        }
    }

    pub fn blank_about(self, kind: Blank) -> String {
        match kind {
            Blank::Chain => self.about_new_chain(),
            Blank::Network => self.about_new_network(),
            Blank::Rules => self.about_new_rules(),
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
            "means" => self.mean_column(),
            "deviations" => self.parameter_deviation(),
            "unit" => self.parameter_unit(),
            _ => key.to_owned(),
        }
    }
}

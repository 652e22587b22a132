//! The words of a lab, and of saving and reloading.

use super::Language;

phrases! {
    name_prompt() => "Your name", "あなたの名前";
    name_advice() => "Answers are saved under it. Esc saves none.", "解答をこの名前で保存します。Esc で保存せず続行";
    kept_in(file: &str) => "answers in {file}", "保存先 {file}";
    not_kept() => "answers not saved: Ctrl-S", "解答は未保存: Ctrl-S";
    could_not_keep() => "Not saved:", "保存できません:";
    number_here() => "a number, a fraction or a calculation", "数、分数、計算式を入力";
    write_here() => "a sentence or two", "1、2文で書いてください";
    enter_to_answer() => "Enter to answer", "Enter で解答";
    not_a_number() => "Type a number, such as 0.25, 1/4, 25% or 0.5*0.5.", "0.25、1/4、25%、0.5*0.5 のように入力してください。";
    pick_first() => "Press a choice's digit first.", "先に選択肢の数字を押してください。";
    skipped_page(page: usize) => "Page {page} is still open, so this model's answers stay hidden.", "{page} ページが未解答なので、このモデルの答えは隠れたままです。";
    answer_first() => "Answer the question first: Enter goes back to it.", "先に解答してください。Enter で問題に戻ります。";
    until_answered() => "hidden until you answer", "解答すると表示されます";
    right() => "Right.", "正解です。";
    wrong() => "Not quite.", "不正解です。";
    is_wrong(answer: &str) => "{answer} is not right.", "{answer} は不正解です。";
    attempts_left(count: usize) => "Attempts left: {count}.", "あと {count} 回解答できます。";
    attempts_allowed(count: usize) => "{count} attempts", "解答は {count} 回まで";
    hint_lead() => "Hint:", "ヒント:";
    no_hint() => "This page has no hint.", "このページにヒントはありません。";
    renumbered() => "Your name gives you other numbers, so the marked questions are open again.", "名前に応じて数値が変わったため、採点のある問題は解き直しになります。";
    observed_title() => "The model is hidden: this is only its walk", "モデルは非表示です。ウォークだけを示します";
    noted() => "Noted.", "記録しました。";
    answer_is(value: &str) => "The answer is {value}.", "答えは {value} です。";
    goal_met() => "Goal met.", "目標達成です。";
    goal_met_earlier() => "You met this goal earlier.", "この目標は前に達成しています。";
    finish_the_row() => "Finish the row, or move off it.", "行の残りを入力するか、別の行へ移ってください。";
    goal_standing(what: &str, now: &str, wanted: &str) => "{what}: {now} (goal: {wanted})", "{what}: {now} (目標: {wanted})";
    long_run_of(state: &str) => "long run of {state}", "{state} の長期の割合";
    goal_ergodic() => "ergodic", "エルゴード的";
    goal_yes() => "yes", "はい";
    goal_no() => "no", "いいえ";
    last_page() => "That was the last page.", "これが最後のページです。";
    lab_done(done: usize, all: usize) => "The end. You have done {done} of {all} tasks.", "おしまいです。課題 {all} 個のうち {done} 個を終えました。";
    hint_commit() => "commit", "解答する";
    hint_explore() => "to the simulation", "シミュレーションへ";
    hint_answer() => "answer", "解答";
    hint_next_page() => "next page", "次のページ";
    hint_unfold() => "show the page", "ページを開く";
    lab_invitation() => "Press → to step, or Space to play.", "→ で進む、Space で再生します。";
    hint_scroll() => "scroll", "スクロール";

    edited() => "edited", "編集中";
    before_edits() => "before", "変更前";
    nothing_to_undo() => "There is no edit to undo.", "元に戻せる編集はありません。";
    nothing_to_save() => "Everything is saved already.", "すべて保存済みです。";
    reloaded(file: &str) => "Reloaded {file}", "{file} を読み込み直しました";
    broken_title() => "The file has a mistake, so the last good model runs on", "ファイルに誤りがあるため、直前のモデルで続けます";
    outdated_title() => "The file has changed on disk", "ファイルが他で変更されました";
    outdated() => "Your edits are kept. Ctrl-S asks what to do; undoing them with z reloads it.", "編集内容は残っています。Ctrl-S で保存方法を選ぶか、z で元に戻すと読み込み直します。";
    unsaved_title() => "There are unsaved edits", "保存していない編集があります";
    lost_answers_title() => "Some answers could not be saved", "保存できていない解答があります";
    typed_answer_title() => "An answer is typed, and not committed", "入力途中の解答があります";
    choose_answer() => "show me the answer", "その解答を表示する";
    choose_drop() => "drop it", "破棄する";
    resume_title() => "This name has been used", "この名前は使用済みです";
    file_exists(file: &str, answers: usize) => "The file {file} exists already. Answers in it: {answers}. Is it yours?", "{file} はすでにあり、解答が {answers} 件入っています。あなたのファイルですか。";
    choose_resume() => "yes, resume it", "はい、続きから再開する";
    choose_other_name() => "no, I will type another name", "いいえ、別の名前を入力する";
    readings_title(file: &str) => "How should {file} be read?", "{file} の読み方を選んでください";
    reading_gives(nodes: &str, edges: &str) => "This gives {nodes} nodes and {edges} edges", "この読み方では、ノード {nodes} 個と辺 {edges} 本になります";
    choose_save() => "save them", "保存する";
    choose_retry() => "try again", "もう一度試す";
    choose_discard() => "discard them", "破棄する";
    choose_copy() => "save under a new name", "別の名前で保存する";
    choose_overwrite() => "overwrite the other change", "他の変更を上書きする";
    choose_stay() => "go back", "戻る";
}

impl Language {
    /// A network measure, by its key in a lab's file.
    pub fn measure_name(self, key: &str) -> String {
        match key {
            "nodes" => self.nodes(),
            "edges" => self.edges(),
            "mean_degree" => self.mean_degree(),
            "components" => self.components(),
            "largest_component" => self.largest_component(),
            "clustering" => self.clustering(),
            "transitivity" => self.transitivity(),
            "mean_path" => self.mean_path(),
            "diameter" => self.diameter(),
            _ => key.to_owned(),
        }
    }
}

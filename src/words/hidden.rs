//! The labels of hidden models.

phrases! {
    view_hidden() => "Hidden", "隠れ状態";
    hidden_states() => "Hidden states", "隠れ状態";
    emissions_title() => "What each state emits", "各状態が出す記号";
    observations_title() => "What is seen, and what it suggests", "観測と、そこからの推定";
    seen() => "seen", "観測";
    truth() => "truth", "真の状態";
    viterbi() => "Viterbi", "ビタビ";
    mistakes() => "mistakes", "誤り";
    viterbi_score(right: &str, all: &str) => "Viterbi has {right} of {all} right", "ビタビの正解は {all} 個中 {right} 個";
    viterbi_recent_score(right: &str, all: &str) => "Viterbi has {right} of the last {all} right", "ビタビの正解は直近 {all} 個中 {right} 個";
    guesses_hidden() => "Your guess first. Press m for the model's.", "まず自分で予想しましょう。m でモデルの推定を表示します。";
    learned_from(count: &str) => "Learned from {count} observations", "{count} 個の記号から学習";
    guessed_state(number: usize) => "?{number}", "?{number}";
    few_symbols() => "1,000 or more teach it better", "1,000 個以上あるとよく学べます";
    any_order() => "its states may come in any order", "状態の順序は入れ替わることがあります";
    true_model() => "The true moves and emissions", "真の遷移と出力";
    likelihood_title(now: f64) => "Log likelihood, an update a step: {now:.1}", "対数尤度 (1ステップで1回更新): {now:.1}";
    true_likelihood(value: f64) => "the true model has {value:.1}", "真のモデルでは {value:.1}";
    hint_learn() => "learn", "学習";
    hint_return() => "return", "戻る";
    hint_guesses() => "guesses", "推定";
}

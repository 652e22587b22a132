//! The words of samplers, and of their views.

phrases! {
    histogram_title() => "Visits against the target", "訪問の割合と目標";
    target_key() => "target", "目標";
    rejected_key() => "× rejected", "× 棄却";
    accepted_count(accepted: &str, proposed: &str) => "{accepted} of {proposed} accepted", "{proposed} 回中 {accepted} 回採択";
    acceptance_rate() => "Acceptance rate", "採択率";
    proposal_title(from: &str, to: &str) => "Proposed: {from} → {to}", "提案: {from} → {to}";
    outside_the_states() => "outside", "範囲の外";
    proposal_test(ratio: &str, rule: &str, chance: &str, test: &str) =>
        "The ratio is r = {ratio}.\nThe chance is {rule} = {chance}.\nThe draw is {test}.",
        "比は r = {ratio}。\n確率は {rule} = {chance}。\n乱数は {test}。";
    never_accepted() => "There is no such state, so its chance is 0.", "そのような状態はないので、確率は 0 です。";
    always_accepted() => "Such a proposal is always accepted.", "このような提案は必ず採択されます。";
    gibbs_step() => "One variable is drawn from the target, given the rest.", "他の変数を固定し、一つの変数を目標から引きます。";
    accepted(to: &str) => "Accepted: the walker is at {to}.", "採択: {to} へ進みます。";
    rejected(at: &str) => "Rejected: {at} counts again.", "棄却: {at} をもう1回数えます。";

    view_sampler() => "Sampler", "標本";
    samples_title() => "The draws, over the target", "標本と目標";
    grid_of_samples(across: &str, up: &str) => "→ {across}  ↑ {up}  grey: target", "→ {across}  ↑ {up}  灰色: 目標";
    sampler_invitation() => "Each step proposes a move, and tests it.", "1ステップごとに移動を提案し、採否を決めます。";
    estimates_title(draws: &str) => "From {draws} draws", "{draws} 個の標本から";
    estimated() => "estimate", "推定";
    mean_of_draws(value: &str) => "mean of {value}", "{value} の平均";
    share_accepted() => "accepted", "採択率";
    effective_draws() => "effective draws", "有効標本数";
    traces_title(value: &str) => "{value} in each chain", "各連鎖の {value}";
    running_means() => "Each chain's mean so far", "各連鎖のここまでの平均";
    r_hats_title() => "R-hat: 1 if the chains agree", "R-hat: 連鎖が一致すれば 1";
    autocorrelation_title() => "Autocorrelation, by lag", "ラグごとの自己相関";
    tuning_title(parameter: &str) => "Against {parameter}", "{parameter} を変えると";
    efficiency_key(best: &str) => "efficiency, best at {best}", "効率 (最良は {best})";
    bayes_title() => "Bayes' rule", "ベイズの定理";
    prior_key() => "prior", "事前";
    likelihood_key() => "likelihood", "尤度";
    posterior_key() => "posterior", "事後";
    hint_figure() => "figure", "図";
    does_sampler_figure() => "turn to the means, R-hat, autocorrelation, tuning, or Bayes' rule", "平均、R-hat、自己相関、調整、ベイズの定理の図を切り替える";
    does_sampled_value() => "choose the value whose mean is estimated", "平均を推定する値を選ぶ";
    guide_sampler() => "Each lane is a chain that wanders over the target, so its states are draws from it. They estimate a mean. On a grid the true answers are known too, so each estimate stands beside its exact value.", "各レーンは目標の上を動く連鎖で、その状態が標本になります。標本から平均を推定します。格子の上では真の値も分かるので、推定値の隣に厳密な値を示します。";
    term_r_hat() => "R-hat", "R-hat";
    means_r_hat() => "How much the chains differ, against how much each varies. Above 1.01 they disagree. Chains that are all stuck at one peak agree, and fool it.", "連鎖どうしの違いを、各連鎖のばらつきと比べた値です。1.01 を超えると不一致です。すべてが同じ山に閉じ込められると、一致して見えます。";
    means_effective_draws() => "A draw is like the one before it, so many draws are worth fewer independent ones. This is how many.", "標本は直前の標本に似ているため、独立な標本に換算すると数が減ります。その換算後の数です。";
    term_efficiency() => "efficiency", "効率";
    means_efficiency() => "The effective draws that one step is worth. It is plotted as a share of the best.", "1ステップあたりの有効標本数です。図では最良の値に対する割合で示します。";

    view_people() => "People", "人で標本";
    which_is_better(category: &str) => "Which is the better {category}? Press 1 or 2.", "より「{category}」らしいのはどちら? 1 か 2 を押します。";
    your_choices(count: &str) => "Your {count} choices", "あなたの選択 {count} 回";
    simulated_choices(count: &str) => "Simulated: {count}", "模擬の人: {count} 回";
    simulated_belief() => "Its true belief", "模擬の人の真の信念";
    hint_left() => "left", "左";
    hint_right() => "right", "右";
    help_pick() => "pick the left or the right of two shapes", "二つの形の左か右を選ぶ";
    guide_people() => "One shape is the last that was picked, and the other is a proposal. If you pick in proportion to how well each fits, your choice is Barker's rule, and the shapes that you pick are draws from your own idea of the category. A step lets a simulated person pick, whose belief is known, so you can see the method recover it.", "一方は直前に選んだ形、もう一方は提案です。らしさに比例して選ぶなら、その選択はバーカーの規則になり、選んだ形はあなたの持つ概念からの標本になります。ステップを進めると、信念の分かっている模擬の人が選ぶので、この方法で信念が復元できることを確かめられます。";
}

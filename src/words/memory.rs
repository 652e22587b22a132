//! The labels of memory search.

phrases! {
    view_recall() => "Recall", "想起";
    view_yours() => "Yours", "自分";
    no_list_yet() => "Press Enter to make a list of your own.", "Enter を押して、自分のリストを作りましょう。";
    censored_title() => "The walk, and what is said aloud", "ウォークと、声に出す名前";
    censored_key() => "(a repeat)  [in no category]", "(繰り返し)  [カテゴリー外]";
    reported(name: &str) => "{name} is new, so it joins the list.", "{name} は初めてなので、リストに加わります。";
    repeated(name: &str) => "{name} has been said already: time passes in silence.", "{name} はもう答えたので、黙ったまま時間が過ぎます。";
    outside(name: &str) => "{name} is in no category: time passes in silence.", "{name} はカテゴリー外なので、黙ったまま時間が過ぎます。";
    list_title(count: usize) => "The list: {count}, with times", "リスト: {count} 個と反応時間";
    switches(count: usize, size: f64) => "► switches {count}, clusters {size:.1}", "► 切替 {count}、まとまり {size:.1}";
    profile_title() => "Time around a switch", "切替の前後の反応時間";
    at_switch() => " 1 ►", " 1 ►";
    mean_time() => "mean", "平均";
    simulated_lists(count: usize) => "{count} walks", "{count} 回の試行";
    people() => "people", "人間";
    people_credit() => "people: Zemla et al., 2020", "人間: Zemla ほか (2020)";
    hint_try_it() => "try it", "やってみる";
    hint_try_again() => "try again", "もう一度";
    trial_title() => "Try it yourself", "自分でやってみる";
    trial_instructions() => "Name as many animals as you can in 60 seconds, with Enter after each. The clock starts with your first key.", "60秒でできるだけ多くの動物を挙げ、一つごとに Enter を押してください。最初のキーで計時が始まります。";
    trial_over() => "Done. Did you pause longest at the switches (►)? A ? marks an item in no category.", "終了です。切替 (►) のところで長く止まりましたか。? はカテゴリー外の項目です。";
    items_so_far(count: usize) => "{count} so far", "現在 {count} 個";
    your_list(count: usize) => "Your {count}, in seconds", "あなたの {count} 個 (秒)";
    model_list(count: usize) => "The model's first {count}, in steps", "モデルの最初の {count} 個 (ステップ)";
    hint_next_item() => "next item", "次の項目";
    hint_stop() => "stop", "やめる";
}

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

    slipped(name: &str) => "{name} has been said, but the monitor fails, and it is said again.", "{name} はもう答えましたが、チェックが働かず、もう一度言います。";
    not_a_diagnosis() => "Simulated, not a diagnosis", "模擬であり、診断ではない";
    mean_of_lists() => "a mean list", "リストの平均";
    intact() => "intact", "元";
    damaged() => "now", "今";
    different_words() => "words", "語の数";
    repeats() => "repeats", "繰り返し";
    cluster_size() => "cluster size", "まとまり";

    view_forager() => "Forager", "採餌";
    looking_near(word: &str) => "Forager: looks near {word}", "採餌者: {word} の近くを探す";
    looking_anywhere() => "Forager: gives up, looks anywhere", "採餌者: 見切りをつけ、全体を探す";
    only_walking() => "Walker: decides nothing", "ウォーカー: 何も決めない";
    leave_time(leave: f64, mean: f64) => "leave time {leave:.1}, mean time {mean:.1}", "離脱時 {leave:.1}、平均 {mean:.1}";
    guide_forager() => "Two searchers list the animals of one network. The forager tries the neighbours of its last word, and looks anywhere once a silence is longer than usual. The walker only wanders. Both are slow at a switch, so that pause cannot tell them apart.", "二つの探索者が同じネットワークの動物を挙げます。採餌者は直前の語の隣を探し、沈黙がふだんより長くなると全体を探します。ウォーカーはさまようだけです。どちらも切替で遅くなるので、その間だけでは区別できません。";
    term_leave_time() => "leave time", "離脱時の反応時間";
    means_leave_time() => "The response time of the last word before a switch. An ideal forager leaves when that has risen to the mean time.", "切替の直前の語の反応時間です。理想的な採餌者は、これが平均に達したときに離れます。";

    view_infer() => "Infer", "推測";
    inferred_title(edges: usize) => "The guess: {edges} edges", "推測: 辺 {edges} 本";
    edges_found(found: usize, all: usize, wrong: usize) => "{found} of {all} true, {wrong} false (red)", "正 {found}/{all}、誤 {wrong} (赤)";
    true_network(lists: usize) => "The truth behind {lists} lists", "{lists} 個のリストを生んだ真の姿";
    the_lists(lists: usize) => "The lists: {lists}", "リスト: {lists} 個";
    move_of(step: usize, all: usize) => "Move {step} of {all}", "{all} 手中 {step} 手目";
    climb_invitation() => "The first guess joins all neighbours in the lists. Each step adds or removes one edge.", "最初はリストで隣り合う語をすべて結びます。1ステップごとに辺を1本足すか除きます。";
    edge_goes_in(edge: &str, factor: &str) => "{edge} goes in, which makes the lists {factor} times as likely.", "{edge} を足すと、リストの尤度が {factor} 倍になります。";
    edge_goes_out(edge: &str, factor: &str) => "{edge} goes out, which makes the lists {factor} times as likely.", "{edge} を除くと、リストの尤度が {factor} 倍になります。";
    climb_over() => "No single edge helps any more.", "もう、どの1本を変えても良くなりません。";
    climb_title() => "Log likelihood, by move", "手ごとの対数尤度";
    no_list_to_infer() => "There is no list yet. Make one in the view called Yours, or press m.", "まだリストがありません。「自分」のビューで作るか、m を押してください。";
    hint_whose_lists() => "whose lists", "誰のリスト";
    does_whose_lists() => "switch between simulated lists and your own", "模擬のリストと自分のリストを切り替える";
    guide_infer() => "U-INVITE looks for the network on which a censored walk would most likely give some lists. It tries one edge at a time, and keeps each change that makes the lists likelier. Simulated lists come from a small part of the model, so the guess can be checked against the truth.", "U-INVITE は、与えられたリストをウォークが最も生みやすいネットワークを探します。辺を1本ずつ試し、尤度が上がる変更だけを残します。模擬のリストはモデルの一部から作るので、推測を真の姿と比べられます。";
}

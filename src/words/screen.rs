//! The labels of the frame, the overlays, and the Walk and Compare views.

use super::Language;
use crate::scenario::Topic;

impl Language {
    pub fn topic(self, topic: Topic) -> String {
        match topic {
            Topic::Labs => self.topic_labs(),
            Topic::Chains => self.topic_chains(),
            Topic::Rules => self.topic_rules(),
            Topic::Games => self.topic_games(),
            Topic::Samplers => self.topic_samplers(),
            Topic::Networks => self.topic_networks(),
            Topic::Sequences => self.topic_sequences(),
        }
    }
}

phrases! {
    topic_labs() => "Guided labs", "実習";
    topic_new() => "Build your own", "自分で作る";
    topic_chains() => "Small chains", "小さな連鎖";
    topic_rules() => "Walks and urns", "ウォークと壺";
    topic_games() => "Games and cards", "ゲームとカード";
    topic_samplers() => "Samplers", "サンプラー";
    topic_networks() => "Networks", "ネットワーク";
    topic_sequences() => "Symbols and words", "記号と言葉";
    topic_files() => "Your files", "ファイル";

    view_walk() => "Walk", "ウォーク";
    view_compare() => "Compare", "比較";
    seed(seed: u64) => "seed {seed}", "シード {seed}";
    paused() => "paused", "停止中";
    speed(rate: &str) => "{rate}/s", "毎秒{rate}";
    full_speed() => "full speed", "最高速";
    seeking(step: &str) => "going to {step}", "{step} へ移動中";
    lagging(step: &str) => "at t = {step}", "t = {step} 時点";
    opening(name: &str) => "Opening {name}…", "{name} を開いています…";
    saved(file: &str) => "Saved {file}", "{file} に保存しました";
    too_small() => "Enlarge the window", "画面を広げてください";
    note_line(note: &str) => "Note: {note}", "注: {note}";

    notes_again() => " (? shows this again)", " (? で再表示できます)";

    network() => "Network", "ネットワーク";
    chain() => "Chain", "連鎖";
    neighborhood(count: &str) => "near the walker, of {count} nodes", "全 {count} ノードのうちウォーカーの周辺";
    around(name: &str) => "around {name}", "{name} の周辺";
    near_edges_only() => "only edges near the walker", "ウォーカー付近の辺のみ";
    more(count: &str) => "+{count} more", "他 {count}";
    top(title: &str, count: usize) => "{title}, top {count}", "{title} (上位 {count})";
    share_of_visits() => "Share of visits", "訪問の割合";
    now() => "now", "現在";
    long_run() => "long run", "長期";
    exact() => "exact", "厳密";
    crowd() => "crowd", "大勢";
    crowd_of(count: &str) => "A crowd of {count}", "{count} 人のウォーカー";
    crowd_fan(count: usize) => "{count} of their paths", "そのうち{count}人の経路";
    path_title() => "Path, by step", "経路 (横軸はステップ)";
    probability_now() => "Probability now", "現在の確率";
    heat_scale(share: &str) => "blue ≈ 0, yellow = {share}", "青 ≈ 0、黄 = {share}";
    merged_heat_scale(share: &str) => "yellow: mean {share}", "黄: 平均 {share}";
    part_of_grid() => "near @", "@ の周辺";
    near_arrows_only() => "arrowheads only near the walker", "矢印はウォーカー付近のみ";
    more_links(count: &str) => "+{count} links", "他 {count} 本";
    top_of_scale(share: &str) => "top = {share}", "上端 = {share}";
    whole_map() => "The whole", "全体";
    most_visited() => "Most visited", "訪問の多いノード";
    covered(seen: &str, all: &str) => "seen {seen} of {all}", "訪問 {seen}/{all}";
    own_chances_only() => "chances from @; Matrix has all", "@ からの確率のみ (全体は行列)";
    some_chances_only() => "Matrix has the other chances", "残りの確率は行列にあります";
    stuck_title() => "The walker is stuck", "ウォーカーが動けません";
    no_way_out(name: &str) => "{name} has no way out.", "{name} から出る辺がありません。";
    offer_damping(key: &str) =>
        "Press the {key} key to add damping, which lets the walker jump to a random node.",
        "{key} キーでダンピングを加えると、ランダムなノードへジャンプできます。";
    absorbed_title() => "Chance of having been absorbed", "すでに吸収されている確率";
    absorbed() => "absorbed", "吸収済み";
    community() => "community", "コミュニティ";
    hint_shares() => "visits/chance", "訪問/確率";
    welcome() => "Welcome", "ようこそ";
    invitation() => "Press → to step, ? for help, o for guided labs or a model of your own.", "→ で進む、? でヘルプ、o で実習を開くかモデルを作ります。";
    last_step(from: &str, to: &str) => "Last step: {from} → {to}", "直前のステップ: {from} → {to}";
    next_step(from: &str, to: &str) => "Steer: {from} → {to}", "行き先を選ぶ: {from} → {to}";
    steered() => "steered", "選択";
    typed() => "typed", "入力";
    jump() => "jump", "ジャンプ";
    distance_title() => "Distance to the long run (log scale)", "長期の分布との距離 (対数目盛)";
    exact_distribution() => "exact distribution", "厳密な分布";
    walk_visits() => "this walk's visits", "このウォークの訪問";
    distance() => "distance", "距離";
    probability_from(start: &str) => "Probability from {start}", "{start} から出発した確率";
    starting_at(start: &str) => "Starting at {start}", "{start} から出発";
    crowd_from(start: &str) => "Crowd from {start}", "{start} から出発した大勢";
    lanes_hidden(count: usize) => "widen for {count} more", "広げるとあと {count} 本";

    open_title() => "Open", "開く";
    starts_title() => "Starts", "出発点";
    find_title() => "Find a node", "ノードを探す";
    no_lane() => "(no lane)", "(なし)";
    no_match() => "nothing matches", "該当なし";
    type_to_filter() => "type to search", "入力して検索";
    preview_on_open() => "A large file: Enter opens it.", "大きなファイルです。Enter で開きます。";
    problem_title() => "That did not work", "うまくいきませんでした";
    go_to_prompt() => "Go to step", "移動先のステップ";
    draw_prompt() => "Next draw u, from 0 up to 1", "次の乱数 u (0以上1未満)";
    not_a_step() => "type a whole number, such as 500 or 1e6", "500 や 1e6 のような整数を入力してください";
    not_a_draw() => "type a number below 1, such as 0.42", "0.42 のような1未満の数を入力してください";
    not_here() => "That key does nothing in this view.", "この画面ではそのキーは使えません。";
    nowhere_to_paste() => "There is no field here to paste into.", "ここには貼り付ける入力欄がありません。";
    too_long_to_paste() => "That text is too long to paste.", "長すぎて貼り付けられません。";
    shaded_by(what: &str) => "shaded by {what}", "色: {what}";
    degree() => "degree", "次数";
    visits() => "visits", "訪問";
    probability() => "probability", "確率";
    following() => "following", "追跡中";
}

//! The labels of the Hitting view, of values, and of the figures that `d` turns to.

phrases! {
    view_hitting() => "Hitting", "到達";
    reaching(targets: &str) => "Reaching {targets}", "{targets} への到達";
    reaching_before(targets: &str, avoided: &str) => "Reaching {targets} before {avoided}", "{avoided} より先に {targets} へ";
    stops_key() => "◆ target  × avoid  @ start", "◆ 目標  × 回避  @ 出発点";
    chance_column() => "chance", "確率";
    mean_column() => "mean", "平均";
    variance_column() => "variance", "分散";
    if_hit_column() => "mean if hit", "到達時の平均";
    steps_from(start: &str) => "Steps to arrive, from {start}", "{start} からの到達歩数";
    arrivals_key() => "■ walkers  ━ exact", "■ ウォーカー  ━ 厳密";
    mean_and_spread(mean: &str, deviation: &str) => "mean {mean}, s.d. {deviation}", "平均 {mean}、標準偏差 {deviation}";
    chance_and_mean(chance: &str, mean: &str) => "chance {chance}, mean if hit {mean}", "確率 {chance}、到達時の平均 {mean}";
    never_arrives() => "no walker can get there", "到達できません";
    shortest_and_median(shortest: &str, median: &str) => "shortest {shortest}, median {median}", "最短 {shortest}、中央値 {median}";
    at_and_by(at: &str, by: &str) => "at t: {at}, by t: {by}", "t で {at}、t までに {by}";
    arrived(hits: u64, walkers: usize) => "{hits} of {walkers} arrived", "{walkers} 人中 {hits} 人";
    their_mean(mean: &str) => ", mean {mean}", "、平均 {mean}";
    release_walkers(walkers: usize) => "Space runs {walkers} walkers", "Space で {walkers} 人が出発";
    first_step_title(state: &str) => "The first step from {state}", "{state} からの最初の1歩";
    mean_steps_key() => "m: mean steps to a target", "m: 目標までの平均歩数";
    hit_chance_key() => "h: chance of reaching a target", "h: 目標に到達する確率";
    at_target(state: &str) => "m({state}) = 0 and h({state}) = 1, since {state} is a target.", "{state} は目標なので m({state}) = 0、h({state}) = 1 です。";
    at_avoided(state: &str) => "h({state}) = 0, since the walk stops here with a miss.", "ここで歩みが止まるので h({state}) = 0 です。";
    targets_prompt() => "Targets", "目標";
    avoided_prompt() => "States to avoid", "避ける状態";
    sets_advice() => "a state, or a condition such as x > 3; put ; between several", "状態名か x > 3 のような条件。複数は ; で区切ります";
    hint_mark() => "mark", "印を付ける";
    hint_targets() => "targets", "目標";
    hint_avoided() => "avoid", "回避";
    help_stops() => "targets, states to avoid", "目標、避ける状態";

    help_figure() => "show another figure", "別の図を見る";
    hint_values() => "values", "値";
    hint_table() => "table of vP", "vP の表";
    hint_one_state() => "one state", "1つの状態";
    hint_distances() => "distances", "距離";
    hint_diagram() => "diagram", "図";
    hint_power() => "power", "べき乗";
    hint_visits() => "mean visits", "平均訪問回数";
    hint_passage() => "passage times", "到達時間";
    hint_reversed() => "reversed", "逆向き";
    visits_title() => "N = (I - Q)^-1: mean visits", "N = (I - Q)^-1: 平均訪問回数";
    passage_title() => "Mean steps to first reach", "初めて到達するまでの平均歩数";
    reversed_title() => "The chain run backwards", "逆向きの連鎖";
    hint_balance() => "πP = π", "πP = π";
    hint_histograms() => "histograms", "ヒストグラム";
    value_title(name: &str) => "{name}, by step", "{name} (横軸はステップ)";
    average_key(average: &str) => "average {average}", "平均 {average}";
    long_run_key(mean: &str) => "long run {mean}", "長期 {mean}";
    table_title(start: &str) => "v, vP, vP^2, … from {start}", "{start} からの v, vP, vP^2, …";
    one_state_title(state: &str) => "The chance of being at {state}, by step", "{state} にいる確率 (横軸はステップ)";
    slowest_mode() => "slowest eigenvector", "最も遅い固有ベクトル";
    no_slowest_mode() => "no slowest eigenvector: not irreducible", "既約でないため固有ベクトルの色はなし";
}

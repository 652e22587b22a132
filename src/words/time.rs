//! The words of chains in continuous time.

phrases! {
    part_rates() => "Rates", "率";
    guide_rates() => "Each entry is how often the row's state jumps to the column's, in a unit of time. The diagonal follows from the rest.", "各成分は、行の状態から列の状態へ単位時間あたりに移る回数です。対角成分は残りから決まります。";
    go_to_time_prompt() => "Go to time", "移動先の時刻";
    not_a_time() => "Type a time, such as 2.5.", "2.5 のように時刻を入力してください。";
    hint_next_jump() => "next jump", "次の遷移";
    does_next_jump() => "move the clock to the next jump", "時計を次の遷移まで進める";
    staircase_title() => "The path, against time", "時間に対する経路";
    staircase_from(start: &str) => "From {start}", "{start} から";
    time_shares_title() => "Shares of time", "滞在時間の割合";
    chances_now() => "The exact chances now", "いまの厳密な確率";
    distance_now(distance: &str) => "distance to the long run {distance}", "長期分布との距離 {distance}";
    race_title(state: &str) => "The race to leave {state}", "{state} から出る競争";
    way_out(to: &str, rate: &str) => "→ {to} at rate {rate}", "→ {to} 率 {rate}";
    race_total(rate: &str, mean: &str) => "The total rate is {rate}, so a wait is {mean} on average.", "率の合計は {rate} なので、平均の待ち時間は {mean} です。";
    race_won(wait: &str, to: &str, chance: &str, time: &str) => "After a wait of {wait}, the way to {to} won at t = {time}. Its chance was {chance}.", "今回の待ち時間は {wait}。t = {time} に {to} が勝ちました (確率 {chance})。";
    race_open() => "No clock has rung yet. Press Enter to go to the first jump.", "まだどの時計も鳴っていません。Enter で最初の遷移へ進みます。";
    never_left(state: &str) => "{state} has no way out, so the walker stays for good.", "{state} には出口がないので、ずっととどまります。";
    generator_title() => "Q: the rates", "Q: 遷移率";
    exponential_title(time: &str) => "exp(Qt), at t = {time}", "exp(Qt)、t = {time}";
    guide_in_time() => "Each way out of a state has a clock, which rings after a random wait. A higher rate rings sooner, and the first to ring takes the walker. The path is flat while it waits.", "状態の出口にはそれぞれ時計があり、ランダムな待ち時間の後に鳴ります。率が高いほど早く鳴り、最初に鳴った出口へ進みます。待っている間、経路は水平です。";
    guide_compare_in_time() => "Two walkers, each from its own start, at the same moment. Under each are the exact chances of where such a walker is now.", "別々の場所から出た二人のウォーカーの、同じ時刻の様子です。その下は、いま各状態にいる厳密な確率です。";
    guide_generator() => "Q holds the rate of each jump, with minus the row's total on its diagonal. exp(Qt) holds the chance of being in each state after a time t.", "Q は各遷移の率で、対角成分は行の合計にマイナスを付けた値です。exp(Qt) は時間 t の後に各状態にいる確率です。";
    term_rate() => "rate", "率";
    means_rate() => "How often a jump happens in a unit of time, while it can. The mean wait is 1 over the total rate.", "その遷移が起こりうる間、単位時間あたりに起こる回数です。平均の待ち時間は率の合計の逆数です。";
    means_time_shares() => "The part of the time so far that was spent in a state. A state that is left quickly has less of the time than of the jumps.", "ここまでの時間のうち、その状態にいた割合です。すぐに出て行く状態は、遷移の回数のわりに時間の割合が小さくなります。";
}

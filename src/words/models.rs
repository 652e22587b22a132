//! The labels of boards, decks and samplers.

phrases! {
    board() => "Board", "ボード";
    board_start() => "start", "スタート";
    heat_remark() => "heat: chance", "色: 確率";
    crowd_heat_remark() => "heat: crowd", "色: 人数";
    jumps_key() => "↑ ladder to  ↓ chute to", "↑ はしご先  ↓ すべり台先";
    turn_title() => "Last turn", "直前の手番";
    rolled(roll: usize, from: usize, to: usize) => "Rolled {roll}: from {from} to {to}.", "{roll} が出て {from} から {to} へ。";
    ladder(to: usize) => "A ladder, up to {to}!", "はしごで {to} へ上ります!";
    chute(to: usize) => "A chute, down to {to}.", "すべり台で {to} へ下ります。";
    overshot(roll: usize, from: usize) => "Rolled {roll}: too far, so the token stays on {from}.", "{roll} は行き過ぎなので {from} にとどまります。";
    game_over() => "The game is over.", "ゲーム終了です。";
    game_length() => "Length of a game", "ゲームの長さ";

    view_deck() => "Deck", "山札";
    deck_title(cards: usize, method: &str) => "{cards} cards, {method}", "{cards} 枚、{method}";
    random_to_top() => "random to top", "ランダムな1枚を一番上へ";
    top_to_random() => "top to random", "一番上をランダムな位置へ";
    riffle() => "riffle", "リフル";
    deck_remark() => "top first; colour shows the first order", "左上が一番上。色は最初の順序";
    moved_remark() => "► the card that moved", "► 動いたカード";
    packet_remark() => "► from the upper packet of the cut", "► カットした上の束";
    from_uniform() => "Distance from a perfectly shuffled deck", "完全に混ざった状態との距離";
    cutoff(distance: &str, half: usize) =>
        "Now {distance}. It first falls below 0.5 at t = {half}.",
        "現在 {distance}。初めて 0.5 を下回るのは t = {half} です。";

    histogram_title() => "Visits against the target", "訪問の割合と目標";
    target_key() => "target", "目標";
    rejected_key() => "× rejected", "× 棄却";
    accepted_count(accepted: &str, proposed: &str) => "{accepted} of {proposed} accepted", "{proposed} 回中 {accepted} 回採択";
    acceptance_rate() => "Acceptance rate", "採択率";
    proposal_title(from: &str, to: &str) => "Proposed: {from} → {to}", "提案: {from} → {to}";
    target_at(state: &str, share: &str) => "{share} at {state}", "{state} で {share}";
    proposal_chance(from: &str, to: &str, chance: &str) =>
        "Target: {from}, {to}. The chance of accepting is {chance}.",
        "目標は {from}、{to} なので、採択の確率は {chance} です。";
    accepted(to: &str) => "Accepted: the walker is at {to}.", "採択: {to} へ進みます。";
    rejected(at: &str) => "Rejected: the walker stays at {at}, which counts as another visit.", "棄却: {at} にとどまり、これも1回の訪問と数えます。";
}

//! The labels of boards and decks.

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
}

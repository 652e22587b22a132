//! What the keys do: a few words for the help, and fewer for the footer.

phrases! {
    help_step() => "one step forward, back", "1ステップ進む、戻る";
    help_ten_steps() => "ten steps forward, back", "10ステップ進む、戻る";
    help_play() => "play or pause", "再生、一時停止";
    help_speed() => "faster, slower", "速く、遅く";
    help_go_to() => "go to a step", "指定のステップへ";
    help_restart() => "back to step 0", "ステップ0に戻る";
    help_steer() => "steer, or move in a view", "行き先や項目を選ぶ";
    help_type_draw() => "type the next draw", "次の乱数を入力";
    help_starts() => "choose the starts", "出発点を選ぶ";
    help_seed() => "a new seed", "新しいシード";
    help_couple() => "couple the lanes' draws", "同じ乱数で動かす";
    help_crowd() => "release a crowd", "大勢で歩かせる";
    help_hide() => "hide or reveal answers", "答えを隠す、見せる";
    help_view() => "next, previous view", "次、前の画面";
    help_dial() => "turn the model's dial", "モデルの値を変える";
    help_zoom() => "zoom in, out", "拡大、縮小";
    help_pan() => "pan", "表示位置を動かす";
    help_find() => "find a node", "ノードを探す";
    help_follow() => "follow the walker", "ウォーカーを追う";
    help_shading() => "change what is shown", "表示内容を切り替える";
    help_select() => "the view's own action", "その画面の主な操作";
    help_open() => "open a preset or file", "モデルやファイルを開く";
    help_ascii() => "ASCII drawing", "ASCIIで描く";
    help_language() => "English or Japanese", "英語と日本語を切り替え";
    help_help() => "this help", "このヘルプ";
    help_close() => "close, or stop", "閉じる、中止";
    help_quit() => "quit", "終了";
    help_suspend() => "suspend", "一時中断";

    hint_step() => "step", "進む";
    hint_back() => "back", "戻る";
    hint_steer() => "steer", "選ぶ";
    hint_take() => "take it", "進む";
    hint_play() => "play", "再生";
    hint_pause() => "pause", "停止";
    hint_speed() => "speed", "速さ";
    hint_starts() => "starts", "出発点";
    hint_couple() => "couple", "連動";
    hint_crowd() => "crowd", "大勢";
    hint_hide() => "hide", "隠す";
    hint_go_to() => "go to", "移動";
    hint_seed() => "seed", "シード";
    hint_zoom() => "zoom", "拡大";
    hint_find() => "find", "検索";
    hint_shading() => "shade", "色分け";
    hint_view() => "view", "画面";
    hint_open() => "open", "開く";
    hint_help() => "help", "ヘルプ";
    hint_quit() => "quit", "終了";
    hint_close() => "close", "閉じる";
    hint_cancel() => "cancel", "やめる";
    hint_choose() => "choose", "選ぶ";
    hint_accept() => "accept", "決定";
    hint_lane() => "next lane", "次のレーン";
}

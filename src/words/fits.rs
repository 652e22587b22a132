//! The words of the Fit view.

phrases! {
    view_fit() => "Fit", "推定";
    estimate_title() => "The chances, as estimated", "推定した確率";
    intervals_title() => "How sure, from 0 to 1", "どれだけ確かか (0 から 1)";
    interval_key() => "━●━ 95% interval", "━●━ 95% 区間";
    truth_key() => "  ┃ truth", "  ┃ 真の値";
    interval_is(low: f64, high: f64) => "between {low:.3} and {high:.3}", "{low:.3} から {high:.3} の間";
    observations_so_far() => "Observations", "観測";
    read_so_far(step: &str, last: &str) => "{step} of {last}", "{step} / {last}";
    fit_invitation() => "Each step reads one more observation, and counts what followed what.", "1ステップごとに観測を一つ読み、何の次に何が来たかを数えます。";
    sequence_breaks() => "The sequence breaks here, so no step is counted.", "ここで列が途切れるため、ステップは数えません。";
    step_estimate(step: &str, share: &str, low: &str, high: &str) => "{step}: {share}, and likely from {low} to {high}.", "{step}: {share}。おそらく {low} から {high} の間です。";
    does_plotted() => "choose the step whose estimate is plotted", "推定の推移を描く遷移を選ぶ";
    guide_fit() => "A chain is estimated from observations alone, and each step reads one more. With a file they are its items. With a model they are its own walk, so the truth can be shown beside the estimate.", "観測だけから連鎖を推定します。1ステップごとに観測を一つ読みます。ファイルならその内容を、モデルならそのウォークを読むので、真の値と比べられます。";
    term_estimate() => "estimate", "推定値";
    means_estimate() => "The steps from one state to another, as a share of all the steps from the first.", "ある状態から出たすべてのステップのうち、その行き先へ進んだものの割合です。";
    term_interval() => "interval", "区間";
    means_interval() => "The chances that fit the counts. About 95 in 100 such intervals hold the truth, and four times the data halves one.", "この回数と矛盾しない確率の範囲です。こうした区間の約95%が真の値を含み、データが4倍になると幅は半分になります。";
}

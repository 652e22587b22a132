//! What the mathematics says, in plain sentences.

use super::{Language, numbers};
use crate::chain::{Names, Weight};
use crate::scenario::Origin;
use crate::sim::{Convergence, Missing, Outlook};

impl Language {
    /// `rate` is what the gap is multiplied by in a step, in the long run, if that is known.
    pub fn convergence(self, convergence: Convergence, rate: Option<f64>) -> String {
        let gap = numbers::distance(convergence.gap);
        match (convergence.outlook, rate) {
            (Outlook::DifferentLongRuns, _) => self.different_long_runs(),
            (Outlook::OutOfStep(period), _) => self.out_of_step(period),
            (Outlook::InStep(period), _) => self.in_step(&gap, period),
            _ if convergence.gap < 5e-4 => self.starts_agree(&gap),
            (_, Some(rate @ 0.98..1.0)) => {
                self.closing_slowly(&gap, &numbers::tidy(0.5f64.ln() / rate.ln(), 2))
            }
            (_, Some(rate @ 0.0005..0.98)) => self.closing_at(&gap, rate),
            _ => self.apart(&gap),
        }
    }

    pub fn missing(self, reason: Missing) -> String {
        match reason {
            Missing::Working => self.working(),
            Missing::TooCostly => self.too_costly(),
            Missing::NotConverged => self.not_converged(),
            Missing::Withheld => self.withheld(),
            Missing::Asked => self.until_answered(),
        }
    }

    pub fn origin<W: Weight>(self, origin: &Origin<W>, names: &Names) -> String {
        match origin {
            Origin::State(state) => names.name(*state).into_owned(),
            Origin::Uniform => self.uniform(),
            Origin::Stationary => self.stationary(),
            Origin::Mixture(start) if start.shares().len() > 3 => self.mixture(),
            Origin::Mixture(start) => {
                let part = |(state, share): &(_, W)| {
                    format!("{} {}", numbers::chance(share.to_float()), names.name(*state))
                };
                start.shares().iter().map(part).collect::<Vec<_>>().join(" + ")
            }
        }
    }
}

phrases! {
    apart(gap: &str) => "The two starts are {gap} apart.", "二つの出発点の差は {gap} です。";
    closing_at(gap: &str, rate: f64) =>
        "The two starts are {gap} apart. Each step multiplies that by about {rate:.3}.",
        "二つの出発点の差は {gap} です。差は1ステップごとに約 {rate:.3} 倍になります。";
    closing_slowly(gap: &str, steps: &str) =>
        "The starts are {gap} apart, and close only slowly: walkers seldom cross between parts of the chain, so the gap takes about {steps} steps to halve.",
        "差は {gap} で、縮み方はゆっくりです。連鎖の部分どうしの行き来が少なく、半分になるのに約 {steps} ステップかかります。";
    starts_agree(gap: &str) =>
        "The two starts are {gap} apart: the chain has forgotten where it began.",
        "二つの出発点の差は {gap} です。連鎖は出発点を忘れました。";
    different_long_runs() =>
        "These starts never agree: the chain has closed classes that no walker leaves, and the start decides how likely each one is.",
        "この二つは一致しません。一度入ると出られない閉じたクラスが複数あり、どこに入るかが出発点で変わるからです。";
    out_of_step(period: u32) =>
        "These starts never agree: the chain goes round with period {period}, and they stay out of step for ever.",
        "この二つは一致しません。連鎖は周期 {period} で回り、二つはずれたままだからです。";
    in_step(gap: &str, period: u32) =>
        "The starts are {gap} apart, but neither settles: the chain goes round with period {period}.",
        "差は {gap} ですが、どちらも落ち着きません。連鎖が周期 {period} で回るからです。";
    walkers_met(step: &str, state: &str) =>
        "Same draws: the walkers met on {state} at t = {step}, and now move as one.",
        "同じ乱数: ウォーカーは t = {step} に {state} で出会い、以後は一緒に動きます。";
    walkers_apart() =>
        "Same draws: the walkers have not met yet. Once they do, they stay together.",
        "同じ乱数: ウォーカーはまだ出会っていません。一度出会えば離れません。";
    working() => "working…", "計算中…";
    too_costly() => "too costly at this size", "この大きさでは計算できません";
    not_converged() => "did not converge", "収束しませんでした";
    withheld() => "hidden: guess first, then press v", "非表示: 予想してから v を押してください";
    uniform() => "uniform", "一様分布";
    stationary() => "stationary", "定常分布";
    mixture() => "a mixture", "混合分布";
}

//! What the mathematics says, in plain sentences.

use super::{Language, numbers};
use crate::chain::{Names, Weight};
use crate::scenario::Origin;
use crate::sim::{Convergence, Missing, Outlook};

impl Language {
    /// Of the furthest pair among so many `starts`. `rate` is the most that a step leaves of any gap, in the
    /// long run, if that is known. Early steps may leave more, and some pairs always leave less.
    pub fn convergence(self, convergence: Convergence, rate: Option<f64>, starts: usize) -> String {
        let gap = numbers::distance(convergence.gap);
        let prospect = match (convergence.outlook, rate) {
            (Outlook::DifferentLongRuns, _) => return self.different_long_runs(),
            (Outlook::OutOfStep(period), _) => return self.out_of_step(period),
            (Outlook::InStep(period), _) => Some(self.in_step(period)),
            _ if convergence.gap < 5e-4 => Some(self.starts_agree()),
            (_, Some(rate @ 0.98..1.0)) => {
                Some(self.closing_slowly(&numbers::tidy(0.5f64.ln() / rate.ln(), 2)))
            }
            (_, Some(rate @ 0.0005..0.98)) => Some(self.closing_at((100.0 * (1.0 - rate) + 1e-9).floor())),
            _ => None,
        };
        let now = if starts > 2 { self.widest_gap(&gap) } else { self.apart(&gap) };
        self.sentences(&[now].into_iter().chain(prospect).collect::<Vec<_>>())
    }

    pub fn missing(self, reason: Missing) -> String {
        match reason {
            Missing::Working => self.working(),
            Missing::TooCostly => self.too_costly(),
            Missing::NotConverged => self.not_converged(),
            Missing::Withheld => self.withheld(),
            Missing::Unstepped => self.until_stepped(),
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
    apart(gap: &str) => "The starts are {gap} apart.", "二つの出発点の差は {gap} です。";
    widest_gap(gap: &str) => "The widest gap is {gap}.", "出発点どうしの差は最大で {gap} です。";
    closing_at(percent: f64) =>
        "Soon each step shrinks that gap by {percent:.0}% or more.",
        "やがてこの差は1ステップごとに {percent:.0}% 以上縮みます。";
    closing_slowly(steps: &str) =>
        "Some parts of this chain mix only slowly: a gap between them takes about {steps} steps to halve.",
        "この連鎖には混ざりにくい部分があり、その間の差が半分になるには約 {steps} ステップかかります。";
    starts_agree() => "The chain has forgotten where it began.", "連鎖は出発点を忘れました。";
    different_long_runs() =>
        "These starts never agree: the chain has closed classes that no walker leaves, and the start decides how likely each one is.",
        "この二つは一致しません。一度入ると出られない閉じたクラスが複数あり、どこに入るかが出発点で変わるからです。";
    out_of_step(period: u32) =>
        "These starts never agree: the chain goes round with period {period}, and they stay out of step for ever.",
        "この二つは一致しません。連鎖は周期 {period} で回り、二つはずれたままだからです。";
    in_step(period: u32) =>
        "But they never settle: the chain goes round with period {period}.",
        "ただし、連鎖が周期 {period} で回るため、落ち着きません。";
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
    until_stepped() => "guess first: the long run shows from the first step", "まず予想しましょう。1ステップ進むと表示されます";
    uniform() => "uniform", "一様分布";
    stationary() => "stationary", "定常分布";
    mixture() => "a mixture", "混合分布";
}

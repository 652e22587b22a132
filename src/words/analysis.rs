//! What kind of chain this is, and the labels of the Analysis and Matrix views.

use super::Language;
use crate::chain::{Chain, Class, State, Weight};
use crate::problem::printable;

impl Language {
    /// Whether the chain is ergodic and reversible, and why.
    pub fn character<W: Weight>(self, chain: &Chain<W>) -> Vec<String> {
        let (classes, name) =
            (chain.classes(), |state: State| printable(&chain.names().name(state)).into_owned());
        let mut sentences = Vec::new();
        let transient = self.transient_states(chain);
        let mut closed = classes.closed().map(|class| name(class.states[0]));
        match (closed.next(), closed.next(), transient) {
            (Some(first), Some(second), transient) => {
                sentences.push(self.several_closed(classes.closed().count(), &first, &second));
                sentences.extend(transient);
            }
            (Some(only), None, Some(transient)) => sentences.push(self.ends_in_one(&transient, &only)),
            _ if classes.is_ergodic() => sentences.push(self.is_ergodic()),
            _ => {}
        }
        if let Some((state, period)) = classes
            .closed()
            .find_map(|class| Some((class.states[0], class.period.filter(|&period| period > 1)?)))
        {
            let opening = if sentences.is_empty() {
                self.not_ergodic_period(period)
            } else {
                self.class_period(period)
            };
            let returns = if period == 2 {
                self.returns_on_even(&name(state))
            } else {
                self.returns_on_multiples(&name(state), period)
            };
            sentences.push(self.sentences(&[opening, returns]));
        }
        sentences.extend(
            chain.is_reversible().map(|is| if is { self.is_reversible() } else { self.not_reversible() }),
        );
        sentences
    }

    /// A sentence that says how many states are transient, if any is.
    fn transient_states<W: Weight>(self, chain: &Chain<W>) -> Option<String> {
        let states = chain.states().filter(|&state| !chain.classes().of(state).closed);
        let names: Vec<_> =
            states.clone().take(3).map(|state| printable(&chain.names().name(state)).into_owned()).collect();
        match states.count() {
            0 => None,
            1 => Some(self.one_transient(&names[0])),
            count => {
                Some(self.many_transient(count, &(names.join(", ") + if count > 3 { ", …" } else { "" })))
            }
        }
    }

    /// A closed class by its one state, or by its first state and `…`.
    pub fn ending<W: Weight>(self, chain: &Chain<W>, class: Class) -> String {
        printable(&chain.names().name(class.states[0])).into_owned()
            + if class.states.len() > 1 { "…" } else { "" }
    }

    /// The heading of a table of absorption, which says what the first closed classes are.
    pub fn endings_caption<W: Weight>(self, chain: &Chain<W>) -> String {
        let classes = chain
            .classes()
            .closed()
            .take(8)
            .map(|class| format!("class {} is {}", class.index + 1, self.ending(chain, class)));
        format!("Absorption, where {}", classes.collect::<Vec<_>>().join(", "))
    }
}

phrases! {
    is_ergodic() =>
        "Ergodic: every state reaches every other, with no fixed rhythm, so all starts settle into one long run.",
        "エルゴード的: どの状態からもどの状態へも行け、決まった周期もないので、どこから始めても同じ分布に落ち着きます。";
    several_closed(count: usize, first: &str, second: &str) =>
        "Not ergodic: there are {count} closed classes. A walker at {first} never reaches {second}, so the long run depends on the start.",
        "エルゴード的ではありません: 閉じたクラスが {count} 個あります。{first} から {second} へは行けないので、長期の分布は出発点で変わります。";
    one_transient(state: &str) => "{state} is transient.", "{state} は過渡状態です。";
    many_transient(count: usize, states: &str) => "{count} states are transient ({states}).", "過渡状態が {count} 個あります ({states})。";
    ends_in_one(transient: &str, state: &str) =>
        "Not ergodic: {transient} Sooner or later every walker ends in the one closed class, that of {state}.",
        "エルゴード的ではありません: {transient}どのウォーカーも、いずれ {state} を含む唯一の閉じたクラスに入ります。";
    ends_after(start: &str, steps: &str, endings: &str) =>
        "From {start}, the walk is absorbed after {steps} steps on average: {endings}.",
        "{start} から出発すると、平均 {steps} ステップで吸収されます: {endings}。";
    ends_at(state: &str, chance: &str) => "at {state} with chance {chance}", "{state} に確率 {chance}";
    not_ergodic_period(period: u32) => "Not ergodic: the period is {period}.", "エルゴード的ではありません: 周期は {period} です。";
    class_period(period: u32) => "A closed class has period {period}.", "周期 {period} の閉じたクラスがあります。";
    returns_on_even(state: &str) =>
        "The walker is back at {state} only on even steps, so the distribution never settles.",
        "{state} に戻るのは偶数ステップ目だけなので、分布は落ち着きません。";
    returns_on_multiples(state: &str, period: u32) =>
        "The walker is back at {state} only after a multiple of {period} steps, so the distribution never settles.",
        "{state} に戻るのは {period} の倍数のステップ目だけなので、分布は落ち着きません。";
    is_reversible() => "Reversible: played backwards, it looks the same.", "可逆: 逆再生しても同じに見えます。";
    not_reversible() => "Not reversible: it circles one way by preference.", "非可逆: 一方向に回りやすい連鎖です。";

    view_analysis() => "Analysis", "解析";
    verdict_title() => "What kind of chain", "どんな連鎖か";
    mixing_time() => "mixing time", "混合時間";
    spectral_gap() => "spectral gap", "スペクトルギャップ";
    entropy_rate() => "entropy rate", "エントロピー率";
    kemeny() => "Kemeny's constant", "ケメニー定数";
    in_steps(steps: &str) => "{steps} steps", "{steps} ステップ";
    in_one_step() => "1 step", "1 ステップ";
    in_bits(bits: &str) => "{bits} bits", "{bits} ビット";
    never() => "never", "なし";
    undefined() => "undefined", "定義なし";
    eigenvalues() => "Eigenvalues", "固有値";
    second_eigenvalue(modulus: f64) => "|λ2| = {modulus:.3}", "|λ2| = {modulus:.3}";
    states_title(target: &str) => "States, and hitting {target}", "各状態と {target} への到達";
    state_column() => "state", "状態";
    class_column() => "class", "クラス";
    return_column() => "return", "再帰";
    absorbed_remark() => "○ transient; → chance of ending there", "○ 過渡状態、→ そこで終わる確率";
    other_endings(count: usize) => "○ transient; Hitting has the {count} other endings", "○ 過渡状態。他の {count} 個の行き先は到達の画面に";
    endings_title() => "Where it ends, and how soon", "どこで、いつ終わるか";
    to_end_column() => "steps to end", "終了までの歩数";
    balance_title(state: &str) => "πP = π at {state}: what flows in is its share", "{state} での πP = π: 流れ込む量がその割合";
    hit_column() => "hit", "到達";
    steps_column() => "to hit", "歩数";
    mean_steps_remark() => "times are mean steps", "時間は平均ステップ数";
    markov_title(today: &str) => "What follows {today}", "{today} の次の状態";
    markov_invitation() =>
        "Press Space. If yesterday does not matter, the rows will come to agree.",
        "Space で再生します。前の状態が関係なければ、各行は一致していきます。";
    markov_remark() => "a row for each yesterday", "前の状態ごとの行";
    hint_state() => "state", "状態";

    view_matrix() => "Matrix", "行列";
    by_rows() => "from a row to a column", "行から列へ";
    by_columns() => "from a column to a row", "列から行へ";
    one_step() => "P: one step", "P: 1ステップ";
    power_title(steps: &str) => "P^{steps}: from step 0 to step {steps}", "P^{steps}: {steps} ステップ分";
    adjacency_title() => "A: the edges and degrees", "A: 辺と次数";
    divided_title() => "P: A divided by degree", "P: A を次数で割る";
    links_title() => "Links, divided by degree", "リンクを次数で割る";
    filled_title() => "S: dead ends filled in", "S: 行き止まりを埋める";
    jump_title() => "J: the jump", "J: ジャンプ";
    mixture_title(damping: &str, jump: &str) => "P = {damping} S + {jump} J", "P = {damping} S + {jump} J";
    mixture_remark(damping: &str, jump: &str) => "damping {damping}, jump {jump}", "ダンピング {damping}、ジャンプ {jump}";
    paths_title(from: &str, to: &str, steps: &str) => "From {from} to {to} at t = {steps}", "t = {steps} で {from} から {to} へ";
    no_path() => "No path of that length joins them.", "その長さの経路はありません。";
    too_many_paths() => "The paths are too many to list.", "経路が多すぎて列挙できません。";
    paths_total(count: &str, total: &str) => "paths: {count}, adding up to {total}", "経路 {count} 本、合計 {total}";
    hint_cell() => "cell", "セル";
    hint_transpose() => "flip", "転置";
    hint_build() => "build", "組み立て";
}

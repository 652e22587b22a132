//! What a fit says beyond its chances: the long run, the best order, and the tests.

use std::sync::Arc;

use crate::chain::{State, Stationary};
use crate::cli::output::Table;
use crate::cli::value::Value;
use crate::formats::Counted;
use crate::models::fit::{Fit, Level, OrderScore, Test};
use crate::progress::Progress;

/// A dense solve of more states would keep the counts waiting.
const MOST_STATES_TO_SOLVE: usize = 1_000;

pub struct Findings {
    pub level: Level,
    pub stationary: Option<Arc<Stationary>>,
    pub intervals: Option<Vec<[f64; 2]>>,
    pub orders: Vec<OrderScore>,
    pub independence: Option<Test>,
    pub markov: Option<Test>,
    pub homogeneity: Option<Test>,
    /// The key of each result that is missing, with the reason.
    pub left_out: Vec<(&'static str, String)>,
}

impl Findings {
    pub fn of(
        Counted { windows, names, groups, .. }: &Counted,
        fit: &Fit,
        level: Level,
        seed: u64,
        progress: &Progress,
    ) -> Self {
        let (chain, mut left_out) = (&fit.chain, Vec::new());
        let stationary = match chain.len() {
            ..=MOST_STATES_TO_SOLVE if chain.classes().closed().nth(1).is_some() => {
                Err("the chain has several closed classes, so the long run depends on the start".to_owned())
            }
            ..=MOST_STATES_TO_SOLVE => chain.stationary(progress).map_err(|reason| reason.to_string()),
            _ => Err(format!(
                "there are over {MOST_STATES_TO_SOLVE} states; give `-o` and then `stationary` the scenario"
            )),
        };
        let stationary = stationary.map_err(|reason| left_out.push(("stationary", reason))).ok();
        let intervals = stationary.as_ref().and_then(|_| {
            let intervals = fit.stationary_intervals(level, seed, progress);
            intervals.map_err(|reason| left_out.push(("stationary_intervals", reason.to_string()))).ok()
        });
        let mut findings = Self {
            level,
            stationary,
            intervals,
            orders: windows.orders(names.len()),
            independence: windows.independence(),
            markov: windows.markov(),
            homogeneity: (groups.len() > 1).then(|| windows.homogeneity()).flatten(),
            left_out,
        };
        let missing = [
            ("orders", findings.orders.is_empty(), true),
            ("independence", findings.independence.is_none(), false),
            ("markov", findings.markov.is_none(), true),
            ("homogeneity", findings.homogeneity.is_none() && !groups.is_empty(), false),
        ];
        for (key, _, needs_longer_runs) in missing.into_iter().filter(|entry| entry.1) {
            let reason = match windows.is_shortened() && needs_longer_runs {
                true => "there are too many different runs of items to count them quickly",
                false => "the sequences are too short, or vary too little",
            };
            findings.left_out.push((key, reason.to_owned()));
        }
        findings
    }

    fn tests(&self) -> [(&'static str, Option<Test>); 3] {
        [("independence", self.independence), ("markov", self.markov), ("homogeneity", self.homogeneity)]
    }

    pub fn json<'a>(&'a self, fit: &'a Fit) -> [(&'static str, Value<'a>); 5] {
        let (names, states) = (fit.chain.names(), || fit.chain.states());
        let shares =
            self.stationary.as_ref().map(|all| Value::by_state(names, states(), |state| *all.share(state)));
        let intervals = self
            .intervals
            .as_ref()
            .map(|all| Value::by_state(names, states(), |state| Value::list(all[state.index()])));
        let order = |score: &OrderScore| {
            Value::object(
                ["order", "log_likelihood", "parameters", "aic", "bic"].into_iter().zip(order_row(score)),
            )
        };
        let test = |test: Test| Value::object(["g", "df", "p", "reliable"].into_iter().zip(test_row(test)));
        [
            ("stationary", shares.into()),
            ("stationary_intervals", intervals.into()),
            ("orders", Value::list(self.orders.iter().map(order))),
            ("tests", Value::object(self.tests().map(|(key, result)| (key, result.map(test))))),
            ("left_out", Value::object(self.left_out.iter().map(|(key, reason)| (*key, reason.as_str())))),
        ]
    }

    /// Those that have any rows.
    pub fn tables<'a>(&'a self, fit: &'a Fit) -> impl Iterator<Item = Table<'a>> {
        let long_run = self.stationary.as_ref().map(|stationary| {
            let row = move |state: State| {
                let [low, high] = [0, 1]
                    .map(|end| self.intervals.as_ref().map(|all| Value::rounded(all[state.index()][end])));
                row![fit.chain.names().name(state), Value::rounded(*stationary.share(state)), low, high]
            };
            let keys = &["stationary", "stationary_intervals"];
            Table::new(keys, ["state", "long run", "low", "high"], fit.chain.states().map(row))
        });
        let headers = ["order", "log likelihood", "parameters", "AIC", "BIC"];
        let orders =
            self.orders.first().map(|_| Table::new(&["orders"], headers, self.orders.iter().map(order_row)));
        let rows =
            self.tests().map(|(key, test)| Some(row![key].into_iter().chain(test_row(test?)).collect()));
        let tests = rows.iter().any(Option::is_some).then(|| {
            Table::new(&["tests"], ["test", "G", "df", "p", "reliable"], rows.into_iter().flatten())
        });
        [long_run, orders, tests].into_iter().flatten()
    }
}

fn order_row<'a>(score: &OrderScore) -> Vec<Value<'a>> {
    let parameters =
        if score.parameters < 1e15 { Value::Count(score.parameters as u64) } else { score.parameters.into() };
    let [fit, aic, bic] = [score.log_likelihood, score.aic, score.bic]
        .map(|value| Value::Rough(Some(value), format!("{value:.2}")));
    row![score.order, fit, parameters, aic, bic]
}

fn test_row<'a>(test: Test) -> Vec<Value<'a>> {
    row![
        Value::Rough(Some(test.g), format!("{:.3}", test.g)),
        test.degrees_of_freedom,
        Value::rounded(test.p),
        test.is_reliable
    ]
}

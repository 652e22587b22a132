//! A fit in a few plain sentences.

use super::findings::Findings;
use crate::formats::Counted;
use crate::models::fit::{Fit, OrderScore, Test};
use crate::words::numbers::{grouped, tidy};

/// The usual threshold for calling a result significant. The sentence gives `p` itself too.
const SIGNIFICANT: f64 = 0.05;

pub fn sentences(counted: &Counted, fit: &Fit, findings: &Findings) -> Vec<String> {
    let steps = grouped(fit.counts.arcs().map(|(_, _, count)| count).sum::<f64>() as u64);
    let (states, level) = (grouped(fit.chain.len() as u64), tidy(100.0 * findings.level.share(), 6));
    let opening = format!(
        "Steps counted: {steps}. States: {states}. Each low and high are the ends of a {level}% interval."
    );
    let tests = [
        (findings.independence, "the next state depends on the present one".to_owned()),
        (
            findings.markov,
            "the state before the present one matters too, against the Markov property".to_owned(),
        ),
        (findings.homogeneity, format!("the {} groups follow different chains", counted.groups.len())),
    ];
    let verdicts = tests.into_iter().filter_map(|(test, claim)| Some(verdict(test?, &claim)));
    let left_out = findings.left_out.iter().map(|(key, reason)| format!("`{key}` is left out: {reason}."));
    [opening].into_iter().chain(verdicts).chain(best_order(&findings.orders)).chain(left_out).collect()
}

fn verdict(test: Test, claim: &str) -> String {
    let p = if test.p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {}", tidy(test.p, 2)) };
    match (test.is_reliable, test.p < SIGNIFICANT) {
        (false, _) => format!("The counts are too small to test whether {claim}."),
        (true, true) => format!("There is evidence that {claim} ({p})."),
        (true, false) => format!("There is no clear evidence that {claim} ({p})."),
    }
}

fn best_order(orders: &[OrderScore]) -> Option<String> {
    let best = |score: fn(&OrderScore) -> f64| {
        orders.iter().min_by(|a, b| score(a).total_cmp(&score(b))).map(|best| best.order)
    };
    let (highest, aic, bic) = (orders.last()?.order, best(|score| score.aic)?, best(|score| score.bic)?);
    Some(match aic == bic {
        true => format!("Of the orders from 0 to {highest}, AIC and BIC both prefer {bic}."),
        false => format!(
            "Of the orders from 0 to {highest}, AIC prefers {aic}, and the stricter BIC prefers {bic}."
        ),
    })
}

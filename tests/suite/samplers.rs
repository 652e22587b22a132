//! Samplers against their targets, and their diagnostics against ArviZ and against the exact answers.

use serde_json::json;
use walklab::chain::State;
use walklab::clock::Draw;
use walklab::models::metropolis::{Diagnostics, Samples};
use walklab::scenario::Kind;
use walklab::tui::AnswerLocation;

use crate::fixtures::*;
use crate::screens::frame;

/// The proposal is uneven, and may leave the states.
fn sampler(target: &str) -> String {
    format!(
        "[rules]\nvariables = {{ x = '0..3', y = '0..2' }}\nwhere = 'x + y < 5'\noutside = 'skip'\nmoves = [\n\
         {{ for = {{ d = '-1..1' }}, to = 'x + d, y', weight = '2 + d' }},\n\
         {{ for = {{ d = '-1..1 by 2' }}, to = 'x, y + d', weight = 1 }}]\n[target]\n{target}"
    )
}

#[test]
fn every_method_balances_the_flows_of_its_target() {
    let weight =
        |name: &str| 1.0 + name[..1].parse::<f64>().unwrap() * (1.0 + name[2..].parse::<f64>().unwrap());
    for target in ["weight = '1 + x * (1 + y)'", "log_weight = 'ln(1 + x * (1 + y)) - 5000'"] {
        for method in ["metropolis", "barker", "gibbs"] {
            let scenario = scenario::<f64>("m.toml", &sampler(&format!("{target}\nmethod = '{method}'")));
            let chain = &scenario.finite().unwrap().chain;
            let flow = |from, to| weight(&chain.names().name(from)) * chain.probability(from, to);
            assert!(chain.classes().is_irreducible());
            chain
                .links()
                .arcs()
                .for_each(|(from, to, _)| assert_close(flow(from, to), flow(to, from), 1e-10));
        }
    }
}

#[test]
fn leaving_the_states_is_a_rejection_and_staying_is_not() {
    let rules = "[rules]\nvariables = { x = '0..1' }\nmoves = [{ for = { d = '-1..1' }, to = 'x + d', weight = 1 }]\n";
    let folder = Folder::with(&[("m.toml", &format!("{rules}[target]\nweight = 1"))]);
    let sample = folder.json("sample m.toml --steps 5000 --seed 1");
    assert_close(sample["exact"]["acceptance"].as_f64().unwrap(), 2.0 / 3.0, 1e-12);
    assert_close(sample["acceptance"].as_f64().unwrap(), 2.0 / 3.0, 0.02);
    // The other eigenvalue is 1/3, so the time is (1 + 1/3) / (1 - 1/3).
    assert_close(sample["exact"]["autocorrelation_time"].as_f64().unwrap(), 2.0, 1e-12);
    assert_close(sample["ess_bulk"].as_f64().unwrap(), 10_000.0, 0.1);
    assert_eq!(
        folder.json("sample m.toml --steps 9 --burn 4 --draws")["draws"][3].as_array().unwrap().len(),
        5
    );
    assert_eq!(folder.json("sample m.toml --steps 99 --of (7)")["r_hat"], json!(null));
}

#[test]
fn the_explained_proposals_are_the_proposals() {
    let scenario = scenario::<f64>("m.toml", &sampler("weight = '9 - 2 * x - y'\nmethod = 'barker'"));
    let (finite, mut shares) = (scenario.finite().unwrap(), [0.0; 2]);
    let (Kind::Metropolis(model), from) = (&finite.kind, State::new(0)) else { panic!("no sampler") };
    for (to, chance) in finite.chain.row(from) {
        for detail in (0..1000).map(|place| Draw::from_value((f64::from(place) + 0.5) / 1000.0)) {
            let proposal = model.explain(from, to, detail);
            assert_eq!(proposal.is_accepted, proposal.draw < proposal.acceptance);
            assert_eq!(proposal.is_accepted, model.accepts(&finite.chain, from, to, || detail));
            shares[0] += chance / 1000.0 * f64::from(finite.chain.names().name(proposal.to) == "1,0");
            shares[1] += chance / 1000.0 * proposal.draw;
        }
    }
    assert_all_near(&shares, &[3.0 / 8.0, 0.5], 0.002);
}

#[test]
fn peaks_that_floats_cannot_join_keep_their_shares() {
    let rules = "[rules]\nvariables = { x = '0..4' }\nmoves = [{ for = { d = '-1..1 by 2' }, to = 'x + d', weight = 1 }]\n";
    let target = "[target]\nlog_weight = 'if(x == 0, 0, if(x == 4, ln(3), -1000 * x))'";
    let folder = Folder::with(&[("m.toml", &format!("{rules}{target}"))]);
    assert_close(folder.json("stationary m.toml")["stationary"][0]["4"].as_f64().unwrap(), 0.75, 1e-12);
    assert!(refusal("m.toml", &format!("{rules}[target]\nweight = '0.5^(2000 + x)'")).contains("log_weight"));
    assert!(refusal("m.toml", &format!("{rules}[target]\nweight = '2 - x'")).contains("at state `3`"));
}

#[test]
fn the_diagnostics_are_those_of_arviz() {
    // R-hat and the two effective sizes, from ArviZ 0.23.4 on the same draws.
    let cases = [
        (7, 1, [0.9399083739, 22.5949050919, 22.5949050919]),
        (101, 3, [1.0080005928, 226.0191414706, 175.0976109429]),
        (400, 9, [1.0066835768, 750.7208349049, 389.4686116812]),
    ];
    let values = Vec::from_iter((0..25).map(|state| f64::from(state) * 0.05));
    for (length, slow, expected) in cases {
        let draw = |c: usize, t: usize| {
            State::new((t / slow * (t / slow + 3 * c + 1) * 7 + t * t * t / 97) % 23 + c)
        };
        let chains = [0, 1, 2].map(|c| Vec::from_iter((0..length).map(|t| draw(c, t))));
        let samples = Samples { chains: chains.iter().map(Vec::as_slice).collect(), values: &values };
        let Diagnostics { r_hat, ess_bulk, ess_tail } = samples.diagnose();
        assert_all_near(&[r_hat, ess_bulk, ess_tail].map(Option::unwrap), &expected, 1e-6);
    }
}

#[test]
fn picks_are_steps_that_can_be_rewound() {
    let folder = Folder::with(&[]);
    let mut app = folder.open("mcmc-with-people", AnswerLocation::Nowhere);
    let third = frame(&mut app, "1 2");
    assert!(
        frame(&mut app, "1 2 2 ]").contains("Your 5 choices")
            && frame(&mut app, "").contains("Simulated: 10")
    );
    assert_eq!(frame(&mut app, "g 2 Enter"), third);
}

stories! {
    a_posterior: "coin-posterior", "g 300 Enter";
    tuning_the_width: "coin-posterior", "g 300 Enter . .";
    more_heads: "coin-posterior", "g 300 Enter ; . .";
    chains_that_agree_and_are_wrong: "two-peaks", "g 3000 Enter d d";
    a_gibbs_step: "gibbs", "] ]";
    two_mugs: "mcmc-with-people", "1 2 2 1 g 2000 Enter";
}

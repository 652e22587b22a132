//! A key and its frame, which must cost the same however far the walk has come.

use std::sync::Arc;

use criterion::Criterion;
use walklab::progress::Progress;
use walklab::scenario::{Options, Scenario, Source};
use walklab::sim::Simulation;
use walklab::tui::{App, Setup};

use crate::Outcome;

pub fn measure(criterion: &mut Criterion) -> Outcome {
    let scenario = Arc::new(Scenario::load(Source::find("animals")?, Options::default())?);
    for step in [10, 100_000_000] {
        let mut app = App::new(Simulation::new(scenario.clone(), &Progress::default())?, Setup::default());
        app.go_to(step);
        app.snapshot(100, 30);
        let mut keys = ["Right", "Left"].into_iter().cycle();
        criterion.bench_function(&format!("frames/step {step}"), |bencher| {
            bencher.iter(|| {
                app.press(keys.next().unwrap_or_default());
                app.snapshot(100, 30)
            })
        });
    }
    Ok(())
}

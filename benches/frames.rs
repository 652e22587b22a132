//! A key and its frame, which must cost the same however far the walk has come, and nearly the same
//! however large the network is.

use std::error::Error;
use std::sync::Arc;

use criterion::Criterion;
use walklab::progress::Progress;
use walklab::scenario::{Options, Scenario, Source};
use walklab::sim::Simulation;
use walklab::tui::{App, Setup};

use crate::Outcome;

const SIZE: (u16, u16) = (100, 30);

fn open(source: Source) -> Result<App, Box<dyn Error>> {
    let scenario = Arc::new(Scenario::load(source, Options::default())?);
    Ok(App::new(Simulation::new(scenario, &Progress::default())?, Setup::default()))
}

/// An edge list in which each node links to two earlier ones, and early nodes are hubs.
fn network(nodes: u64) -> Source {
    let earlier = |node: u64, salt: u64| (node.wrapping_mul(salt) >> 32) % node;
    let lines = (1..nodes).flat_map(|node| {
        [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9]
            .map(|salt| format!("{node},{},undirected\n", earlier(node, salt)))
    });
    Source::from_text(
        "network.csv",
        &["source,target,type\n".to_owned()].into_iter().chain(lines).collect::<String>(),
    )
}

/// Everything that a step back or forward asks for, even the work that the screen leaves to a worker.
fn step(criterion: &mut Criterion, name: &str, mut app: App) {
    app.snapshot(SIZE.0, SIZE.1);
    let mut keys = ["Left", "Right"].into_iter().cycle();
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            app.press(keys.next().unwrap_or_default());
            app.snapshot(SIZE.0, SIZE.1)
        })
    });
}

pub fn measure(criterion: &mut Criterion) -> Outcome {
    for far in [10, 100_000_000] {
        let mut app = open(Source::find("animals")?)?;
        app.go_to(far);
        step(criterion, &format!("frames/step {far}"), app);
    }
    let mut app = open(Source::find("chibany")?)?;
    for view in ["compare", "matrix", "analysis"] {
        app.show_view(view)?;
        app.go_to(10);
        step(
            criterion,
            &format!("frames/{view}"),
            std::mem::replace(&mut app, open(Source::find("chibany")?)?),
        );
    }
    let source = network(1_000);
    criterion.bench_function("frames/first of 1000 nodes", |bencher| {
        bencher.iter(|| open(source.clone()).map(|mut app| app.snapshot(SIZE.0, SIZE.1)))
    });
    Ok(())
}

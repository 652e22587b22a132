//! A key and its frame, which must cost the same however far the walk has come, and nearly the same
//! however large the network is.

use std::error::Error;
use std::sync::Arc;

use criterion::Criterion;
use crossterm::event::KeyCode;
use walklab::problem::Problem;
use walklab::progress::Progress;
use walklab::scenario::{Options, Scenario, Source};
use walklab::sim::{Job, Jobs, Simulation};
use walklab::tui::{App, Event, Setup};

use crate::Outcome;

const SIZE: (u16, u16) = (100, 30);
const URN: &str = r#"
[parameters]
p = 0.5
[rules]
variables = { i = "0..3000" }
moves = [{ to = "i + 1", chance = "p * (1 - i / 3000)" }, { to = "i - 1", chance = "(1 - p) * i / 3000" }]
"#;

fn open(source: &Source) -> Result<App, Box<dyn Error>> {
    let scenario = Arc::new(Scenario::load(source.clone(), Options::default())?);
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

/// What the screen's own thread does for a step back or forward. Costly jobs belong to workers, and are
/// left undone, as they are while an arrow key is held down.
fn step(criterion: &mut Criterion, name: &str, app: &mut App) {
    press(criterion, name, [KeyCode::Left, KeyCode::Right], app);
}

fn press(criterion: &mut Criterion, name: &str, keys: [KeyCode; 2], app: &mut App) {
    app.settle();
    let mut keys = keys.into_iter().cycle();
    criterion.bench_function(&format!("frames/{name}"), |bencher| {
        bencher.iter(|| {
            if let Some(key) = keys.next() {
                app.update(Event::Key(key.into()));
            }
            Jobs::run_inline(|jobs| {
                app.refresh(jobs);
                jobs.0.retain(Job::is_quick);
            });
            app.snapshot(SIZE.0, SIZE.1)
        })
    });
}

pub fn measure(criterion: &mut Criterion) -> Outcome {
    let mut app = open(&Source::find("animals")?)?;
    app.go_to(100_000_000);
    step(criterion, "animals at step 100000000", &mut app);

    let presets = [
        "animals",
        "karate",
        "chutes-and-ladders",
        "casino",
        "sentences",
        "memory-search",
        "riffle",
        "small-world",
        "ehrenfest",
        "drunkard",
    ];
    let sources = presets.into_iter().map(|name| Ok((name, Source::find(name)?)));
    let networks = [("200 nodes", 200), ("a million nodes", 1_000_000)];
    for source in sources.chain(networks.map(|(name, nodes)| Ok::<_, Problem>((name, network(nodes))))) {
        let (name, source) = source?;
        let mut app = open(&source)?;
        app.go_to(10);
        step(criterion, name, &mut app);
    }
    let mut app = open(&Source::from_text("urn.toml", URN))?;
    app.go_to(10);
    press(criterion, "a turn on 3000 states", [KeyCode::Char('.'), KeyCode::Char(',')], &mut app);

    // A new size places every name again.
    let (mut app, mut widths) = (open(&network(60))?, (100..110).cycle());
    criterion.bench_function("frames/a new size for 60 nodes", |bencher| {
        bencher.iter(|| app.snapshot(widths.next().unwrap_or(SIZE.0), SIZE.1))
    });

    let source = network(1_000);
    criterion.bench_function("frames/the first of 1000 nodes", |bencher| {
        bencher.iter(|| open(&source).map(|mut app| app.snapshot(SIZE.0, SIZE.1)))
    });
    Ok(())
}

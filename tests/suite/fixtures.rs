//! Ways to make the things under test.

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use walklab::chain::{Chain, Names, Scalar};
use walklab::clock::{Draws, Purpose, Stream};
use walklab::models::text::TextChain;
use walklab::progress::Progress;
use walklab::scenario::{Kind, Options, Scenario, Source};
use walklab::sim::Simulation;
use walklab::tui::{AnswerLocation, App, Setup};
use walklab::words::flags::report;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn stream(seed: u64) -> Stream {
    Draws::new(seed, 0, Purpose::Method).stream(0)
}

pub fn unwatched() -> Progress {
    Progress::default()
}

pub fn preset<W: Scalar>(name: &str) -> Scenario<W> {
    Scenario::load(Source::preset(name).unwrap(), Options { seed: Some(7), ..Options::default() }).unwrap()
}

pub fn scenario<W: Scalar>(file: &str, text: &str) -> Scenario<W> {
    Scenario::load(Source::from_text(file, text), Options::default())
        .unwrap_or_else(|problem| panic!("{problem}"))
}

/// The report on a source that must be refused.
pub fn refusal(file: &str, text: &str) -> String {
    report(&Scenario::<f64>::load(Source::from_text(file, text), Options::default()).expect_err(text))
}

pub fn text_model(scenario: &Scenario) -> &TextChain {
    let Kind::Text(model) = &scenario.finite().unwrap().kind else { panic!("not a text") };
    model
}

pub fn chain(count: usize, arcs: impl IntoIterator<Item = (usize, usize, f64)>) -> Arc<Chain> {
    Arc::new(Chain::from_indexed_edges(Names::numbered(count), arcs).unwrap())
}

/// Up to `degree` links from each state, to anywhere. Few links make reducible and periodic chains.
pub fn random_chain(count: usize, degree: usize, seed: u64) -> Arc<Chain> {
    let mut stream = stream(seed);
    let sources = (0..count).flat_map(|from| std::iter::repeat_n(from, degree));
    chain(count, sources.map(|from| (from, stream.draw().index(count), stream.draw().index(4) as f64)))
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance * expected.abs(), "{actual} is not {expected}");
}

#[track_caller]
pub fn assert_all_near(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    let error: f64 = actual.iter().zip(expected).map(|(a, b)| (a - b).abs()).sum();
    assert!(error <= tolerance, "off by {error}: {:?}", &actual[..actual.len().min(12)]);
}

/// An empty folder to run the binary in.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_walklab"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("LC_ALL", "C.UTF-8");
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    #[track_caller]
    pub fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(&format!("{arguments} --format json"))).unwrap()
    }

    /// Standard error of a command that must fail on its input.
    #[track_caller]
    pub fn error(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// The screen on a preset or on one of these files, with its new files going here.
    pub fn open(&self, name: &str, answers: AnswerLocation) -> App {
        let source = Source::preset(name).unwrap_or_else(|| Source::find(self.path(name)).unwrap());
        let simulation =
            Simulation::new(Arc::new(Scenario::load(source, Options::default()).unwrap()), &unwatched());
        App::new(simulation.unwrap(), Setup { answers, folder: self.0.path().to_owned(), ..Setup::default() })
    }
}

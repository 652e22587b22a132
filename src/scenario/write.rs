//! A scenario as TOML text that reads back as the same model.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use super::document::Document;
use super::{Origin, Scenario, Text};
use crate::chain::{Chain, Names, State};
use crate::models::hidden::{Parameters, Symbol};
use crate::models::memory::Memory;
use crate::network::Network;
use crate::problem::{Problem, Result};

/// A commented scenario to begin from.
pub const TEMPLATE: &str = include_str!("template.toml");

/// The text to store at `destination`. A scenario file keeps its comments, unless a flag has changed
/// its model or it names a file that would not be found from there.
pub fn write_scenario(scenario: &Scenario, destination: &Path) -> Result<String> {
    match (copy(scenario, destination)?, &scenario.lab) {
        (Some(text), _) => Ok(text),
        (None, None) => spelled_out(scenario),
        (None, Some(lab)) => Err(Problem::new("this copy would lose the lab's pages")
            .in_file(lab.source.name())
            .help("give no flag that changes the model, and write it beside the files that it names")),
    }
}

/// The scenario's own text, if that means the same at `destination`.
fn copy(scenario: &Scenario, destination: &Path) -> Result<Option<String>> {
    let (source, options) =
        (scenario.lab.as_ref().map_or(&scenario.source, |lab| &lab.source), &scenario.options);
    let Some(text) = source.document().filter(|_| !options.changes_model()) else { return Ok(None) };
    let document = Document::parse(text)?;
    if document.names_a_file() && destination.parent() != Some(&source.folder) {
        return Ok(None);
    }
    // A grown network depends on its seed, even one that nobody chose.
    match options.seed.or(scenario.growth().map(|_| scenario.seed)) {
        Some(seed) if document.seed != Some(seed) => with_seed(text, seed).map(Some),
        _ => Ok(Some(text.to_string())),
    }
}

fn spelled_out(scenario: &Scenario) -> Result<String> {
    let chain = scenario.require_chain()?;
    let mut text = heading(scenario, chain.names());
    text += &match scenario.model.is_network() || chain.jump().is_some() {
        true => network_table(chain),
        false => chain_table(chain),
    };
    if let Some(hidden) = &scenario.hidden {
        let emissions = chain.states().map(|state| number_list(hidden.emission_row(state)));
        text += &hidden_table(&hidden.symbols, hidden.initial.to_vector(chain.len()), emissions);
    }
    text.extend(scenario.memory.as_ref().map(|memory| memory_table(memory, chain.names())));
    if !scenario.positions.is_empty() {
        text += "\n[positions]\n";
        for (state, point) in &scenario.positions {
            let _ =
                writeln!(text, "{} = [{:?}, {:?}]", quoted(&chain.names().name(*state)), point.x, -point.y);
        }
    }
    Ok(text)
}

fn memory_table(memory: &Memory, names: &Names) -> String {
    let categories = memory.categories.names();
    let mut members = vec![Vec::new(); categories.len()];
    for state in State::all(names.len()) {
        memory.categories_of(state).iter().for_each(|category| members[category.index()].push(state));
    }
    let line = |(category, members): (Cow<str>, Vec<State>)| {
        format!("{} = {}\n", quoted(&category), name_list(names, members.into_iter()))
    };
    format!("\n[memory.categories]\n{}", categories.iter().zip(members).map(line).collect::<String>())
}

/// A scenario's text with this seed, in place of any that it had.
fn with_seed(text: &str, seed: u64) -> Result<String> {
    #[derive(serde::Deserialize)]
    struct Seeded {
        seed: Option<toml::Spanned<u64>>,
    }
    let document: Seeded = toml::from_str(text).map_err(|error| Problem::new(error.message()))?;
    Ok(match document.seed.map(|written| written.span()) {
        Some(span) => format!("{}{seed}{}", &text[..span.start], &text[span.end..]),
        None => format!("seed = {seed}\n{text}"),
    })
}

/// A chain that was fitted to the sequences in `file`.
pub fn write_fitted(chain: &Chain, file: &str) -> String {
    format!("title = {}\n\n{}", quoted(&format!("Fitted to {file}")), chain_table(chain))
}

/// A hidden model that was learned from the sequences in `file`.
pub fn write_learned(model: &Parameters, states: &Names, symbols: &Names, file: &str) -> String {
    let all = || State::all(states.len());
    let moves = all().map(|from| number_list(all().map(|to| model.transition(from, to))));
    let emitted = |state| number_list(Symbol::all(symbols.len()).map(|symbol| model.emission(state, symbol)));
    format!(
        "title = {}\n\n[chain]\nstates = {}\nmatrix = {}\n{}",
        quoted(&format!("Learned from {file}")),
        name_list(states, all()),
        matrix(moves),
        hidden_table(symbols, all().map(|state| model.initial(state)), all().map(emitted)),
    )
}

fn hidden_table(
    symbols: &Names,
    initial: impl IntoIterator<Item = f64>,
    emissions: impl Iterator<Item = String>,
) -> String {
    format!(
        "\n[hidden]\nsymbols = {}\n# A row for each state: the chance of each symbol.\nemissions = {}\ninitial = {}\n",
        name_list(symbols, State::all(symbols.len())),
        matrix(emissions),
        number_list(initial),
    )
}

fn matrix(rows: impl Iterator<Item = String>) -> String {
    format!("[\n  {},\n]", rows.collect::<Vec<_>>().join(",\n  "))
}

fn number_list(values: impl IntoIterator<Item = f64>) -> String {
    format!("[{}]", values.into_iter().map(number).collect::<Vec<_>>().join(", "))
}

fn quoted(text: &str) -> String {
    // One line, with escapes: the only form that is also a valid key.
    toml_writer::ToTomlValue::to_toml_value(&toml_writer::TomlStringBuilder::new(text).as_basic())
}

fn name_list(names: &Names, states: impl Iterator<Item = State>) -> String {
    format!("[{}]", states.map(|state| quoted(&names.name(state))).collect::<Vec<_>>().join(", "))
}

fn chances(names: &Names, row: impl Iterator<Item = (State, f64)>) -> String {
    let entries = row.map(|(state, chance)| format!("{} = {}", quoted(&names.name(state)), number(chance)));
    format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
}

/// A float that is a simple fraction is written as one, so that `--exact` finds it again.
fn number(value: f64) -> String {
    let decimal = format!("{value:?}");
    let is_exact = |parts: &f64| (value * parts).round() / parts == value;
    let is_long = decimal.len() > 12 && value < 1e6;
    match denominators(value).take_while(|&parts| is_long && parts <= 1_000.0).find(is_exact) {
        Some(parts) => format!("\"{}/{parts}\"", (value * parts).round()),
        None => decimal.trim_end_matches(".0").to_owned(),
    }
}

/// The denominators of the convergents of a continued fraction, which never end and soon grow. A fraction
/// within `1 / 2q²` of `value`, where `q` is its denominator, is among the convergents (Legendre).
fn denominators(value: f64) -> impl Iterator<Item = f64> {
    let next = |&(before, latest, rest): &(f64, f64, f64)| {
        let inverse = rest.recip();
        Some((latest, before + inverse.floor() * latest, inverse.fract()))
    };
    std::iter::successors(Some((0.0, 1.0, value.fract())), next).map(|(_, denominator, _)| denominator)
}

fn heading(scenario: &Scenario, names: &Names) -> String {
    let words = |text: &Text| match &text.japanese {
        Some(japanese) => format!("{{ en = {}, ja = {} }}", quoted(&text.english), quoted(japanese)),
        None => quoted(&text.english),
    };
    let start = |origin: &Origin| match origin {
        Origin::State(state) => quoted(&names.name(*state)),
        Origin::Uniform => quoted("uniform"),
        Origin::Stationary => quoted("stationary"),
        Origin::Mixture(start) => chances(names, start.shares().iter().copied()),
    };
    let mut text = format!("title = {}\nabout = {}\n", words(&scenario.title), words(&scenario.about));
    if scenario.has_fixed_seed {
        let _ = writeln!(text, "seed = {}", scenario.seed);
    }
    let starts: Vec<String> = scenario.starts.iter().map(start).collect();
    text + &format!("# A lane each, side by side in the Compare view.\nstarts = [{}]\n\n", starts.join(", "))
}

pub(super) fn chain_table(chain: &Chain) -> String {
    let mut text =
        "# A line for each state: where it leads, and with what chances.\n[chain.transitions]\n".to_owned();
    for from in chain.states() {
        let _ = writeln!(
            text,
            "{} = {}",
            quoted(&chain.names().name(from)),
            chances(chain.names(), chain.moves(from))
        );
    }
    text
}

pub(super) fn network_table(chain: &Chain) -> String {
    let (network, names) = (Network::of_chain(chain), chain.names());
    let mut text = format!("[network]\ndirected = {}\n", network.is_directed());
    if let Some(jump) = chain.jump() {
        let _ = writeln!(text, "damping = {}", number(*jump.damping()));
        if jump.landing().len() < chain.len() {
            let _ = writeln!(text, "jump_to = {}", name_list(names, jump.landing().iter().copied()));
        }
    }
    let _ = writeln!(
        text,
        "nodes = {}\n# Two names, and a weight if it is not 1.\nedges = [",
        name_list(names, chain.states())
    );
    for (from, to, weight) in network.edges() {
        let weight = if weight == 1.0 { String::new() } else { format!(", {}", number(weight)) };
        let _ = writeln!(text, "  [{}, {}{weight}],", quoted(&names.name(from)), quoted(&names.name(to)));
    }
    text + "]\n"
}

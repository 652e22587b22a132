//! A scenario as TOML text that reads back as the same model.

use std::fmt::Write;
use std::path::Path;

use super::document::Document;
use super::kinds::{self, chain::write_transitions};
use super::layers;
use super::loaded::Scenario;
use super::model::Finite;
use super::options::Options;
use super::origin::Origin;
use super::toml_text::{chances, matrix, name_list, number_list, quoted};
use super::values::Text;
use crate::chain::{Chain, Names, State};
use crate::models::hidden::{Parameters, Symbol};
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
    let (source, options) = scenario
        .lab
        .as_ref()
        .map_or((&scenario.source, &scenario.options), |lab| (&lab.source, &lab.options));
    let others = Options { parameters: Vec::new(), ..options.clone() };
    let Some(text) = source.document().filter(|_| !others.changes_model()) else { return Ok(None) };
    let Some(text) = &with_parameters(text, &options.parameters)? else { return Ok(None) };
    let document = Document::parse(text)?;
    if document.names_a_file() && destination.parent() != Some(&source.folder) {
        return Ok(None);
    }
    // A grown network depends on its seed, even one that nobody chose.
    let is_random = scenario.finite().is_ok_and(|finite| finite.kind.is_random());
    match options.seed.or(is_random.then_some(scenario.seed)) {
        Some(seed) if document.seed != Some(seed) => with_seed(text, seed).map(Some),
        _ => Ok(Some(text.to_string())),
    }
}

/// A scenario's text with these values for its parameters. `None` if it lacks one of them.
pub(super) fn with_parameters(text: &str, set: &[(String, String)]) -> Result<Option<String>> {
    if set.is_empty() {
        return Ok(Some(text.to_owned()));
    }
    Ok(layers::parameters::written_in(text, Document::parse(text)?.parameters.as_ref(), set))
}

fn spelled_out(scenario: &Scenario) -> Result<String> {
    let finite @ Finite { chain, .. } = scenario.finite()?;
    let mut text = heading(scenario, &finite.starts, chain.names());
    text.extend(finite.rates.as_ref().map(|_| format!("tick = {:?}\n\n", finite.tick)));
    if !finite.lists.is_empty() {
        let list = |items: &Vec<String>| {
            format!("  [{}],\n", Vec::from_iter(items.iter().map(|item| quoted(item))).join(", "))
        };
        let _ = writeln!(text, "lists = [\n{}]\n", finite.lists.iter().map(list).collect::<String>());
    }
    text += &kinds::write(finite);
    if let Some(hidden) = &finite.hidden {
        let emissions = chain.states().map(|state| number_list(hidden.emission_row(state)));
        text += &layers::hidden::write(
            &hidden.symbols,
            &hidden.bells,
            hidden.initial.to_vector(chain.len()),
            emissions,
        );
    }
    text.extend(finite.memory.as_ref().map(|memory| layers::memory::write(memory, chain.names())));
    for (place, name) in finite.scope.value_names().enumerate() {
        let entries = chain.states().zip(finite.values(name)?).filter(|(_, value)| *value != 0.0);
        let heading = if place == 0 { "\n[values]\n" } else { "" };
        let _ = writeln!(text, "{heading}{} = {}", quoted(name), chances(chain.names(), entries));
    }
    let labels = chain.names().iter().filter_map(|name| Some((quoted(&name), scenario.labels.get(&*name)?)));
    for (place, (name, label)) in labels.enumerate() {
        let japanese =
            label.japanese.iter().map(|text| format!(", ja = {}", quoted(text))).collect::<String>();
        let heading = if place == 0 { "\n[labels]\n" } else { "" };
        let _ = writeln!(text, "{heading}{name} = {{ en = {}{japanese} }}", quoted(&label.english));
    }
    if !finite.positions.is_empty() {
        text += "\n[positions]\n";
        for (state, point) in &finite.positions {
            let _ =
                writeln!(text, "{} = [{:?}, {:?}]", quoted(&chain.names().name(*state)), point.x, -point.y);
        }
    }
    Ok(text)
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
    format!("title = {}\n\n{}", quoted(&format!("Fitted to {file}")), write_transitions(chain))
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
        layers::hidden::write(
            symbols,
            model.bells(),
            all().map(|state| model.initial(state)),
            all().map(emitted)
        ),
    )
}

fn heading(scenario: &Scenario, starts: &[Origin], names: &Names) -> String {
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
    let starts: Vec<String> = starts.iter().map(start).collect();
    text + &format!("# A lane each, side by side in the Compare view.\nstarts = [{}]\n\n", starts.join(", "))
}

//! From a source to a scenario. This is the one place below the screen that knows every kind of model.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml::Spanned;

use super::context::{Context, find_state, parse_probability};
use super::document::{Atom, Document, Either, Entries, NetworkTable, Value};
use super::{
    Lab, Model, Options, Origin, Scenario, Source, Text, TextModel, chain_table, growth_table, hidden_table,
    memory_table, model_tables, network_table,
};
use crate::chain::{Chain, Damping, Names, Scalar, Start, State};
use crate::formats::{self, Data, Note};
use crate::network::Network;
use crate::network::layout::Point;
use crate::problem::{Problem, Result};

pub const MODEL_TABLES: &[&str] = &["chain", "network", "growth", "board", "shuffle", "text"];
pub const USUAL_DAMPING: &str = "0.85";

pub fn scenario<W: Scalar>(source: Source, options: Options) -> Result<Scenario<W>> {
    let source = source.scenario_text()?.map(|text| source.with_text(&text)).unwrap_or(source);
    // A data file is a scenario that says nothing else.
    let text = source.document().map_or("", |text| text);
    let document = Document::parse(text)?;
    let context = Context::new(text, &source.folder, &options);
    let has_lessons = !document.lesson.is_empty() && !options.skips_lessons;
    let lab =
        has_lessons.then(|| Lab::of(&document, title(&document, &source), &source, &context)).transpose()?;
    let scenario = match &lab {
        Some(lab) if !lab.setting(0).is_own_model() && model_spans(&document).next().is_none() => {
            Scenario::load(lab.source_at(0)?, lab.options_at(0))?
        }
        _ => own_scenario(&document, &source, context)?,
    };
    Ok(Scenario { lab: lab.map(Arc::new), ..scenario })
}

fn own_scenario<W: Scalar>(
    document: &Document,
    source: &Source,
    mut context: Context,
) -> Result<Scenario<W>> {
    let (options, fixed_seed) = (context.options, context.options.seed.or(document.seed));
    let seed = fixed_seed.unwrap_or(options.fresh_seed);
    let (model, chain) = match source.document() {
        Some(_) => model(document, seed, &mut context)?,
        None if options.text.are_given() => TextModel::of_file(&source.input, options)?.into_chain()?,
        None => plain(formats::read(&source.input, &options.for_reading(), &mut context.notes)?),
    };
    check_flags_apply(document, source, chain.as_ref(), &context)?;
    let chain = chain.map(|chain| finish_chain(chain, document, &mut context)).transpose()?;
    let (model, chain) = with_target(model, chain, document, &context)?;
    let names = state_names(chain.as_ref(), document, &context)?;
    let hidden =
        document.hidden.as_ref().map(|table| hidden_table::hidden(table.get_ref(), &names, &mut context));
    let (hidden, initial) = hidden.transpose()?.unzip();
    let memory =
        document.memory.as_ref().map(|table| memory_table::memory(table.get_ref(), &names, &mut context));
    let memory = memory.transpose()?;
    let (starts, positions) = match chain.as_ref().filter(|_| options.grown_to.is_some()) {
        // The nodes that the author named may be yet to come, and the first may have no edge.
        Some(chain) => (vec![Origin::State(best_connected(chain))], Vec::new()),
        None => (starts(document, &names, initial, &context)?, positions(document, &names, &context)?),
    };
    let written =
        document.chain.as_ref().and_then(|table| Some(*table.get_ref().convention.as_ref()?.get_ref()));
    Ok(Scenario {
        title: title(document, source),
        about: document.about.clone().unwrap_or_default(),
        seed,
        has_fixed_seed: fixed_seed.is_some(),
        starts,
        model,
        chain: chain.map(Arc::new),
        hidden: hidden.map(Arc::new),
        memory: memory.map(Arc::new),
        lab: None,
        positions,
        convention: options.settings.convention.or(written).unwrap_or_default(),
        notes: context.notes,
        data_files: context.files,
        source: source.clone(),
        options: options.clone(),
    })
}

/// Refuses a flag that has changed nothing. A file's reader has checked those that it was given.
fn check_flags_apply<W: Scalar>(
    document: &Document,
    source: &Source,
    chain: Option<&Chain<W>>,
    context: &Context,
) -> Result<()> {
    if context.options.undirected && !chain.is_some_and(Chain::is_undirected) {
        return Err(Problem::new("`--undirected` does not apply to this model, which is not a network")
            .help("leave it out"));
    }
    if source.document().is_none() || !context.files.is_empty() {
        return Ok(());
    }
    let has_matrix = document.chain.as_ref().is_some_and(|table| table.get_ref().matrix.is_some());
    let usable: &[&str] = if has_matrix { &["convention"] } else { &[] };
    context.options.settings.allow_only(usable, &[], "a scenario that has no such file or table")
}

fn title(document: &Document, source: &Source) -> Text {
    let file_name = Path::new(source.name()).file_name().unwrap_or_default().to_string_lossy();
    document.title.clone().unwrap_or_else(|| Text::from(&*file_name))
}

/// Turns a chain into the proposal of a sampler, if there is a target.
fn with_target<W: Scalar>(
    model: Model,
    chain: Option<Chain<W>>,
    document: &Document,
    context: &Context,
) -> Result<(Model, Option<Chain<W>>)> {
    match (&document.target, model, chain) {
        // A jump breaks a model's own rules, so what is left is a plain chain.
        (None, Model::Board(_) | Model::Shuffle(_) | Model::Text(_), Some(chain))
            if chain.jump().is_some() =>
        {
            Ok((Model::Chain, Some(chain)))
        }
        (None, model, chain) => Ok((model, chain)),
        (Some(table), Model::Chain | Model::Network, Some(proposal)) => {
            let sampler = model_tables::metropolis(table, proposal, context)?;
            Ok((Model::Metropolis(Arc::new(sampler.to_float())), Some(sampler.chain())))
        }
        (Some(table), ..) => context.fail(table, "[target] needs a [chain] or a [network] as its proposal"),
    }
}

/// A model without a chain has none, and so can have no table that reads its walk.
fn state_names<W: Scalar>(
    chain: Option<&Chain<W>>,
    document: &Document,
    context: &Context,
) -> Result<Arc<Names>> {
    let reader = document.hidden.as_ref().map(Spanned::span).or(document.memory.as_ref().map(Spanned::span));
    match (chain, reader) {
        (Some(chain), _) => Ok(chain.names().clone()),
        (None, None) => Ok(Arc::default()),
        (None, Some(span)) => {
            Err(Problem::new("this table needs a model whose states can be listed").at(context.source, span))
        }
    }
}

fn tables() -> String {
    MODEL_TABLES.iter().map(|name| format!("[{name}]")).collect::<Vec<_>>().join(", ")
}

fn model_spans(document: &Document) -> impl Iterator<Item = Range<usize>> {
    let spans = [
        document.chain.as_ref().map(Spanned::span),
        document.network.as_ref().map(Spanned::span),
        document.growth.as_ref().map(Spanned::span),
        document.board.as_ref().map(Spanned::span),
        document.shuffle.as_ref().map(Spanned::span),
        document.text.as_ref().map(Spanned::span),
    ];
    spans.into_iter().flatten()
}

/// Refuses a second model, and options for a text where there is none.
pub fn check_one_model(document: &Document, context: &Context) -> Result<()> {
    if let Some(second) = model_spans(document).nth(1) {
        let problem = Problem::new("a scenario has only one model").help(format!("keep one of {}", tables()));
        return Err(problem.at(context.source, second));
    }
    if context.options.text.are_given() && document.text.is_none() {
        return Err(Problem::new(
            "`--unit`, `--order` and `--split` are for a text, and this has no [text] table",
        ));
    }
    Ok(())
}

fn model<W: Scalar>(
    document: &Document,
    seed: u64,
    context: &mut Context,
) -> Result<(Model, Option<Chain<W>>)> {
    check_one_model(document, context)?;
    if let Some(table) = &document.chain {
        Ok(plain(chain_table::build(table, context)?))
    } else if let Some(table) = &document.network {
        Ok(plain(network_table::build(table, context)?))
    } else if let Some(table) = &document.growth {
        let growth = growth_table::plan(table.get_ref(), context)?.grow(seed);
        let chain = growth.at(context.options.grown_to.unwrap_or(u64::MAX)).network().walk();
        Ok((Model::Growth(growth), Some(chain)))
    } else if let Some(table) = &document.board {
        let board = model_tables::board(table.get_ref(), context)?;
        let chain = board.chain();
        Ok((Model::Board(Arc::new(board)), Some(chain)))
    } else if let Some(table) = &document.shuffle {
        let shuffle = model_tables::shuffle(table.get_ref(), context)?;
        Ok((Model::Shuffle(shuffle), shuffle.chain()))
    } else if let Some(table) = &document.text {
        TextModel::of_table(table, context)?.into_chain()
    } else if let Some(first) = document.lesson.first() {
        context.fail(first, "this lab has no model of its own to show here, so its first page must name a `scenario` that has one")
    } else {
        Err(Problem::new("the scenario has no model").help(format!("add one of {}", tables())))
    }
}

fn plain<W: Scalar>(data: Data<W>) -> (Model, Option<Chain<W>>) {
    match data {
        Data::Chain(chain) if chain.jump().is_some() => (Model::Network, Some(chain)),
        Data::Chain(chain) => (Model::Chain, Some(chain)),
        Data::Network(network) => (Model::Network, Some(network.walk())),
    }
}

/// Adds the jump, if one is asked for. Without one, dead ends keep the walker, which is worth a note.
fn finish_chain<W: Scalar>(chain: Chain<W>, document: &Document, context: &mut Context) -> Result<Chain<W>> {
    if let Some((damping, landing)) = jump(document.network.as_ref().map(Spanned::get_ref), &chain, context)?
    {
        return Ok(chain.with_jump(damping, landing));
    }
    let network = Network::of_chain(&chain);
    if let Some(first) = network.dead_ends().next().filter(|_| chain.jump().is_none()) {
        let node = chain.names().name(first).into_owned();
        context.notes.push(Note::DeadEnds { node, count: network.dead_ends().count() });
    }
    Ok(chain)
}

/// A flag outranks the scenario, which outranks a jump that came with its data file.
fn jump<W: Scalar>(
    table: Option<&NetworkTable>,
    chain: &Chain<W>,
    context: &Context,
) -> Result<Option<(Damping<W>, Vec<State>)>> {
    let (options, names) = (context.options, chain.names());
    let mut landing: Vec<State> = match table.and_then(|table| table.jump_to.as_ref()) {
        Some(list) if list.get_ref().is_empty() => {
            return context.fail(list, "`jump_to` needs at least one node");
        }
        Some(list) if options.jump_to.is_empty() => {
            list.get_ref().iter().map(|node| context.state(names, node)).collect::<Result<_>>()?
        }
        _ => options.jump_to.iter().map(|node| find_state(names, node)).collect::<Result<_>>()?,
    };
    let damping = match (&options.damping, table.and_then(|table| table.damping.as_ref())) {
        (Some(typed), _) => Damping::exactly(&parse_probability(typed)?.value),
        (None, Some(written)) => Damping::exactly(&context.probability(written)?.value),
        (None, None) if landing.is_empty() => return Ok(None),
        (None, None) => {
            chain.jump().map_or(Damping::exactly(&parse_probability(USUAL_DAMPING)?.value), Damping::from)
        }
    };
    if let Some(own) = chain.jump().filter(|_| landing.is_empty()) {
        landing = own.landing().to_vec();
    }
    Ok(Some((damping, landing)))
}

fn starts<W: Scalar>(
    document: &Document,
    names: &Names,
    initial: Option<Start<W>>,
    context: &Context,
) -> Result<Vec<Origin<W>>> {
    let written =
        document.starts.iter().map(|start| origin(start, names, context)).collect::<Result<Vec<_>>>()?;
    match &context.options.starts[..] {
        [] if written.is_empty() && !names.is_empty() => {
            Ok(vec![initial.map_or(Origin::State(State::default()), Origin::Mixture)])
        }
        [] => Ok(written),
        typed => typed.iter().map(|start| Origin::parse(start, names)).collect(),
    }
}

fn origin<W: Scalar>(
    start: &Spanned<Either<Atom, Entries<Value>>>,
    names: &Names,
    context: &Context,
) -> Result<Origin<W>> {
    let table = match start.get_ref() {
        Either::Table(table) => table,
        Either::Plain(atom) => {
            let value = Spanned::new(start.span(), atom.clone());
            return context.place(start, Origin::parse(&context.name(&value)?, names));
        }
    };
    context.mixture(start, context.chances(names, table)?).map(Origin::Mixture)
}

fn positions(document: &Document, names: &Names, context: &Context) -> Result<Vec<(State, Point)>> {
    let entries = document.positions.iter().flat_map(|table| &table.get_ref().0);
    let position = |(key, place): &(_, Spanned<[f64; 2]>)| match *place.get_ref() {
        // Authors count upwards, as on a graph, and the screen counts downwards.
        [x, y] if x.abs() < 1e100 && y.abs() < 1e100 => {
            Ok((context.key_state(names, key)?, Point::new(x, -y)))
        }
        _ => context.fail(place, "a position is two finite numbers"),
    };
    entries.map(position).collect()
}

fn best_connected<W: Scalar>(chain: &Chain<W>) -> State {
    chain.states().rev().max_by_key(|&node| chain.links().degree(node)).unwrap_or_default()
}

//! From a source to a scenario: its model, and then what any model may have laid over it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use toml::Spanned;

use super::context::Context;
use super::document::Document;
use super::kinds::text::TextModel;
use super::kinds::{self, network};
use super::lab::Lab;
use super::layers;
use super::loaded::Scenario;
use super::model::{Finite, Kind, Model};
use super::options::Options;
use super::origin::{Origin, start_with_room};
use super::page::Task;
use super::scope::variables;
use super::source::Source;
use super::values::{Atom, Either, Entries, List, Text, Translations, Value};
use super::vary;
use crate::chain::{Chain, Names, Scalar, Start, State};
use crate::formats::{self, Note};
use crate::network::Network;
use crate::network::layout::Point;
use crate::problem::{Problem, Result};
use crate::progress::Progress;
use crate::settings::SettingValue;

impl<W: Scalar> Scenario<W> {
    /// Reads and checks a source, in floats or in exact fractions.
    pub fn load(source: Source, options: Options) -> Result<Self> {
        let name = source.name().to_owned();
        scenario(source, options).map_err(|problem| problem.in_file(name))
    }
}

impl Lab {
    /// The lab as its file is now. `None` if that has no pages any more.
    pub fn reread(&self) -> Result<Option<Arc<Self>>> {
        let source = self.source.path.as_ref().map_or_else(|| Ok(self.source.clone()), Source::find)?;
        Ok(Scenario::<f64>::load(source, self.options.clone())?.lab)
    }

    /// The same lab, with the numbers that it gives to a student of this name.
    pub fn for_student(self: &Arc<Self>, name: &str) -> Result<Arc<Self>> {
        let options = Options { student: name.to_owned(), ..self.options.clone() };
        if self.numbers().is_empty() {
            let mut lab = Self::clone(self);
            lab.options = options;
            return Ok(Arc::new(lab));
        }
        Ok(Scenario::<f64>::load(self.source.clone(), options)?.lab.unwrap_or_else(|| self.clone()))
    }

    /// The scenario on show at a page. Its own lessons, if any, are not followed.
    pub fn scenario_at(&self, page: usize, options: Options) -> Result<Scenario> {
        Scenario::load(self.source_at(page)?, self.page_options(page, options))
            .map_err(|problem| self.blame_set(page, problem))
    }
}

impl TextModel {
    /// `None` for a scenario of another kind, or a plain file that no option marks as text.
    pub fn load(source: &Source, options: &Options) -> Result<Option<Self>> {
        Self::find(source, options).map_err(|problem| problem.in_file(source.name()))
    }

    fn find(source: &Source, options: &Options) -> Result<Option<Self>> {
        let Some(text) = source.scenario_text()? else {
            layers::parameters::check_set(&Context::new("", &source.folder, options, None))?;
            return options.text.are_given().then(|| Self::of_file(&source.input, options)).transpose();
        };
        let document = Document::parse(&text)?;
        let mut context = context(&document, &text, source, options)?;
        layers::parameters::check_set(&context)?;
        check_one_model(&document, &context)?;
        let model = document.text.as_ref().map(|table| Self::of_table(&table.0, &mut context)).transpose()?;
        Ok(model.map(|model| Self { seed: model.seed.or(document.seed), ..model }))
    }
}

fn scenario<W: Scalar>(source: Source, given: Options) -> Result<Scenario<W>> {
    let source = source.scenario_text()?.map(|text| source.with_text(&text)).unwrap_or(source);
    // A data file is a scenario that says nothing else.
    let text = source.document().map_or("", |text| text);
    let document = Document::parse(text)?;
    let options = vary::applied(&document, &Context::new(text, &source.folder, &given, None))?;
    let context = context(&document, text, &source, &options)?;
    let has_lessons = !document.lesson.is_empty() && !options.skips_lessons;
    let lab = || Lab::of(&document, title(&document, &source), &source, given, &context);
    let lab = has_lessons.then(lab).transpose()?;
    let scenario = match &lab {
        Some(lab) if !lab.setting(0).is_own_model() && document.model_places().next().is_none() => {
            Scenario::load(lab.source_at(0)?, lab.options_at(0))?
        }
        _ => own_scenario(&document, &source, context)?,
    };
    lab.iter().try_for_each(check_answers_with_names)?;
    Ok(Scenario { lab: lab.map(Arc::new), ..scenario })
}

/// A context that knows the document's parameters.
fn context<'a>(
    document: &Document,
    text: &'a str,
    source: &'a Source,
    options: &'a Options,
) -> Result<Context<'a>> {
    let mut context = Context::new(text, &source.folder, options, document.seed);
    context.method = document.target.as_ref().map(|table| table.get_ref().method);
    vary::define(&mut context)?;
    document.parameters.iter().try_for_each(|table| layers::parameters::define(table, &mut context))?;
    Ok(context)
}

/// An answer that is a word is a mistake, unless the page's model has a parameter of that name.
fn check_answers_with_names(lab: &Lab) -> Result<()> {
    let has_names = |&page: &usize| matches!(&lab.pages[page].task, Task::Number { answer, .. } if answer.get_ref().uses_parameters());
    (0..lab.pages.len()).filter(has_names).try_for_each(|page| {
        lab.check_page(page, &lab.scenario_at(page, lab.options_at(page))?.model, &Progress::default())
    })
}

fn own_scenario<W: Scalar>(
    document: &Document,
    source: &Source,
    mut context: Context,
) -> Result<Scenario<W>> {
    let options = context.options;
    layers::parameters::check_set(&context)?;
    let mut model = match source.document() {
        Some(_) => written_model(document, &mut context)?,
        None if options.fit => kinds::chain::fitted(&source.input, &mut context)?,
        None if options.text.are_given() => TextModel::of_file(&source.input, options)?.into_model()?,
        None => formats::read(&source.input, &options.for_reading(), &mut context.notes)?.into(),
    };
    check_options_apply(document, source, &model, &context)?;
    match &mut model {
        Model::Finite(finite) => add_layers(finite, document, source.document().is_none(), &mut context)?,
        Model::Deck(_) => refuse_layers(document, &context)?,
    }
    let written =
        document.chain.as_ref().and_then(|table| Some(*table.0.get_ref().convention.as_ref()?.get_ref()));
    Ok(Scenario {
        title: title(document, source).filled(&context.scope.parameters),
        about: document.about.clone().unwrap_or_default().filled(&context.scope.parameters),
        labels: labels(document, &model, &context)?,
        seed: context.seed,
        has_fixed_seed: options.seed.or(document.seed).is_some(),
        model,
        lab: None,
        convention: options.settings.convention.or(written).unwrap_or_default(),
        notes: context.notes,
        data_files: context.files,
        source: source.clone(),
        options: options.clone(),
    })
}

/// Refuses an option that has changed nothing. A file's reader has checked those that it was given.
fn check_options_apply<W: Scalar>(
    document: &Document,
    source: &Source,
    model: &Model<W>,
    context: &Context,
) -> Result<()> {
    if context.options.undirected && !model.finite().is_ok_and(|finite| finite.chain.is_undirected()) {
        return Err(Problem::unused(
            SettingValue::new("undirected", ""),
            "this model, which is not a network",
        ));
    }
    if source.document().is_none() || !context.files.is_empty() {
        return Ok(());
    }
    let has_matrix = document.chain.as_ref().is_some_and(|table| table.0.get_ref().matrix.is_some());
    let usable: &[&str] = if has_matrix { &["convention"] } else { &[] };
    context.options.settings.allow_only(usable, &[], "a scenario that has no such file or table")
}

fn title(document: &Document, source: &Source) -> Text {
    let file_name = Path::new(source.name()).file_name().unwrap_or_default().to_string_lossy();
    document.title.clone().unwrap_or_else(|| Text::from(&*file_name))
}

fn labels<W: Scalar>(
    document: &Document,
    model: &Model<W>,
    context: &Context,
) -> Result<HashMap<String, Text>> {
    let label = |(key, Translations { en, ja }): &(Spanned<String>, _)| {
        context.key_state(context.place(key, model.finite())?.chain.names(), key)?;
        let name = key.get_ref().clone();
        Ok((name.clone(), Text { english: en.clone().unwrap_or(name), japanese: ja.clone() }))
    };
    document.labels.iter().flat_map(|table| &table.0).map(label).collect()
}

fn tables() -> String {
    kinds::KEYS.iter().map(|name| format!("[{name}]")).collect::<Vec<_>>().join(", ")
}

/// Refuses a second model, and options for a text where there is none.
fn check_one_model(document: &Document, context: &Context) -> Result<()> {
    if let Some(second) = document.model_places().nth(1) {
        let problem = Problem::new("a scenario has only one model").help(format!("keep one of {}", tables()));
        return Err(problem.at(context.source, second));
    }
    if context.options.text.are_given() && document.text.is_none() {
        return Err(Problem::new("`unit`, `order` and `split` are for a text, and this has no [text] table"));
    }
    Ok(())
}

fn written_model<W: Scalar>(document: &Document, context: &mut Context) -> Result<Model<W>> {
    check_one_model(document, context)?;
    document.model(context).unwrap_or_else(|| match document.lesson.first() {
        Some(first) => context.fail(first, "this lab has no model of its own to show here, so its first page must name a `scenario` that has one"),
        None => Err(Problem::new("the scenario has no model").help(format!("add one of {}", tables()))),
    })
}

const NO_PROPOSAL: &str = "[target] needs a [chain], [rules] or a [network] as its proposal";

fn add_layers<W: Scalar>(
    finite: &mut Finite<W>,
    document: &Document,
    is_data: bool,
    context: &mut Context,
) -> Result<()> {
    if let Some(table) = &document.values {
        layers::values::define(table.get_ref(), finite.chain.names(), context)?;
    }
    finite.scope = Arc::new(context.scope.clone());
    if finite.rates.is_some() || document.tick.is_some() {
        add_time(finite, document, context)?;
    }
    add_jump(finite, document, context)?;
    match &document.target {
        Some(table) if !finite.kind.is_listed() && document.rules.is_none() => {
            return context.fail(table, NO_PROPOSAL);
        }
        Some(table) => {
            let sampler = layers::target::build(table, Chain::clone(&finite.chain), context)?;
            (finite.kind, finite.chain) =
                (Kind::Metropolis(sampler.to_float().into()), sampler.chain().into());
            finite.category = table.get_ref().category.clone();
        }
        // A jump breaks a model's own rules, so what is left is a plain chain.
        None if finite.chain.jump().is_some() && !finite.kind.is_network() => finite.kind = Kind::Chain,
        None => {}
    }
    let memory =
        document.memory.as_ref().map(|table| layers::memory::build(table.get_ref(), finite, context));
    finite.memory = memory.transpose()?.map(Arc::new);
    let items =
        |list: &List| list.get_ref().iter().map(|item| context.name(item).map(String::from)).collect();
    finite.lists = document.lists.iter().map(items).collect::<Result<_>>()?;
    let names = finite.chain.names();
    let hidden = document.hidden.as_ref().map(|table| layers::hidden::build(table, names, context));
    let (hidden, initial) = hidden.transpose()?.unzip();
    finite.hidden = hidden.map(Arc::new);
    (finite.starts, finite.positions) = match context.options.grown_to {
        // The nodes that the author named may be yet to come, and the first may have no edge.
        Some(_) => (vec![Origin::State(best_connected(&finite.chain))], Vec::new()),
        None if is_data && finite.kind.is_network() && context.options.starts.is_empty() => {
            (vec![Origin::State(start_with_room(&finite.chain))], Vec::new())
        }
        None => (starts(document, names, initial, context)?, positions(document, names, context)?),
    };
    Ok(())
}

/// Sets the tick, and refuses the layers that count steps.
fn add_time<W: Scalar>(finite: &mut Finite<W>, document: &Document, context: &Context) -> Result<()> {
    if let Some(tick) = &document.tick {
        finite.tick = context.weight(tick)?;
        if finite.rates.is_none() || finite.tick == 0.0 {
            return context.fail(tick, "a `tick` is more than 0, and is for a model with rates");
        }
    }
    if context.options.damping.is_some() || !context.options.jump_to.is_empty() {
        return finite.require_steps("a jump");
    }
    let spans = [
        document.target.as_ref().map(Spanned::span),
        document.hidden.as_ref().map(Spanned::span),
        document.memory.as_ref().map(Spanned::span),
    ];
    let first = spans.into_iter().flatten().next();
    first.map_or(Ok(()), |span| {
        finite.require_steps("this table").map_err(|problem| problem.at(context.source, span))
    })
}

/// For a model with no chain, whose states have no names for a table to use.
fn refuse_layers(document: &Document, context: &Context) -> Result<()> {
    if let Some(table) = &document.target {
        return context.fail(table, NO_PROPOSAL);
    }
    let reader = document.hidden.as_ref().map(Spanned::span).or(document.memory.as_ref().map(Spanned::span));
    if let Some(span) = reader.or(document.values.as_ref().map(Spanned::span)) {
        return Err(
            Problem::new("this table needs a model whose states can be listed").at(context.source, span)
        );
    }
    starts::<f64>(document, &Names::default(), None, context)?;
    positions(document, &Names::default(), context).map(drop)
}

/// Adds the jump, if one is asked for. Without one, dead ends keep the walker, which is worth a note.
fn add_jump<W: Scalar>(finite: &mut Finite<W>, document: &Document, context: &mut Context) -> Result<()> {
    let (chain, table) = (&finite.chain, document.network.as_ref().map(|table| table.0.get_ref()));
    if let Some((damping, landing)) = network::jump(table, chain, context)? {
        finite.chain = chain.with_jump(damping, landing).into();
        return Ok(());
    }
    let network = Network::of_chain(chain);
    if let Some(first) = network.dead_ends().next().filter(|_| chain.jump().is_none()) {
        let node = chain.names().name(first).into_owned();
        context.notes.push(Note::DeadEnds { node, count: network.dead_ends().count() });
    }
    Ok(())
}

fn starts<W: Scalar>(
    document: &Document,
    names: &Names,
    initial: Option<Start<W>>,
    context: &Context,
) -> Result<Vec<Origin<W>>> {
    let written = || document.starts.iter().map(|start| origin(start, names, context)).collect();
    let typed = |start: &String| {
        Origin::read(start.as_str().into(), names, &context.scope).map_err(|problem| problem.typed_as(start))
    };
    match &context.options.starts[..] {
        [] if document.starts.is_empty() => {
            Ok(vec![initial.map_or(Origin::State(State::default()), Origin::Mixture)])
        }
        [] => written(),
        starts => starts.iter().map(typed).collect(),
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
            let is_number = !variables(names).is_empty() && matches!(atom, Atom::Decimal);
            let text = if is_number { context.text(&value) } else { context.name(&value)? };
            return context.read_text(start, &text, |text| Origin::read(text, names, &context.scope));
        }
    };
    context.mixture(start, context.chances(names, table)?).map(Origin::Mixture)
}

fn positions(document: &Document, names: &Names, context: &Context) -> Result<Vec<(State, Point)>> {
    let entries = document.positions.iter().flat_map(|table| &table.get_ref().0);
    let position = |(key, place): &(_, Spanned<[f64; 2]>)| match *place.get_ref() {
        // Authors count upwards, as on a graph, and the screen counts downwards.
        [x, y] if x.abs() < 1e100 && y.abs() < 1e100 => Ok((context.state(names, key)?, Point::new(x, -y))),
        _ => context.fail(place, "a position is two finite numbers"),
    };
    entries.map(position).collect()
}

fn best_connected<W: Scalar>(chain: &Chain<W>) -> State {
    chain.states().rev().max_by_key(|&node| chain.links().degree(node)).unwrap_or_default()
}

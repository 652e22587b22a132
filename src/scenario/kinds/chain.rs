//! The `[chain]` table: a matrix, a line of transitions for each state, or a file.

use std::fmt::Write;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::rates::{self, RatesTable};
use super::table::{ModelTable, Written};
use crate::chain::{Chain, Names, Scalar, State};
use crate::formats::{
    Convention, Counted, Data, Encoding, Input, ReadAs, ReadOptions, Reading, Sequences, Square, Vocabulary,
};
use crate::models::fit::Fit;
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::file_keys::{Columns, FileKeys, Header};
use crate::scenario::model::{Finite, Kind, Model};
use crate::scenario::parameter::Parameter;
use crate::scenario::toml_text::{chances, quoted};
use crate::scenario::values::{Atom, Either, Entries, List, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChainTable {
    /// The names of the states; by default 1, 2, ...
    #[schemars(with = "Option<Vec<Atom>>")]
    states: Option<List>,
    /// A row for each state, with the chance of each next state: 0.5, "1/3" or "35%".
    #[schemars(with = "Option<Vec<Vec<Atom>>>")]
    pub matrix: Option<Spanned<Vec<List>>>,
    /// Whether the rows or the columns of the matrix sum to 1; by default the rows.
    #[schemars(with = "Option<Convention>")]
    pub convention: Option<Spanned<Convention>>,
    /// A line for each state, such as `A = { A = 0.9, B = 0.1 }`. What is left out is 0.
    #[schemars(with = "Option<Entries<Entries<Atom>>>")]
    transitions: Option<Spanned<Entries<Entries<Value>>>>,
    /// For continuous time: a matrix whose rows sum to 0, or a line for each state, such as `up = { down = 0.2 }`.
    #[schemars(with = "Option<Either<Vec<Vec<Atom>>, Entries<Entries<Atom>>>>")]
    rates: Option<Spanned<RatesTable>>,
    /// A data file that holds the chain, relative to this file.
    #[schemars(with = "Option<String>")]
    file: Option<Spanned<String>>,
    /// How the file's table is laid out, where its shape does not say.
    read_as: Option<ReadAs>,
    /// Whether the first row of the file's table is names.
    header: Option<Header>,
    /// Which of the file's columns is which, by name or by number: `{ source = "Sender", weight = "none" }`.
    #[schemars(with = "Option<Either<Atom, Entries<Atom>>>")]
    columns: Option<Columns>,
    /// Which sheet, relation or network, where the file holds several.
    #[schemars(with = "Option<Atom>")]
    part: Option<Value>,
    /// The file's encoding, such as "shift_jis" or "latin1"; by default UTF-8.
    #[schemars(with = "Option<String>")]
    encoding: Option<Encoding>,
}

impl ChainTable {
    fn file_keys(&self) -> FileKeys<'_> {
        FileKeys { header: self.header, columns: &self.columns, part: &self.part, encoding: self.encoding }
    }
}

impl ModelTable for ChainTable {
    fn build<W: Scalar>(table: &Spanned<Self>, context: &mut Context) -> Result<Model<W>> {
        read(table, context).map(Model::from)
    }

    fn names_a_file(&self) -> bool {
        self.file.is_some()
    }

    fn parameters(_: Written, _: &Model) -> Vec<Parameter> {
        Vec::new()
    }

    fn write(finite: &Finite) -> Option<String> {
        (!finite.follows_edges()).then(|| write_transitions(&finite.chain))
    }
}

fn read<W: Scalar>(spanned: &Spanned<ChainTable>, context: &mut Context) -> Result<Data<W>> {
    let table = spanned.get_ref();
    let states = table.states.as_ref().map(|list| context.names(list)).transpose()?;
    let written = table.convention.as_ref().map(|convention| *convention.get_ref());
    let convention = context.options.settings.convention.or(written).unwrap_or_default();
    if table.file.is_none() {
        table.file_keys().refuse(spanned, context)?;
    }
    match (&table.matrix, &table.transitions, &table.file) {
        (None, None, None) if let Some(written) = &table.rates => match convention {
            Convention::Rows => rates::read(written, states, context).map(Data::Rates),
            Convention::Columns => context.fail(written, "`rates` are written by rows"),
        },
        _ if table.rates.is_some() => context.fail(spanned, "a chain has `rates` or chances, and not both"),
        (Some(rows), None, None) => from_matrix(rows, states, convention, context).map(Data::Chain),
        (None, Some(lines), None) => match &table.convention {
            Some(key) => {
                context.fail(key, "`convention` is for a matrix; transitions name their own direction")
            }
            None => from_transitions(lines, states, context).map(Data::Chain),
        },
        (None, None, Some(file)) => {
            let options =
                ReadOptions { if_table: table.read_as, if_matrix: written, ..context.options.for_reading() };
            let data = table.file_keys().read(file, options.clone(), context).or_else(|problem| {
                // In this table, a square of numbers needs no flag to be a matrix.
                let is_matrix = |reading: &Reading| reading.settings.read_as == Some(ReadAs::Matrix);
                match problem.possible_readings().iter().any(is_matrix) {
                    true => table.file_keys().read(
                        file,
                        ReadOptions { if_table: Some(ReadAs::Matrix), ..options },
                        context,
                    ),
                    false => Err(problem),
                }
            })?;
            match (data, table.states.as_ref().zip(states)) {
                (data, None) => Ok(data),
                (Data::Chain(chain), Some((_, names)))
                    if names.len() == chain.len() && chain.names().is_numbered() =>
                {
                    Ok(Data::Chain(Chain::new(names.into(), chain.links().clone())))
                }
                (_, Some((list, _))) => context.fail(
                    list,
                    "`states` can only name the rows of a file that is a chain of as many unnamed states",
                ),
            }
        }
        _ => context.fail(spanned, "[chain] needs exactly one of `matrix`, `transitions` and `file`"),
    }
}

fn from_matrix<W: Scalar>(
    matrix: &Spanned<Vec<List>>,
    states: Option<Names>,
    convention: Convention,
    context: &mut Context,
) -> Result<Chain<W>> {
    let rows = matrix.get_ref();
    let names = states.unwrap_or_else(|| Names::numbered(rows.len()));
    if rows.is_empty() {
        return context.fail(matrix, "the matrix is empty");
    }
    if rows.len() != names.len() {
        return context.fail(
            matrix,
            format!("there are {} states, and the matrix has {} rows", names.len(), rows.len()),
        );
    }
    let square = context.rows(rows, &names, names.len())?.read_by(convention);
    if let Err(miss) = square.check() {
        let (mut problem, other) = (miss.problem(&names, convention), convention.other().line());
        if miss.fits_transposed {
            problem = problem
                .help(format!("the {other}s do sum to 1: put `convention = \"{other}s\"` under [chain]"));
        }
        return Err(match convention {
            Convention::Rows => context.blame(&rows[miss.state.index()], problem),
            Convention::Columns => context.blame(&rows[0].get_ref()[miss.state.index()], problem),
        });
    }
    Ok(square.into_chain(names, &mut context.notes))
}

fn from_transitions<W: Scalar>(
    table: &Spanned<Entries<Entries<Value>>>,
    states: Option<Names>,
    context: &mut Context,
) -> Result<Chain<W>> {
    let lines = &table.get_ref().0;
    let names = states.unwrap_or_else(|| lines.iter().map(|(key, _)| key.get_ref()).collect());
    if names.is_empty() {
        return context.fail(table, "there are no transitions");
    }
    let mut line_of = vec![None; names.len()];
    for line in lines {
        if line.0.get_ref().trim().is_empty() {
            return context.fail(&line.0, "a name cannot be empty");
        }
        line_of[context.key_state(&names, &line.0)?.index()] = Some(line);
    }
    let mut square = Square::new(names.len());
    for (name, line) in names.iter().zip(&line_of) {
        let Some((_, row)) = line else {
            return Err(context.blame(table, no_line(&name)));
        };
        if let Some((stray, _)) = row.0.iter().find(|(key, _)| names.find(key.get_ref()).is_none()) {
            let unknown = Problem::unknown("state", stray.get_ref(), names.iter());
            return Err(context
                .blame(stray, if unknown.has_suggestion() { unknown } else { no_line(stray.get_ref()) }));
        }
        square.push_row(context.chances(&names, row)?);
    }
    if let Err(mut miss) = square.check() {
        miss.fits_transposed = false;
        let place = line_of[miss.state.index()].map_or(table.span(), |line| line.0.span());
        return Err(miss.problem(&names, Convention::Rows).at(context.source, place));
    }
    Ok(square.into_chain(names, &mut context.notes))
}

fn no_line(name: &str) -> Problem {
    Problem::new(format!("`{name}` has no line of transitions"))
        .help(format!("if the walker stays there, add: \"{name}\" = {{ \"{name}\" = 1 }}"))
}

pub fn write_transitions(chain: &Chain) -> String {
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

/// The likeliest chain for a file of observations, which it keeps.
pub fn fitted<W: Scalar>(input: &Input, context: &mut Context) -> Result<Model<W>> {
    let sequences = Sequences::read(input, &context.options.settings, Vocabulary::States(None))?;
    if sequences.is_tally() {
        let problem =
            Problem::new("this table counts the steps already, so it has no observations to read one by one");
        return Err(problem.help("open it as it is, or give it to `walklab fit`"));
    }
    let counted = Counted::of(&sequences, 1)?;
    let counts =
        Fit::new(&counted.windows, &counted.names, 0.0)?.counts.map(|&count| W::from_count(count as usize));
    context.notes.extend(counted.notes);
    let mut model = Model::new(Chain::new(Arc::new(counted.names), Arc::new(counts)), Kind::Chain);
    if let Model::Finite(finite) = &mut model {
        finite.observations = Some(Vec::from_iter(sequences.iter()).join(&State::MISSING).into());
    }
    Ok(model)
}

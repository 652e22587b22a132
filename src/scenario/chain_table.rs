//! The `[chain]` table: a matrix, a line of transitions for each state, or a file.

use toml::Spanned;

use super::context::Context;
use super::document::{ChainTable, Entries, List, Value};
use crate::chain::{Chain, Names, Scalar, State};
use crate::formats::{Convention, Data, ReadAs, ReadOptions, Reading, Square};
use crate::problem::{Problem, Result};

pub fn build<W: Scalar>(spanned: &Spanned<ChainTable>, context: &mut Context) -> Result<Data<W>> {
    let table = spanned.get_ref();
    let states = table.states.as_ref().map(|list| context.names(list)).transpose()?;
    let written = table.convention.as_ref().map(|convention| *convention.get_ref());
    let convention = context.options.settings.convention.or(written).unwrap_or_default();
    if table.file.is_none() {
        table.file_keys().refuse(spanned, context)?;
    }
    match (&table.matrix, &table.transitions, &table.file) {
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
    let square = read_rows(rows, &names, names.len(), context)?.read_by(convention);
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

/// A row of `columns` probabilities for each of `names`.
pub fn read_rows<W: Scalar>(
    rows: &[List],
    names: &Names,
    columns: usize,
    context: &Context,
) -> Result<Square<W>> {
    let mut square = Square::new(columns);
    for (name, row) in names.iter().zip(rows) {
        let count = row.get_ref().len();
        if count != columns {
            let problem =
                Problem::new(format!("the row for `{name}` needs {columns} entries, and has {count}"));
            let help = if count < columns {
                "write 0 for what cannot happen"
            } else {
                "write decimals with a point, as in 0.5"
            };
            return Err(context.blame(row, problem.help(help)));
        }
        let entries =
            row.get_ref().iter().map(|value| context.probability(value)).collect::<Result<Vec<_>>>()?;
        square.push_row(State::all(columns).zip(entries));
    }
    Ok(square)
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

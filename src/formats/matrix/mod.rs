//! Matrices in tables, with or without names on top and on the left.

mod names;
mod shape;

use self::names::Labelled;
pub(super) use self::shape::Shape;
use self::shape::is_zero_mark;
use super::table::{Row, Table};
use super::{Convention, Data, Literal, Note, ReadAs, ReadOptions, Reading, Square, check_diagonal};
use crate::chain::{Adjacency, Arcs, Names, Rates, Scalar, State};
use crate::network::{Direction, Network};
use crate::problem::{Problem, Result};

/// The rows of one block.
struct Part<W> {
    square: Square<W>,
    names: Vec<String>,
    extents: Vec<Extent>,
    is_whole: bool,
}

/// Where a row stands in the file, and how many columns of numbers it has, without and with empty ones.
struct Extent {
    line: usize,
    filled: usize,
    cells: usize,
    /// The column of its negative number, and what is wrong with that unless it is a generator's diagonal.
    negative: Option<(usize, Problem)>,
}

impl<W: Scalar> Part<W> {
    fn new(columns: usize) -> Self {
        Self { square: Square::new(columns), names: Vec::new(), extents: Vec::new(), is_whole: true }
    }

    fn add(&mut self, row: &Row, shape: &Shape) -> Result<()> {
        let left = usize::from(shape.has_left);
        if row.width() > left + shape.columns {
            let message = format!("this row has more than the {} columns of those above it", shape.columns);
            return Err(row.blame(left + shape.columns, Problem::new(message)));
        }
        let (mut failure, mut negative) = (Ok(()), None);
        let filled = (left..row.width()).filter(|&column| !is_zero_mark(row.cell(column)));
        self.square.push_row(filled.map_while(|column| {
            let size = |problem: Problem| {
                let size =
                    row.cell(column).strip_prefix(['-', '−']).and_then(|digits| row.parse(digits).ok());
                let size = size.filter(|_| negative.is_none()).ok_or_else(|| problem.clone())?;
                negative = Some((column - left, problem));
                Ok(size)
            };
            let literal: Literal<W> =
                row.number(column).or_else(size).map_err(|problem| failure = Err(problem)).ok()?;
            self.is_whole = self.is_whole && literal.is_whole();
            Some((State::new(column - left), literal))
        }));
        self.names.extend(shape.has_left.then(|| row.name(0).to_owned()));
        self.extents.push(Extent {
            line: row.line,
            filled: row.width().saturating_sub(left),
            cells: row.cells.len() - left,
            negative,
        });
        failure
    }

    fn append(&mut self, later: Self) {
        self.square.append(later.square);
        self.names.extend(later.names);
        self.extents.extend(later.extents);
        self.is_whole &= later.is_whole;
    }

    /// The number of columns, which every row must have. Empty cells at its end may or may not count.
    fn columns(&self, shape: &Shape) -> Result<usize> {
        let rows = self.extents.len();
        let fits = |columns: usize| {
            self.extents.iter().filter(move |row| (row.filled..=row.cells).contains(&columns))
        };
        let unnamed = || if fits(rows).next().is_some() { rows } else { shape.columns };
        let columns = shape.top.as_ref().map_or_else(unnamed, Vec::len);
        match self.extents.iter().find(|row| !(row.filled..=row.cells).contains(&columns)) {
            Some(Extent { line, cells, .. }) => {
                Err(Problem::new(format!("line {line} has {cells} entries, and this matrix needs {columns}")))
            }
            None if rows == 0 => Err(Problem::new("the matrix has no rows")),
            None => Ok(columns),
        }
    }
}

pub(super) fn read<W: Scalar>(
    table: &Table,
    shape: &Shape,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Data<W>> {
    options.settings.allow_only(&["read-as", "header", "convention"], &[], "a matrix")?;
    notes.extend(table.title_note(0));
    let mut whole = Part::new(shape.columns);
    let merge = |part| {
        whole.append(part);
        Ok(())
    };
    table.read(shape.first_line, || Part::new(shape.columns), |part, row| part.add(row, shape), merge)?;
    let (columns, top) = (whole.columns(shape)?, shape.top.clone().unwrap_or_default());
    let is_diagonal = |row: usize, column: usize| match (top.get(column), whole.names.get(row)) {
        (Some(above), Some(beside)) if top.contains(beside) => above == beside,
        _ => row == column,
    };
    let mut negatives =
        whole.extents.iter().enumerate().filter_map(|(row, extent)| Some((row, extent.negative.as_ref()?)));
    if let Some((_, (_, problem))) = negatives.find(|(row, (column, _))| !is_diagonal(*row, *column)) {
        return Err(problem.clone());
    }
    let mut labelled = Labelled { square: whole.square, top, left: whole.names, columns };
    notes.extend(labelled.drop_totals());
    let rows = labelled.square.links.len();
    let (names, square) = labelled.into_square()?;
    let matrix =
        Matrix { square: square.read_by(options.convention()), names, rows, is_whole: whole.is_whole };
    let is_negative =
        |state: State| whole.extents.get(state.index()).is_some_and(|row| row.negative.is_some());
    let data = match whole.extents.iter().find_map(|row| row.negative.as_ref()) {
        Some((_, problem)) if options.settings.read_as == Some(ReadAs::Weights) || options.undirected => {
            return Err(problem.clone());
        }
        Some(_) => matrix.into_rates(is_negative, options.convention()),
        None => matrix.into_data(options, notes),
    };
    data.map_err(|(state, problem)| match whole.extents.get(state.index()) {
        Some(row) if options.convention() == Convention::Rows => {
            problem.prefixed(format_args!("line {}", row.line))
        }
        _ => problem,
    })
}

/// A square with the steps out of each state in its row.
struct Matrix<W> {
    square: Square<W>,
    names: Names,
    /// How many states had a row in the file.
    rows: usize,
    is_whole: bool,
}

impl<W: Scalar> Matrix<W> {
    /// Rows that sum to 1 or to 100 are a chain. Whole numbers, or any under `--read-as weights`, are a network.
    fn into_data(
        mut self,
        options: &ReadOptions,
        notes: &mut Vec<Note>,
    ) -> std::result::Result<Data<W>, (State, Problem)> {
        if options.settings.read_as != Some(ReadAs::Weights) {
            if !(options.undirected && self.is_whole) {
                self.is_whole &= !self.square.scale_percentages(self.is_whole);
            }
            if options.convention() == Convention::Rows {
                notes.extend(self.absorb_missing_rows());
            }
            match self.square.check() {
                Ok(()) if !options.undirected => {
                    return Ok(Data::Chain(self.square.into_chain(self.names, notes)));
                }
                Err(miss) if !self.is_whole => {
                    return Err((miss.state, miss.ambiguity(&self.names, options.convention())));
                }
                _ => {}
            }
        }
        Ok(Data::Network(weighted_network(self.square.links, self.names, options, notes)))
    }

    /// The square holds the size of each diagonal entry, and `is_negative` gives its sign.
    fn into_rates(
        self,
        is_negative: impl Fn(State) -> bool,
        convention: Convention,
    ) -> std::result::Result<Data<W>, (State, Problem)> {
        let links = &self.square.links;
        let rates = Rates::new(self.names.into(), links);
        let check = |lines: &Adjacency<W>, slack: &[f64]| {
            rates.chain.states().try_for_each(|state| {
                let size = lines.weight(state, state).to_float();
                let total =
                    lines.row(state).filter(|entry| entry.0 != state).map(|entry| entry.1.to_float()).sum();
                let (name, slack) =
                    (rates.chain.names().name(state), slack.get(state.index()).copied().unwrap_or_default());
                check_diagonal(&name, if is_negative(state) { -size } else { size }, total, slack)
                    .map_err(|problem| (state, problem))
            })
        };
        check(links, &self.square.row_slack).map_err(|(state, problem)| {
            let other = convention.other();
            let turned =
                Reading::new(format!("rates by {}s, which do sum to 0", other.line())).convention(other);
            let fits_turned = check(&links.transposed(), &self.square.column_slack).is_ok();
            (state, if fits_turned { Problem::new(problem.message()).readings([turned]) } else { problem })
        })?;
        Ok(Data::Rates(rates))
    }

    /// Tables of credit ratings and of illness leave out the rows of the states that are never left.
    fn absorb_missing_rows(&mut self) -> Option<Note> {
        let missing = State::all(self.names.len()).skip(self.rows);
        let state = self.names.name(missing.clone().next()?).into_owned();
        let loops = missing.clone().map(|state| (state, state, W::one()));
        self.square.links =
            self.square.links.arcs().chain(loops).collect::<Arcs<W>>().into_rows(self.names.len());
        Some(Note::MissingRows { state, count: missing.len() })
    }
}

/// The network of an adjacency matrix, which is undirected if it is symmetric.
pub(super) fn weighted_network<W: Scalar>(
    links: Adjacency<W>,
    names: Names,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Network<W> {
    let undirected = options.undirected || links == links.transposed();
    let (network, added) =
        Network::from_rows(names, links, if undirected { Direction::Mirrored } else { Direction::Directed });
    notes.extend((added > 0).then_some(Note::RepeatedEdges(added)));
    network
}

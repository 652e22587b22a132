//! Matrices in tables, with or without names on top and on the left.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::literal::looks_numeric;
use super::table::{Head, Row, Table};
use super::{Convention, Data, Literal, Note, Problem, ReadAs, ReadOptions, Result, Square};
use crate::chain::{Adjacency, Arcs, Names, Scalar, State};
use crate::network::{Direction, Network};

const TOTALS: [&str; 7] = ["all", "sum", "total", "totals", "grand total", "合計", "総計"];

/// Where a table keeps its names.
pub(super) struct Shape {
    top: Option<Vec<String>>,
    has_left: bool,
    first_line: usize,
    /// The most columns of numbers that a row can have.
    columns: usize,
}

impl Shape {
    /// `is_matrix` says that the user has ruled out an edge list.
    pub fn of(head: &Head, is_matrix: bool) -> Self {
        let (first, body) = (&head.rows[0], &head.rows[1..]);
        let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(first.cells.len());
        let lacks_corner = first.cells.len() + 1 == width;
        let across: Vec<&str> =
            (usize::from(!lacks_corner)..first.width()).map(|column| first.name(column)).collect();
        let down: Vec<&str> = body.iter().map(|row| row.name(0)).collect();
        let labels: HashSet<&str> = across.iter().copied().collect();
        // Names that are numbers show themselves by standing both on top and on the left.
        let names_agree = labels.len() == across.len().max(2)
            && across.iter().all(|name| !is_fractional(name))
            && down.iter().all(|name| labels.contains(name))
            && (lacks_corner || !looks_numeric(first.cell(0)))
            && (!head.is_complete || down.len() == across.len());
        let has_top = names_agree || are_names(&across) || is_numbered_header(head, width, is_matrix);
        let has_left = names_agree
            || are_names(&down)
            || (has_top
                && (lacks_corner
                    || first.cell(0).is_empty()
                    || (head.is_complete && body.len() + 1 == first.width())));
        let corner = usize::from(has_left && !lacks_corner);
        Self {
            top: has_top
                .then(|| (corner..first.width()).map(|column| first.name(column).to_owned()).collect()),
            has_left,
            first_line: first.line + usize::from(has_top),
            columns: width.max(first.cells.len()) - usize::from(has_left),
        }
    }

    /// Whether the numbers of a short table form a square.
    pub fn is_square(&self, head: &Head) -> bool {
        let body: Vec<&Row> = head.rows.iter().filter(|row| row.line >= self.first_line).collect();
        let left = usize::from(self.has_left);
        let fits = |row: &&Row| {
            (row.width()..=row.cells.len()).contains(&(body.len() + left))
                && row.cells[left..].iter().all(|cell| cell.is_empty() || looks_numeric(cell))
        };
        head.is_complete && !body.is_empty() && body.iter().all(fits)
    }

    pub fn is_bare(&self) -> bool {
        self.top.is_none() && !self.has_left
    }
}

pub(super) fn is_fractional(cell: &str) -> bool {
    looks_numeric(cell) && !cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// A word among decimals is a typing error, and not a name.
fn are_names(cells: &[&str]) -> bool {
    cells.iter().any(|cell| !cell.is_empty() && !looks_numeric(cell))
        && !cells.iter().any(|cell| is_fractional(cell))
}

/// Whether the first row numbers the columns, as pandas does, above a square.
fn is_numbered_header(head: &Head, width: usize, is_matrix: bool) -> bool {
    let cells = &head.rows[0].cells;
    let counts_from =
        |first: usize| cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
    let only_top_is_quoted = head.quotes_text() && head.rows.get(1).is_some_and(|row| !row.is_quoted(0));
    let is_no_edge_list = is_matrix
        || only_top_is_quoted
        || width > 3
        || head.rows.iter().any(|row| is_fractional(row.cell(0)));
    (counts_from(0) || counts_from(1))
        && is_no_edge_list
        && (!head.is_complete || head.rows.len() == width + 1)
}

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
        let mut failure = Ok(());
        let filled = (left..row.width()).filter(|&column| !row.cell(column).is_empty());
        self.square.push_row(filled.map_while(|column| {
            let literal: Literal<W> = row.number(column).map_err(|problem| failure = Err(problem)).ok()?;
            self.is_whole = self.is_whole && literal.is_whole();
            Some((State::new(column - left), literal))
        }));
        self.names.extend(shape.has_left.then(|| row.name(0).to_owned()));
        self.extents.push(Extent {
            line: row.line,
            filled: row.width().saturating_sub(left),
            cells: row.cells.len() - left,
        });
        failure
    }

    fn append(&mut self, later: Self) {
        self.square.append(later.square);
        self.names.extend(later.names);
        self.extents.extend(later.extents);
        self.is_whole &= later.is_whole;
    }

    fn check_square(&self, shape: &Shape) -> Result<()> {
        let rows = self.extents.len();
        let misfits = |extent: &&Extent| !(extent.filled..=extent.cells).contains(&rows);
        let columns = shape.top.as_ref().map_or(shape.columns, Vec::len);
        match self.extents.iter().find(misfits) {
            Some(extent) if !self.extents.iter().all(|extent| misfits(&extent)) => {
                Err(Problem::new(format!(
                    "line {} has {} entries, and a matrix of {rows} rows needs {rows}",
                    extent.line, extent.cells
                )))
            }
            None if rows > 0 && (shape.top.is_none() || columns == rows) => Ok(()),
            _ => Err(Problem::new(format!(
                "a matrix must be square, and this has {rows} rows and {columns} columns"
            ))
            .help(
                "if it is an edge list, give it a header that names its source, target and weight columns",
            )),
        }
    }
}

pub(super) fn read<W: Scalar>(
    table: Table,
    shape: &Shape,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Data<W>> {
    notes.extend(table.title_note(0));
    let mut whole = Part::new(shape.columns);
    let merge = |part| {
        whole.append(part);
        Ok(())
    };
    table.read(shape.first_line, || Part::new(shape.columns), |part, row| part.add(row, shape), merge)?;
    whole.check_square(shape)?;
    let mut names = name_states(shape.top.as_deref(), &whole.names, &mut whole.square)?;
    notes.extend(drop_totals(&mut whole.square, &mut names));
    interpret(whole.square, names, whole.is_whole, options, notes).map_err(|(state, problem)| {
        match options.convention {
            Convention::Rows => problem.prefixed(format_args!("line {}", whole.extents[state.index()].line)),
            Convention::Columns => problem,
        }
    })
}

/// Takes off the last row and column if they are the totals that a cross table or a pivot table adds.
fn drop_totals<W: Scalar>(square: &mut Square<W>, names: &mut Names) -> Option<Note> {
    let last = State::new(names.len().checked_sub(1).filter(|&others| others > 1)?);
    let name = names.name(last).into_owned();
    let are_summed = |rows: &Adjacency<W>| {
        State::all(rows.len()).all(|from| {
            let whole = rows.row_total(from).to_float();
            (whole - 2.0 * rows.weight(from, last).to_float()).abs() <= 1e-9 * whole
        })
    };
    if !TOTALS.contains(&&*name.to_lowercase())
        || !are_summed(&square.links)
        || !are_summed(&square.links.transposed())
    {
        return None;
    }
    let arcs: Arcs<W> = square.links.arcs().filter(|&(from, to, _)| from < last && to < last).collect();
    square.links = arcs.into_rows(last.index());
    *names = names.iter().take(last.index()).collect();
    Some(Note::Totals(name))
}

/// Rows that sum to 1 are a chain. Whole numbers, or any under `--read-as weights`, are a network.
fn interpret<W: Scalar>(
    square: Square<W>,
    names: Names,
    is_whole: bool,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> std::result::Result<Data<W>, (State, Problem)> {
    let square = square.read_by(options.convention);
    if options.read_as != Some(ReadAs::Weights) {
        match square.check() {
            Ok(()) if !options.undirected => return Ok(Data::Chain(square.into_chain(names, notes))),
            Err(miss) if !is_whole => {
                let problem = miss.problem(&names, options.convention, &options.convention.switch());
                let advice = "correct it, or add `--read-as weights` if the numbers are weights (`--read-as edges` for an edge list)";
                return Err((miss.state, if miss.fits_transposed { problem } else { problem.help(advice) }));
            }
            _ => {}
        }
    }
    Ok(Data::Network(weighted_network(square.links, names, options, notes)))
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

/// The states' names. Columns named in another order than the rows are moved to match.
fn name_states<W: Scalar>(top: Option<&[String]>, left: &[String], square: &mut Square<W>) -> Result<Names> {
    let Some(top) = top else {
        return if left.is_empty() { Ok(Names::numbered(square.links.len())) } else { distinct(left, "row") };
    };
    let (columns, rows) = (distinct(top, "column")?, distinct(left, "row")?);
    if left.is_empty() || top == left {
        return Ok(columns);
    }
    // R turns `East Asia` into `East.Asia`, and people capitalise headers.
    let loosely = |name: &str| -> String {
        name.to_lowercase().nfc().filter(|letter| letter.is_alphanumeric()).collect()
    };
    let loose: HashMap<String, State> =
        left.iter().map(|name| loosely(name)).zip(State::all(left.len())).collect();
    let places: Vec<Option<State>> =
        top.iter().map(|name| rows.find(name).or_else(|| loose.get(&loosely(name)).copied())).collect();
    if places.iter().all(Option::is_none) {
        // One side only counts, as R's `1, 2, 3` and `V1, V2, V3` do.
        let counts =
            |names: &[String]| names.iter().all(|name| looks_numeric(name.trim_start_matches(['V', 'X'])));
        return Ok(if counts(left) && !counts(top) { columns } else { rows });
    }
    let mut seen = HashSet::new();
    if let Some(stray) = places.iter().position(|place| !place.is_some_and(|place| seen.insert(place))) {
        return Err(Problem::new(format!("the column `{}` has no row of that name", top[stray])));
    }
    let places: Vec<State> = places.into_iter().flatten().collect();
    let arcs: Arcs<W> =
        square.links.arcs().map(|(from, to, weight)| (from, places[to.index()], weight)).collect();
    square.links = arcs.into_rows(left.len());
    for (place, slack) in places.iter().zip(square.column_slack.clone()) {
        square.column_slack[place.index()] = slack;
    }
    Ok(rows)
}

fn distinct(listed: &[String], kind: &str) -> Result<Names> {
    let mut names = Names::default();
    for (index, name) in listed.iter().enumerate() {
        if name.is_empty() {
            return Err(Problem::new(format!("{kind} {} has no name", index + 1)));
        }
        names.add(name).ok_or_else(|| Problem::new(format!("two {kind}s are called `{name}`")))?;
    }
    Ok(names)
}

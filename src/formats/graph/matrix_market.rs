//! Matrix Market: a banner, comments, a line of sizes, and then the entries, which are read in parallel.

use std::sync::Arc;

use super::{numbered_node, parse_count};
use crate::chain::{Arcs, Names, Scalar, State};
use crate::formats::table::{Dialect, Row, Separator, Table};
use crate::formats::{Data, Input, Literal, Metadata, Note, ReadAs, ReadOptions, Square, matrix, tidy_sum};
use crate::limits;
use crate::limits::check_network_memory;
use crate::network::{Direction, Network};
use crate::problem::{Problem, Result};

/// What the lines above the entries say.
#[derive(Default)]
struct Header {
    /// Every entry is listed, column by column, without its place.
    is_array: bool,
    /// Places are listed without values.
    is_pattern: bool,
    /// Only one triangle is listed.
    is_symmetric: bool,
    size: usize,
    entries: usize,
    /// The line of sizes.
    line: usize,
    names: Names,
    metadata: Metadata,
}

impl Header {
    fn read(input: &Input) -> Result<Self> {
        let (mut header, mut has_banner) = (Self::default(), false);
        for block in input.blocks()? {
            let block = block?;
            let lines = block.text()?.lines().flat_map(|line| line.split('\r'));
            for (line, text) in (block.first_line..).zip(lines).filter(|(_, text)| !text.trim().is_empty()) {
                let blame = |problem: Problem| problem.on_line(line, text, 0..usize::MAX);
                if !std::mem::replace(&mut has_banner, true) {
                    header.read_banner(text).map_err(blame)?;
                } else if let Some(comment) = text.trim().strip_prefix('%') {
                    header.read_comment(comment.trim()).map_err(blame)?;
                } else {
                    header.read_sizes(text).map_err(blame)?;
                    return Ok(Self { line, ..header });
                }
            }
        }
        Err(Problem::new("the file ends before the size of its matrix"))
    }

    fn read_banner(&mut self, text: &str) -> Result<()> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.trim().trim_start_matches('%').split_whitespace().collect();
        let ["matrixmarket", "matrix", layout @ ("coordinate" | "array"), field, symmetry] = words[..] else {
            return Err(Problem::new("a Matrix Market file begins with a banner")
                .help("the usual one is `%%MatrixMarket matrix coordinate real general`"));
        };
        (self.is_array, self.is_pattern, self.is_symmetric) =
            (layout == "array", field == "pattern", symmetry == "symmetric");
        let kind = match (field, symmetry) {
            ("pattern", _) if self.is_array => "pattern array",
            ("pattern" | "integer" | "unsigned-integer" | "real" | "double", "general" | "symmetric") => {
                return Ok(());
            }
            (_, "general" | "symmetric") | ("complex", _) => field,
            _ => symmetry,
        };
        Err(Problem::new(format!("a `{kind}` matrix does not hold weights or probabilities"))
            .help("the entries must be real, integer or pattern, and the matrix general or symmetric"))
    }

    fn read_comment(&mut self, comment: &str) -> Result<()> {
        match comment.split_once(' ') {
            Some((Metadata::NODE, quoted)) => {
                let name = serde_json::from_str::<String>(quoted).ok().filter(|name| !name.trim().is_empty());
                let added = name.and_then(|name| self.names.add(&name));
                added.map(drop).ok_or_else(|| Problem::new("a new name in quotation marks is needed here"))
            }
            Some((key, value)) => self.metadata.set(key, value),
            None => Ok(()),
        }
    }

    fn read_sizes(&mut self, text: &str) -> Result<()> {
        let mut words = text.split_whitespace();
        let mut count = |limit, things| parse_count(words.next().unwrap_or_default(), limit, things);
        let (rows, columns) = (count(limits::STATES, "rows")?, count(limits::STATES, "columns")?);
        if rows != columns || rows == 0 {
            return Err(Problem::new(format!(
                "a matrix must be square and not empty, and this has {rows} rows and {columns} columns"
            )));
        }
        self.size = rows;
        self.entries = match (self.is_array, self.is_symmetric) {
            (false, _) => count(limits::EDGES, "entries")?,
            (true, false) => rows.saturating_mul(rows),
            (true, true) => rows.saturating_mul(rows + 1) / 2,
        };
        if self.names.is_empty() {
            self.names = Names::numbered(rows);
        }
        if self.names.len() != rows {
            return Err(Problem::new(format!(
                "there are {rows} rows, and the comments above name {}",
                self.names.len()
            )));
        }
        Problem::check_limit(self.entries as u64, limits::EDGES, "entries")
    }

    /// An array's entries get their places later, when their order is known.
    #[inline]
    fn entry<W: Scalar>(&self, row: &Row) -> Result<Entry<W>> {
        let width = if self.is_array {
            1
        } else if self.is_pattern {
            2
        } else {
            3
        };
        if row.cells.len() != width {
            let form = ["one value", "a row and a column", "a row, a column and a value"][width - 1];
            return Err(row.blame_all(Problem::new(format!("by the banner, an entry is {form}"))));
        }
        let node =
            |column| numbered_node(row.cell(column), self.size).map_err(|problem| row.blame(column, problem));
        let (from, to) = if self.is_array { Default::default() } else { (node(0)?, node(1)?) };
        Ok((
            from,
            to,
            if self.is_pattern { Literal { value: W::one(), slack: 0.0 } } else { row.number(width - 1)? },
        ))
    }

    /// The places of an array's entries, in order.
    fn places(&self) -> impl Iterator<Item = (State, State)> {
        (0..self.size).flat_map(move |column| {
            let first = if self.is_symmetric { column } else { 0 };
            (first..self.size).map(move |row| (State::new(row), State::new(column)))
        })
    }
}

type Entry<W> = (State, State, Literal<W>);

/// The entries as they are listed.
struct Entries<W> {
    arcs: Arcs<W>,
    /// The rounding slack of those that have any.
    slacks: Vec<(State, State, f64)>,
    are_whole: bool,
}

impl<W: Scalar> Entries<W> {
    fn read(input: &Input, header: &Header) -> Result<Self> {
        let mut entries = Self { arcs: Arcs::default(), slacks: Vec::new(), are_whole: true };
        let (mut found, mut places) = (0, header.places());
        let parse = |part: &mut Vec<Entry<W>>, row: &Row| header.entry(row).map(|entry| part.push(entry));
        let merge = |part: Vec<Entry<W>>| {
            found += part.len();
            check_network_memory(header.size.min(found), found as u64)?;
            for (from, to, literal) in part {
                let place = if header.is_array { places.next() } else { Some((from, to)) };
                let Some((from, to)) = place else { break };
                entries.push(from, to, literal);
            }
            Ok(())
        };
        let table = Table::with_dialect(input, Dialect::plain(Separator::Blanks))?;
        table.read(header.line + 1, Vec::new, parse, merge)?;
        if found != header.entries {
            return Err(Problem::new(format!(
                "line {} promises {} entries, and the file has {found}",
                header.line, header.entries
            )));
        }
        check_network_memory(header.size, found as u64).map(|()| entries)
    }

    fn push(&mut self, from: State, to: State, literal: Literal<W>) {
        self.are_whole = self.are_whole && literal.is_whole();
        self.slacks.extend((literal.slack > 0.0).then_some((from, to, literal.slack)));
        self.arcs.push(from, to, literal.value);
    }

    fn into_square(self, header: &Header, notes: &mut Vec<Note>) -> Square<W> {
        let direction = if header.is_symmetric { Direction::Undirected } else { Direction::Directed };
        let (network, repeats) = Network::from_arcs(Names::numbered(header.size), self.arcs, direction);
        notes.extend((repeats > 0).then_some(Note::RepeatedEdges(repeats)));
        let links = network.links().clone();
        drop(network);
        let (mut row_slack, mut column_slack) = (vec![0.0; header.size], vec![0.0; header.size]);
        for (from, to, slack) in self.slacks {
            let mirrored = (header.is_symmetric && from != to).then_some((to, from));
            for (from, to) in mirrored.into_iter().chain([(from, to)]) {
                row_slack[from.index()] += slack;
                column_slack[to.index()] += slack;
            }
        }
        Square { links: Arc::unwrap_or_clone(links), row_slack, column_slack }
    }
}

pub(super) fn read<W: Scalar>(
    input: &Input,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Data<W>> {
    let header = Header::read(input)?;
    let entries = Entries::read(input, &header)?;
    let is_whole = entries.are_whole;
    let square = entries.into_square(&header, notes).read_by(options.convention());
    let Header { names, metadata, is_symmetric, is_pattern, .. } = header;
    if metadata.is_chain.is_some() {
        let direction =
            if is_symmetric || options.undirected { Direction::Mirrored } else { Direction::Directed };
        return metadata.apply(Network::from_rows(names, square.links, direction).0);
    }
    if !is_pattern && !options.undirected && options.settings.read_as != Some(ReadAs::Weights) {
        match square.check() {
            Ok(()) => return Ok(Data::Chain(square.into_chain(names, notes))),
            Err(_) if is_whole || is_symmetric => {}
            Err(miss) if miss.fits_transposed => {
                return Err(miss.ambiguity(&names, options.convention()));
            }
            Err(miss) => notes.push(Note::ReadAsWeights {
                state: names.name(miss.state).into_owned(),
                sum: tidy_sum(miss.sum),
            }),
        }
    }
    metadata.apply(matrix::weighted_network(square.links, names, options, notes))
}

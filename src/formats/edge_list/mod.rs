//! Edge lists, as SNAP, KONECT, Gephi and networkx write them.

mod columns;

pub(super) use self::columns::Columns;
use super::spellings::doubts;
use super::table::{Row, Rows, Table};
use super::{Data, Edges, Literal, Note, Problem, ReadOptions, Result, Settings, Spellings};
use crate::chain::{Names, Scalar, State};

/// What the comments above the edges say.
#[derive(Default)]
pub(super) struct Preamble {
    directed: Option<bool>,
    pub is_konect: bool,
    /// The two columns number their nodes separately.
    is_bipartite: bool,
}

impl Preamble {
    pub fn of(text: &str) -> Self {
        let first = text.trim_start().lines().next().unwrap_or_default().to_lowercase();
        let words: Vec<&str> =
            first.split([' ', '\t', ':']).filter(|word| !word.is_empty()).take(3).collect();
        match words[..] {
            ["%", kind @ ("sym" | "asym" | "bip"), ..] => {
                Self { directed: Some(kind == "asym"), is_konect: true, is_bipartite: kind == "bip" }
            }
            ["#", kind @ ("directed" | "undirected"), "graph"] => {
                Self { directed: Some(kind == "directed"), ..Self::default() }
            }
            _ => Self::default(),
        }
    }
}

/// The edges of one block, whose names are still to be given their numbers.
struct Part<W> {
    /// Two for each edge: a name that is a small number, or `SPELLED` for the next one in `text`.
    ends: Vec<u32>,
    text: String,
    name_ends: Vec<usize>,
    /// The edges that have a weight, and those that state whether they are directed.
    weights: Vec<(usize, W)>,
    directions: Vec<(usize, bool)>,
    settings: Settings,
}

const SPELLED: u32 = u32::MAX;

impl<W: Scalar> Part<W> {
    fn new() -> Self {
        Self {
            ends: Vec::new(),
            text: String::new(),
            name_ends: Vec::new(),
            weights: Vec::new(),
            directions: Vec::new(),
            settings: Settings::default(),
        }
    }

    fn of(mut rows: Rows, columns: &Columns, preamble: &Preamble) -> Result<Self> {
        let (mut part, takes_pairs) =
            (Self::new(), (columns.source, columns.target) == (0, 1) && !preamble.is_bipartite);
        loop {
            if takes_pairs {
                rows.take_pairs(&mut part.ends);
            }
            let Some(row) = rows.next_row()? else { return Ok(part) };
            part.add(row, columns, preamble)?;
        }
    }

    #[inline]
    fn add(&mut self, row: &Row, columns: &Columns, preamble: &Preamble) -> Result<()> {
        let edge = self.ends.len() / 2;
        if row.cells.len() > columns.most && row.width() > columns.most {
            let problem = Problem::new(format!(
                "this row has {} cells, and an edge here has at most {}",
                row.width(),
                columns.most
            ));
            let help = "put quotation marks around a name that holds the separator, or add a header that names the source, target and weight";
            return Err(row.blame(columns.most, problem.help(help)));
        }
        if row.cells == columns.header {
            let help = "remove it if files were joined; if it is an edge, give the columns other names";
            return Err(row.blame_all(Problem::new("this row repeats the header").help(help)));
        }
        for (column, side) in [(columns.source, "left "), (columns.target, "right ")] {
            let name = row.name(column);
            match Names::small_number(name) {
                Some(number) if !preamble.is_bipartite => self.ends.push(number),
                _ if name.is_empty() || (columns.quotes_text && row.is_bare_missing_mark(column)) => {
                    return Err(row.blame_all(Problem::new("an edge needs both a source and a target")));
                }
                _ => {
                    let prefix = if preamble.is_bipartite { side } else { "" };
                    self.text.extend([prefix, name]);
                    self.name_ends.push(self.text.len());
                    self.ends.push(SPELLED);
                }
            }
        }
        if let Some(column) = columns.weight.filter(|&column| !row.cell(column).is_empty()) {
            self.weights.push((edge, weight(row, column).map_err(|problem| columns.advise(problem))?));
        }
        for &(key, column) in columns.settings.iter().filter(|setting| !row.cell(setting.1).is_empty()) {
            self.settings.set(key, row.cell(column)).map_err(|problem| row.blame(column, problem))?;
        }
        let kind = columns.kind.map_or("", |column| row.cell(column));
        if kind.eq_ignore_ascii_case("directed") || kind.eq_ignore_ascii_case("undirected") {
            self.directions.push((edge, kind.eq_ignore_ascii_case("directed")));
        }
        Ok(())
    }

    /// The state at each end.
    fn take_states(&mut self, names: &mut Names, spellings: &mut Spellings) -> Vec<State> {
        let mut start = 0;
        let spelled: Vec<&str> =
            self.name_ends.iter().map(|&end| &self.text[std::mem::replace(&mut start, end)..end]).collect();
        let mut known = names.find_each(&spelled).into_iter().zip(spelled);

        let state = |end: u32| match (end == SPELLED).then(|| known.next()).flatten() {
            Some((found, name)) => found.unwrap_or_else(|| spellings.intern(names, name)),
            None => names.intern_number(end),
        };
        std::mem::take(&mut self.ends).into_iter().map(state).collect()
    }

    fn merge_into(
        mut self,
        edges: &mut Edges<W>,
        spellings: &mut Spellings,
        directed: Option<bool>,
    ) -> Result<()> {
        let states = self.take_states(&mut edges.names, spellings);
        if self.weights.is_empty() && self.directions.is_empty() {
            edges.extend(states.as_chunks().0, directed);
            return edges.check_limits();
        }
        let (mut weights, mut directions) =
            (self.weights.into_iter().peekable(), self.directions.into_iter().peekable());
        for (edge, ends) in states.chunks_exact(2).enumerate() {
            let weight = weights.next_if(|entry| entry.0 == edge).map_or_else(W::one, |entry| entry.1);
            let stated = directions.next_if(|entry| entry.0 == edge).map(|entry| entry.1);
            edges.push(ends[0], ends[1], weight, stated.or(directed));
        }
        edges.check_limits()
    }
}

/// A number, or networkx's dictionary of attributes.
fn weight<W: Scalar>(row: &Row, column: usize) -> Result<W> {
    let Some(attributes) = row.cell(column).strip_prefix('{') else {
        return Ok(row.number(column)?.value);
    };
    let Some((_, after)) =
        attributes.split_once("'weight':").or_else(|| attributes.split_once("\"weight\":"))
    else {
        return Ok(W::one());
    };
    // NumPy's scalars print as `np.float64(0.5)`.
    let value =
        after.split([',', '}', ')']).next().and_then(|value| value.rsplit('(').next()).unwrap_or_default();
    Ok(Literal::parse(value.trim()).map_err(|problem| row.blame(column, problem))?.value)
}

pub(super) fn read<W: Scalar>(
    table: Table,
    columns: &Columns,
    preamble: &Preamble,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Data<W>> {
    notes.extend(
        table
            .title_note(columns.skipped)
            .into_iter()
            .chain(columns.doubt.clone())
            .chain(table.comment_note()),
    );
    let (mut edges, mut settings) = (Edges::default(), Settings::default());
    let (mut spellings, mut rows, mut weighted) = (Spellings::default(), 0, 0);
    let merge = |part: Part<W>| {
        (rows, weighted) = (rows + part.ends.len() / 2, weighted + part.weights.len());
        part.settings.entries().iter().try_for_each(|(key, value)| settings.set(key, value))?;
        part.merge_into(&mut edges, &mut spellings, preamble.directed)
    };
    table.read_blocks(columns.first_line, |rows| Part::of(rows, columns, preamble), merge)?;
    notes.extend(doubts(&edges.names));
    notes.extend(Note::missing_weights(rows, weighted));
    settings.apply(edges.into_network(options, notes)?)
}

//! Pajek: `*Vertices`, then any sections of arcs and edges, as pairs, lists or a matrix.

use super::{Graph, Nodes, entities, numbered_node, parse_count, second_graph};
use crate::chain::{Arcs, Scalar, State};
use crate::formats::table::{Dialect, Row, Separator, Table};
use crate::formats::{Input, Problem, Result, check_network_memory, looks_numeric};
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Opening,
    Vertices,
    Pairs {
        directed: bool,
    },
    Lists {
        directed: bool,
    },
    Matrix,
    /// A partition or a vector in a project file, which has a `*Vertices` line of its own.
    Aside,
}

struct Reader<W> {
    graph: Graph<W>,
    section: Section,
    heading_line: usize,
    /// The edges or matrix entries that the section should have, where that is known, and has had.
    promised: Option<usize>,
    found: usize,
    /// In a two-mode network, the number of nodes of the first kind.
    first_mode: Option<usize>,
    matrix: Arcs<W>,
}

pub fn read<W: Scalar>(input: &Input) -> Result<Graph<W>> {
    let mut reader = Reader {
        graph: Graph::new(),
        section: Section::Opening,
        heading_line: 0,
        promised: None,
        found: 0,
        first_mode: None,
        matrix: Arcs::default(),
    };
    Table::with_dialect(input, Dialect::plain(Separator::Blanks))?.for_each(1, |row| reader.add(row))?;
    reader.close_section()?;
    Ok(reader.graph)
}

impl<W: Scalar> Reader<W> {
    fn add(&mut self, row: &Row) -> Result<()> {
        if row.cell(0).starts_with('*') {
            self.close_section()?;
            self.heading_line = row.line;
            return self.open_section(row).map_err(|problem| row.blame_all(problem));
        }
        match self.section {
            Section::Opening => return Err(row.blame_all(no_vertices())),
            Section::Vertices => self.add_vertex(row)?,
            Section::Pairs { directed } => {
                // Drawing attributes, such as `c Red`, may follow the ends with no weight between.
                let is_bare = row.width() < 3 || (row.width() > 3 && !looks_numeric(row.cell(2)));
                let weight = if is_bare { W::one() } else { row.number(2)?.value };
                self.graph.edges.push(self.node(row, 0)?, self.node(row, 1)?, weight, Some(directed));
                self.found += 1;
            }
            Section::Lists { directed } => {
                let from = self.node(row, 0)?;
                for column in 1..row.width() {
                    self.graph.edges.push(from, self.node(row, column)?, W::one(), Some(directed));
                }
            }
            Section::Matrix => (0..row.width()).try_for_each(|column| self.add_entry(row, column))?,
            Section::Aside => {}
        }
        Ok(())
    }

    fn node(&self, row: &Row, column: usize) -> Result<State> {
        numbered_node(row.cell(column), self.graph.nodes.len()).map_err(|problem| row.blame(column, problem))
    }

    fn add_vertex(&mut self, row: &Row) -> Result<()> {
        let node = self.node(row, 0)?;
        if self.graph.nodes.has_label(node) {
            let problem = Problem::new(format!("vertex {} is listed twice", row.cell(0)));
            return Err(row.blame(0, problem.help("edges go below a line `*Edges` or `*Arcs`")));
        }
        self.graph.nodes.label(node, &entities::decode(row.cell(1)));
        Ok(())
    }

    /// Entries are counted and not lined up, since a long row may run over several lines.
    fn add_entry(&mut self, row: &Row, column: usize) -> Result<()> {
        if self.promised == Some(self.found) {
            return Err(row.blame(
                column,
                Problem::new(format!("the matrix has more than its {} entries", self.found)),
            ));
        }
        let first = self.first_mode.unwrap_or(0);
        let columns = self.graph.nodes.len() - first;
        let (from, to) = (State::new(self.found / columns), State::new(first + self.found % columns));
        self.matrix.push(from, to, row.number(column)?.value);
        self.found += 1;
        Ok(())
    }

    fn open_section(&mut self, row: &Row) -> Result<()> {
        let count = self.graph.nodes.len();
        self.section = match &*row.cell(0).to_lowercase() {
            "*partition" | "*vector" | "*permutation" | "*cluster" | "*hierarchy" => Section::Aside,
            "*vertices" if self.section == Section::Aside => Section::Aside,
            "*network" | "*vertices" if count > 0 => return Err(second_graph()),
            "*network" => Section::Opening,
            "*vertices" => {
                let count = parse_count(row.cell(1), limits::STATES, "nodes")?;
                check_network_memory(count, 0)?;
                let first_mode = (row.width() > 2)
                    .then(|| parse_count(row.cell(2), count as u64, "nodes of the first mode"));
                self.first_mode = first_mode.transpose()?.filter(|&first| first > 0);
                self.graph.nodes = Nodes::numbered(count);
                Section::Vertices
            }
            _ if count == 0 => return Err(no_vertices()),
            name @ ("*arcs" | "*edges") => {
                self.promised = row.cell(1).parse().ok();
                Section::Pairs { directed: name == "*arcs" }
            }
            name @ ("*arcslist" | "*edgeslist") => Section::Lists { directed: name == "*arcslist" },
            "*matrix" => {
                let (rows, columns) = self.first_mode.map_or((count, count), |first| (first, count - first));
                self.promised = Some(rows.saturating_mul(columns));
                Section::Matrix
            }
            _ => {
                let known = ["*Vertices", "*Arcs", "*Edges", "*Arcslist", "*Edgeslist", "*Matrix"];
                return Err(Problem::unknown("section", row.cell(0), known.iter()));
            }
        };
        Ok(())
    }

    fn close_section(&mut self) -> Result<()> {
        let found = std::mem::take(&mut self.found);
        if let Some(promised) = self.promised.take().filter(|&promised| promised != found) {
            let line = self.heading_line;
            return Err(Problem::new(format!(
                "the section on line {line} should have {promised} entries, and has {found}"
            )));
        }
        if self.section == Section::Matrix {
            let links = std::mem::take(&mut self.matrix).into_rows(self.graph.nodes.len());
            let directed = self.first_mode.is_none() && links != links.transposed();
            for (from, to, weight) in links.arcs().filter(|(from, to, _)| directed || from <= to) {
                self.graph.edges.push(from, to, weight, Some(directed));
            }
        }
        Ok(())
    }
}

fn no_vertices() -> Problem {
    Problem::new("a Pajek file begins with `*Vertices` and the number of nodes")
}

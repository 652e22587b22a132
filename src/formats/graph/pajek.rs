//! Pajek: `*Vertices`, then any sections of arcs and edges, as pairs, lists or a matrix.
//! A file may hold several networks, and a network several relations.

use std::collections::BTreeMap;

use super::{Nodes, entities, numbered_node, parse_count, part_names};
use crate::chain::{Arcs, Scalar, State};
use crate::formats::table::{Dialect, Row, Separator, Table};
use crate::formats::{Data, Edges, Input, Note, ReadOptions, Role, looks_numeric};
use crate::limits;
use crate::limits::check_network_memory;
use crate::problem::{Problem, Result};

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

struct Network<W> {
    name: Option<String>,
    nodes: Nodes,
    /// In a two-mode network, the number of nodes of the first kind.
    first_mode: Option<usize>,
    /// By number. Edges that name none are of the first.
    relations: BTreeMap<u32, Relation<W>>,
}

struct Relation<W> {
    name: Option<String>,
    edges: Edges<W>,
}

struct Reader<W> {
    earlier: Vec<Network<W>>,
    network: Network<W>,
    has_weights: bool,
    section: Section,
    relation: u32,
    heading_line: usize,
    /// The edges or matrix entries that the section should have, where that is known, and has had.
    promised: Option<usize>,
    found: usize,
    matrix: Arcs<W>,
}

pub fn read<W: Scalar>(input: &Input, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Data<W>> {
    let mut reader = Reader {
        earlier: Vec::new(),
        network: Network::new(None),
        has_weights: options.settings.columns.find(Role::Weight, &["weight".to_owned()], Some(0))?.is_some(),
        section: Section::Opening,
        relation: 1,
        heading_line: 0,
        promised: None,
        found: 0,
        matrix: Arcs::default(),
    };
    Table::with_dialect(input, Dialect::plain(Separator::Blanks))?.for_each(1, |row| reader.add(row))?;
    reader.close_section()?;
    let mut networks = reader.earlier;
    networks.push(reader.network);
    let (names, places): (Vec<_>, Vec<_>) = parts(&networks).unzip();
    let kind = if networks.len() > 1 { "network" } else { "relation" };
    let (place, number) = places[options.settings.choose_part(&names, kind)?];
    let mut network = networks.swap_remove(place);
    let mut edges = std::mem::take(&mut network.relation(number).edges);
    edges.names = network.nodes.into_names(notes);
    edges.into_data(options, notes)
}

/// The name of each relation of each network, with that network's place and its own number.
fn parts<W>(networks: &[Network<W>]) -> impl Iterator<Item = (String, (usize, u32))> {
    let names = part_names(networks.iter().map(|network| network.name.as_deref()));
    networks.iter().zip(names).enumerate().flat_map(|(place, (network, own))| {
        let name = |(number, relation): (&u32, &Relation<W>)| {
            let name = relation.name.clone().unwrap_or_else(|| number.to_string());
            match (networks.len(), network.relations.len()) {
                (1, _) => (name, (place, *number)),
                (_, 1) => (own.clone(), (place, *number)),
                _ => (format!("{own}: {name}"), (place, *number)),
            }
        };
        let empty = network.relations.is_empty().then(|| (own.clone(), (place, 1)));
        network.relations.iter().map(name).chain(empty).collect::<Vec<_>>()
    })
}

impl<W> Network<W> {
    fn new(name: Option<String>) -> Self {
        Self { name, nodes: Nodes::default(), first_mode: None, relations: BTreeMap::new() }
    }

    fn relation(&mut self, number: u32) -> &mut Relation<W> {
        self.relations.entry(number).or_insert_with(|| Relation { name: None, edges: Edges::default() })
    }
}

impl<W: Scalar> Reader<W> {
    fn add(&mut self, row: &Row) -> Result<()> {
        if row.cell(0).eq_ignore_ascii_case("*description") {
            return Ok(());
        }
        if row.cell(0).starts_with('*') {
            self.close_section()?;
            self.heading_line = row.line;
            return self.open_section(row).map_err(|problem| row.blame_all(problem));
        }
        // A line may name its own relation: `2: 1 3`.
        let own = row.cell(0).strip_suffix(':').and_then(|number| number.parse().ok());
        let (relation, first) = (own.unwrap_or(self.relation), usize::from(own.is_some()));
        match self.section {
            Section::Opening => return Err(row.blame_all(no_vertices())),
            Section::Vertices => self.add_vertex(row)?,
            Section::Pairs { directed } => {
                // Drawing attributes, such as `c Red`, may follow the ends with no weight between.
                let is_bare = row.width() < first + 3
                    || (row.width() > first + 3 && !looks_numeric(row.cell(first + 2)));
                let weight =
                    if is_bare || !self.has_weights { W::one() } else { row.number(first + 2)?.value };
                let (from, to) = (self.node(row, first)?, self.node(row, first + 1)?);
                self.network.relation(relation).edges.push(from, to, weight, Some(directed));
                self.found += 1;
            }
            Section::Lists { directed } => {
                let from = self.node(row, first)?;
                for column in first + 1..row.width() {
                    let to = self.node(row, column)?;
                    self.network.relation(relation).edges.push(from, to, W::one(), Some(directed));
                }
            }
            Section::Matrix => (0..row.width()).try_for_each(|column| self.add_entry(row, column))?,
            Section::Aside => {}
        }
        Ok(())
    }

    fn node(&self, row: &Row, column: usize) -> Result<State> {
        numbered_node(row.cell(column), self.network.nodes.len())
            .map_err(|problem| row.blame(column, problem))
    }

    fn add_vertex(&mut self, row: &Row) -> Result<()> {
        let node = self.node(row, 0)?;
        if self.network.nodes.has_label(node) {
            let problem = Problem::new(format!("vertex {} is listed twice", row.cell(0)));
            return Err(row.blame(0, problem.help("edges go below a line `*Edges` or `*Arcs`")));
        }
        self.network.nodes.label(node, &entities::decode(row.cell(1)));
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
        let first = self.network.first_mode.unwrap_or(0);
        let columns = self.network.nodes.len() - first;
        let (from, to) = (State::new(self.found / columns), State::new(first + self.found % columns));
        let weight: W = row.number(column)?.value;
        self.matrix.push(from, to, if self.has_weights || weight.is_zero() { weight } else { W::one() });
        self.found += 1;
        Ok(())
    }

    fn open_section(&mut self, row: &Row) -> Result<()> {
        let count = self.network.nodes.len();
        self.section = match &*row.cell(0).to_lowercase() {
            "*partition" | "*vector" | "*permutation" | "*cluster" | "*hierarchy" => Section::Aside,
            "*vertices" if self.section == Section::Aside => Section::Aside,
            "*network" => {
                self.begin_network();
                self.network.name = Some(row.cells[1..].join(" "));
                Section::Opening
            }
            "*vertices" => {
                self.begin_network();
                self.number_vertices(row).map(|()| Section::Vertices)?
            }
            _ if count == 0 => return Err(no_vertices()),
            name @ ("*arcs" | "*edges") => {
                self.promised = row.cell(1).parse().ok();
                Section::Pairs { directed: name == "*arcs" }
            }
            name @ ("*arcslist" | "*edgeslist") => Section::Lists { directed: name == "*arcslist" },
            "*matrix" => {
                let (rows, columns) =
                    self.network.first_mode.map_or((count, count), |first| (first, count - first));
                self.promised = Some(rows.saturating_mul(columns));
                Section::Matrix
            }
            _ => {
                let known = ["*Vertices", "*Arcs", "*Edges", "*Arcslist", "*Edgeslist", "*Matrix"];
                return Err(Problem::unknown("section", row.cell(0), known.iter()));
            }
        };
        // `*Arcs :2 "dislikes"`, with or without a space after the colon.
        let rest = row.cells[1..].join(" ");
        let named = rest
            .strip_prefix(':')
            .map(str::trim_start)
            .map(|rest| rest.split_once(' ').unwrap_or((rest, "")));
        self.relation = named.and_then(|(number, _)| number.parse().ok()).unwrap_or(1);
        if let Some((_, name)) = named.filter(|(_, name)| !name.is_empty()) {
            self.network.relation(self.relation).name = Some(name.to_owned());
        }
        Ok(())
    }

    /// Puts away the network so far, if it has nodes.
    fn begin_network(&mut self) {
        if self.network.nodes.len() > 0 {
            self.earlier.push(std::mem::replace(&mut self.network, Network::new(None)));
        }
    }

    fn number_vertices(&mut self, row: &Row) -> Result<()> {
        let count = parse_count(row.cell(1), limits::STATES, "nodes")?;
        check_network_memory(count, 0)?;
        let first_mode =
            (row.width() > 2).then(|| parse_count(row.cell(2), count as u64, "nodes of the first mode"));
        self.network.first_mode = first_mode.transpose()?.filter(|&first| first > 0);
        self.network.nodes = Nodes::numbered(count);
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
            let links = std::mem::take(&mut self.matrix).into_rows(self.network.nodes.len());
            let directed = self.network.first_mode.is_none() && links != links.transposed();
            for (from, to, weight) in links.arcs().filter(|(from, to, _)| directed || from <= to) {
                self.network.relation(self.relation).edges.push(from, to, weight, Some(directed));
            }
        }
        Ok(())
    }
}

fn no_vertices() -> Problem {
    Problem::new("a Pajek file begins with `*Vertices` and the number of nodes")
}

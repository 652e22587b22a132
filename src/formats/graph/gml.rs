//! GML: keys and values, where a value is a number, a string, or a list in brackets.

use std::ops::Range;

use super::{Graph, check_nesting, entities};
use crate::chain::Scalar;
use crate::problem::{Problem, Result};

/// Whether `text`, which is in lower case, begins as GML does.
pub fn opens(text: &str) -> bool {
    let mut tokens = Tokens { source: text, offset: 0 };
    while let Ok(Some((key, value))) = tokens.entry(None) {
        match key.text {
            "graph" => return value.text == "[",
            "creator" | "version" | "comment" => {}
            _ => break,
        }
    }
    false
}

pub fn read<W: Scalar>(source: &str) -> Result<Vec<Graph<W>>> {
    let (mut tokens, mut graphs) = (Tokens { source, offset: 0 }, Vec::new());
    while let Some((key, value)) = tokens.entry(None)? {
        match key.is("graph") && value.is("[") {
            true => graphs.push(read_graph(&mut tokens, value)?),
            false => tokens.skip(value, 1)?,
        }
    }
    if graphs.is_empty() {
        return Err(Problem::new("a GML file needs a `graph [ ... ]`, and this has none"));
    }
    Ok(graphs)
}

fn read_graph<'a, W: Scalar>(tokens: &mut Tokens<'a>, opening: Token<'a>) -> Result<Graph<W>> {
    let (mut graph, mut record) = (Graph::new(Some(false)), Record::default());
    while let Some((key, value)) = tokens.entry(Some(opening))? {
        if key.is("node") {
            tokens.record(value, &mut record)?;
            let id = record.only("id")?.ok_or_else(|| key.blame(Problem::new("this node has no `id`")))?;
            let node = graph.nodes.declare(id.unquoted()).map_err(|problem| id.blame(problem))?;
            let label = record.first("label").or(record.first("name")).map_or("", Token::unquoted);
            graph.nodes.label(node, &entities::decode(label));
        } else if key.is("edge") {
            tokens.record(value, &mut record)?;
            add_edge(&mut graph, key, &record)?;
        } else if key.is("directed") {
            graph.directed = Some(value.direction()?);
        } else if (key.is("label") || key.is("name")) && !value.is("[") {
            graph.name = Some(entities::decode(value.unquoted()));
        } else {
            tokens.skip(value, 2)?;
        }
    }
    Ok(graph)
}

fn add_edge<W: Scalar>(graph: &mut Graph<W>, key: Token, record: &Record) -> Result<()> {
    let lacking = || key.blame(Problem::new("an edge needs both a `source` and a `target`"));
    let (from, to) = record.only("source")?.zip(record.only("target")?).ok_or_else(lacking)?;
    record.only("weight")?;
    let directed = record.first("directed").map(Token::direction).transpose()?;
    let edge = graph.add_edge([from, to].map(|end| (end.unquoted(), end.span())), directed)?;
    for (key, value) in
        record.0.iter().filter(|(key, _)| !["source", "target", "directed"].iter().any(|end| key.is(end)))
    {
        graph.set(edge, key.text, value.unquoted(), value.span());
    }
    Ok(())
}

/// The keys of a node or an edge with their values, other than lists. GML lets a key repeat.
#[derive(Default)]
struct Record<'a>(Vec<(Token<'a>, Token<'a>)>);

impl<'a> Record<'a> {
    fn first(&self, name: &str) -> Option<Token<'a>> {
        self.0.iter().find(|(key, _)| key.is(name)).map(|&(_, value)| value)
    }

    /// The value of a key that would mean nothing if it had two.
    fn only(&self, name: &str) -> Result<Option<Token<'a>>> {
        match self.0.iter().filter(|(key, _)| key.is(name)).nth(1) {
            Some((key, _)) => Err(key.blame(Problem::new(format!("`{}` is given twice", key.text)))),
            None => Ok(self.first(name)),
        }
    }
}

/// A word, a bracket, or a string with its quotation marks.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Token<'a> {
    fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    fn unquoted(self) -> &'a str {
        self.text.trim_matches('"').trim()
    }

    fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn blame(self, problem: Problem) -> Problem {
        problem.spanning(self.span())
    }

    /// Whether the value of a `directed` says so. Gephi writes one for each edge of a mixed graph.
    fn direction(self) -> Result<bool> {
        match self.unquoted() {
            "0" => Ok(false),
            "1" => Ok(true),
            _ => Err(self.blame(Problem::new("`directed` is 0 or 1"))),
        }
    }
}

struct Tokens<'a> {
    source: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Result<Option<Token<'a>>> {
        let mut rest = self.source[self.offset..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').map_or("", |(_, later)| later).trim_start();
        }
        let start = self.source.len() - rest.len();
        let unclosed =
            || Problem::new("this quotation mark is never closed").at(self.source, start..start + 1);
        let length = match rest.as_bytes().first() {
            None => return Ok(None),
            Some(b'[' | b']') => 1,
            Some(b'"') => rest[1..].find('"').ok_or_else(unclosed)? + 2,
            _ => rest
                .bytes()
                .position(|byte| byte.is_ascii_whitespace() || b"[]\"".contains(&byte))
                .unwrap_or(rest.len()),
        };
        self.offset = start + length;
        Ok(Some(Token { text: &rest[..length], start }))
    }

    /// The next key and value in the list that `opening` began, or in the file itself.
    fn entry(&mut self, opening: Option<Token>) -> Result<Option<(Token<'a>, Token<'a>)>> {
        let key = match (self.next()?, opening) {
            (None, None) => return Ok(None),
            (None, Some(opening)) => {
                return Err(
                    opening.blame(Problem::new("this `[` is never closed: the file may be cut short"))
                );
            }
            (Some(key), Some(_)) if key.is("]") => return Ok(None),
            (Some(key), _) => key,
        };
        if !key.text.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
            return Err(key.blame(Problem::new("a key, such as `node` or `label`, is needed here")));
        }
        match self.next()? {
            Some(value) if !value.is("]") => Ok(Some((key, value))),
            _ => Err(key.blame(Problem::new(format!("`{}` has no value", key.text)))),
        }
    }

    /// Passes over a value, which is a list `depth` deep if it is one at all.
    fn skip(&mut self, value: Token, depth: usize) -> Result<()> {
        if value.is("[") {
            check_nesting(depth).map_err(|problem| value.blame(problem))?;
            while let Some((_, inner)) = self.entry(Some(value))? {
                self.skip(inner, depth + 1)?;
            }
        }
        Ok(())
    }

    /// Reads a node's or an edge's list into `record`.
    fn record(&mut self, opening: Token, record: &mut Record<'a>) -> Result<()> {
        if !opening.is("[") {
            return Err(opening.blame(Problem::new("a list in `[` and `]` is needed here")));
        }
        record.0.clear();
        while let Some((key, value)) = self.entry(Some(opening))? {
            if !value.is("[") {
                record.0.push((key, value));
            } else if key.is("node") || key.is("edge") || key.is("graph") {
                let message = format!("this list is not closed before the next `{}`", key.text);
                return Err(opening.blame(Problem::new(message)));
            } else {
                self.skip(value, 3)?;
            }
        }
        Ok(())
    }
}

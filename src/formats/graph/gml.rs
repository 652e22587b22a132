//! GML: keys and values, where a value is a number, a string, or a list in brackets.

use std::ops::Range;

use super::{Graph, check_nesting, entities, second_graph};
use crate::chain::Scalar;
use crate::formats::{Literal, Problem, Result, looks_numeric};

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

pub fn read<W: Scalar>(source: &str) -> Result<Graph<W>> {
    let (mut tokens, mut graph) = (Tokens { source, offset: 0 }, None);
    while let Some((key, value)) = tokens.entry(None)? {
        match key.is("graph") && value.is("[") {
            true if graph.is_some() => return Err(tokens.blame(key, second_graph())),
            true => graph = Some(read_graph(&mut tokens, value)?),
            false => tokens.skip(value, 1)?,
        }
    }
    graph.ok_or_else(|| Problem::new("a GML file needs a `graph [ ... ]`, and this has none"))
}

fn read_graph<'a, W: Scalar>(tokens: &mut Tokens<'a>, opening: Token<'a>) -> Result<Graph<W>> {
    // Edges may come before their nodes, and `directed` after both.
    let (mut graph, mut edges, mut directed) = (Graph::new(), Vec::new(), false);
    while let Some((key, value)) = tokens.entry(Some(opening))? {
        if key.is("node") {
            let [id, label, name] = tokens.record(value, ["id", "label", "name"])?;
            let id = id.ok_or_else(|| tokens.blame(key, Problem::new("this node has no `id`")))?;
            let node = graph.nodes.declare(id.unquoted()).map_err(|problem| tokens.blame(id, problem))?;
            let label = label.or(name).map_or("", Token::unquoted);
            graph.nodes.label(node, &entities::decode(label));
        } else if key.is("edge") {
            let keys = ["source", "target", "directed", "label", "weight", "value", "count", "probability"];
            let [from, to, directed, label, weight, value, others @ ..] = tokens.record(value, keys)?;
            let weight = weight
                .or(value)
                .or_else(|| others.into_iter().flatten().find(|other| looks_numeric(other.unquoted())));
            graph.weighing.count(weight.is_some(), label.map(Token::unquoted));
            let directed = directed.map(|flag| tokens.direction(flag)).transpose()?;
            let lacking = || tokens.blame(key, Problem::new("an edge needs both a `source` and a `target`"));
            let (from, to) = from.zip(to).ok_or_else(lacking)?;
            edges.push((from, to, weight.map_or(Ok(W::one()), |weight| tokens.weight(weight))?, directed));
        } else if key.is("directed") {
            directed = tokens.direction(value)?;
        } else {
            tokens.skip(value, 2)?;
        }
    }
    if directed {
        graph.declare_directed();
    }
    for (from, to, weight, own_direction) in edges {
        let find = |id: Token| graph.nodes.find(id.unquoted()).map_err(|problem| tokens.blame(id, problem));
        graph.edges.push(find(from)?, find(to)?, weight, own_direction.or(Some(directed)));
    }
    Ok(graph)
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
}

struct Tokens<'a> {
    source: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    fn blame(&self, token: Token, problem: Problem) -> Problem {
        problem.at(self.source, token.span())
    }

    fn weight<W: Scalar>(&self, token: Token) -> Result<W> {
        Ok(Literal::parse(token.unquoted()).map_err(|problem| self.blame(token, problem))?.value)
    }

    /// Whether the value of a `directed` says so. Gephi writes one for each edge of a mixed graph.
    fn direction(&self, token: Token) -> Result<bool> {
        match token.unquoted() {
            "0" => Ok(false),
            "1" => Ok(true),
            _ => Err(self.blame(token, Problem::new("`directed` is 0 or 1"))),
        }
    }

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
                    self.blame(opening, Problem::new("this `[` is never closed: the file may be cut short"))
                );
            }
            (Some(key), Some(_)) if key.is("]") => return Ok(None),
            (Some(key), _) => key,
        };
        if !key.text.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
            return Err(self.blame(key, Problem::new("a key, such as `node` or `label`, is needed here")));
        }
        match self.next()? {
            Some(value) if !value.is("]") => Ok(Some((key, value))),
            _ => Err(self.blame(key, Problem::new(format!("`{}` has no value", key.text)))),
        }
    }

    /// Passes over a value, which is a list `depth` deep if it is one at all.
    fn skip(&mut self, value: Token, depth: usize) -> Result<()> {
        if value.is("[") {
            check_nesting(depth).map_err(|problem| self.blame(value, problem))?;
            while let Some((_, inner)) = self.entry(Some(value))? {
                self.skip(inner, depth + 1)?;
            }
        }
        Ok(())
    }

    /// The values of the `wanted` keys in a node's or an edge's list.
    fn record<const N: usize>(
        &mut self,
        opening: Token,
        wanted: [&str; N],
    ) -> Result<[Option<Token<'a>>; N]> {
        if !opening.is("[") {
            return Err(self.blame(opening, Problem::new("a list in `[` and `]` is needed here")));
        }
        let mut found = [None; N];
        while let Some((key, value)) = self.entry(Some(opening))? {
            if value.is("[") && (key.is("node") || key.is("edge") || key.is("graph")) {
                let message = format!("this list is not closed before the next `{}`", key.text);
                return Err(self.blame(opening, Problem::new(message)));
            }
            match wanted.iter().position(|name| key.is(name)).filter(|_| !value.is("[")) {
                Some(place) if found[place].is_some() => {
                    return Err(self.blame(key, Problem::new(format!("`{}` is given twice", key.text))));
                }
                Some(place) => found[place] = Some(value),
                None => self.skip(value, 3)?,
            }
        }
        Ok(found)
    }
}

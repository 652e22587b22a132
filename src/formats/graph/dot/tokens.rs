//! DOT's text as tokens, without its comments.

use std::borrow::Cow;
use std::ops::Range;

use crate::problem::{Problem, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Quoted,
    Html,
    Mark,
    End,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Without its quotation marks or angle brackets.
    pub text: Cow<'a, str>,
    pub span: Range<usize>,
}

impl Token<'_> {
    pub fn blame(&self, problem: Problem) -> Problem {
        problem.spanning(self.span.clone())
    }

    /// Whether this is a mark or a keyword, which no quoted text is.
    pub fn is(&self, word: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Mark) && self.text.eq_ignore_ascii_case(word)
    }
}

pub struct Tokens<'a> {
    source: &'a str,
    pub ahead: Token<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Result<Self> {
        Ok(Self { source, ahead: scan(source, 0)? })
    }

    fn advance(&mut self) -> Result<Token<'a>> {
        let next = scan(self.source, self.ahead.span.end)?;
        Ok(std::mem::replace(&mut self.ahead, next))
    }

    /// Passes `word` if it comes next.
    pub fn accept(&mut self, word: &str) -> Result<bool> {
        if self.ahead.is(word) { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub fn require(&mut self, mark: &str) -> Result<()> {
        if self.accept(mark)? { Ok(()) } else { Err(self.needed(&format!("`{mark}`"))) }
    }

    /// A name or a value. Quoted strings may be joined by `+`.
    pub fn id(&mut self) -> Result<Token<'a>> {
        if matches!(self.ahead.kind, Kind::Mark | Kind::End) {
            return Err(self.needed("a name or a value"));
        }
        let mut id = self.advance()?;
        while id.kind == Kind::Quoted && self.accept("+")? {
            if self.ahead.kind != Kind::Quoted {
                return Err(self.needed("quoted text"));
            }
            id.text.to_mut().push_str(&self.advance()?.text);
        }
        Ok(id)
    }

    pub fn needed(&self, thing: &str) -> Problem {
        let end = self.source.trim_end().len();
        match self.ahead.kind {
            Kind::End => Problem::new("the file is cut short").at(self.source, end..end),
            _ => self.ahead.blame(Problem::new(format!("{thing} is needed here"))),
        }
    }
}

fn scan(source: &str, offset: usize) -> Result<Token<'_>> {
    let rest = skip_comments(&source[offset..]);
    let start = source.len() - rest.len();
    let token = |kind, text, length| Ok(Token { kind, text, span: start..start + length });
    let unclosed = || Problem::new("this is never closed").at(source, start..start + 1);
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | 0x80..);
    match rest.as_bytes() {
        [] => token(Kind::End, "".into(), 0),
        [b'-', b'-' | b'>', ..] => token(Kind::Mark, rest[..2].into(), 2),
        [b'"', ..] => {
            let (text, length) = quoted(rest).ok_or_else(unclosed)?;
            token(Kind::Quoted, text.into(), length)
        }
        [b'<', ..] => {
            let mut depth = 0;
            let closes = |byte| {
                depth += i64::from(byte == b'<') - i64::from(byte == b'>');
                depth == 0
            };
            let end = rest.bytes().position(closes).ok_or_else(unclosed)?;
            token(Kind::Html, rest[1..end].into(), end + 1)
        }
        [first, later @ ..] if is_word(*first) || *first == b'-' => {
            let length = 1 + later.iter().take_while(|&&byte| is_word(byte)).count();
            token(Kind::Word, rest[..length].into(), length)
        }
        _ => token(Kind::Mark, rest[..1].into(), 1),
    }
}

fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let closing = match text.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return text,
        };
        text = text.split_once(closing).map_or("", |(_, later)| later);
    }
}

/// A string's text and its length in the source. A backslash escapes a quotation mark or continues
/// a line, and any other is kept for a label to interpret.
fn quoted(source: &str) -> Option<(String, usize)> {
    let (mut letters, mut text) = (source.char_indices().skip(1), String::new());
    loop {
        match letters.next()? {
            (end, '"') => return Some((text, end + 1)),
            (_, '\\') => match letters.next()?.1 {
                '"' => text.push('"'),
                '\n' => {}
                other => text.extend(['\\', other]),
            },
            (_, letter) => text.push(letter),
        }
    }
}

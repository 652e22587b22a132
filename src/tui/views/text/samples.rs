//! Written text, with the sample in hand last and its context lit.
//!
//! ```text
//! ● Intelsa
//! ○ Boeing
//! ► Gener▌
//! ```

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::models::text::{Corpus, EDGE, Page, Token, Unit};
use crate::problem::printable;
use crate::tui::theme;
use crate::tui::widgets::{put_line, row, wrapped};
use crate::words::Language;

const MARGIN: u16 = 2;
const NOVEL: Span = Span { content: Cow::Borrowed("● "), style: theme::GOOD };

/// The name of the rule that wrote the samples. The order is `None` for the uniform rule.
pub fn title(words: Language, unit: Unit, order: Option<usize>) -> String {
    match (unit, order) {
        (Unit::Letter, None) => words.uniform_letters(),
        (Unit::Word, None) => words.uniform_words(),
        (Unit::Letter, Some(order)) => words.letters_of_order(order),
        (Unit::Word, Some(order)) => words.words_of_order(order),
    }
}

/// A few words after the mark of a novel sample.
pub fn legend(text: String) -> Line<'static> {
    Line::from(vec![NOVEL, Span::styled(text, theme::MUTED)])
}

pub struct Samples<'a> {
    corpus: &'a Corpus,
    tokens: Vec<Token>,
    /// How many tokens to light.
    order: usize,
}

impl<'a> Samples<'a> {
    pub fn new(corpus: &'a Corpus, page: &Page, order: usize) -> Self {
        Self { corpus, tokens: page.tokens(), order }
    }

    /// The finished samples, latest first, each with whether it is novel. That is unknown for one
    /// that began off the page.
    fn finished(&self) -> impl Iterator<Item = (&[Token], Option<bool>)> {
        let mut samples = self.tokens.rsplit(|&token| token == EDGE).skip(1).peekable();
        let judged = std::iter::from_fn(move || {
            let sample = samples.next()?;
            Some((sample, samples.peek().map(|_| !self.corpus.contains(sample))))
        });
        judged.filter(|(sample, _)| !sample.is_empty())
    }

    /// How many of the page's whole samples are novel, and how many there are.
    pub fn novelty(&self) -> (usize, usize) {
        let verdicts = self.finished().filter_map(|(_, is_novel)| is_novel);
        verdicts.fold((0, 0), |(novel, all), is_novel| (novel + usize::from(is_novel), all + 1))
    }

    /// `offered` is shown where the next token goes.
    pub fn render(&self, offered: Option<&str>, area: Rect, buffer: &mut Buffer) {
        let (width, height) = (area.width.saturating_sub(MARGIN), usize::from(area.height));
        let earlier = self.finished().map(|(sample, is_novel)| {
            let (mark, style) = match is_novel {
                Some(true) => (NOVEL, theme::PLAIN),
                Some(false) => (Span::styled("○ ", theme::MUTED), theme::MUTED),
                None => (Span::styled("… ", theme::MUTED), theme::MUTED),
            };
            lines(mark, &[(&self.corpus.spell(sample), style)], width)
        });
        let samples = std::iter::once(self.in_hand(offered, width)).chain(earlier);
        let upwards: Vec<Line> = samples.flat_map(|lines| lines.into_iter().rev()).take(height).collect();
        upwards.iter().rev().enumerate().for_each(|(index, line)| put_line(line, row(area, index), buffer));
    }

    fn in_hand(&self, offered: Option<&str>, width: u16) -> Vec<Line<'static>> {
        let sample = self.tokens.rsplit(|&token| token == EDGE).next().unwrap_or_default();
        let (older, context) = sample.split_at(sample.len().saturating_sub(self.order));
        let gap = |before: &[Token]| if before.is_empty() { "" } else { self.corpus.unit().separator() };
        let parts = [
            (&*self.corpus.spell(older), theme::STRONG),
            (gap(older), theme::PLAIN),
            (&*self.corpus.spell(context), theme::walker(0)),
            (gap(context), theme::PLAIN),
            offered.map_or(("▌", theme::lane(0)), |token| (token, theme::ACCENT.bold().underlined())),
        ];
        lines(Span::styled("► ", theme::lane(0)), &parts, width)
    }
}

/// Styled parts, wrapped as one text, with `mark` in the margin of the first line.
fn lines(mark: Span<'static>, parts: &[(&str, Style)], width: u16) -> Vec<Line<'static>> {
    let parts: Vec<_> = parts.iter().map(|&(text, style)| (printable(text), style)).collect();
    let whole: String = parts.iter().map(|(text, _)| &**text).collect();
    // Wrapping keeps every character, so the styles can be dealt out again one by one.
    let mut styles = parts.iter().flat_map(|(text, style)| text.chars().map(|_| *style));
    let margins = std::iter::once(mark).chain(std::iter::repeat(Span::raw("  ")));
    let line = |(text, margin): (String, Span<'static>)| {
        let letters: Vec<(char, Style)> = text.chars().zip(&mut styles).collect();
        let runs = letters.chunk_by(|a, b| a.1 == b.1);
        let spans =
            runs.map(|run| Span::styled(run.iter().map(|letter| letter.0).collect::<String>(), run[0].1));
        std::iter::once(margin).chain(spans).collect()
    };
    wrapped(&whole, width).into_iter().zip(margins).map(line).collect()
}

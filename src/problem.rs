//! Bad input, reported with its place, its cause and how to fix it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::progress::Unsolved;
use crate::settings::{Reading, SettingValue};

/// A value, or the [`Problem`] that kept it from being found.
pub type Result<T> = std::result::Result<T, Problem>;

const LONGEST_TYPED: usize = 200;
const MOST_READINGS: usize = 12;
/// The bytes that are kept at each end of a message that quotes something enormous.
const KEPT_AT_AN_END: usize = 400;

/// Why a file or a request cannot be used. Its `Display` is the whole report, and [`Self::kind`] is for a program to act on.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Problem(Box<Details>);

/// What went wrong, with the facts that a program could act on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The input is malformed, or breaks a rule of its model.
    #[default]
    Invalid,
    /// The name that was given matches no state, column, preset or the like.
    Unknown {
        /// The name that was asked for.
        name: String,
        /// One that exists, and is spelled nearly so.
        nearest: Option<String>,
    },
    /// There are more of something than walklab takes.
    PastLimit {
        /// How many there are.
        count: u64,
        /// How many there may be.
        limit: u64,
    },
    /// A file could be read in each of these ways.
    Ambiguous(Vec<Reading>),
    /// This setting cannot apply to the source.
    Unused(SettingValue),
    /// The system would not read or write a file.
    Io(std::io::ErrorKind),
    /// The input is sound, and a solver gave no answer.
    Unsolved(Unsolved),
}

#[derive(Clone, Debug, Default)]
struct Details {
    kind: ProblemKind,
    message: String,
    help: Option<String>,
    /// A few words beside the mark, such as the values that an expression was given.
    label: Option<String>,
    file: Option<String>,
    excerpt: Option<Excerpt>,
    /// The error's range of bytes, kept until [`Problem::placed_in`] supplies the text.
    span: Option<Range<usize>>,
    /// The settings that the message and the help speak of.
    named: Vec<SettingValue>,
}

#[derive(Clone, Debug)]
struct Excerpt {
    /// `None` for a text that was typed, and is in no file.
    line: Option<usize>,
    text: String,
    marked: Range<usize>,
}

impl Problem {
    /// Input is invalid for this reason.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub(crate) fn of_kind(mut self, kind: ProblemKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// A `setting` does not apply to this kind of `source`.
    pub(crate) fn unused(setting: SettingValue, source: &str) -> Self {
        let mut problem = Self::new(format!("`{setting}` does not apply to {source}")).help("leave it out");
        problem.0.named.push(setting.clone());
        problem.of_kind(ProblemKind::Unused(setting))
    }

    /// `name` is not among the `known` things of its `kind`. Suggests the nearest that is.
    pub fn unknown<S: AsRef<str>>(kind: &str, name: &str, known: impl Iterator<Item = S> + Clone) -> Self {
        let problem = Self::new(format!("there is no {kind} called `{name}`"));
        let wanted = name.trim().to_lowercase();
        let edits = |known: &S| strsim::osa_distance(&wanted, &known.as_ref().to_lowercase());
        // Comparing takes quadratic time, and nobody mistypes a name so long.
        let is_short = |name: &str| name.len() <= LONGEST_TYPED;
        let near = known.clone().take(100_000).filter(|known| is_short(name) && is_short(known.as_ref()));
        let nearest = near.min_by_key(edits);
        // Any one letter is an edit away from any other, so there only its case may differ.
        let allowed = if wanted.chars().count() > 1 { wanted.chars().count().div_ceil(3) } else { 0 };
        let nearest =
            nearest.filter(|nearest| edits(nearest) <= allowed).map(|near| near.as_ref().to_owned());
        let problem =
            problem.of_kind(ProblemKind::Unknown { name: name.to_owned(), nearest: nearest.clone() });
        if let Some(nearest) = nearest {
            return problem.help(format!("did you mean `{nearest}`?"));
        }
        let mut choices: Vec<String> = known.take(25).map(|known| known.as_ref().to_owned()).collect();
        if choices.is_empty() {
            return problem;
        }
        if choices.len() == 25 {
            choices.splice(8.., ["...".to_owned()]);
        }
        problem.help(format!("choose from: {}", choices.join(", ")))
    }

    /// Refuses a `count` of `things` that is past `limit`.
    pub fn check_limit(count: u64, limit: u64, things: &str) -> Result<()> {
        if count > limit {
            let problem = Self::new(format!("{count} {things} are past the limit of {limit}"));
            return Err(problem.of_kind(ProblemKind::PastLimit { count, limit }));
        }
        Ok(())
    }

    /// Says how to put it right.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Help in which `{}` stands for a setting, which each front end spells in its own way.
    pub(crate) fn advise(mut self, help: &str, name: &'static str, value: impl Into<String>) -> Self {
        let setting = SettingValue::new(name, value);
        let help = help.replacen("{}", &format!("`{setting}`"), 1);
        self.0.named.push(setting);
        self.help(help)
    }

    /// Lists the ways to read a file that could be read in several.
    pub(crate) fn readings(self, readings: impl IntoIterator<Item = Reading>) -> Self {
        let all: Vec<Reading> = self.possible_readings().iter().cloned().chain(readings).collect();
        if all.is_empty() { self } else { self.of_kind(ProblemKind::Ambiguous(all)) }
    }

    /// Empty unless the problem is that a file is ambiguous.
    pub fn possible_readings(&self) -> &[Reading] {
        if let ProblemKind::Ambiguous(readings) = self.kind() { readings } else { &[] }
    }

    /// Keeps a place in a text, for whoever has that text to [show](Self::placed_in).
    pub(crate) fn spanning(mut self, span: Range<usize>) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Moves the span from a part of a text to the whole, in which the part begins at `start`.
    pub(crate) fn shifted(mut self, start: usize) -> Self {
        self.0.span = self.span().map(|span| start + span.start..start + span.end);
        self
    }

    /// Forgets its place, so that it can be given another.
    pub(crate) fn unplaced(mut self) -> Self {
        (self.0.span, self.0.excerpt, self.0.file) = (None, None, None);
        self
    }

    pub(crate) fn labelled(mut self, label: String) -> Self {
        self.0.label = Some(label);
        self
    }

    /// As [`Self::placed_in`], for a `text` that the user typed.
    pub(crate) fn typed_as(self, text: &str) -> Self {
        let had_place = self.0.excerpt.is_some();
        let mut problem = self.placed_in(text);
        problem.0.excerpt.iter_mut().filter(|_| !had_place).for_each(|excerpt| excerpt.line = None);
        problem
    }

    /// The part of `text` that is marked, if the mark is inside a copy of that text.
    pub(crate) fn marked_in(&self, text: &str) -> Option<Range<usize>> {
        let Excerpt { text: line, marked, .. } = self.0.excerpt.as_ref()?;
        let start = (0..=marked.start).rfind(|&start| {
            line.get(start..).is_some_and(|rest| rest.starts_with(text)) && marked.end <= start + text.len()
        })?;
        Some(marked.start - start..marked.end - start)
    }

    /// The cause and its label on one line, and the help.
    pub(crate) fn summary(&self) -> (String, Option<&str>) {
        let label = self.0.label.as_ref().map_or_else(String::new, |label| format!(" ({label})"));
        (format!("{}{label}", self.0.message), self.0.help.as_deref())
    }

    pub(crate) fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    pub(crate) fn placed_in(self, source: &str) -> Self {
        match self.span() {
            Some(span) => self.at(source, span),
            None => self,
        }
    }

    /// Names the file, unless a file that it refers to has been named already.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Points at `span` of a whole file's text, unless the problem has its place already.
    pub fn at(self, source: &str, span: Range<usize>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |end| end + 1);
        let line = source[..start].matches('\n').count() + 1;
        self.on_line(line, &source[line_start..], start - line_start..span.end.saturating_sub(line_start))
    }

    /// Points at `marked` within a line, which is the start of `text`.
    pub fn on_line(mut self, line: usize, text: &str, marked: Range<usize>) -> Self {
        if self.0.file.is_none() && self.0.excerpt.is_none() {
            let text = text.split(['\n', '\r']).next().unwrap_or_default();
            let inside = |offset| text.floor_char_boundary(offset);
            let marked = inside(marked.start)..inside(marked.end.max(marked.start));
            self.0.excerpt = Some(Excerpt { line: Some(line), text: text.to_owned(), marked });
        }
        self
    }

    /// Begins the message with a place that no excerpt shows.
    pub fn prefixed(mut self, place: impl fmt::Display) -> Self {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }

    /// The same problem with its message and its help put in other words.
    pub fn reworded(mut self, reword: impl Fn(&str) -> String) -> Self {
        (self.0.message, self.0.help) = (reword(&self.0.message), self.0.help.as_deref().map(reword));
        self
    }

    /// Whether [`Self::unknown`] found a near name.
    pub(crate) fn has_suggestion(&self) -> bool {
        matches!(self.kind(), ProblemKind::Unknown { nearest: Some(_), .. })
    }

    /// What went wrong.
    pub fn kind(&self) -> &ProblemKind {
        &self.0.kind
    }

    /// The cause in one line, with no place and no help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file that is at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpt.as_ref().and_then(|excerpt| excerpt.line)
    }

    /// The whole report, in which any settings are written as `spell` writes them.
    pub fn report(&self, spell: impl Fn(&[SettingValue]) -> String) -> String {
        let Details { message, help, label, file, excerpt, named, .. } = &*self.0;
        let respell = |text: &String| {
            named.iter().fold(text.clone(), |text, setting| {
                text.replacen(
                    &format!("`{setting}`"),
                    &format!("`{}`", spell(std::slice::from_ref(setting))),
                    1,
                )
            })
        };
        let (message, help) = (&respell(message), &help.as_ref().map(respell));
        let file = file.as_deref().map(printable);
        let title = match (&file, excerpt) {
            (Some(file), None | Some(Excerpt { line: None, .. })) => format!("{file}: {}", abridged(message)),
            _ => abridged(message),
        };
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        if let Some(Excerpt { line, text, marked }) = excerpt {
            let shown = |end: usize| printable(&text[..end]).len();
            let mark = AnnotationKind::Primary
                .span(shown(marked.start)..shown(marked.end))
                .label(label.as_deref().map(abridged));
            let snippet = Snippet::source(printable(text)).line_start(line.unwrap_or(1));
            group = group.element(snippet.path(file.filter(|_| line.is_some())).annotation(mark));
        }
        for Reading { meaning, settings } in self.possible_readings().iter().take(MOST_READINGS) {
            let line = format!("add `{}` for: {meaning}", spell(&Vec::from_iter(settings.given())));
            group = group.element(Level::HELP.message(abridged(&line)));
        }
        if let Some(help) = help {
            group = group.element(Level::HELP.message(abridged(help)));
        }
        Renderer::plain().term_width(100).render(&[group])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(
            &self.report(|settings| Vec::from_iter(settings.iter().map(ToString::to_string)).join(", ")),
        )
    }
}

fn abridged(text: &str) -> String {
    let text = printable(text);
    let head = text.floor_char_boundary(KEPT_AT_AN_END);
    let tail = text.floor_char_boundary(text.len().saturating_sub(KEPT_AT_AN_END));
    if head < tail { format!("{}...{}", &text[..head], &text[tail..]) } else { text.into_owned() }
}

impl From<Unsolved> for Problem {
    fn from(reason: Unsolved) -> Self {
        Self::new(format!("no answer: {reason}")).of_kind(ProblemKind::Unsolved(reason))
    }
}

/// Text that cannot drive a terminal: white space is a space, and any other control character is `�`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let shown = |letter: char| match letter {
        '\t' | '\n' | '\r' => ' ',
        _ if is_control(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    Cow::Owned(text.chars().map(shown).collect())
}

/// Whether a terminal would obey a character, or reorder the text around it.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

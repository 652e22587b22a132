//! Reading a document's values as names, states, numbers and files, with errors in their place.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use toml::Spanned;

use super::mistakes::BACKSLASH_ADVICE;
use super::options::Options;
use super::values::{Atom, Entries, List, Value};
use crate::chain::{Names, Scalar, Start, State};
use crate::formats::{Input, Literal, Note, Square, sums_to_one, tidy_sum};
use crate::problem::{Problem, Result};

pub struct Context<'a> {
    pub source: &'a str,
    pub folder: &'a Path,
    pub options: &'a Options,
    /// For a model that is built at random.
    pub seed: u64,
    pub notes: Vec<Note>,
    /// What [`Self::file`] has opened.
    pub files: Vec<PathBuf>,
}

/// The state called `name`, or a problem that suggests another.
pub fn find_state(names: &Names, name: &str) -> Result<State> {
    names.find(name).ok_or_else(|| Problem::unknown("state", name, names.iter()))
}

/// A number between 0 and 1.
pub fn parse_probability<W: Scalar>(text: &str) -> Result<Literal<W>> {
    match Literal::<W>::parse(text)? {
        literal if literal.value.to_float() > 1.0 + 1e-9 => {
            Err(Problem::new(format!("`{text}` is more than 1, so it is not a probability")))
        }
        literal if literal.value > W::one() => Ok(Literal { value: W::one(), ..literal }),
        literal => Ok(literal),
    }
}

impl<'a> Context<'a> {
    /// `seed` is the document's own.
    pub fn new(source: &'a str, folder: &'a Path, options: &'a Options, seed: Option<u64>) -> Self {
        let seed = options.seed.or(seed).unwrap_or(options.fresh_seed);
        Self { source, folder, options, seed, notes: Vec::new(), files: Vec::new() }
    }

    pub fn blame<T>(&self, value: &Spanned<T>, problem: Problem) -> Problem {
        problem.at(self.source, value.span())
    }

    pub fn fail<T, U>(&self, value: &Spanned<T>, message: impl Into<String>) -> Result<U> {
        Err(self.blame(value, Problem::new(message)))
    }

    /// Places the failure of `result`, if any, at `value`.
    pub fn place<T, U>(&self, value: &Spanned<T>, result: Result<U>) -> Result<U> {
        result.map_err(|problem| self.blame(value, problem))
    }

    pub fn text<'v>(&self, value: &'v Value) -> Cow<'v, str>
    where
        'a: 'v,
    {
        value.get_ref().text(self.source.get(value.span()).unwrap_or_default())
    }

    pub fn name<'v>(&self, value: &'v Value) -> Result<Cow<'v, str>>
    where
        'a: 'v,
    {
        match self.text(value) {
            text if matches!(value.get_ref(), Atom::Decimal) => {
                let problem = Problem::new("a name is text or a whole number");
                Err(self.blame(value, problem.help(format!("write \"{text}\" if it is a name"))))
            }
            text if text.trim().is_empty() => self.fail(value, "a name cannot be empty"),
            text => Ok(text),
        }
    }

    /// A list of distinct names.
    pub fn names(&self, list: &List) -> Result<Names> {
        let mut names = Names::default();
        for value in list.get_ref() {
            let name = self.name(value)?;
            if names.add(&name).is_none() {
                return self.fail(value, format!("`{name}` is listed twice"));
            }
        }
        Ok(names)
    }

    pub fn state(&self, names: &Names, value: &Value) -> Result<State> {
        self.place(value, find_state(names, &self.name(value)?))
    }

    pub fn key_state(&self, names: &Names, key: &Spanned<String>) -> Result<State> {
        self.place(key, find_state(names, key.get_ref()))
    }

    /// A number of `things`, from `least` up to a `limit`.
    pub fn count(&self, value: &Spanned<u64>, least: u64, limit: u64, things: &str) -> Result<usize> {
        self.place(value, Problem::check_limit(*value.get_ref(), limit, things))?;
        if *value.get_ref() < least {
            return self.fail(value, format!("the number of {things} must be at least {least}"));
        }
        Ok(*value.get_ref() as usize)
    }

    pub fn weight<W: Scalar>(&self, value: &Value) -> Result<W> {
        Ok(self.place(value, Literal::parse(&self.text(value)))?.value)
    }

    pub fn probability<W: Scalar>(&self, value: &Value) -> Result<Literal<W>> {
        self.place(value, parse_probability(&self.text(value)))
    }

    /// A table of probabilities by state, in the states' order.
    pub fn chances<W: Scalar>(
        &self,
        names: &Names,
        table: &Entries<Value>,
    ) -> Result<Vec<(State, Literal<W>)>> {
        let entry = |(key, value): &(_, _)| Ok((self.key_state(names, key)?, self.probability(value)?));
        let mut chances = table.0.iter().map(entry).collect::<Result<Vec<_>>>()?;
        chances.sort_by_key(|entry| entry.0);
        Ok(chances)
    }

    /// A row of `columns` probabilities for each of `names`.
    pub fn rows<W: Scalar>(&self, rows: &[List], names: &Names, columns: usize) -> Result<Square<W>> {
        let mut square = Square::new(columns);
        for (name, row) in names.iter().zip(rows) {
            let count = row.get_ref().len();
            if count != columns {
                let problem =
                    Problem::new(format!("the row for `{name}` needs {columns} entries, and has {count}"));
                let help = if count < columns {
                    "write 0 for what cannot happen"
                } else {
                    "write decimals with a point, as in 0.5"
                };
                return Err(self.blame(row, problem.help(help)));
            }
            let entries =
                row.get_ref().iter().map(|value| self.probability(value)).collect::<Result<Vec<_>>>()?;
            square.push_row(State::all(columns).zip(entries));
        }
        Ok(square)
    }

    /// The start with these `chances`, which are `written` there and must sum to 1.
    pub fn mixture<T, W: Scalar>(
        &self,
        written: &Spanned<T>,
        chances: Vec<(State, Literal<W>)>,
    ) -> Result<Start<W>> {
        let sum = chances.iter().map(|(_, chance)| chance.value.to_float()).sum::<f64>() + 0.0;
        let is_balanced = sums_to_one(sum, chances.iter().map(|(_, chance)| chance.slack).sum());
        match Start::weighted(chances.into_iter().map(|(state, chance)| (state, chance.value))) {
            Some(mixture) if is_balanced => Ok(mixture),
            _ => self.fail(written, format!("this start sums to {}, not 1", tidy_sum(sum))),
        }
    }

    /// A file named relative to the scenario.
    pub fn file(&mut self, name: &Spanned<String>) -> Result<Input> {
        // Joining to `.` keeps a file called `-` from meaning standard input.
        let path =
            if name.get_ref() == "-" { self.folder.join("./-") } else { self.folder.join(name.get_ref()) };
        if !path.is_file() {
            let problem = Problem::new(format!("there is no file `{}`", path.display()));
            // In double quotation marks, the `\n` of `data\net.csv` is a line ending.
            let is_escaped = name.get_ref().contains(char::is_control);
            let help = if is_escaped { BACKSLASH_ADVICE } else { "a file is named relative to the scenario" };
            return Err(self.blame(name, problem.help(help)));
        }
        let input = Input::open(&path)?;
        if input.extension() == "toml" {
            return self.fail(name, "this must be a data file, not a scenario");
        }
        self.files.push(path);
        Ok(input)
    }
}

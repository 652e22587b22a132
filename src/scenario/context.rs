//! Reading a document's values as names, states, numbers and files, with errors in their place.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use toml::Spanned;

use super::mistakes::BACKSLASH_ADVICE;
use super::options::Options;
use super::scope::{Scope, find_state};
use super::values::{Atom, Entries, List, Value};
use crate::chain::{Exact, Names, Scalar, Start, State};
use crate::expression::{Expression, Fragment, Number, brief};
use crate::formats::{Input, Literal, Note, Square, looks_numeric, sums_to_one, tidy_sum};
use crate::models::metropolis::Method;
use crate::problem::{Problem, Result};

pub struct Context<'a> {
    pub source: &'a str,
    pub folder: &'a Path,
    pub options: &'a Options,
    /// For a model that is built at random.
    pub seed: u64,
    /// The names that have been defined so far.
    pub scope: Scope,
    pub notes: Vec<Note>,
    /// What [`Self::file`] has opened.
    pub files: Vec<PathBuf>,
    /// Present if the model is the proposal of a sampler.
    pub method: Option<Method>,
    /// For each state of such a model, its chance of proposing to leave the states.
    pub leaving: Vec<f64>,
}

/// A number between 0 and 1.
pub fn parse_probability<W: Scalar>(text: &str) -> Result<Literal<W>> {
    at_most_one(Literal::parse(text)?, text)
}

pub fn at_most_one<W: Scalar>(literal: Literal<W>, text: &str) -> Result<Literal<W>> {
    match literal.value.to_float() {
        value if value > 1.0 + 1e-9 => {
            let value =
                if looks_numeric(text) { String::new() } else { format!("{}, which is ", brief(value)) };
            Err(Problem::new(format!("`{text}` is {value}more than 1, so it is not a probability")))
        }
        _ if literal.value > W::one() => Ok(Literal { value: W::one(), ..literal }),
        _ => Ok(literal),
    }
}

impl<'a> Context<'a> {
    /// `seed` is the document's own.
    pub fn new(source: &'a str, folder: &'a Path, options: &'a Options, seed: Option<u64>) -> Self {
        let seed = options.seed.or(seed).unwrap_or(options.fresh_seed);
        let (scope, notes, files, method, leaving) = Default::default();
        Self { source, folder, options, seed, scope, notes, files, method, leaving }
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

    /// Shows the span of an expression's error, if there is one.
    pub fn located<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|problem| problem.placed_in(self.source))
    }

    /// Gives `text`, which is what `value` holds, to a `reader` whose errors may point inside it.
    pub fn read_text<V, T>(
        &self,
        value: &Spanned<V>,
        text: &str,
        reader: impl FnOnce(Fragment) -> Result<T>,
    ) -> Result<T> {
        // A text with escapes is not found as it stands, so its marks may be a little off.
        let inside = self.source.get(value.span()).and_then(|written| written.find(text)).unwrap_or(1);
        self.place(value, self.located(reader(Fragment { text, start: value.span().start + inside })))
    }

    pub fn read<T>(&self, value: &Value, reader: impl FnOnce(Fragment) -> Result<T>) -> Result<T> {
        self.read_text(value, &self.text(value), reader)
    }

    pub fn expression(&self, value: &Value) -> Result<Expression> {
        self.read(value, Expression::read)
    }

    /// An expression of the parameters, which may be negative.
    pub fn number<N: Number>(&self, value: &Value) -> Result<N> {
        self.located(self.expression(value)?.value_with(&self.scope.parameters))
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

    /// The states that a key means: by name, by expression or by condition.
    pub fn states(&self, names: &Names, key: &Spanned<String>) -> Result<Vec<State>> {
        self.read_text(key, key.get_ref(), |written| self.scope.states(names, written))
    }

    /// As [`Self::states`], for a key that must mean only one.
    pub fn state(&self, names: &Names, key: &Spanned<String>) -> Result<State> {
        match self.states(names, key)?[..] {
            [state] => Ok(state),
            _ => self.fail(key, "this holds at several states, and one is needed"),
        }
    }

    /// The state that a key names.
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

    /// A number or an expression of the parameters, which is not negative.
    fn amount<W: Scalar>(&self, value: &Value) -> Result<Literal<W>> {
        let text = self.text(value);
        let not_a_number = match Literal::parse(&text) {
            Err(problem) if matches!(value.get_ref(), Atom::Text(_)) && !looks_numeric(&text) => problem,
            literal => return self.place(value, literal),
        };
        if self.scope.parameters.iter().next().is_none() && text.chars().all(char::is_alphabetic) {
            return Err(self
                .blame(value, not_a_number.help("to use it as a name, give it a value under [parameters]")));
        }
        let number: W = if W::EXACT {
            self.number::<Exact>(value)?.to_weight()
        } else {
            self.number::<f64>(value)?.to_weight()
        };
        match number.to_float() {
            size @ ..0.0 => self.fail(value, format!("`{text}` is {}, which is negative", brief(size))),
            1e290.. => self.fail(value, format!("`{text}` is too large")),
            size if size.is_subnormal() => self.fail(value, format!("`{text}` is too small to tell from 0")),
            _ => Ok(Literal { value: number, slack: 0.0 }),
        }
    }

    pub fn weight<W: Scalar>(&self, value: &Value) -> Result<W> {
        Ok(self.amount(value)?.value)
    }

    pub fn probability<W: Scalar>(&self, value: &Value) -> Result<Literal<W>> {
        self.place(value, at_most_one(self.amount(value)?, &self.text(value)))
    }

    /// Probabilities that must sum to 1. Beside an expression, a miss is no rounding but a wrong parameter.
    pub fn probabilities<'v, W: Scalar>(
        &self,
        values: impl Iterator<Item = &'v Value> + Clone,
    ) -> Result<Vec<Literal<W>>> {
        let is_expression =
            |value: &Value| matches!(value.get_ref(), Atom::Text(text) if !looks_numeric(text.trim()));
        let is_rounded = f64::from(!values.clone().any(is_expression));
        let read = |value| {
            self.probability(value).map(|chance| Literal { slack: chance.slack * is_rounded, ..chance })
        };
        values.map(read).collect()
    }

    /// A table of probabilities by state, in the states' order.
    pub fn chances<W: Scalar>(
        &self,
        names: &Names,
        table: &Entries<Value>,
    ) -> Result<Vec<(State, Literal<W>)>> {
        let states = table.0.iter().map(|(key, _)| self.state(names, key)).collect::<Result<Vec<_>>>()?;
        let mut chances: Vec<_> = states
            .into_iter()
            .zip(self.probabilities(table.0.iter().map(|entry| &entry.1))?)
            .zip(&table.0)
            .collect();
        chances.sort_by_key(|((state, _), _)| *state);
        if let Some([_, (_, (key, _))]) = chances.array_windows().find(|[a, b]| a.0.0 == b.0.0) {
            return self.fail(key, "this state is listed twice");
        }
        Ok(chances.into_iter().map(|(chance, _)| chance).collect())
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
            square.push_row(State::all(columns).zip(self.probabilities(row.get_ref().iter())?));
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

//! What expressions mean over a chain's states: its parameters, its variables and its `[values]`.

use super::dial::Dial;
use crate::chain::{Exact, Names, Scalar, State};
use crate::expression::{Constants, Expression, Fragment, Known, Number, brief};
use crate::formats::Literal;
use crate::problem::{Problem, Result};
use crate::rules::variables_in;

/// The variable of a chain that has no rules, and whose names are all numbers.
const OWN_NUMBER: &str = "x";

/// The names that a scenario has defined.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The `[parameters]`, with any that the user has set.
    pub parameters: Constants,
    /// One for each parameter that is not an expression of others.
    pub dials: Vec<Dial>,
    /// Each may use those before it.
    pub(super) values: Vec<(String, StateValue)>,
}

/// A function of the state.
#[derive(Clone, Debug)]
pub enum StateValue {
    Expression(Expression),
    /// It is 0 at the states that are left out.
    Table(Vec<(State, Expression)>),
}

/// The state called `name`, or a problem that suggests another.
pub fn find_state(names: &Names, name: &str) -> Result<State> {
    names.find(name).ok_or_else(|| Problem::unknown("state", name, names.iter()))
}

fn number_named<N: Number>(name: &str) -> Option<N> {
    let digits = name.strip_prefix('-').unwrap_or(name);
    let size = Literal::<N>::parse(digits).ok().filter(|_| !digits.contains(['/', '%']))?.value;
    Some(if digits.len() < name.len() { -size } else { size })
}

/// The names of the variables. There are none unless the states are made by rules, or are numbers.
pub fn variables(names: &Names) -> Vec<&str> {
    match names.lattice() {
        Some(lattice) => lattice.variables().iter().map(|(name, _)| name.as_str()).collect(),
        None if names.iter().all(|name| number_named::<f64>(&name).is_some()) => vec![OWN_NUMBER],
        None => Vec::new(),
    }
}

impl Scope {
    /// The names of the `[values]`, in the order written.
    pub fn value_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.values.iter().map(|(name, _)| name.as_str())
    }

    /// The state with this name, else the one whose variables have these values, else those where this
    /// condition holds. There is at least one.
    pub(super) fn states(&self, names: &Names, written: Fragment) -> Result<Vec<State>> {
        if let Some(state) = names.find(written.text) {
            return Ok(vec![state]);
        }
        let unknown = || Problem::unknown("state", written.text, names.iter());
        let count = variables(names).len();
        let parts = match Expression::read_list(written) {
            // A slip in a name is likelier than an expression, unless it has signs in it.
            Err(_) if count == 0 || !written.text.contains(['<', '>', '=', '+', '*', '(']) => {
                return Err(unknown());
            }
            parts => parts?,
        };
        let is_known = |name: &&str| self.parameters.get(name).is_some();
        match &parts[..] {
            [only] if only.is_condition() => self.states_where(names, only),
            [only] if count == 0 || (only.is_bare() && !only.names().iter().all(is_known)) => Err(unknown()),
            _ if count == 0 => Err(unknown()),
            _ => self.state_at(names, &parts).map(|state| vec![state]),
        }
    }

    fn states_where(&self, names: &Names, condition: &Expression) -> Result<Vec<State>> {
        let holds = self.column::<f64>(names, condition)?;
        let states: Vec<State> =
            State::all(names.len()).filter(|state| holds[state.index()] != 0.0).collect();
        if states.is_empty() {
            Err(condition.blame(Problem::new("this holds at no state")))
        } else {
            Ok(states)
        }
    }

    /// `parts` are the values of the variables.
    fn state_at(&self, names: &Names, parts: &[Expression]) -> Result<State> {
        let variables = variables(names);
        if parts.len() != variables.len() {
            let example = variables.iter().map(|name| format!("{name} == 0")).next().unwrap_or_default();
            let problem =
                Problem::new(format!("a state needs a value for each of: {}", variables.join(", ")));
            return Err(parts[0].blame(problem.help(format!("or write a condition, such as {example}"))));
        }
        let values: Vec<f64> =
            parts.iter().map(|part| part.value_with(&self.parameters)).collect::<Result<_>>()?;
        let state = match names.lattice() {
            Some(lattice) => lattice.state_with(&values),
            None => State::all(names.len()).find(|&state| {
                number_named(&names.name(state))
                    .is_some_and(|own: f64| (own - values[0]).is_noise(own.abs().min(1e15)))
            }),
        };
        let name = Vec::from_iter(values.into_iter().map(brief)).join(",");
        state.ok_or_else(|| {
            parts[0].blame(Problem::new(format!("there is no state called `{name}`")).help(extent(names)))
        })
    }

    /// For each state, the value with this name, else 1 at the state with this name, else this expression.
    pub(super) fn values<W: Scalar>(&self, names: &Names, text: &str) -> Result<Vec<W>> {
        if let Some(only) = names.find(text).filter(|_| self.value_names().all(|name| name != text)) {
            return Ok(State::all(names.len()).map(|state| W::from_count((state == only).into())).collect());
        }
        self.values_of(names, &Expression::read(text.into())?)
    }

    pub(super) fn values_of<W: Scalar>(&self, names: &Names, expression: &Expression) -> Result<Vec<W>> {
        Ok(match W::EXACT {
            true => self.column::<Exact>(names, expression)?.iter().map(Number::to_weight).collect(),
            false => self.column::<f64>(names, expression)?.iter().map(Number::to_weight).collect(),
        })
    }

    /// The names that stand for something at each state: the variables, and then the values.
    pub(super) fn state_names<'a>(&'a self, names: &'a Names) -> Vec<&'a str> {
        let mut all = variables(names);
        // A parameter or a value may be called `x`.
        if names.lattice().is_none() {
            all.retain(|own| {
                self.parameters.get(own).is_none() && self.value_names().all(|name| name != *own)
            });
        }
        all.extend(self.value_names());
        all
    }

    /// An expression's value at each state. The `[values]` that it needs are worked out first, once each.
    fn column<N: Number>(&self, names: &Names, expression: &Expression) -> Result<Vec<N>> {
        let mut needed = expression.names();
        for (name, value) in self.values.iter().rev() {
            if let (true, StateValue::Expression(inner)) = (needed.contains(&name.as_str()), value) {
                needed.extend(inner.names());
            }
        }
        let mut columns: Vec<Option<Vec<N>>> = Vec::new();
        for (name, value) in &self.values {
            let column = needed.contains(&name.as_str()).then(|| match value {
                StateValue::Expression(inner) => self.evaluate(names, inner, &columns),
                StateValue::Table(entries) => self.tabulate(names, entries),
            });
            // Its span is in the scenario, and the caller may only have the text that names it.
            columns.push(
                column
                    .transpose()
                    .map_err(|problem| expression.blame(problem.unplaced().prefixed(format!("`{name}`"))))?,
            );
        }
        self.evaluate(names, expression, &columns)
    }

    fn tabulate<N: Number>(&self, names: &Names, entries: &[(State, Expression)]) -> Result<Vec<N>> {
        let mut column = vec![N::zero(); names.len()];
        for (state, entry) in entries {
            column[state.index()] = entry.value_with(&self.parameters)?;
        }
        Ok(column)
    }

    fn evaluate<N: Number>(
        &self,
        names: &Names,
        expression: &Expression,
        columns: &[Option<Vec<N>>],
    ) -> Result<Vec<N>> {
        let variables = self.state_names(names);
        let formula = expression.compile(Known { constants: &self.parameters, variables: &variables })?;
        let (mut slots, first_value) =
            (vec![N::zero(); variables.len()], variables.len() - self.values.len());
        let mut cells = names.lattice().map(|lattice| (lattice, lattice.cells_from(State::default())));
        let at = |state: State| {
            match &mut cells {
                Some((lattice, cells)) => variables_in(lattice, cells.next().unwrap_or_default(), &mut slots),
                None => slots[..first_value]
                    .fill_with(|| number_named(&names.name(state)).unwrap_or_else(N::zero)),
            }
            for (slot, column) in slots[first_value..].iter_mut().zip(columns) {
                column.iter().for_each(|column| *slot = column[state.index()].clone());
            }
            formula
                .evaluate(&slots)
                .map_err(|problem| problem.prefixed(format!("at state `{}`", names.name(state))))
        };
        State::all(names.len()).map(at).collect()
    }
}

fn extent(names: &Names) -> String {
    let [first, last] = [0, names.len() - 1].map(|place| names.name(State::new(place)));
    format!("the first state is `{first}`, and the last is `{last}`")
}

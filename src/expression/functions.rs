//! The functions that an expression may call.

use super::densities;
use super::number::{Number, brief, choose};
use crate::problem::{Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    If,
    Min,
    Max,
    Abs,
    Floor,
    Mod,
    Choose,
    Factorial,
    Binomial,
    Poisson,
    Exp,
    Ln,
    Sqrt,
    Sin,
    Cos,
}

/// Each with its name, and its arguments as they are shown in an error.
const FUNCTIONS: [(Function, &str, &[&str]); 15] = [
    (Function::If, "if", &["condition", "a", "b"]),
    (Function::Min, "min", &["a", "b"]),
    (Function::Max, "max", &["a", "b"]),
    (Function::Abs, "abs", &["x"]),
    (Function::Floor, "floor", &["x"]),
    (Function::Mod, "mod", &["a", "b"]),
    (Function::Choose, "choose", &["n", "k"]),
    (Function::Factorial, "factorial", &["n"]),
    (Function::Binomial, "binomial", &["k", "n", "p"]),
    (Function::Poisson, "poisson", &["k", "mean"]),
    (Function::Exp, "exp", &["x"]),
    (Function::Ln, "ln", &["x"]),
    (Function::Sqrt, "sqrt", &["x"]),
    (Function::Sin, "sin", &["x"]),
    (Function::Cos, "cos", &["x"]),
];

/// How to write what other programs have a function for.
const ELSEWHERE: [(&[&str], &str); 7] = [
    (&["log"], "write ln(x) for the natural logarithm"),
    (&["ceil", "ceiling"], "write -floor(-x)"),
    (&["round"], "write floor(x + 1/2)"),
    (&["pow"], "write a^b"),
    (&["C", "comb", "nCr", "binom"], "write choose(n, k) for the ways, or binomial(k, n, p) for the chance"),
    (&["dbinom"], "write binomial(k, n, p)"),
    (&["dpois"], "write poisson(k, mean)"),
];

impl Function {
    /// The one with this name, which must take so many arguments.
    pub fn find(name: &str, count: usize) -> Result<Self> {
        let Some(&(function, _, arguments)) = FUNCTIONS.iter().find(|function| function.1 == name) else {
            let problem = Problem::unknown("function", name, FUNCTIONS.iter().map(|function| function.1));
            let advice = ELSEWHERE.iter().find(|(names, _)| names.contains(&name));
            return Err(advice.into_iter().fold(problem, |problem, (_, advice)| problem.help(*advice)));
        };
        if count == arguments.len() || (count > 2 && matches!(function, Self::Min | Self::Max)) {
            return Ok(function);
        }
        Err(Problem::new(format!("`{name}` takes {}, and is given {count}", plural(arguments.len())))
            .help(format!("write {name}({})", arguments.join(", "))))
    }

    /// Arguments that the function does not take are 0.
    pub fn apply<N: Number>(self, [a, b, c]: [N; 3]) -> Result<N> {
        let zero = N::zero();
        match self {
            Self::If => Ok(if a.is_zero() { c } else { b }),
            Self::Min => Ok(if b < a { b } else { a }),
            Self::Max => Ok(if b > a { b } else { a }),
            Self::Abs => Ok(if a < zero { -a } else { a }),
            Self::Floor => Ok(a.floor()),
            Self::Mod => remainder(a, b),
            Self::Choose => {
                let n = count(&a, "n")?;
                let ways = outcome(&b, n)?.map_or(Ok(zero), |k| choose(n, k));
                ways.map_err(|problem| problem.help("binomial(k, n, p) gives a binomial chance for any n"))
            }
            Self::Factorial => (1..=count(&a, "n")?)
                .try_fold(N::one(), |product, k| (product * N::from_float(k as f64)).checked()),
            Self::Binomial if c < zero || (c > N::one() && !(c.clone() - N::one()).is_noise(1.0)) => {
                Err(out_of_range("p", &c, "from 0 to 1"))
            }
            Self::Binomial => {
                let (n, p) = (count(&b, "n")?, if c > N::one() { N::one() } else { c });
                outcome(&a, n)?.map_or(Ok(zero), |k| N::binomial(k, n, p))
            }
            Self::Poisson if b < zero => Err(out_of_range("mean", &b, "0 or more")),
            Self::Poisson => outcome(&a, u64::MAX)?
                .map_or(Ok(zero), |k| N::irrational("poisson", densities::poisson(k as f64, b.to_float()))),
            Self::Ln if a <= zero => Err(out_of_range("argument", &a, "more than 0")),
            Self::Sqrt if a < zero => Err(out_of_range("argument", &a, "0 or more")),
            Self::Sqrt => a.square_root(),
            Self::Ln => N::irrational("ln", a.to_float().ln()),
            Self::Exp => N::irrational("exp", a.to_float().exp()),
            Self::Sin => N::irrational("sin", a.to_float().sin()),
            Self::Cos => N::irrational("cos", a.to_float().cos()),
        }
    }
}

fn plural(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}

pub fn division_by_zero() -> Problem {
    Problem::new("this divides by zero")
}

fn out_of_range(argument: &str, value: &impl Number, range: &str) -> Problem {
    Problem::new(format!("this function's {argument} must be {range}, and is {}", brief(value.to_float())))
}

/// It has the sign of the divisor.
fn remainder<N: Number>(value: N, divisor: N) -> Result<N> {
    if divisor.is_zero() {
        return Err(division_by_zero());
    }
    if value.scale() > 9e15 {
        return Err(Problem::new("a remainder of a number past the limit of 9e15 has lost its digits"));
    }
    if let (false, [value, divisor]) = (N::EXACT, [&value, &divisor].map(N::to_float))
        && [value, divisor].iter().all(|&number| number as i64 as f64 == number)
    {
        let rest = (value as i64).rem_euclid(divisor as i64) as f64;
        return Ok(N::from_float(if divisor < 0.0 && rest > 0.0 { rest + divisor } else { rest }));
    }
    let rest = value.clone() - divisor.clone() * (value.clone() / divisor).floor();
    if rest.is_noise(value.scale()) { Ok(N::zero()) } else { rest.checked() }
}

/// A whole number from 0 to `most`, or `None` for a whole number that cannot happen.
fn outcome(value: &impl Number, most: u64) -> Result<Option<u64>> {
    let whole = whole(value).ok_or_else(|| out_of_range("k", value, "a whole number"))?;
    Ok((0.0..=most as f64).contains(&whole).then_some(whole as u64))
}

fn count(value: &impl Number, argument: &str) -> Result<u64> {
    let count = whole(value).filter(|whole| (0.0..=9e15).contains(whole));
    count
        .map(|count| count as u64)
        .ok_or_else(|| out_of_range(argument, value, "a whole number from 0 to 9e15"))
}

fn whole<N: Number>(value: &N) -> Option<f64> {
    let below = value.floor();
    let rest = value.clone() - below.clone();
    (rest.is_zero() || rest.is_noise(value.scale())).then(|| below.to_float())
}

//! The grammar, from the loosest binding to the tightest. It also takes the signs that a word processor
//! writes, and Python's `**`.

use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, cut_err, delimited, fail, not, opt, preceded, repeat, separated, terminated};
use winnow::error::{ContextError, ErrMode, StrContext};
use winnow::token::{one_of, take_while};
use winnow::{LocatingSlice, ModalResult, Parser};

use super::syntax::{Comparison, Form, Node, Operator, Sign};
use super::{Fragment, mistakes};
use crate::limits;
use crate::problem::{Problem, Result};

type Input<'a> = LocatingSlice<&'a str>;
type Error = ErrMode<ContextError>;

const KEYWORDS: [&str; 4] = ["and", "or", "not", "by"];

pub fn single(fragment: Fragment) -> Result<Node> {
    whole(fragment, |input: &mut Input| any(input, 0))
}

/// It may be in brackets, as a textbook writes a pair.
pub fn list(fragment: Fragment) -> Result<Vec<Node>> {
    let items = |input: &mut Input| items(input, 0);
    whole(fragment, delimited((spaces, '('), items, (spaces, ')'))).or_else(|_| whole(fragment, items))
}

/// The two ends, and perhaps the step.
pub fn range(fragment: Fragment) -> Result<(Node, Node, Option<Node>)> {
    let end = |input: &mut Input| sum(input, 0);
    let dots = (spaces, "..", not('.'));
    whole(fragment, (end, preceded(dots, end), opt(preceded(keyword("by"), cut_err(end)))))
}

pub fn is_name(text: &str) -> bool {
    name.parse(Input::new(text)).is_ok()
}

fn whole<'a, T>(
    Fragment { text, start }: Fragment<'a>,
    parser: impl Parser<Input<'a>, T, Error>,
) -> Result<T> {
    let parse = || {
        Problem::check_limit(text.len() as u64, limits::DIGITS as u64, "characters in an expression")
            .map_err(|problem| problem.spanning(0..text.len()))?;
        terminated(parser, spaces).parse(Input::new(text)).map_err(|error| {
            match error.inner().context().next() {
                Some(_) => mistakes::too_deep(error.offset()),
                None => mistakes::explain(text, error.offset()),
            }
        })
    };
    parse().map_err(|problem| problem.shifted(start))
}

fn items(input: &mut Input, depth: usize) -> ModalResult<Vec<Node>> {
    separated(1.., cut_err(|input: &mut Input| any(input, depth)), (spaces, ',')).parse_next(input)
}

fn any(input: &mut Input, depth: usize) -> ModalResult<Node> {
    run(input, keyword("or"), |input| all(input, depth), |first, rest| Form::Any(operands(first, rest)))
}

fn all(input: &mut Input, depth: usize) -> ModalResult<Node> {
    run(input, keyword("and"), |input| negation(input, depth), |first, rest| Form::All(operands(first, rest)))
}

fn operands(first: Node, rest: Vec<((), Node)>) -> Vec<Node> {
    [first].into_iter().chain(rest.into_iter().map(|part| part.1)).collect()
}

fn negation(input: &mut Input, depth: usize) -> ModalResult<Node> {
    check_depth(input, depth)?;
    let negated = preceded(keyword("not"), cut_err(|input: &mut Input| negation(input, depth + 1)));
    let negated = node(negated.map(|inner| Form::Not(inner.into())));
    alt((negated, |input: &mut Input| comparisons(input, depth))).parse_next(input)
}

fn comparisons(input: &mut Input, depth: usize) -> ModalResult<Node> {
    let operator = alt((
        alt(("<=", "≤", "≦")).value(Comparison::AtMost),
        alt((">=", "≥", "≧")).value(Comparison::AtLeast),
        alt(("!=", "≠")).value(Comparison::Unequal),
        "==".value(Comparison::Equal),
        '<'.value(Comparison::Less),
        '>'.value(Comparison::Greater),
    ));
    run(input, operator, |input| sum(input, depth), |first, rest| Form::Comparisons(first.into(), rest))
}

fn sum(input: &mut Input, depth: usize) -> ModalResult<Node> {
    let terms = |first, rest| Form::Sum([(Sign::Plus, first)].into_iter().chain::<Vec<_>>(rest).collect());
    run(input, sign, |input| product(input, depth), terms)
}

fn product(input: &mut Input, depth: usize) -> ModalResult<Node> {
    let operator =
        alt((one_of(['*', '×', '·']).value(Operator::Multiply), one_of(['/', '÷']).value(Operator::Divide)));
    run(input, operator, |input| signed(input, depth), |first, rest| Form::Product(first.into(), rest))
}

/// Operands between operators, which `join` makes one node of if there are several.
fn run<'a, O>(
    input: &mut Input<'a>,
    operator: impl Parser<Input<'a>, O, Error>,
    operand: impl Fn(&mut Input<'a>) -> ModalResult<Node> + Copy,
    join: impl FnOnce(Node, Vec<(O, Node)>) -> Form,
) -> ModalResult<Node> {
    let first = operand(input)?;
    let rest: Vec<(O, Node)> =
        repeat(0.., (preceded(spaces, operator), cut_err(operand))).parse_next(input)?;
    Ok(match rest.last() {
        Some((_, last)) => Node { span: first.span.start..last.span.end, form: join(first, rest) },
        None => first,
    })
}

fn signed(input: &mut Input, depth: usize) -> ModalResult<Node> {
    check_depth(input, depth)?;
    let term = (sign, cut_err(|input: &mut Input| signed(input, depth + 1)));
    alt((node(term.map(|term| Form::Sum(vec![term]))), |input: &mut Input| power(input, depth)))
        .parse_next(input)
}

fn power(input: &mut Input, depth: usize) -> ModalResult<Node> {
    let base = atom(input, depth)?;
    let exponent =
        preceded((spaces, alt(("^", "**"))), cut_err(|input: &mut Input| signed(input, depth + 1)));
    Ok(match opt(exponent).parse_next(input)? {
        Some(exponent) => Node {
            span: base.span.start..exponent.span.end,
            form: Form::Product(base.into(), vec![(Operator::Power, exponent)]),
        },
        None => base,
    })
}

fn atom(input: &mut Input, depth: usize) -> ModalResult<Node> {
    let close = || cut_err((spaces, ')'));
    let bracketed = delimited('(', cut_err(|input: &mut Input| any(input, depth + 1)), close());
    let arguments = delimited((spaces, '('), |input: &mut Input| items(input, depth + 1), close());
    let named = (name, opt(arguments)).map(|(name, arguments)| match arguments {
        Some(arguments) => Form::Call(name.to_owned(), arguments),
        None => Form::Name(name.to_owned()),
    });
    node(alt((number, bracketed.map(|inner| inner.form), named))).parse_next(input)
}

fn node<'a>(form: impl Parser<Input<'a>, Form, Error>) -> impl Parser<Input<'a>, Node, Error> {
    preceded(spaces, form.with_span()).map(|(form, span)| Node { form, span })
}

fn number(input: &mut Input) -> ModalResult<Form> {
    // The point of `0..N` is not the number's.
    let digits = alt(((digit1, opt(('.', not('.'), digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let written = (digits, opt(exponent), opt((spaces, '%'))).take();
    written.map(|text: &str| Form::Number(text.to_owned())).parse_next(input)
}

fn word<'a>(input: &mut Input<'a>) -> ModalResult<&'a str> {
    let first = one_of(|letter: char| letter.is_alphabetic() || letter == '_');
    let is_inner = |letter: char| letter.is_alphabetic() || letter.is_ascii_digit() || letter == '_';
    (first, take_while(0.., is_inner)).take().parse_next(input)
}

fn name<'a>(input: &mut Input<'a>) -> ModalResult<&'a str> {
    word.verify(|word: &str| !KEYWORDS.contains(&word)).parse_next(input)
}

fn keyword<'a>(keyword: &'static str) -> impl Parser<Input<'a>, (), Error> {
    preceded(spaces, word.verify(move |word: &str| word == keyword)).void()
}

fn sign(input: &mut Input) -> ModalResult<Sign> {
    alt(('+'.value(Sign::Plus), one_of(['-', '−', '–']).value(Sign::Minus))).parse_next(input)
}

fn spaces(input: &mut Input) -> ModalResult<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

/// This is the only failure that carries a context.
fn check_depth(input: &mut Input, depth: usize) -> ModalResult<()> {
    if depth <= limits::NESTING {
        return Ok(());
    }
    cut_err(fail.context(StrContext::Label("depth"))).parse_next(input)
}

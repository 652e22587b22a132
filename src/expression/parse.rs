//! The grammar. It also takes the signs that a word processor writes, and Python's `**`.

use winnow::ascii::{digit0, digit1, multispace0};
use winnow::combinator::{alt, cut_err, delimited, fail, opt, preceded, repeat, terminated};
use winnow::token::one_of;
use winnow::{ModalResult, Parser};

use super::{Node, Operator};
use crate::formats::Literal;
use crate::limits;
use crate::problem::{Problem, Result};

pub fn whole(text: &str) -> Result<Node> {
    Problem::check_limit(text.len() as u64, limits::DIGITS as u64, "characters in an expression")?;
    terminated(|input: &mut &str| sum(input, 0), multispace0).parse(text).map_err(|error| {
        let message = match error.offset() < text.trim_end().len() {
            true => "a number, a sign such as + or *, or a bracket is needed here",
            false => "the expression ends too soon",
        };
        Problem::new(message).at(text, error.offset()..error.offset() + 1)
    })
}

fn sum(input: &mut &str, depth: usize) -> ModalResult<Node> {
    let operator = alt(('+'.value(Operator::Add), minus.value(Operator::Subtract)));
    run(input, operator, |input| product(input, depth))
}

fn product(input: &mut &str, depth: usize) -> ModalResult<Node> {
    let operator =
        alt((one_of(['*', '×', '·']).value(Operator::Multiply), one_of(['/', '÷']).value(Operator::Divide)));
    run(input, operator, |input| signed(input, depth))
}

fn run<'a>(
    input: &mut &'a str,
    operator: impl Parser<&'a str, Operator, winnow::error::ErrMode<winnow::error::ContextError>>,
    operand: impl Fn(&mut &'a str) -> ModalResult<Node> + Copy,
) -> ModalResult<Node> {
    let first = operand(input)?;
    let rest: Vec<_> = repeat(0.., (preceded(multispace0, operator), cut_err(operand))).parse_next(input)?;
    Ok(if rest.is_empty() { first } else { Node::Run(Box::new(first), rest) })
}

/// Every way of nesting comes through here, so this is where depth is limited.
fn signed(input: &mut &str, depth: usize) -> ModalResult<Node> {
    if depth > limits::NESTING {
        return cut_err(fail).parse_next(input);
    }
    let inner = |input: &mut &str| signed(input, depth + 1);
    let negated = preceded(minus, cut_err(inner)).map(|node| Node::Negated(Box::new(node)));
    preceded(
        multispace0,
        alt((negated, preceded('+', cut_err(inner)), |input: &mut &str| power(input, depth))),
    )
    .parse_next(input)
}

fn power(input: &mut &str, depth: usize) -> ModalResult<Node> {
    let inside = cut_err(terminated(|input: &mut &str| sum(input, depth + 1), multispace0));
    let base = alt((number, delimited('(', inside, cut_err(')')))).parse_next(input)?;
    let exponent =
        preceded((multispace0, alt(("^", "**"))), cut_err(|input: &mut &str| signed(input, depth + 1)));
    Ok(match opt(exponent).parse_next(input)? {
        Some(exponent) => Node::Run(Box::new(base), vec![(Operator::Power, exponent)]),
        None => base,
    })
}

fn number(input: &mut &str) -> ModalResult<Node> {
    let digits = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let written =
        (digits, opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1)), opt((multispace0, '%'))).take();
    written
        .verify_map(|text| Literal::parse(text).ok())
        .map(|literal| Node::Number(literal.value))
        .parse_next(input)
}

fn minus(input: &mut &str) -> ModalResult<char> {
    one_of(['-', '−', '–']).parse_next(input)
}

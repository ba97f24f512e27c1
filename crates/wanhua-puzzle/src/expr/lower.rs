//! From syntax to an expression: names are resolved and loops unrolled.

use super::parse::Form;
use super::scope::{INFINITY, PIECE};
use super::{Binding, Expr, Op, Scope, Syntax};
use crate::error::mistake;
use crate::words::mistakes;
use crate::{Amount, PuzzleError, Result, Span};

impl Scope {
    /// Lowers a goal or a rule, in which a bare value is a slip: `x == 3 or 4` would always hold.
    pub fn lower_condition(&mut self, syntax: &Syntax) -> Result<Expr> {
        let expr = self.lower(syntax)?;
        match self.bare_value(syntax) {
            Some(span) => mistake(span, mistakes::not_a_condition()),
            None => Ok(expr),
        }
    }

    /// Lowers a heuristic. Its value may be infinite, but no operand, as arithmetic knows no infinity.
    pub fn lower_estimate(&mut self, syntax: &Syntax) -> Result<Expr> {
        match &syntax.form {
            Form::Name(name) if name == INFINITY && self.get(name).is_none() => {
                Ok(Expr::Constant(Amount::INFINITY))
            }
            Form::If(parts) => {
                let [condition, with, without] = &**parts;
                Ok(choose(
                    self.lower(condition)?,
                    self.lower_estimate(with)?,
                    self.lower_estimate(without)?,
                ))
            }
            _ => self.lower(syntax),
        }
    }

    fn bare_value<'a>(&self, condition: &'a Syntax) -> Option<&'a Span> {
        let is_label = |known: &Binding| {
            !known.labels.is_empty() && known.values.iter().all(|value| value.constant().is_some())
        };
        match &condition.form {
            Form::Number(_) => Some(&condition.span),
            Form::Name(name) => self.get(name).is_some_and(is_label).then_some(&condition.span),
            Form::Not(inner) => self.bare_value(inner),
            Form::And(pair) | Form::Or(pair) => pair.iter().find_map(|part| self.bare_value(part)),
            _ => None,
        }
    }

    pub fn lower(&mut self, syntax: &Syntax) -> Result<Expr> {
        let span = &syntax.span;
        self.spend(1, span)?;
        Ok(match &syntax.form {
            Form::Number(value) => Expr::Constant(*value),
            Form::Truth(holds) => Expr::truth(*holds),
            Form::Name(name) => match self.binding(syntax)? {
                Some(Binding { values, is_array: false, size, .. }) => {
                    self.spend(size - 1 + name.len() / PIECE, span)?;
                    values[0].clone()
                }
                _ => return mistake(span, mistakes::is_an_array(name)),
            },
            Form::Index(parts) => {
                let Some(array) = self.binding(syntax)?.filter(|binding| binding.is_array) else {
                    return mistake(&parts[0].span, mistakes::not_an_array());
                };
                let index = self.lower(&parts[1])?;
                let fixed = index.constant().and_then(Amount::whole);
                match fixed.and_then(|index| array.values.get(usize::try_from(index - 1).ok()?)) {
                    Some(element) => element.clone(),
                    None => {
                        self.spend(array.values.len(), span)?;
                        Expr::Pick(Box::new(index), array.values.to_vec(), span.clone())
                    }
                }
            }
            Form::Not(inner) => self.lower(inner)?.negated(),
            Form::Binary(op, pair) => {
                Expr::binary(*op, self.lower(&pair[0])?, self.lower(&pair[1])?, span)
            }
            Form::And(pair) => Expr::all([self.lower(&pair[0])?, self.lower(&pair[1])?]),
            Form::Or(pair) => Expr::any([self.lower(&pair[0])?, self.lower(&pair[1])?]),
            Form::If(parts) => {
                choose(self.lower(&parts[0])?, self.lower(&parts[1])?, self.lower(&parts[2])?)
            }
            Form::Call(name, arguments) => self.call(name, arguments, span)?,
            Form::Range(_) | Form::Each(..) => return mistake(span, mistakes::one_value_needed()),
        })
    }

    fn call(&mut self, name: &str, arguments: &[Syntax], span: &Span) -> Result<Expr> {
        const NAMES: [&str; 11] =
            ["abs", "floor", "ceil", "sqrt", "min", "max", "sum", "count", "all", "any", "len"];
        let unary = [Op::Abs, Op::Floor, Op::Ceil, Op::Sqrt];
        let Some(number) = NAMES.iter().position(|&known| known == name) else {
            return Err(PuzzleError::unknown(mistakes::function(), name, NAMES).at(span));
        };
        if let Some(&op) = unary.get(number) {
            let [argument] = arguments else {
                return mistake(span, mistakes::takes_one_value(name));
            };
            return Ok(Expr::binary(op, self.lower(argument)?, Expr::Constant(Amount::ZERO), span));
        }
        // What stands in for a value that a loop's `if` leaves out.
        let neutral = match name {
            "all" => Some(Amount::ONE),
            "sum" | "count" | "any" => Some(Amount::ZERO),
            _ => None,
        };
        let mut values = Vec::new();
        for argument in arguments {
            self.spread(argument, neutral, &mut values)?;
        }
        Ok(match name {
            "all" => Expr::all(values),
            "any" => Expr::any(values),
            "sum" => Expr::fold(Op::Add, values, span),
            "count" => {
                Expr::fold(Op::Add, values.into_iter().map(|v| Expr::all([v])).collect(), span)
            }
            "len" => Expr::Constant((values.len() as i32).into()),
            _ if values.is_empty() => return mistake(span, mistakes::no_values(name)),
            "min" => Expr::fold(Op::Min, values, span),
            _ => Expr::fold(Op::Max, values, span),
        })
    }

    /// Adds the values of one argument: an array's, a loop's, or its own.
    fn spread(
        &mut self,
        argument: &Syntax,
        neutral: Option<Amount>,
        values: &mut Vec<Expr>,
    ) -> Result<()> {
        match (&argument.form, self.binding(argument)?) {
            (Form::Name(_), Some(binding)) => {
                self.spend(binding.values.len() * binding.size, &argument.span)?;
                values.extend_from_slice(&binding.values);
            }
            (Form::Each(name, parts), _) => {
                let [body, range, condition] = &**parts;
                self.bind_each(name, &argument.span, range, &mut |scope| {
                    match (scope.lower(condition)?, scope.lower(body)?, neutral) {
                        (Expr::Constant(Amount::ZERO), ..) => {}
                        (Expr::Constant(_), value, _) => values.push(value),
                        (test, value, Some(neutral)) => {
                            values.push(choose(test, value, Expr::Constant(neutral)));
                        }
                        _ => {
                            let message = mistakes::filter_on_state();
                            return mistake(&condition.span, message);
                        }
                    }
                    Ok(())
                })?;
            }
            _ => values.push(self.lower(argument)?),
        }
        Ok(())
    }
}

fn choose(condition: Expr, with: Expr, without: Expr) -> Expr {
    match condition {
        Expr::Constant(Amount::ZERO) => without,
        Expr::Constant(_) => with,
        _ => Expr::If(Box::new([condition, with, without])),
    }
}

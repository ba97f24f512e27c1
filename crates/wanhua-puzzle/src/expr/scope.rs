//! Names, and the lowering of syntax to expressions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parse::{Form, is_name};
use super::{Expr, Op, Syntax};
use crate::error::mistake;
use crate::file::{Item, Settings};
use crate::{Amount, PuzzleError, Result, Span};

/// The most pieces that a file's expressions may come to, with every loop unrolled.
const MOST_WORK: usize = 5_000_000;

/// What a name stands for.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    /// One value, or an array's.
    pub values: Arc<[Expr]>,
    pub is_array: bool,
    /// The words for 0, 1, 2 and so on, if its values have names.
    pub labels: Arc<[String]>,
    /// The work of copying one of its values.
    pub size: usize,
}

impl Binding {
    pub fn new(values: Vec<Expr>, is_array: bool) -> Binding {
        Binding { values: values.into(), is_array, labels: Arc::default(), size: 1 }
    }

    pub fn of(value: Expr) -> Binding {
        Binding::new(vec![value], false)
    }
}

/// The table `for` of an action or a rule: names, each with its ranges or values.
pub(crate) struct Loops(Vec<(String, Span, Vec<Syntax>)>);

impl Loops {
    pub fn of(table: &Item) -> Result<Loops> {
        let read = |item: Item| {
            let values = item.list().iter().map(Syntax::of).collect::<Result<_>>()?;
            Ok((item.key.into(), item.key_span, values))
        };
        let loops: Vec<_> =
            table.entries_of("for")?.into_iter().map(read).collect::<Result<_>>()?;
        match loops.get(16) {
            Some((_, span, _)) => mistake(span, "`for` takes at most 16 names"),
            None => Ok(Loops(loops)),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Scope {
    names: BTreeMap<String, Binding>,
    work: usize,
}

impl Scope {
    /// A scope that holds a file's parameters.
    pub fn of_parameters(root: &Item, settings: &Settings) -> Result<Scope> {
        let (mut scope, parameters) = (Scope::default(), root.entries_of("parameters")?);
        settings.allow(&parameters.iter().map(|item| item.key).collect::<Vec<_>>())?;
        for item in parameters {
            let name = item.key;
            let mut default = item.clone();
            if item.is_table() {
                item.allow(&["default", "min", "max"])?;
                default = item.need("default")?;
            }
            let values = match settings.get(name) {
                None => default.list().iter().map(|item| scope.number(item)).collect(),
                Some(text) => {
                    text.split(',').map(|text| setting(name, text)).collect::<Result<Vec<_>>>()
                }
            }?;
            if values.len() != 1 && !default.is_list() {
                return Err(PuzzleError::new(format!(
                    "`{name}` takes one number, such as 2 or 1.5"
                )));
            }
            for (key, beyond) in [("min", Amount::lt as fn(&_, &_) -> _), ("max", Amount::gt)] {
                let Some(limit) = item.get(key) else { continue };
                let bound = scope.number(&limit)?;
                if let Some(value) = values.iter().find(|value| beyond(value, &bound)) {
                    let message =
                        format!("`{name}` = {value} is out of range; its {key} is {bound}");
                    return mistake(&limit.span, message);
                }
            }
            let values = values.into_iter().map(Expr::Constant).collect();
            scope.define(name, &item.key_span, Binding::new(values, default.is_list()))?;
        }
        Ok(scope)
    }

    pub fn define(&mut self, name: &str, span: &Span, binding: Binding) -> Result<()> {
        if !is_name(name) {
            let rule =
                "use letters, digits and `_`, start with a letter, and avoid words such as `in`";
            return mistake(span, format!("`{name}` cannot be a name; {rule}"));
        }
        match self.names.insert(name.into(), binding) {
            Some(_) => mistake(span, format!("the name `{name}` is taken; choose another")),
            None => Ok(()),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Binding> {
        self.names.get(name)
    }

    /// What a bare name, or an element of it, is bound to.
    pub fn binding(&self, syntax: &Syntax) -> Result<Option<Binding>> {
        match &syntax.form {
            Form::Name(name) => match self.get(name) {
                Some(binding) => Ok(Some(binding.clone())),
                None => Err(PuzzleError::unknown("name", name, self.names.keys()).at(&syntax.span)),
            },
            Form::Index(parts) => self.binding(&parts[0]),
            _ => Ok(None),
        }
    }

    pub fn compile(&mut self, item: &Item) -> Result<Expr> {
        self.lower(&Syntax::of(item)?)
    }

    /// A value that does not depend on the state.
    pub fn number(&mut self, item: &Item) -> Result<Amount> {
        self.fixed(&Syntax::of(item)?)
    }

    pub fn whole(&mut self, item: &Item) -> Result<i32> {
        self.fixed_whole(&Syntax::of(item)?)
    }

    /// How many there are of something.
    pub fn count(&mut self, item: &Item) -> Result<i32> {
        Some(self.whole(item)?)
            .filter(|&count| count >= 0)
            .map_or_else(|| item.expected("0 or more"), Ok)
    }

    fn fixed(&mut self, syntax: &Syntax) -> Result<Amount> {
        let expr = self.lower(syntax)?;
        expr.value(0)?;
        let message = "this must be fixed before the search: use numbers and parameters only";
        expr.constant().map_or_else(|| mistake(&syntax.span, message), Ok)
    }

    fn fixed_whole(&mut self, syntax: &Syntax) -> Result<i32> {
        let value = self.fixed(syntax)?;
        match value.whole().filter(|whole| whole.abs() <= 1_000_000_000) {
            Some(whole) => Ok(whole as i32),
            None => mistake(&syntax.span, format!("{value} is not a whole number within ±10^9")),
        }
    }

    fn spend(&mut self, work: usize, span: &Span) -> Result<()> {
        self.work += work;
        if self.work > MOST_WORK {
            return mistake(span, "the rules unroll to over 5 million pieces; use shorter ranges");
        }
        Ok(())
    }

    /// Calls `visit` with the loops' names bound in every way.
    pub fn for_each(
        &mut self,
        loops: &Loops,
        mut visit: impl FnMut(&mut Scope) -> Result<()>,
    ) -> Result<()> {
        self.nest_loops(&loops.0, &mut visit)
    }

    fn nest_loops(
        &mut self,
        loops: &[(String, Span, Vec<Syntax>)],
        visit: &mut dyn FnMut(&mut Scope) -> Result<()>,
    ) -> Result<()> {
        let Some(((name, span, values), inner)) = loops.split_first() else { return visit(self) };
        values.iter().try_for_each(|values| {
            self.bind_each(name, span, values, &mut |scope| scope.nest_loops(inner, visit))
        })
    }

    fn bind_each(
        &mut self,
        name: &str,
        span: &Span,
        values: &Syntax,
        visit: &mut dyn FnMut(&mut Scope) -> Result<()>,
    ) -> Result<()> {
        let mut bind = |scope: &mut Scope, binding| {
            scope.spend(4, span)?;
            scope.define(name, span, binding)?;
            visit(scope)?;
            scope.names.remove(name);
            Ok(())
        };
        if let Form::Range(ends) = &values.form {
            let mut range = self.fixed_whole(&ends[0])?..=self.fixed_whole(&ends[1])?;
            return range
                .try_for_each(|value| bind(self, Binding::of(Expr::Constant(value.into()))));
        }
        let labels = self.binding(values)?.map(|binding| binding.labels).unwrap_or_default();
        let (before, value) = (self.work, self.lower(values)?);
        let size = if value.constant().is_some() { 1 } else { self.work - before };
        let binding = Binding { labels, size, ..Binding::of(value) };
        bind(self, binding)
    }

    pub fn lower(&mut self, syntax: &Syntax) -> Result<Expr> {
        let span = &syntax.span;
        self.spend(1, span)?;
        Ok(match &syntax.form {
            Form::Number(value) => Expr::Constant(*value),
            Form::Name(name) => match self.binding(syntax)? {
                Some(Binding { values, is_array: false, size, .. }) => {
                    self.spend(size - 1, span)?;
                    values[0].clone()
                }
                _ => return mistake(span, format!("`{name}` is an array; write `{name}[1]`, say")),
            },
            Form::Index(parts) => {
                let Some(array) = self.binding(syntax)?.filter(|binding| binding.is_array) else {
                    return mistake(&parts[0].span, "this is not an array, so it takes no index");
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
            Form::Range(_) | Form::Each(..) => return mistake(span, "one value is needed here"),
        })
    }

    fn call(&mut self, name: &str, arguments: &[Syntax], span: &Span) -> Result<Expr> {
        const NAMES: [&str; 11] =
            ["abs", "floor", "ceil", "sqrt", "min", "max", "sum", "count", "all", "any", "len"];
        let unary = [Op::Abs, Op::Floor, Op::Ceil, Op::Sqrt];
        let Some(number) = NAMES.iter().position(|&known| known == name) else {
            return Err(PuzzleError::unknown("function", name, NAMES).at(span));
        };
        if let Some(&op) = unary.get(number) {
            let [argument] = arguments else {
                return mistake(span, format!("`{name}` takes one value"));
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
            _ if values.is_empty() => return mistake(span, format!("`{name}` has no values here")),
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
                            let message = "this `if` depends on the state; write `a if c else b` before `for`";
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

fn setting(name: &str, text: &str) -> Result<Amount> {
    let flag = text.trim().parse::<bool>().ok().map(|flag| u8::from(flag).into());
    (flag.or(text.trim().parse().ok()).and_then(Amount::from_f64))
        .ok_or_else(|| PuzzleError::new(format!("`{name}` takes a number, not `{text}`")))
}

//! The names that expressions may use, and the loops that bind them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parse::Form;
use super::token::is_name;
use super::{Expr, Packing, Syntax};
use crate::error::mistake;
use crate::file::Item;
use crate::words::mistakes;
use crate::{Amount, PuzzleError, Result, Span};

/// The most pieces that a file's expressions may come to, with every loop unrolled.
const MOST_WORK: usize = 5_000_000;
/// What a rule counts for besides its expressions: about as much memory as so many pieces.
const RULE: usize = 16;
/// The bytes of a name or of words that count as one piece.
pub(super) const PIECE: usize = 32;

/// A heuristic's word for a dead end, unless the file has given the name to something else.
pub(super) const INFINITY: &str = "inf";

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
            Some((_, span, _)) => mistake(span, mistakes::too_many_loops()),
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
    pub fn define(&mut self, name: &str, span: &Span, binding: Binding) -> Result<()> {
        if !is_name(name) {
            return mistake(span, mistakes::bad_name(name));
        }
        match self.names.insert(name.into(), binding) {
            Some(_) => mistake(span, mistakes::name_taken(name)),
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
                None if name == INFINITY => mistake(&syntax.span, mistakes::misplaced_infinity()),
                None => Err(PuzzleError::unknown(mistakes::name(), name, self.names.keys())
                    .at(&syntax.span)),
            },
            Form::Index(parts) => self.binding(&parts[0]),
            _ => Ok(None),
        }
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
            .map_or_else(|| item.expected(mistakes::a_count()), Ok)
    }

    fn fixed(&mut self, syntax: &Syntax) -> Result<Amount> {
        let expr = self.lower(syntax)?;
        expr.value(&[0; Packing::MOST_WORDS as usize][..])?;
        let message = mistakes::not_fixed();
        expr.constant().map_or_else(|| mistake(&syntax.span, message), Ok)
    }

    fn fixed_whole(&mut self, syntax: &Syntax) -> Result<i32> {
        let value = self.fixed(syntax)?;
        match value.whole().filter(|whole| whole.abs() <= 1_000_000_000) {
            Some(whole) => Ok(whole as i32),
            None => mistake(&syntax.span, mistakes::not_whole(value)),
        }
    }

    /// The pieces that have been made so far.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Counts pieces against the file's limit.
    pub fn spend(&mut self, work: usize, span: &Span) -> Result<()> {
        self.work += work;
        if self.work > MOST_WORK {
            return mistake(span, mistakes::too_much_work());
        }
        Ok(())
    }

    /// Counts an action, a forbidden rule or a danger, and the words that it keeps for itself.
    pub fn spend_on_rule(&mut self, bytes: usize, span: &Span) -> Result<()> {
        self.spend(RULE + bytes / PIECE, span)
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

    pub(super) fn bind_each(
        &mut self,
        name: &str,
        span: &Span,
        values: &Syntax,
        visit: &mut dyn FnMut(&mut Scope) -> Result<()>,
    ) -> Result<()> {
        let mut bind = |scope: &mut Scope, binding| {
            scope.spend(4 + name.len() / PIECE, span)?;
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
}

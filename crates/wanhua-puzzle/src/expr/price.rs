//! Costs and heuristics.

use super::{Bits, Expr, Scope, Syntax};
use crate::error::mistake;
use crate::file::Item;
use crate::words::mistakes;
use crate::{Amount, Result, Span, Text, words};

/// A cost or a heuristic: an expression that may not be negative.
#[derive(Clone, Debug)]
pub(crate) struct Price {
    pub expr: Expr,
    what: fn() -> Text,
    span: Span,
}

impl Price {
    pub fn new(what: fn() -> Text, expr: Expr, span: &Span) -> Price {
        Price { expr, what, span: span.clone() }
    }

    /// Reads the table `[heuristics]`.
    pub fn heuristics(root: &Item, scope: &mut Scope) -> Result<Vec<(String, Price)>> {
        let read = |item: Item| {
            let expr = scope.lower_estimate(&Syntax::of(&item)?)?;
            Ok((item.key.into(), Price::new(words::heuristic, expr, &item.span)))
        };
        root.entries_of("heuristics")?.into_iter().map(read).collect()
    }

    #[inline(always)]
    pub fn value(&self, state: impl Bits) -> Result<Amount> {
        not_negative(self.what, self.expr.value(state)?, &self.span)
    }
}

#[inline(always)]
pub(crate) fn not_negative(
    what: impl FnOnce() -> Text,
    value: Amount,
    span: &Span,
) -> Result<Amount> {
    if value >= Amount::ZERO {
        return Ok(value);
    }
    mistake(span, mistakes::negative(what(), value))
}

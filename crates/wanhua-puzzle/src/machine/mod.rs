//! The general form of a puzzle: variables, and actions that change them.

mod naming;
mod read;

use std::sync::Arc;

use hashbrown::HashMap;
pub(crate) use read::read;

use crate::error::mistake;
use crate::expr::{Bits, Expr, Field, Price, Template, Words};
use crate::names::differ_by_case;
use crate::rules::{Reading, Rules, all_equal};
use crate::store::Store;
use crate::words::mistakes;
use crate::{Amount, Move, Result, Scene, Span, State, Text, Value};

#[derive(Clone)]
pub(crate) struct Machine {
    variables: Vec<Variable>,
    store: Store,
    start: State,
    goal: Expr,
    actions: Vec<Action>,
    /// For each action, some bits of the first word and the value that it needs there. They stand
    /// apart so that they scan quickly.
    gates: Vec<(u64, u64)>,
    forbidden: Vec<Condition>,
    heuristics: Vec<(String, Price)>,
    show: Option<Template>,
    /// The actions of each name that several have.
    namesakes: HashMap<String, Vec<usize>>,
}

#[derive(Clone)]
struct Variable {
    name: String,
    /// One, or an array's.
    fields: Vec<Field>,
    is_array: bool,
    labels: Arc<[String]>,
}

/// A condition, and what to say when it stands in the way.
#[derive(Clone)]
struct Condition {
    expr: Expr,
    says: Template,
}

/// An action with a value for each name of its `for`.
#[derive(Clone)]
struct Action {
    name: Text,
    says: Template,
    /// All of `conditions` in one.
    guard: Expr,
    conditions: Vec<Condition>,
    /// The constant effects on the first word: the bits to clear, and those to set.
    fixed: (u64, u64),
    effects: Vec<Effect>,
    cost: Price,
}

#[derive(Clone)]
struct Effect {
    target: Expr,
    value: Expr,
    span: Span,
}

impl Machine {
    /// Where an action leads. Every effect reads the state as it was before the move.
    #[inline(always)]
    fn apply<W: Words>(&self, action: &Action, before: &W) -> Result<W> {
        let (state, mut next) = (before.bits(), before.clone());
        next.put(0, action.fixed.0, action.fixed.1);
        for Effect { target, value, span } in &action.effects {
            let Expr::Field(field) = *target.element(state)? else {
                unreachable!("only variables are targets");
            };
            let value = value.value(state)?;
            match field.encode(value) {
                Some(bits) => next.put(field.word, field.bits(), bits),
                None => return self.out_of_range(action, field, value, span),
            }
        }
        Ok(next)
    }

    #[cold]
    fn out_of_range<T>(
        &self,
        action: &Action,
        field: Field,
        value: Amount,
        span: &Span,
    ) -> Result<T> {
        let owner = self.variables.iter().find(|variable| variable.fields.contains(&field));
        let (name, Field { least, most, .. }) = (owner.map_or("", |owner| &owner.name), field);
        let message = mistakes::set_out_of_range(&action.name, name, value, least, most);
        mistake(span, message)
    }

    #[inline(always)]
    fn broken_rule(&self, state: impl Bits) -> Result<Option<&Condition>> {
        for rule in &self.forbidden {
            if rule.expr.holds(state)? {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn expand<W: Words>(
        &self,
        words: &W,
        pack: impl Fn(&W) -> Result<State>,
        visit: &mut dyn FnMut(Move),
    ) -> Result<()> {
        let state = words.bits();
        let first = state.word(0);
        // Gates are tried 64 at a time without a branch, since which will pass cannot be predicted.
        for (block, gates) in self.gates.chunks(64).enumerate() {
            let passes = |open, &(mask, bits)| open << 1 | u64::from(first & mask == bits);
            let mut open: u64 = gates.iter().rev().fold(0, passes);
            while open != 0 {
                let number = 64 * block + open.trailing_zeros() as usize;
                open &= open - 1;
                let action = &self.actions[number];
                if !action.guard.holds(state)? {
                    continue;
                }
                let next = self.apply(action, words)?;
                if self.broken_rule(next.bits())?.is_none() {
                    let cost = action.cost.value(state)?;
                    visit(Move { action: number as u32, to: pack(&next)?, cost });
                }
            }
        }
        Ok(())
    }

    /// Works on a wide state, out of line so that the code for narrow ones stays tight.
    #[inline(never)]
    fn wide<T>(&self, state: State, work: impl FnOnce(&Vec<u64>) -> T) -> T {
        work(&self.store.words(state))
    }

    /// The move, or how many conditions it meets and why it fails.
    fn attempt(&self, number: usize, from: State) -> Result<Result<Move, (usize, Text)>> {
        let (action, words) = (&self.actions[number], self.store.words(from));
        let state = words.bits();
        for (met, condition) in action.conditions.iter().enumerate() {
            if !condition.expr.holds(state)? {
                return Ok(Err((met, condition.says.fill(state)?)));
            }
        }
        let next = self.apply(action, &words)?;
        Ok(match self.broken_rule(next.bits())? {
            Some(rule) => Err((usize::MAX, rule.says.fill(next.bits())?)),
            None => {
                let to = self.store.state(&next)?;
                Ok(Move { action: number as u32, to, cost: action.cost.value(state)? })
            }
        })
    }

    fn values(&self, state: State) -> impl Iterator<Item = (String, String)> {
        let words = self.store.words(state);
        self.variables.iter().map(move |Variable { name, fields, is_array, labels }| {
            let spell =
                |field: &Field| Template::spell((field.get(words.bits()) as i32).into(), labels);
            let values = fields.iter().map(spell).collect::<Vec<_>>().join(",");
            (name.clone(), if *is_array { format!("[{values}]") } else { values })
        })
    }
}

impl Rules for Machine {
    fn start(&self) -> State {
        self.start
    }

    fn moves(&self, state: State, visit: &mut dyn FnMut(Move)) -> Result<()> {
        match self.store.is_wide() {
            false => self.expand(&state.0, |&next| Ok(State(next)), visit),
            true => {
                self.wide(state, |words| self.expand(words, |next| self.store.state(next), visit))
            }
        }
    }

    fn is_goal(&self, state: State) -> Result<bool> {
        match self.store.is_wide() {
            false => self.goal.holds(state.0),
            true => self.wide(state, |words| self.goal.holds(words.bits())),
        }
    }

    fn heuristics(&self) -> Vec<String> {
        self.heuristics.iter().map(|(name, _)| name.clone()).collect()
    }

    fn estimate(&self, heuristic: usize, state: State) -> Result<Amount> {
        let price = &self.heuristics[heuristic].1;
        match self.store.is_wide() {
            false => price.value(state.0),
            true => self.wide(state, |words| price.value(words.bits())),
        }
    }

    fn breadth(&self) -> usize {
        self.actions.len()
    }

    fn has_equal_costs(&self) -> bool {
        let costs = self.actions.iter().map(|action| action.cost.expr.constant());
        costs.clone().all(|cost| cost.is_some()) && all_equal(costs)
    }

    fn store(&self) -> Option<&Store> {
        Some(&self.store)
    }

    fn scratch(&self) -> Option<Arc<dyn Rules>> {
        self.is_wide().then(|| Arc::new(self.clone()) as _)
    }

    fn minds_case(&self) -> bool {
        differ_by_case(self.variables.iter().map(|variable| &variable.name))
            || self.variables.iter().any(|variable| differ_by_case(variable.labels.iter()))
    }

    fn label(&self, state: State) -> String {
        let values: Vec<_> =
            self.values(state).map(|(name, value)| format!("{name}={value}")).collect();
        values.join(" ")
    }

    fn describe(&self, state: State) -> Result<Text> {
        self.show.as_ref().map_or_else(
            || Ok(self.label(state).into()),
            |show| show.fill(self.store.words(state).bits()),
        )
    }

    fn scene(&self, state: State) -> Scene {
        Scene::Variables(self.values(state).collect())
    }

    fn variables(&self, state: State) -> Option<Vec<(String, Value)>> {
        let words = self.store.words(state);
        let of = |Variable { name, fields, is_array, labels }: &Variable| {
            let value = |field: &Field| match field.get(words.bits()) {
                number if labels.is_empty() => Value::Number(number),
                number => Value::Name(labels[number as usize].clone()),
            };
            let array = || Value::Array(fields.iter().map(value).collect());
            (name.clone(), if *is_array { array() } else { value(&fields[0]) })
        };
        Some(self.variables.iter().map(of).collect())
    }

    fn name_move(&self, from: State, step: Move) -> Text {
        self.name_of(from, step)
    }

    fn tell(&self, from: State, step: Move) -> Result<Text> {
        self.actions[step.action as usize].says.fill(self.store.words(from).bits())
    }

    fn is_name(&self, text: &str) -> bool {
        self.actions.iter().any(|Action { name, .. }| name.en == text || name.zh == text)
    }

    fn read_move(&self, state: State, text: &str) -> Result<Reading> {
        self.move_named(state, text)
    }
}

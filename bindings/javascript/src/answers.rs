//! The way out: a world's answers as JavaScript's values, made by `js/answers.js`.

use wanhua::crowd::{Conflict, Costs, Evasion, Plan};
use wanhua::formats::Object;
use wanhua::world::{Code, FieldValues, Index, Range};
use wanhua::{Answer, Cell, Error, IndexState, Status, StepRule};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../js/answers.js")]
extern "C" {
    #[wasm_bindgen(js_name = pathAnswer)]
    fn path_answer(
        status: Word,
        cost: Option<f64>,
        waypoints: &[i32],
        promise: Word,
        engine: Word,
        expanded: f64,
        generated: f64,
        has_goal: bool,
        goal_x: i32,
        goal_y: i32,
    ) -> JsValue;
    #[wasm_bindgen(js_name = emptyAnswer)]
    pub(crate) fn empty_answer() -> JsValue;
    pub(crate) fn put(answer: &JsValue, key: Word, value: &JsValue);
    fn point(x: i32, y: i32) -> JsValue;
    fn spelled(word: Word) -> JsValue;
    fn refused(code: Word, message: &str) -> JsValue;
    #[wasm_bindgen(js_name = fromEntries)]
    fn from_entries(entries: JsValue) -> JsValue;
}

/// The address and the length of a constant, in one number. JavaScript decodes each only once, since
/// to decode a text takes a good part of the time of an answer from the index.
type Word = f64;

#[inline]
pub(crate) fn word(text: &'static str) -> Word {
    text.as_ptr().expose_provenance() as f64 * 256.0 + text.len() as f64
}

/// An `Error` with a `code`.
pub struct Refusal(JsValue);

impl Refusal {
    pub(crate) fn new(code: Code, message: &str) -> Refusal {
        Refusal(refused(word(code.into()), message))
    }
}

impl<Cause: Into<Error>> From<Cause> for Refusal {
    #[cold]
    fn from(cause: Cause) -> Refusal {
        let error = cause.into();
        Refusal::new(error.code(), &error.to_string())
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> JsValue {
        refusal.0
    }
}

pub(crate) trait ToJs {
    fn to_js(self) -> JsValue;
}

/// A plain object.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {{
        use $crate::answers::{empty_answer, put, word};
        let answer = empty_answer();
        $(put(&answer, word(stringify!($key)), &$value.to_js());)*
        answer
    }};
}
pub(crate) use object;

/// A plain array.
pub(crate) fn list(items: impl IntoIterator<Item: ToJs>) -> JsValue {
    Vec::from_iter(items.into_iter().map(ToJs::to_js)).into()
}

/// A plain object whose keys are the user's.
pub(crate) fn keyed(entries: impl IntoIterator<Item = (impl ToJs, impl ToJs)>) -> JsValue {
    from_entries(list(entries.into_iter().map(|(key, value)| list([key.to_js(), value.to_js()]))))
}

/// An `Int32Array` of `x, y, x, y, …`.
pub(crate) fn flat(cells: impl IntoIterator<Item = Cell>) -> JsValue {
    Vec::from_iter(cells.into_iter().map(<[i32; 2]>::from)).into_flattened().into()
}

/// An `Int32Array` of agents, or of places in a list.
pub(crate) fn counted(numbers: impl IntoIterator<Item = usize>) -> JsValue {
    Vec::from_iter(numbers.into_iter().map(|number| number as i32)).into()
}

/// A `Float64Array`, with infinity where there is no path.
pub(crate) fn costs(costs: impl IntoIterator<Item = Option<f64>>) -> JsValue {
    Vec::from_iter(costs.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY))).into()
}

macro_rules! to_js {
    ($($(<$item:ident>)? |$value:pat_param in $type:ty| $answer:expr;)*) => {$(
        impl$(<$item: ToJs>)? ToJs for $type {
            #[inline]
            fn to_js(self) -> JsValue {
                let $value = self;
                $answer
            }
        }
    )*};
}

to_js! {
    |value in JsValue| value;
    |() in ()| JsValue::UNDEFINED;
    |flag in bool| flag.into();
    |number in f64| number.into();
    |kind in u8| kind.into();
    |count in usize| (count as f64).into();
    |count in u64| (count as f64).into();
    |text in String| text.into();
    |text in &'static str| spelled(word(text));
    |status in Status| spelled(word(status.into()));
    |state in IndexState| spelled(word(state.into()));
    |Cell { x, y } in Cell| point(x, y);
    <T> |value in Option<T>| value.map_or(JsValue::NULL, T::to_js);
    <T> |items in Vec<T>| list(items);
    |answer in Answer| path(&answer);
    |(from, to, cost) in (Cell, Cell, f64)| object! { from: from, to: to, cost: cost };
    |Index { size, diagonal, prices, state, bytes, .. } in Index| object! {
        size: size as usize, diagonal: diagonal, prices: keyed(prices), state: state, bytes: bytes,
    };
    |Object { name, class, cells, properties, .. } in Object| object! {
        name: name, class: class, cells: flat(cells), properties: keyed(properties),
    };
    |range in Range| object! {
        status: range.status(), parents: flat(range.parents_or_start()), cells: flat(range.cells),
        costs: JsValue::from(range.costs),
    };
    |StepRule { from, to, is_blocked, cost } in StepRule| object! {
        from: from, to: to, blocked: is_blocked, cost: cost,
    };
    |values in FieldValues| object! {
        costs: costs(values.costs.iter().copied()), next: flat(values.flow()), pending: values.pending,
    };
    |plan in Plan| object! {
        status: plan.status, sumOfCosts: plan.sum_of_costs(), lowerBound: plan.lower_bound,
        makespan: plan.makespan(), steps: plan.steps, firstSteps: plan.first_steps,
        paths: list(plan.paths.into_iter().map(flat)),
    };
    |Costs { sum_of_costs, makespan } in Costs| object! {
        legal: true, sumOfCosts: sum_of_costs, makespan: makespan,
    };
    |at in Conflict| object! {
        legal: false, tick: at.tick, agent: at.agent, cell: at.cell, message: at.to_string(),
    };
    |path in Evasion| object! {
        status: path.status, arrival: path.arrival(), expanded: path.expanded,
        cells: flat(path.cells),
    };
}

/// The usual path takes a single call, and the rest is added to it.
fn path(path: &Answer) -> JsValue {
    let is_own = path.frame.origin == Cell::default() && !path.frame.in_pixels;
    let waypoints = if is_own { &path.in_grid.waypoints } else { &path.waypoints().collect() };
    let goal = path.goal();
    let Cell { x, y } = goal.unwrap_or_default();
    let answer = path_answer(
        word(path.status().into()),
        path.cost(),
        bytemuck::cast_slice(waypoints),
        word(path.promise().into()),
        word(path.engine().name()),
        path.counts().expanded as f64,
        path.counts().generated as f64,
        goal.is_some(),
        x,
        y,
    );
    let add = |key, value: Option<JsValue>| value.map(|value| put(&answer, word(key), &value));
    add("links", (!path.links().is_empty()).then(|| counted(path.links().iter().copied())));
    add("cells", path.wants_cells.then(|| flat(path.cells())));
    add("smooth", path.smooth().map(flat));
    add("limit", path.limit().map(|limit| spelled(word(limit.into()))));
    add("factor", path.promise().factor().map(f64::to_js));
    answer
}

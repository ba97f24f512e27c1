//! A graph as either kind of file states it, and the checks that both share.

use hashbrown::HashMap;

use super::Graph;
use crate::error::mistake;
use crate::expr::not_negative;
use crate::file::Settings;
use crate::names::{Named, folded};
use crate::words::mistakes;
use crate::{Amount, Move, PuzzleError, Result, Span, State, Text, words};

/// Each table of h takes memory for every node, however few it names.
const MOST_HEURISTICS: usize = 100;

/// A name, and where it stands unless it came from a setting.
#[derive(Clone)]
pub(super) struct Mention {
    pub name: String,
    pub span: Option<Span>,
}

pub(super) struct Edge {
    pub ends: [String; 2],
    pub cost: Amount,
    pub span: Span,
}

pub(super) struct Estimates {
    pub name: String,
    pub span: Span,
    pub values: Vec<(Mention, Amount)>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub directed: Option<bool>,
    pub start: Option<Mention>,
    pub goals: Vec<Mention>,
    pub edges: Vec<Edge>,
    pub heuristics: Vec<Estimates>,
}

/// A word for yes or no.
pub(super) fn yes_or_no(word: &str) -> Result<bool> {
    match word.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "是" => Ok(true),
        "no" | "n" | "false" | "0" | "否" => Ok(false),
        _ => Err(PuzzleError::new(mistakes::yes_or_no(word))),
    }
}

impl Draft {
    /// As the settings say, or else the file, if either does.
    pub fn is_directed(&self, settings: &Settings) -> Result<Option<bool>> {
        Ok(settings.get("directed").map(yes_or_no).transpose()?.or(self.directed))
    }

    /// `how` says how this kind of file sets a key to a value.
    pub fn finish(mut self, settings: &Settings, how: fn(&str, &str) -> Text) -> Result<Graph> {
        settings.allow(&["start", "goal", "directed"])?;
        let set = |key| settings.get(key).map(|name| Mention { name: name.into(), span: None });
        let lacks = |what: Text, key: &str, value: &str, flag: Text| {
            PuzzleError::new(mistakes::graph_lacks(what, how(key, value))).or_pass(flag)
        };
        let directed = self.is_directed(settings)?;
        let directed = directed.ok_or_else(|| {
            lacks(mistakes::whether_directed(), "directed", "false", mistakes::direction_flags())
        })?;
        let start = set("start").or(self.start.take());
        let start = start
            .ok_or_else(|| lacks(mistakes::where_to_start(), "start", "\"A\"", "--from".into()))?;
        let goals = set("goal").map_or_else(|| self.goals.clone(), |goal| vec![goal]);
        if goals.is_empty() {
            return Err(lacks(mistakes::which_goal(), "goal", "\"G\"", "--to".into()));
        }

        if let Some(table) = self.heuristics.get(MOST_HEURISTICS) {
            return mistake(&table.span, mistakes::too_many_heuristics(MOST_HEURISTICS));
        }

        let mut graph = self.connect(directed)?;
        graph.start = graph.node(&start)?;
        graph.is_goal = vec![false; graph.names.len()];
        for goal in &goals {
            let goal = graph.node(goal)?;
            graph.is_goal[goal] = true;
        }
        let own_goals: Vec<_> =
            self.goals.iter().filter_map(|goal| graph.node(goal).ok()).collect();
        let other_goal = set("goal").map(|goal| graph.node(&goal)).transpose()?;
        let other_goal = other_goal.filter(|goal| !own_goals.contains(goal));
        for table in self.heuristics {
            let values = graph.estimates(&table, &own_goals, &self.edges)?;
            match other_goal.and_then(|goal| Some((aim(&values, &own_goals, goal)?, goal))) {
                Some((own, goal)) => {
                    let why = words::other_goal(&table.name, &graph.names[own], &graph.names[goal]);
                    graph.set_aside.push((table.name, why));
                }
                None => graph.heuristics.push((table.name, values)),
            }
        }
        Ok(graph)
    }

    fn connect(&self, directed: bool) -> Result<Graph> {
        let (mut graph, mut costs) = (Graph::default(), HashMap::new());
        for Edge { ends, cost, span } in &self.edges {
            let cost = not_negative(words::cost, *cost, span)?;
            let [from, to] = ends.each_ref().map(|name| {
                *graph.numbers.entry_ref(name.as_str()).or_insert_with(|| {
                    graph.names.push(name.clone());
                    graph.edges.push(Vec::new());
                    graph.names.len() - 1
                })
            });
            if !directed && costs.get(&(to, from)).is_some_and(|&back| back != cost) && from != to {
                let message = mistakes::two_costs();
                return mistake(span, message);
            }
            costs.insert((from, to), cost);
            for (from, to) in
                [(from, to), (to, from)].into_iter().take(if directed { 1 } else { 2 })
            {
                graph.edges[from].push(Move { action: 0, to: State(to as u64), cost });
            }
        }
        // An edge that is written twice, or once each way, is one edge.
        for edges in &mut graph.edges {
            let mut seen = hashbrown::HashSet::new();
            edges.retain(|edge| seen.insert((edge.to, edge.cost)));
        }
        graph.index_names();
        Ok(graph)
    }
}

/// The goal that a table of h was made for, unless that may be `goal`. It is one of the file's own
/// goals where it is 0 at one, and otherwise any node at which it is 0.
fn aim(values: &[Amount], own_goals: &[usize], goal: usize) -> Option<usize> {
    let is_zero = |&node: &usize| values[node] == Amount::ZERO;
    let elsewhere = || (0..values.len()).find(is_zero).or(own_goals.first().copied());
    own_goals.iter().copied().find(is_zero).or_else(|| elsewhere().filter(|_| !is_zero(&goal)))
}

impl Mention {
    fn blame(&self, error: PuzzleError) -> PuzzleError {
        self.span.iter().fold(error, PuzzleError::at)
    }
}

impl Graph {
    fn node(&self, mention: &Mention) -> Result<usize> {
        let text = &mention.name;
        // In a file, `A'` beside `A` is more likely a node that lacks its edges than a slip.
        let error = match self.find(text) {
            Named::One(name) if folded(name) == folded(text) => return Ok(self.numbers[name]),
            Named::Several(names) => PuzzleError::new(words::ambiguous(text, words::either(names))),
            _ => PuzzleError::unknown(mistakes::node(), text, &self.names),
        };
        Err(mention.blame(error))
    }

    fn estimates(
        &self,
        table: &Estimates,
        own_goals: &[usize],
        edges: &[Edge],
    ) -> Result<Vec<Amount>> {
        let mut values = vec![None; self.names.len()];
        for (mention, value) in &table.values {
            let span = mention.span.as_ref().unwrap_or(&table.span);
            let earlier =
                values[self.node(mention)?].replace(not_negative(words::heuristic, *value, span)?);
            if earlier.is_some_and(|earlier| earlier != *value) {
                return mistake(span, mistakes::two_values(&table.name));
            }
        }
        own_goals.iter().for_each(|&goal| _ = values[goal].get_or_insert(Amount::ZERO));
        let known = |(node, value): (usize, Option<Amount>)| match value {
            Some(value) => Ok(value),
            None if self.is_goal[node] => Ok(Amount::ZERO),
            None => {
                let name = &self.names[node];
                // A name that only one edge has is likely a slip in that edge.
                let uses: Vec<_> = edges.iter().filter(|edge| edge.ends.contains(name)).collect();
                let span = if let [edge] = uses[..] { &edge.span } else { &table.span };
                mistake(span, mistakes::no_value(&table.name, name))
            }
        };
        values.into_iter().enumerate().map(known).collect()
    }
}

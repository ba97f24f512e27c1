//! Every word that is said to a learner, in English and in Chinese.

use serde::Serialize;
use strum::{Display, EnumString, VariantNames};
use wanhua_search::{Limit, Status, Strategy};

use crate::Amount;
use crate::tiles::Slide;

/// A language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Chinese.
    Zh,
}

/// Words in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Text {
    /// In English.
    pub en: String,
    /// In Chinese.
    pub zh: String,
}

impl Text {
    /// The words in one language.
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Zh => &self.zh,
        }
    }

    /// The same, to begin a sentence.
    pub(crate) fn capital(mut self) -> Text {
        if let Some(first) = self.en.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Text {
        text.clone()
    }
}

macro_rules! same_in_both {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Text {
            fn from(value: $kind) -> Text {
                Text { en: value.to_string(), zh: value.to_string() }
            }
        }
    )*};
}

same_in_both!(&str, String, &String, usize, i32, char, Amount);

/// After a phrase's parts, `[s: count]` gives English an `s` that is empty if that part is 1.
macro_rules! phrases {
    ($($name:ident($($part:ident),*) $([$s:ident: $count:ident])? $en:literal $zh:literal;)*) => {$(
        #[doc = concat!("`` ", $en, " ``")]
        pub fn $name($($part: impl Into<Text>),*) -> Text {
            $(let $part: Text = $part.into();)*
            let en = format!($en, $($part = $part.en,)* $($s = if $count.en == "1" { "" } else { "s" })?);
            Text { en, zh: format!($zh, $($part = $part.zh),*) }
        }
    )*};
}

pub mod mistakes;
mod traces;

pub use traces::*;

phrases! {
    // Telling a solution
    start(state) "Start: {state}" "开始：{state}";
    near_bank() "near bank" "此岸";
    far_bank() "far bank" "对岸";
    the_boat() "boat" "船上";
    nobody() "nobody" "空";
    several(count, kind) "{count} {kind}" "{count}个{kind}";
    numbered(kind, number) "{kind} {number}" "{kind}{number}";
    namesake(name, number) "{name} ({number})" "{name} ({number})";
    crosses(who, s, bank) "{who} go{s} across to the {bank}" "{who}{s}去{bank}";
    returns(who, s, bank) "{who} go{s} back to the {bank}" "{who}{s}返回{bank}";
    banks(near, behind, far, across) "{near}: {behind} | {far}: {across}" "{near}：{behind} | {far}：{across}";
    go(from, to) "Go from {from} to {to}" "从 {from} 到 {to}";
    blank_moves(direction, tile) "The blank goes {direction}, past tile {tile}" "空格向{direction}移，与 {tile} 交换";
    a_piece() "the piece" "棋子";
    piece(mark) "piece {mark}" "棋子{mark}";
    piece_at(name, cell) "{name} at {cell}" "({cell}) 处的{name}";
    cell_and_direction(cell, direction) "{cell} {direction}" "{cell} {direction}";
    piece_goes(who, direction) "{who} goes {direction}" "{who}向{direction}移";
    pushes(who, other, direction) "{who} pushes {other} {direction}" "{who}向{direction}推{other}";
    costing(told, cost) "{told} (cost {cost})" "{told}（代价 {cost}）";
    goal(state) "Goal: {state}" "目标：{state}";
    solved(steps, cost) "Steps: {steps}. Cost: {cost}." "共 {steps} 步，总代价 {cost}。";
    work(method, expanded, generated) [s: expanded] "{method} expanded {expanded} node{s} and generated {generated}." "{method}扩展了 {expanded} 个节点，生成了 {generated} 个。";
    method(strategy, heuristic) "{strategy} with {heuristic}" "{strategy}（启发函数 {heuristic}）";
    blank_goes(moves) "The blank goes: {moves}" "空格的走法：{moves}";
    untrusted(heuristic) "The heuristic `{heuristic}` is not used, as it is not known to be admissible; --algo astar uses it." "未使用启发函数 `{heuristic}`：尚不能确定它可采纳；加上 --algo astar 即可使用。";
    other_goal(heuristic, own, goal) "the heuristic `{heuristic}` is for the goal {own}, not {goal}" "启发函数 `{heuristic}` 针对的目标是 {own}，而不是 {goal}";
    unused(why) "No heuristic is used: {why}." "未使用启发函数：{why}。";
    best_solutions(count) "Best solutions: {count}" "最优解个数：{count}";
    tables_damaged(path) "{path} is damaged; building it again" "{path} 已损坏，正在重新生成";
    tables_not_saved(path, error, variable) "warning: cannot save {path}: {error}; set {variable} to a folder that can be written" "警告：无法保存 {path}：{error}；请把 {variable} 设为可写入的文件夹";
    building_tables() "Building the tables, once" "正在生成模式数据库（仅首次）";

    // The rules of a crossing
    holds(most) "At most {most} can cross at once." "一次最多过 {most} 个。";
    bears(most, weights) "At most a weight of {most} can cross at once. Weights: {weights}." "一次最多载重 {most}。重量：{weights}。";
    times(times) "A crossing takes as long as its slowest member. Times: {times}." "每次按最慢者计时。用时：{times}。";
    valued(who, value) "{who} {value}" "{who} {value}";

    // What is known of a solution
    shortest() "No solution costs less." "这是最优解。";
    fewest_steps() "No solution has fewer steps, though one may cost less." "步数最少，但代价未必最小。";
    within(factor) "It costs at most {factor} times the least." "代价不超过最优解的 {factor} 倍。";
    beaten(cost) "This is not the best: a solution costs {cost}." "这不是最优解：最优代价为 {cost}。";
    unchecked() "It may not be the best: the heuristic is unchecked. Try `puzzle audit`." "未必是最优解：启发函数未经检验，可用 `puzzle audit` 检验。";
    any_path() "It may not be the best." "不保证是最优解。";

    // Ending without one
    unreachable() "There is no solution: every reachable state was tried." "无解：所有可达状态都已试过。";
    wrong_parity(goal) "No moves lead to {goal}: the parity is wrong." "无法到达 {goal}：奇偶性不符。";
    solvable_blank_first(goal, other) "No moves lead to {goal}: the parity is wrong. It is solvable with the blank first: --goal \"{other}\"" "无法到达 {goal}：奇偶性不符。若目标的空格在最前则有解：--goal \"{other}\"";
    out_of_states(limit) [s: limit] "Stopped at the limit of {limit} state{s}, which proves nothing; raise it with --states." "已达 {limit} 个状态的上限而停止，不能断定无解；可用 --states 提高上限。";
    out_of_steps(limit) [s: limit] "Stopped at the limit of {limit} step{s}, which proves nothing; raise it with --steps." "已达 {limit} 步的上限而停止，不能断定无解；可用 --steps 提高上限。";
    too_large_here() "Stopped at the limit for one request, which proves nothing; `wanhua puzzle` goes further." "已达单次请求的上限，不能据此下结论；`wanhua puzzle` 命令可以搜得更远。";
    out_of_depth() "Stopped: no solution lies within the depth bound; raise it with --depth." "已停止：深度界限内没有解；可用 --depth 提高深度界限。";
    beam_died() "Stopped: the beam has died out, which proves nothing; widen it with --width." "已停止：束中已没有节点，不能断定无解；可用 --width 加大束宽。";
    out_of_depth_here() "Stopped: no solution lies within the depth bound. Raise the depth." "已停止：深度界限内没有解。请加大深度。";
    beam_died_here() "Stopped: the beam has died out, which proves nothing. Raise the width." "已停止：束中已没有节点，不能断定无解。请加大束宽。";
    solvable_to(why, other) "{why} The goal {other} can be reached." "{why}若目标改为 {other} 则有解。";
    local_minimum() "Stopped at a local minimum: no successor looks better." "停在局部极小值：没有更好的后继。";

    // Checking a person's moves
    illegal(number, text, why) "Move {number}, `{text}`, is illegal: {why}." "第 {number} 步“{text}”不合法：{why}。";
    backwards(why) "{why}; the answer seems to be backwards, since in reverse it reaches the goal" "{why}；答案似乎写反了，倒过来即可到达目标";
    unfinished() "Every move is legal, but the goal is not reached." "每一步都合法，但尚未到达目标。";
    finished() "Every move is legal, and the goal is reached." "每一步都合法，已到达目标。";
    no_such_move(text) "there is no move `{text}`" "没有“{text}”这种走法";
    ambiguous(text, names) "`{text}` may mean {names}; write one of them exactly" "“{text}”可能指 {names}，请写出确切的名称";
    no_such_traveller(text) "nobody is called `{text}`" "没有叫“{text}”的成员";
    no_such_node(text) "there is no node `{text}`" "没有节点“{text}”";
    no_edge(from, to) "no edge leads from {from} to {to}" "没有从 {from} 到 {to} 的边";
    no_move_between(from, to) "no move leads from {from} to {to}" "没有从 {from} 到 {to} 的走法";
    needs(condition) "it needs `{condition}`" "需要满足 `{condition}`";
    forbidden(condition) "`{condition}` is forbidden" "不允许出现 `{condition}`";
    danger_at(place, danger) "{danger} ({place})" "{danger}（{place}）";
    left_with(who, threat) "{who} may not be left with {threat}" "{who}不能与{threat}留在一起";
    overloaded(holds) "no more than {holds} can cross at once" "一次最多只能过 {holds}";
    no_rower() "nobody in it can row" "没有会划船的";
    not_by_the_boat(who, bank) "{who} cannot leave from the {bank}, not being there" "{bank}没有{who}";
    off_the_board() "the blank would leave the board" "空格会移出棋盘";
    wall_in_the_way() "a wall or the edge is in the way" "被墙或边界挡住了";
    piece_in_the_way() "another piece is in the way" "被别的棋子挡住了";
    not_that_way(who, direction) "{who} may not move {direction} by itself" "{who}不能自行向{direction}移";
    no_piece_at(cell) "there is no piece at {cell}; write the column and then the row, each from 0" "{cell} 处没有棋子；请先写列再写行，都从 0 数起";
    which_piece() "it does not say which piece moves; name its cell, as in `1,3 down`" "没有指明移动哪个棋子；请写出它所在的格子，如“1,3 下”";
    not_beside_blank(tile) "tile {tile} is not beside the blank" "{tile} 不与空格相邻";

    // Headings and cells of tables
    strategy() "strategy" "策略";
    heuristic() "heuristic" "启发函数";
    blind() "(blind)" "（盲目）";
    result() "result" "结果";
    cost() "cost" "代价";
    expanded() "expanded" "扩展";
    generated() "generated" "生成";
    largest_open() "largest OPEN" "OPEN 峰值";
    ancestors_only() "expanded,\nancestors only" "扩展\n（仅查祖先）";
    branching() "b*" "b*";
    milliseconds() "ms" "毫秒";
    step() "step" "步";
    bound_on_depth() "bound" "深度界限";
    bound_on_f() "bound" "f 阈值";
    node() "node" "节点";
    parent() "parent" "父节点";
    depth() "depth" "深度";
    a_repeat(node) "{node} (a repeat)" "{node}（重复）";
    a_meeting(node) "{node} (the searches meet)" "{node}（相遇）";
    state() "state" "状态";
    true_cost() "true cost" "实际代价";
    from() "from" "从";
    a_move() "move" "走法";
    to() "to" "到";
    best() "best" "最优";
    found() "found" "有解";
    no_solution() "unreachable" "无解";
    stopped() "stopped" "停止";

    // Audits
    audited(heuristic, states, dead) [s: states] "Heuristic {heuristic}, over {states} reachable state{s} ({dead} cannot reach a goal)." "启发函数 {heuristic}，共 {states} 个可达状态（其中 {dead} 个无法到达目标）。";
    admissible() "Admissible: it never overestimates." "可采纳：从不高估。";
    inadmissible(count) "Not admissible. States in which it overestimates: {count}" "不可采纳：在 {count} 个状态上高估。";
    consistent() "Consistent: it never falls by more than a move costs." "一致：每条边上 h 的下降量都不超过边的代价。";
    inconsistent(count) "Not consistent. Moves on which it falls by more than the cost: {count}" "不一致：有 {count} 条边上 h 的下降量超过边的代价。";
    goal_above_zero() "Not consistent: it is not 0 at every goal." "不一致：在目标处不全为 0。";
    saving(informed, blind, gain) [s: informed] "A* expands {informed} node{s} with it and {blind} without: {gain}." "A* 使用它扩展 {informed} 个节点，不使用则为 {blind} 个：{gain}。";
    saves(count) "it saves {count}" "节省 {count} 个";
    saves_none() "it saves none" "没有节省";
    costs_one_more() "one more with it" "反而多扩展 1 个";
    costs_more(count) "{count} more with it" "反而多扩展 {count} 个";
    misled(cost, best) "With it, A* returns a solution of cost {cost}; the best costs {best}." "使用它时 A* 得到代价 {cost} 的解，而最优代价为 {best}。";
}

/// What may stand between the travellers' names in a move, and means nothing.
pub(crate) const FILLERS: [&str; 18] = [
    "and", "the", "with", "go", "goes", "across", "back", "to", "alone", "x", "和", "与", "带",
    "个", "只", "去", "返回", "过河",
];

/// What the columns and settings of an edge list may be called.
pub(crate) mod headings {
    pub const FROM: &[&str] = &["from", "source", "start", "src", "u", "node1", "起点", "从"];
    pub const TO: &[&str] =
        &["to", "target", "end", "dst", "destination", "v", "node2", "终点", "到"];
    pub const COST: &[&str] =
        &["cost", "weight", "distance", "length", "w", "代价", "权重", "权值", "距离", "费用"];
    pub const NODE: &[&str] =
        &["node", "vertex", "state", "city", "节点", "结点", "顶点", "状态", "城市"];
    pub const H: &[&str] = &["h", "heuristic", "estimate", "启发函数", "启发值", "估计值", "h值"];
    pub const REMARKS: &[&str] = &[
        "note",
        "notes",
        "remark",
        "remarks",
        "comment",
        "comments",
        "description",
        "备注",
        "说明",
        "注释",
    ];
    pub const START: &[&str] = &["start", "起点"];
    pub const GOAL: &[&str] = &["goal", "终点", "目标"];
    pub const DIRECTED: &[&str] = &["directed", "有向", "有向图"];
    pub const UNDIRECTED: &[&str] = &["undirected", "无向", "无向图"];
}

fn both(en: &str, zh: &str) -> Text {
    Text { en: en.into(), zh: zh.into() }
}

pub(crate) fn verb_ending(singular: bool) -> Text {
    both(if singular { "es" } else { "" }, "")
}

pub(crate) fn direction(slide: Slide) -> Text {
    let (en, zh) = [("up", "上"), ("down", "下"), ("left", "左"), ("right", "右")][slide as usize];
    both(en, zh)
}

/// `a, b and c`
pub(crate) fn list(items: impl Iterator<Item = Text>) -> Text {
    let (en, zh): (Vec<_>, Vec<_>) = items.map(|item| (item.en, item.zh)).unzip();
    let join = |items: &[String], comma, and| match items {
        [most @ .., last] if !most.is_empty() => format!("{}{and}{last}", most.join(comma)),
        _ => items.concat(),
    };
    if en.is_empty() {
        nobody()
    } else {
        Text { en: join(&en, ", ", " and "), zh: join(&zh, "、", "和") }
    }
}

/// Sentences, one after another.
pub fn paragraph(sentences: impl IntoIterator<Item = Text>) -> Text {
    let (en, zh): (Vec<_>, Vec<_>) = sentences.into_iter().map(|one| (one.en, one.zh)).unzip();
    Text { en: en.join(" "), zh: zh.concat() }
}

/// `` `a` or `b` ``, of the first few.
pub(crate) fn either(names: Vec<&str>) -> Text {
    const SHOWN: usize = 6;
    let quoted = names.iter().take(SHOWN).map(|name| format!("`{name}`"));
    let quoted: Vec<_> = quoted.chain((names.len() > SHOWN).then(|| "…".into())).collect();
    both(&quoted.join(" or "), &quoted.join(" 或 "))
}

/// What Chinese textbooks call each strategy.
const STRATEGIES: [(&str, &str); 14] = [
    ("dfs", "深度优先搜索"),
    ("bounded-dfs", "有界深度优先搜索"),
    ("iddfs", "迭代加深搜索"),
    ("bfs", "宽度优先搜索"),
    ("dijkstra", "一致代价搜索"),
    ("bidirectional", "双向搜索"),
    ("greedy", "贪婪最佳优先搜索"),
    ("local-best", "局部择优搜索"),
    ("hill-climb", "爬山法"),
    ("beam", "束搜索"),
    ("astar", "A* 搜索"),
    ("weighted-astar", "加权 A* 搜索"),
    ("idastar", "迭代加深 A* 搜索"),
    ("rbfs", "递归最佳优先搜索"),
];

/// A strategy's name. In English it is the one that `--algo` takes.
pub fn strategy_name(strategy: Strategy) -> Text {
    let en: &str = strategy.into();
    both(en, STRATEGIES.iter().find(|(name, _)| *name == en).map_or(en, |(_, zh)| zh))
}

/// What a strategy sorts OPEN by, in a sentence.
pub fn open_order(strategy: Strategy) -> Text {
    use Strategy::*;
    trace_sorted(match strategy {
        Dfs | BoundedDfs { .. } | Iddfs | Idastar => deepest(),
        Bfs => shallowest(),
        Dijkstra | Bidirectional => "g".into(),
        Greedy | HillClimb => "f = h".into(),
        Astar => "f = g + h".into(),
        WeightedAstar { weight } => format!("f = g + {weight} × h").into(),
        LocalBest => then(deepest(), "f = h"),
        Beam { .. } => then(shallowest(), "f = g + h"),
        Rbfs => then(deepest(), backed_up()),
    })
}

/// How a search ended, in a word.
pub fn status(status: Status) -> Text {
    match status {
        Status::Found => found(),
        Status::Stopped(_) => stopped(),
        _ => no_solution(),
    }
}

/// Why a search stopped.
pub fn limit(limit: Limit, limits: crate::Limits) -> Text {
    match limit {
        Limit::Nodes => out_of_states(limits.states),
        Limit::Steps | Limit::Time => out_of_steps(limits.steps.to_string()),
        Limit::Depth | Limit::Cost => out_of_depth(),
        Limit::Width => beam_died(),
        Limit::LocalMinimum => local_minimum(),
    }
}

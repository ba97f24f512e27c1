//! What is said of a mistake in a puzzle or in its file.

use super::Text;

phrases! {
    error(message) "error: {message}" "错误：{message}";
    place(line, column) "line {line}:{column}" "第 {line} 行第 {column} 列";
    path_too_costly() "a path costs more than 10^11; use smaller costs" "有一条路径的代价超过 10^11；请改用较小的代价";

    // States
    no_such_start(state, example) "no moves lead to `{state}`; write a reachable state as a trace does, such as `{example}`" "没有走法能到达“{state}”；请按搜索过程中的写法给出一个可达状态，例如“{example}”";
    start_too_far(state, most, example) "`{state}` is not among the first {most} states; write a state as a trace does, such as `{example}`" "前 {most} 个状态中没有“{state}”；请按搜索过程中的写法给出状态，例如“{example}”";
    too_many_to_reverse() "bidirectional must first list this puzzle's states, and they are over the limit; try dijkstra" "双向搜索须先列出全部状态，但状态数超过上限；请改用 dijkstra";
    too_many_to_draw(most) "over {most} states are too many to draw; draw the search tree, or write DOT" "状态超过 {most} 个，无法绘制；请改画搜索树，或输出 DOT";
    in_state(message, state) "{message} (in the state {state})" "{message}（出现在状态 {state}）";
    state_too_wide(bits) "with this, a state needs over {bits} bits; use fewer or narrower values" "加上这一项，一个状态就超过 {bits} 位了；请减少变量或缩小取值范围";
    store_full() "the states of this puzzle fill over 1 GiB; use a smaller puzzle, or lower --states" "这个谜题的状态已占用超过 1 GiB；请缩小谜题，或调低 --states";
    later_version() "this Wanhua reads puzzle files of version 1 and 2; update it" "此版本的 Wanhua 只能读取第 1、2 版谜题文件；请升级";

    // What a program states
    bad_cost(value) "a move costs {value}; a cost must be 0, or from 10^-6 to 10^11 (leave out a move that is impossible)" "有一步的代价是 {value}；代价必须是 0，或在 10^-6 到 10^11 之间（走不通的走法请不要列出）";
    bad_guess(value) "the heuristic gives {value}; it must give from 0 to 10^11, or infinity" "启发函数的值是 {value}；必须在 0 到 10^11 之间，或为无穷大";
    no_order_by_name() "the states of a program have no order by name to break ties by; choose another tie rule" "程序给出的状态没有名称顺序，不能按名称打破平局；请改用其他平局规则";
    too_many_expansions(most) "the search has made {most} expansions, and may never end; if it needs more, raise `steps`" "搜索已扩展 {most} 次，可能不会结束；如确有需要，请调高 `steps`";

    // Boards of pieces
    empty_drawing() "this board has no cells; draw it row by row" "这个棋盘没有格子；请逐行画出";
    not_a_cell(mark) "`{mark}` is no cell; write one character for each cell, with nothing between them" "`{mark}` 不能表示格子；每格写一个字符，中间不加分隔符";
    spaces_are_no_cells(why) "{why}, and write `.` for an empty cell, since spaces do not count" "{why}，空格子请写 `.`，空白不算格子";
    other_drawing_size(own, start) "this board is {own}, but the start is {start}; give both one size" "这个棋盘是 {own}，起始棋盘却是 {start}；两者大小必须相同";
    other_walls() "the walls here differ from those of the start; draw them in the same cells" "这里的墙与起始棋盘不一致；请画在相同的格子里";
    letter_twice(mark) "`{mark}` marks two pieces; give each its own letter, or use a sign such as `*` for pieces of one cell" "`{mark}` 标出了两个棋子；请各用一个字母，单格棋子也可以都用 `*` 之类的符号";
    too_many_pieces(most) "this board has over {most} pieces; draw those that never move as walls, `#`" "棋子超过 {most} 个；不动的棋子请画成墙 `#`";
    too_many_rules(most) "a board has at most {most} [[moves]]; name several pieces in one" "[[moves]] 最多 {most} 条；可以在一条里列出多个棋子";
    no_empty_cell() "this board has no empty cell, so nothing can move; write `.` for one" "棋盘上没有空格子，什么都动不了；空格子请写 `.`";
    empty_goal() "the goal shows no piece; draw at least one where it must end" "目标里没有棋子；请至少画出一个棋子的终点";
    not_in_start(mark) "the start has no piece `{mark}`; use the marks that it has" "起始棋盘上没有棋子 `{mark}`；请使用其中已有的标记";
    other_shape(mark) "`{mark}` has another shape in the start; draw it alike, since pieces do not turn" "`{mark}` 的形状与起始棋盘上的不同；棋子不会旋转，请画成一样";
    too_many_wanted(mark, count) "the start has only {count} of `{mark}`; draw no more in the goal" "起始棋盘上只有 {count} 个 `{mark}`；目标里不能更多";
    named_twice(mark) "`{mark}` has a name already; take one of the two out" "`{mark}` 已经有名称了；请删去其中一个";

    // Sliding tiles
    not_square(count) "this has {count} tiles, which make no square; put `/` between the rows, as in 123/405" "这里有 {count} 个滑块，排不成正方形；请用 `/` 分隔各行，如 123/405";
    uneven_rows(row, length, first) "row {row} has {length} cells, but the first has {first}; make the rows equally long" "第 {row} 行有 {length} 格，而第 1 行有 {first} 格；各行必须等长";
    tiles_shape(count, width) "{count} tiles in rows of {width} make no board; it needs 2 or more full rows of 2 or more" "{count} 个滑块按每行 {width} 个排不成棋盘；至少要 2 行 2 列，且每行排满";
    too_many_cells(most) "this board has over {most} cells; use a smaller one" "棋盘超过 {most} 格；请改用小一些的棋盘";
    tile_missing(tile, last) "tile {tile} is missing; a board has each of 0 (the blank) to {last} once" "缺少滑块 {tile}；从 0（空格）到 {last} 的每个数都要恰好出现一次";
    not_a_tile(word) "`{word}` is not a tile; write a board row by row, as in \"2 8 3/1 6 4/7 0 5\"" "`{word}` 不是滑块；请逐行写出棋盘，如 \"2 8 3/1 6 4/7 0 5\"";
    other_size(own, other) "the board is {own} but the goal is {other}; give both one size" "棋盘是 {own}，目标却是 {other}；两者大小必须相同";
    no_tables(size) "there are tables for 3 × 3 and 4 × 4 only, not {size}; solve it as a puzzle, without them" "只有 3 × 3 和 4 × 4 有模式数据库，{size} 没有；请不用它，按普通谜题求解";

    // Names that are not known
    unknown(what, name) "there is no {what} `{name}`" "没有名为 `{name}` 的{what}";
    did_you_mean(message, likely) "{message}; did you mean `{likely}`?" "{message}；是不是想写 `{likely}`？";
    with_choices(message, known) "{message}; the choices are {known}" "{message}；可选的有 {known}";
    key() "key" "键";
    name() "name" "名称";
    function() "function" "函数";
    parameter() "parameter" "参数";
    encoding() "encoding" "编码";
    traveller() "traveller" "成员";
    node() "node" "节点";
    direction() "direction" "方向";
    built_in_puzzle() "built-in puzzle" "内置谜题";
    file_or_built_in_puzzle() "file or built-in puzzle" "文件或内置谜题";

    // Files and their values
    no_such_file() "there is no such file; check its name and its folder" "没有这个文件；请检查文件名和所在的文件夹";
    unreadable(error) "cannot read it: {error}" "无法读取：{error}";
    file_too_large() "the file is larger than the limit of 64 MiB" "文件超过了 64 MiB 的上限";
    wrong_encoding(encoding) "this is not {encoding} text; name its encoding, such as `--encoding gbk` for a Chinese spreadsheet" "这不是 {encoding} 文本；请指明编码，如中文表格可用 `--encoding gbk`";
    workbook() "this is a workbook, not text; in your spreadsheet program, save it as CSV UTF-8" "这是工作簿，不是文本；请在表格软件中另存为“CSV UTF-8”";
    not_toml(why) "{why}" "TOML 语法有误，请检查此处的引号、括号、逗号和等号（须用半角），以及键是否重复：{why}";
    needs_here(key, what) "`{key}` needs {what} here" "`{key}` 在这里需要{what}";
    missing(key, table) "`{key}` is missing from {table}; add it" "{table}中缺少 `{key}`；请补上";
    the_file() "the file" "文件";
    table(key) "{key}" "`{key}` ";
    a_table() "a table" "一个表";
    a_string() "text in quotes" "带引号的文本";
    a_flag() "true or false" "布尔值 true 或 false";
    a_number() "a number within ±10^11" "一个 ±10^11 以内的数";
    one_number(name) "`{name}` takes one number, such as 2 or 1.5" "`{name}` 只能是一个数，如 2 或 1.5";
    beyond_bound(name, value, key, bound) "`{name}` = {value} is out of range; its {key} is {bound}" "`{name}` = {value} 超出范围；它的 {key} 是 {bound}";
    takes_number(name, text) "`{name}` takes a number, not `{text}`" "`{name}` 必须是数，不能是 `{text}`";
    negative(what, value) "this {what} is negative ({value}); it must be 0 or more" "这里的{what}是负数（{value}）；必须大于或等于 0";
    capacity() "capacity" "载重";
    value_of(key) "{key}" " `{key}` ";

    // Expressions
    index_out_of_range(index, count) "the index {index} is out of the range 1..{count}" "下标 {index} 超出范围 1..{count}";
    too_many_loops() "`for` takes at most 16 names" "`for` 最多只能有 16 个名称";
    bad_name(name) "`{name}` cannot be a name; use letters, digits and `_`, start with a letter, and avoid words such as `in`" "`{name}` 不能用作名称；请只用字母、汉字、数字和 `_`，不以数字开头，并避开 `in` 等关键字";
    name_taken(name) "the name `{name}` is taken; choose another" "名称 `{name}` 已被占用；请另取一个";
    a_count() "0 or more" "大于或等于 0 的数";
    not_fixed() "this must be fixed before the search: use numbers and parameters only" "这个值必须在搜索前确定：只能使用数和参数";
    not_whole(value) "{value} is not a whole number within ±10^9" "{value} 不是 ±10^9 以内的整数";
    too_much_work() "the rules unroll to over 5 million pieces; use shorter ranges" "规则展开后超过 500 万项；请缩小范围";
    open_brace() "a `{{` here has no `}}`" "这里的 `{{` 缺少对应的 `}}`";
    not_a_condition() "this is a value, not a condition; compare a variable with it by `==`" "这是一个值，不是条件；请用 `==` 把它与变量比较";
    is_an_array(name) "`{name}` is an array; write `{name}[1]`, say" "`{name}` 是数组；请加下标，如 `{name}[1]`";
    not_an_array() "this is not an array, so it takes no index" "这不是数组，不能加下标";
    one_value_needed() "one value is needed here" "这里只能是一个值";
    takes_one_value(name) "`{name}` takes one value" "`{name}` 只接受一个值";
    no_values(name) "`{name}` has no values here" "`{name}` 在这里没有任何值";
    filter_on_state() "this `if` depends on the state; write `a if c else b` before `for`" "这个 `if` 依赖于状态；请在 `for` 之前写 `a if c else b`";
    too_long_a_chain(deepest) "this is over {deepest} levels deep; use sum, all or any" "表达式超过 {deepest} 层；请改用 sum、all 或 any";
    ends_early(wanted) "the expression ends where it needs {wanted}" "表达式不完整，还缺少{wanted}";
    single_equals() "`=` sets a variable; to compare, write `==`" "`=` 用于赋值；比较请写 `==`";
    caret() "for a power, write `**`" "乘方请写 `**`";
    expected(wanted, token) "expected {wanted}, not `{token}`" "这里应当是{wanted}，而不是 `{token}`";
    token(token) "`{token}`" "符号 `{token}`";
    an_operator() "an operator" "运算符";
    too_deep(most) "this is nested over {most} deep; simplify it" "嵌套超过 {most} 层；请简化";
    too_deep_to_chain() "this is too deep to chain; compare twice, with `and`" "这里太复杂，不能连写比较；请用 `and` 分成两次比较";
    a_name_or_number() "a name, or a number within ±10^11" "名称或 ±10^11 以内的数";
    a_name() "a name" "名称";
    misplaced_infinity() "`inf` can only be the value of a heuristic; write `inf if CONDITION else VALUE`" "`inf` 只能作为启发函数的值；请写成 `inf if 条件 else 值`";
    division_by_zero() "division by zero" "除数为零";
    negative_root() "the square root of a negative number" "对负数开平方";
    bad_power() "a power needs a whole exponent from 0 to 64, and a result within ±10^11" "乘方的指数必须是 0 到 64 的整数，结果须在 ±10^11 以内";
    overflow() "this value is out of range; numbers lie within ±10^11" "这个值超出范围；数必须在 ±10^11 以内";

    // Variables and actions
    set_out_of_range(action, name, value, least, most) "`{action}` sets `{name}` to {value}, out of its range of whole numbers {least}..{most}; rule that out with `when`, or widen the range" "`{action}` 把 `{name}` 设成了 {value}，超出整数范围 {least}..{most}；请用 `when` 排除这种情况，或扩大范围";
    no_form() "a puzzle needs [variables], [board], [crossing], [graph] or [tiles]" "谜题需要有 [variables]、[board]、[crossing]、[graph] 或 [tiles]";
    no_goal() "there is no goal; write `goal = \"…\"` above the first [table]" "没有目标；请在第一个 [表] 之前写 `goal = \"…\"`";
    start_forbidden(why) "the start is itself forbidden: {why}" "初始状态本身就违反了规则：{why}";
    goal_in_variables() "this is inside [variables]; move it above the first [table]" "这一行落在了 [variables] 里；请移到第一个 [表] 之前";
    a_variable() "true, false or a table such as {{ start = 0, max = 5 }}" "布尔值 true、false，或形如 {{ start = 0, max = 5 }} 的表";
    one_or_list(count) "one value, or a list of {count}" "一个值，或含 {count} 个值的列表";
    starts_out_of_range(name, value, least, most) "`{name}` starts at {value}, out of its range of whole numbers {least}..{most}" "`{name}` 的初值 {value} 超出整数范围 {least}..{most}";
    set_twice() "this variable is set twice; an action's effects happen at once" "这个变量被赋值了两次；一个动作的各项效果是同时发生的";
    not_a_variable() "only a variable can be set" "只能给变量赋值";
    name_on_state() "a name cannot depend on the state; use `says`" "名称不能依赖于状态；请改用 `says`";

    // River crossings
    too_many_loads(most) "the boat can be filled in over {most} ways; use a smaller boat, or `count` for those who are alike" "装船的方式超过 {most} 种；请改用小一些的船，或用 `count` 表示同类成员";
    count_or_numbered() "either a `count` of up to a million, or `numbered`," "不超过一百万的 `count` 或 `numbered`，二者只能选一";

    // Graphs and edge lists
    yes_or_no(word) "`directed` takes yes or no, not `{word}`" "`directed` 只能是 yes 或 no，不能是 `{word}`";
    graph_lacks(what, how) "the graph does not say {what}; {how}" "这个图没有说明{what}；请{how}";
    or_pass(message, flags) "{message}, or pass {flags}" "{message}，或使用 {flags}";
    direction_flags() "--directed or --undirected" "--directed 或 --undirected";
    whether_directed() "whether it is directed" "是否有向";
    where_to_start() "where to start" "起点";
    which_goal() "which node is the goal" "目标节点";
    too_many_heuristics(most_heuristics) "a graph has at most {most_heuristics} heuristics" "一个图最多有 {most_heuristics} 个启发函数";
    two_costs() "this edge has another cost the other way, but the graph is undirected" "这条边反方向的代价不同，但图是无向的";
    two_values(name) "`{name}` has two values for this node" "`{name}` 对这个节点给出了两个值";
    no_value(name, node) "`{name}` has no value for the node `{node}`" "`{name}` 缺少节点 `{node}` 的值";
    is_this_an_edge() "is this an edge? Put the header `from,to,cost` above all edges, or # before a title" "这是一条边吗？请把表头 `from,to,cost` 放在所有边之前，或在标题前加 #";
    is_this_a_note() "is this a note? Put a space after its #, or quote the name" "这是注释吗？请在 # 后加空格，或给名称加引号";
    are_these_heuristics(cell) "`{cell}` is a number, but the nodes above have names. If these rows are heuristics, put a header such as `node,h,h2` above them; if they are edges, give them costs under `from,to,cost`" "`{cell}` 是数，而上面的节点都是名称。如果这几行是启发函数，请在其上加表头，如 `节点,h,h2`；如果是边，请加表头 `起点,终点,代价` 并写上代价";
    is_this_that_node(name, other) "no edge leads to `{name}`; is it the node `{other}`? Write them alike, or else give them names that differ by more than letter case and spaces" "没有边通向 `{name}`；它就是节点 `{other}` 吗？是则请写成一样；否则请改名，不要只靠大小写或空格区分";
    two_nodes() "this row names two nodes; give each goal a row of its own" "这一行有两个节点；每个目标请单独写一行";
    no_edges() "there is no edge; write the header `from,to,cost`, then an edge a row" "没有边；请先写表头 `from,to,cost`，再每行写一条边";
    add_row(key, value) "add the row `{key},{value}`" "添加一行 `{key},{value}`";
    too_many_in_row() "this row has more cells than its header; write decimals as 1.5" "这一行的单元格比表头多；小数请写成 1.5";
    edge_among_nodes() "is this an edge? Move it up, under the header `from,to,cost`" "这是一条边吗？请把它移到表头 `from,to,cost` 之下";
    is_this_the_cost(name) "is `{name}` the cost? Head that column `cost`, or else `note`" "`{name}` 是代价吗？是则把列名改为 `cost`，否则改为 `note`";
    edge_needs_nodes() "an edge needs two nodes; start a note with #" "一条边需要两个节点；注释请以 # 开头";
    h_of_which() "which node is `h` of? Give it a table headed `node,h`" "`h` 是哪个节点的？请另列一张表头为 `node,h` 的表";
    empty_cell() "this row lacks a number; fill in its empty cell" "这一行缺少数值；请填上空着的单元格";
    thousands(cell, whole, decimals) "`{cell}` may be thousands or decimals; write `{whole}` or `{decimals}`" "`{cell}` 中的符号可能是千位分隔符，也可能是小数点；请写成 `{whole}` 或 `{decimals}`";
    grouped(cell) "write `{cell}` with no sign or space for thousands" "请去掉 `{cell}` 中的千位分隔符或空格";
    not_a_number(cell) "a number within ±10^11 is needed, not `{cell}`" "这里需要 ±10^11 以内的数，而不是 `{cell}`";
    open_quote() "a quote in this row is not closed; close it, or take it out" "这一行的引号没有闭合；请补上或删去";
    an_edge() "an edge such as [\"A\", \"B\", 3]" "一条边，如 [\"A\", \"B\", 3]";
    add_key(key, value) "add `{key} = {value}` to [graph]" "在 [graph] 中添加 `{key} = {value}`";

    // Asking of a puzzle
    no_boards() "there is no board; write one on each line" "没有棋盘；请每行写一个";
    other_tables(goal) "these tables do not serve the goal {goal}" "这些模式数据库不适用于目标 {goal}";
    needs_other_table(why) "{why}; give the graph a table of h for this goal, or search without one" "{why}；请为这个目标提供 h 值表，或不用启发函数搜索";
    bad_setting(setting) "--set takes NAME=VALUE, such as n=4, not `{setting}`" "--set 的格式是 名称=值，如 n=4，而不是 `{setting}`";
    interrupted() "the work was interrupted" "任务已中断";
    only_maps(name) "{name} searches only maps; try astar" "{name} 只能搜索地图；请改用 astar";
    no_use_for(option, strategy) "`{option}` does not combine with {strategy}, which has no use for it" "`{option}` 不能与 {strategy} 同用，该策略用不到它";
}

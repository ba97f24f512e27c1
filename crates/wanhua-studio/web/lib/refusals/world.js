// What is said of a world, its searches, its crowds and its race. `refusals.js` explains the templates.

export const message = [
  // Sessions
  ["entry {entry:word} of `{list}`: {error:message}", "`{list}` 的第 {entry} 项：{error}"],
  ["`{field:word}`: {error:parser}", "`{field}`：{error}"],
  ["the line is longer than {most} MiB; split it into several requests", "请求超过 {most} MiB；请分成几次"],
  ["a field of more than {most} cells is not given whole; name cells with `at`", "超过 {most} 格的距离场不能整个给出；请用 `at` 指定格子"],
  ["a map of {width} × {height} cells is too large to show whole; the most is 2048 × 2048 cells in all", "{width} × {height} 格的地图太大，无法完整显示；总共最多 2048 × 2048 格"],
  ["no built-in map is named `{name}`; send a file's content as `bytes`, in base64", "没有名为 `{name}` 的内置地图；文件的内容须以 base64 编码放在 `bytes` 中"],
  ["memory is running out; free the grids, indexes, searches and fields that are done with", "内存即将用尽；请释放不再使用的地图、索引、搜索和距离场"],
  ["the call was interrupted", "操作已中断"],

  // Maps and their edits
  ["a map of {width} × {height} cells is refused; each side must be from 1 to {most}", "地图不能是 {width} × {height} 格；边长必须在 1 到 {most} 之间"],
  ["a map of {width} × {height} cells needs {wanted} values, not {length}", "{width} × {height} 格的地图需要 {wanted} 个值，而不是 {length} 个"],
  ["cell {cell} costs {cost}; a cost must be from 0.001 to 1000000, or 0 or infinity for a wall", "格子 {cell} 的代价是 {cost}；代价必须在 0.001 到 1000000 之间，墙则用 0 或无穷大表示"],
  ["a cost of {cost} is out of range; it must be from 0.001 to 1000000 (for almost free, give 0.001; to bar a move, block its cell, leave out its link or price its kind as a wall)", "代价 {cost} 超出范围；必须在 0.001 到 1000000 之间（几乎没有代价请用 0.001；要禁止通行，请把格子设为墙、去掉传送门，或把该种地形定为墙）"],
  ["a step's cost of {cost} is out of range; it must be 0, or from 0.001 to 1000000 (to forbid the step, block it)", "单步代价 {cost} 超出范围；必须是 0，或在 0.001 到 1000000 之间（要禁止这一步，请把它堵住）"],
  ["cells {from} and {to} share no side; a rule is for a step across one, and a link joins any two cells", "格子 {from} 和 {to} 没有公共边；单步规则只用于跨过一条边的一步，连接任意两格请用传送门"],
  ["the height of cell {cell} is not a finite number", "格子 {cell} 的高度不是有限的数"],
  ["a kind is a whole number from 0 to 255, not {kind}", "地形种类必须是 0 到 255 的整数，不能是 {kind}"],
  ["the places in a list come to more than {most} cells; name each only once", "列表中的地点合计超过 {most} 格；每个地点请只写一次"],
  ["`moves` must be one of {known}, not `{name}`", "没有 `{name}` 这种走法；`moves` 可选的有 {known}"],
  ["unknown kind `{name}`, expected one of {known}", "没有 `{name}` 这种地图；可选的有 {known}"],
  ["`{option}` does not combine with the kind `{kind}`", "`{option}` 不能用于 `{kind}` 这种地图"],
  ["`{option}` is {value}; it must be a share from 0 to 1, such as 0.4", "`{option}` 是 {value}；必须是 0 到 1 之间的比例，如 0.4"],
  ["a room's side must be 1 or more", "房间的边长至少为 1"],

  // Searches
  ["unknown algo `{name}`, expected one of {known}", "没有名为 `{name}` 的策略；可选的有 {known}"],
  ["`{name}` is for puzzles and graphs, not maps; choose one of {known}", "`{name}` 只用于谜题和图，不能用于地图；可选的有 {known}"],
  ["`{option}` does not combine with `{other}`; it goes with `{owner}`", "`{option}` 不能与 `{other}` 同用；它只用于 `{owner}`"],
  ["`{algorithm}` does not combine with {option:feature}; use `auto`", "`{algorithm}` 不支持{option}；请改用 `auto`（自动）"],
  ["{option:feature} does not combine with hexagons; leave it out", "六边形地图不支持{option}；请去掉它"],
  ["`{option}` must be {wanted:wanted}", "`{option}` 必须是{wanted}"],
  ["{what:feature} is {value:word}; it must be 0 or more", "{what}是 {value}；必须大于或等于 0"],
  ["the map marks no start; give one", "地图上没有标出起点；请指定一个"],
  ["the map marks no goal; give one", "地图上没有标出终点；请指定一个"],
  ["the list of goals is empty; give at least one", "没有终点；请至少指定一个"],
  ["the navigator has no index for this unit yet; prepare the unit first, or use `auto`", "这种单位还没有导航索引；请先建立索引，或改用 `auto`（自动）"],
  ["{count:word} units are prepared beside the default one, which is the limit; call `unprepare` first", "除默认单位外，已为 {count} 种单位建立索引，达到上限；请先调用 `unprepare`"],
  ["a `turn_cost` of {cost} is out of range; it must be 0, or from 0.001 to 1000000", "`turn_cost` 的值 {cost} 超出范围；必须是 0，或在 0.001 到 1000000 之间"],
  ["a size of {size} is out of range; it must be from 1 to {most}", "体型 {size} 超出范围；必须在 1 到 {most} 之间"],
  ["a diagonal of {cost} is out of range; it must be from 1 to 2", "斜行代价 {cost} 超出范围；必须在 1 到 2 之间"],
  ["more than {most} cells are within reach of the goals; make `within` smaller", "终点周围可达的格子超过 {most} 个；请调小 `within`"],
  ["the cost overflows; a path may cost 1.7e10 and a field half that, so lower the costs", "代价溢出；路径的代价最多为 1.7e10，距离场为其一半，请调低代价"],
  ["there is not enough memory to search a map this large; free some, or set a budget of steps", "内存不足，无法搜索这么大的地图；请释放一些内存，或限定步数"],

  // Crowds
  ["a map of {width} × {height} cells is too large for a crowd; the most is {most} cells", "{width} × {height} 格的地图对人群来说太大；最多 {most} 格"],
  ["a crowd's agents do not take {what:feature}; use routes", "人群中的行人不支持{what}；请改用路线"],
  ["the cells cannot change their shape under agents; clear the crowds first", "地图上有人时不能改变格子的形状；请先清除人群"],
  ["the {end:end} of agent {agent}, {cell}, is outside the map", "{agent} 号行人的{end} {cell} 在地图之外"],
  ["the {end:end} of agent {agent}, {cell}, is in a wall", "{agent} 号行人的{end} {cell} 在墙内"],
  ["agent {agent} cannot stand on its {end:end}, {cell}: it is too large for the place, or the ground is forbidden to it", "{agent} 号行人无法站在{end} {cell}：体型太大，或不得进入那里的地形"],
  ["agents {first} and {second} have the same {end:end}, {cell}; each needs its own", "{first} 号和 {second} 号行人的{end}都是 {cell}；每人须各有一个"],
  ["a speed of {speed} is out of range; give a finite number of 0.000000001 or more, such as 0.5 or 2", "速度 {speed} 超出范围；必须是不小于 0.000000001 的有限数，如 0.5 或 2"],
  ["`period` does not combine with `speed`; give one of them, as period n is speed 1/n", "`period` 不能与 `speed` 同用；周期 n 就是速度 1/n，请只给出一个"],
  ["a crowd cannot move by `{crowd}` on a map of `{map}`, whose cells have another shape", "人群不能在 `{map}` 地图上按 `{crowd}` 行走，两者的格子形状不同"],
  ["a crowd's agents may have at most {most} different sizes and prices at once", "同一人群中，体型与地形代价的组合最多只能有 {most} 种"],
  ["cell {cell} is outside the map", "格子 {cell} 在地图之外"],
  ["cell {cell} cannot be blocked, as agent {agent} stands there", "{agent} 号行人正站在格子 {cell} 上，不能在此砌墙"],
  ["there is no agent {agent:word}", "没有 {agent} 号行人"],
  ["agent {agent} cannot step to {cell}, which is not a free cell next to it", "{agent} 号行人不能走到 {cell}：那不是相邻的空地"],
  ["agent {agent} cannot step to {cell}: the crowd's moves, its size, its prices or a rule on steps forbid it", "{agent} 号行人不能走到 {cell}：走法、体型、地形代价或单步规则不允许"],
  ["{agents:word} agents do not fit; the map has room for {room}", "容不下 {agents} 人；这张地图最多容纳 {room} 人"],

  // The race
  ["there is no race; begin one with `race_start`", "灯赛尚未开始；请先用 `race_start` 开始一场"],
  ["the walls cannot change during a race; set a barrier, or end it with `race_stop`", "灯赛期间不能改动墙；请设路障，或用 `race_stop` 结束比赛"],
  ["the map marks no start; give one or more gates in `from`", "地图上没有标出起点；请在 `from` 中给出至少一个门"],
  ["the map marks no goal; give one in `to`", "地图上没有标出终点；请在 `to` 中给出一个"],
  ["`lanterns` must be from 1 to {most}", "灯数 `lanterns` 必须在 1 到 {most} 之间"],
  ["races do not combine with {what:feature}; use a map without them", "灯赛不支持{what}；请换一张不含这些内容的地图"],
  ["agent {agent} has no path from {cell} to the goal", "{agent} 号灯从 {cell} 无路可达终点"],
  ["a barrier on {cell} is refused: {reason:barrier}", "不能在 {cell} 设路障：{reason}"],
];

/** What a map or a search may have. */
export const feature = [
  ["hexagons", "六边形格子"],
  ["rules on steps", "单步规则（薄墙、单行道等）"],
  ["terrain costs", "地形代价"],
  ["prices", "按地形种类设定的代价"],
  ["surcharges", "附加代价"],
  ["`avoid` or surcharges", "`avoid` 或附加代价"],
  ["a diagonal of 2", "代价为 2 的斜行"],
  ["a `size` above 1", "大于 1 的 `size`"],
  ["a chosen heuristic or tie rule", "自选的启发函数或平局规则"],
  ["a movement budget", "移动力"],
  ["slicing", "分段搜索"],
  ["`{option:word}`", "`{option}`"],
];

export const wanted = [
  ["1 or more", "大于或等于 1 的数"],
  ["1 or more for a crowd's tick", "大于或等于 1 的数，人群才能行动"],
  ["a whole number from 0 to 4294967295", "0 到 4294967295 的整数"],
  ["a whole number, 0 or more", "非负整数"],
  ["a number", "一个数"],
  ["true or false", "true 或 false"],
  ["manhattan, octile, euclidean, chebyshev or zero", "manhattan、octile、euclidean、chebyshev 或 zero"],
  ["newest, oldest, least-h or by-name", "newest、oldest、least-h 或 by-name"],
];

export const end = [
  ["start", "起点"],
  ["goal", "终点"],
];

export const barrier = [
  ["the lantern has none left", "这盏灯的路障已用完"],
  ["the cell is not empty", "格子不是空的"],
  ["it would seal a lantern off from the goal", "这会使某盏灯无路可达终点"],
];

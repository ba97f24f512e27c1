import { words } from "studio/lib/words.js";

export const t = words({
  board: ["The crowd", "人群"],
  wall: ["Draw walls", "砌墙"],
  erase: ["Erase", "拆墙"],
  call: ["Call them", "召集"],
  wallHint: ["Drag to draw a wall, and the crowd flows round it. Shift and drag to pan.", "拖动即可砌墙，人群会绕墙而行。按住 Shift 拖动可平移。"],
  eraseHint: ["Drag over a wall to take it down.", "在墙上拖动即可拆除。"],
  callHint: ["Click or drag, and everyone gathers there.", "点击或拖动，所有人都会聚拢过来。"],
  dismiss: ["Let them go", "解散"],
  clear: ["Clear walls", "清除所有墙"],
  again: ["Start again", "重新开始"],
  people: ["People", "人数"],
  left: ["From the left", "从左边出发"],
  right: ["From the right", "从右边出发"],
  counts: ["{moved} walking · {trips} crossings", "{moved} 人在走 · 已穿行 {trips} 次"],
  walking: ["On the way", "途中"],
  home: ["On its goal", "已到终点"],
  agents: ["{agents} agents", "共 {agents} 人"],
  arrivals: ["{arrived} of {agents} agents are on their goals", "{agents} 人中已有 {arrived} 人到达终点"],
});

// A search's step and a heuristic's audit, in words.

import { h } from "studio/lib/dom.js";
import { say } from "studio/lib/story.js";
import { number, words } from "studio/lib/words.js";
import { amount } from "studio/views/puzzles/study.js";
import { costs } from "studio/views/puzzles/tree.js";

/** @import { State, Study } from "studio/views/puzzles/study.js" */

const t = words({
  audit: ["Audit", "启发函数检验"],
  tooLarge: ["There are too many states to audit here. Try “wanhua puzzle audit”.", "状态太多，无法在此检验。请使用“wanhua puzzle audit”。"],
  over: ["{state}: h is {h}, but the true cost is {cost}", "{state}：h 为 {h}，实际代价只有 {cost}"],
  fall: ["{from} → {to}: h falls from {before} to {after} at a cost of {cost}", "{from} → {to}：h 从 {before} 降到 {after}，代价只有 {cost}"],
  start: ["The start is in OPEN.", "初始状态进入 OPEN 表。"],
  expanded: ["Expand {node}.", "扩展 {node}。"],
  reached: ["{node} is a goal.", "{node} 是目标。"],
  "cut-off": ["{node} is at the bound.", "{node} 已到界限。"],
  replaced: ["Drop {node}, which is in CLOSED.", "{node} 已在 CLOSED 表中，丢弃。"],
  meet: ["The searches meet at {node}.", "两个方向在 {node} 相遇。"],
  current: ["current", "当前"],
  isStart: ["start", "起点"],
  goal: ["goal", "目标"],
  high: ["h too high", "h 高估"],
  falls: ["h falls too fast", "h 下降过快"],
});

/** @param {Study} study @param {(state?: State) => void} point lights a counterexample in the diagrams */
export function audit({ audit, states }, point) {
  const title = h("h2", {}, t("audit"));
  if (!audit) return [title, h("p", { class: "faint" }, t("tooLarge"))];
  /** @param {State} state @param {string} text */
  const item = (state, text) => {
    const [on, off] = [() => point(state), () => point()];
    return h("li", { tabindex: 0, title: say(state.text), onpointerenter: on, onfocus: on, onpointerleave: off, onblur: off }, text);
  };
  const overestimates = audit.overestimates.map((at) => states[at]).map((state) =>
    item(state, t("over", { state: state.label, h: amount(state.h), cost: amount(state.overestimates ?? 0) })));
  const falls = audit.inconsistencies.map(({ from, to, cost }) =>
    item(states[from], t("fall", {
      from: states[from].label,
      to: states[to].label,
      before: amount(states[from].h),
      after: amount(states[to].h),
      cost: amount(cost),
    })));
  return [
    title,
    h("p", { class: "faint" }, say(audit.scope)),
    h("p", { class: audit.admissible ? "sound" : "unsound" }, say(audit.admissibility)),
    h("ul", {}, ...overestimates),
    h("p", { class: audit.consistent ? "sound" : "unsound" }, say(audit.consistency)),
    h("ul", {}, ...falls),
  ];
}

/** What a step did, and the lists after it. @param {Study} study @param {number} step */
export function commentary({ algo, states, summary, informed, order, tree: { nodes, steps } }, step) {
  const { taken, open, closed } = steps[step];
  /** @param {number} at */
  const name = (at) => states[nodes[at].state].label;
  const fate = taken === null ? null : nodes[taken].fate;
  const act = fate === "reached" && algo === "bidirectional" ? "meet" : fate;
  const did = taken === null || act === null ? t("start") : t(act, { node: name(taken) });
  const remark = step === steps.length - 1 ? summary.map(say).join(" ") : say(order);
  /** @param {number} at */
  const chip = (at) => h("span", { class: "chip" }, name(at), h("small", {}, costs(nodes[at], informed)));
  /** @type {(title: string, list: number[]) => HTMLElement} */
  const row = (title, list) => h(
    "div",
    { class: "list", "data-list": title, tabindex: 0, role: "group", "aria-label": title },
    h("span", { class: "faint" }, `${title} (${number(list.length)})`),
    ...list.map(chip),
  );
  return [h("p", { class: "did" }, h("b", {}, did), ` ${remark}`), row("OPEN", open), row("CLOSED", closed)];
}

export function legend() {
  const keys = { current: t("current"), open: "OPEN", closed: "CLOSED", start: t("isStart"), goal: t("goal"), high: t("high"), falls: t("falls") };
  return h("p", { class: "legend faint" }, ...Object.entries(keys).map(([key, text]) => h("span", { "data-key": key }, text)));
}

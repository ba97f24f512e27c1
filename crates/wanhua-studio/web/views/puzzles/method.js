// The controls that choose a search: its strategy, its heuristic and a course's conventions.

import { checked, isText } from "studio/lib/checks.js";
import { button, field, select } from "studio/lib/controls.js";
import { h } from "studio/lib/dom.js";
import { attempt, Refusal } from "studio/lib/notice.js";
import { language, words } from "studio/lib/words.js";

/** @import { Check } from "studio/lib/checks.js" */

const t = words({
  strategy: ["Strategy", "策略"],
  heuristic: ["Heuristic", "启发函数"],
  depth: ["Depth", "深度"],
  weight: ["Weight", "权重"],
  width: ["Width", "束宽"],
  textbook: ["Textbook", "教材"],
  repeats: ["Repeats", "重复状态"],
  ties: ["Ties", "平局"],
  goal_test: ["Goal test", "目标测试"],
  more: ["Options", "选项"],
  usual: ["default", "默认"],
  whole: ["{what} must be a whole number from {min} to {max}.", "{what}必须是 {min} 到 {max} 的整数。"],
  real: ["{what} must be a number from {min} to {max}.", "{what}必须是 {min} 到 {max} 的数。"],
});
/** The number that a strategy takes. */
const NUMBERS = /** @type {const} */ ([
  { name: "depth", algo: "bounded-dfs", first: "20", min: 0, step: 1 },
  { name: "weight", algo: "weighted-astar", first: "2", min: 1, step: "any" },
  { name: "width", algo: "beam", first: "2", min: 1, step: 1 },
]);
const LARGEST = 1_000_000;
const CONVENTIONS = /** @type {const} */ (["textbook", "repeats", "ties", "goal_test"]);
/** In English, a value is called as on the command line. */
const CHINESE = new Map(Object.entries({
  closed: "生成时查重", expanded: "取出时查重", ancestors: "只查祖先", none: "不查重",
  newest: "新者优先", oldest: "旧者优先", "least-h": "h 小者优先", "by-name": "按名称",
  expansion: "取出时", generation: "生成时",
}));

export class MethodControls {
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  #inputs = new Map();
  #algo;
  /** The name of the heuristic that the user chose, or empty for the puzzle's first. */
  heuristic;
  #heuristics;

  /**
   * Throws if the kept values are unsound.
   * @param {any} kept @param {import("studio/lib/solver.js").Catalogue} catalogue @param {() => unknown} onChange
   */
  constructor(kept, { algos, algo_names: names, options }, onChange) {
    /** @type {[string, string, Check][]} */
    const parts = [["algo", "astar", (algo) => algos.includes(algo)], ["heuristic", "", isText]];
    for (const { name, first } of NUMBERS) parts.push([name, first, (value) => isText(value) || typeof value === "number"]);
    for (const name of CONVENTIONS) parts.push([name, "", (value) => value === "" || options[name].includes(value)]);
    const firsts = Object.fromEntries(parts.map(([name, first]) => [name, first]));
    const values = checked(firsts, kept ?? null, Object.fromEntries(parts.map(([name, , check]) => [name, check])));

    const numbers = NUMBERS.map(({ name, min, step }) => {
      const input = h("input", { type: "number", required: true, min, max: LARGEST, step, value: values[name] });
      input.onchange = () => attempt(input, onChange);
      this.#inputs.set(name, input);
      return field(t(name), input);
    });
    const showNumber = () => NUMBERS.forEach(({ algo }, at) => (numbers[at].hidden = algo !== this.#algo.value));
    this.#algo = select(algos.map((algo, at) => [algo, names[at][language]]), values.algo, () => {
      showNumber();
      return onChange();
    });
    showNumber();
    this.heuristic = values.heuristic;
    this.#heuristics = select([], "", (name) => {
      this.heuristic = name;
      return onChange();
    });
    const conventions = CONVENTIONS.map((name) => {
      const named = options[name].map((value) => /** @type {const} */ ([value, (language === "zh" && CHINESE.get(value)) || value]));
      const list = select([["", t("usual")], ...named], values[name], onChange);
      this.#inputs.set(name, list);
      return field(t(name), list);
    });
    const isSet = CONVENTIONS.some((name) => values[name]);
    const more = button(t("more"), () => (more.ariaExpanded = String(more.ariaExpanded !== "true")), { class: "more", "aria-expanded": String(isSet) });
    this.element = h(
      "div",
      { class: "toolbar method" },
      field(t("strategy"), this.#algo),
      ...numbers,
      field(t("heuristic"), this.#heuristics),
      more,
      h("div", { class: "conventions" }, ...conventions),
    );
  }

  /** What each control holds, as text. @returns {Record<string, string>} */
  get values() {
    const others = [...this.#inputs].map(([name, { value }]) => [name, value]);
    return { algo: this.#algo.value, heuristic: this.heuristic, ...Object.fromEntries(others) };
  }

  /** The `method` of a request, with only the number that its strategy takes. Throws if that is out of range. */
  get request() {
    const { values } = this;
    /** @type {Record<string, string | number>} */
    const method = Object.fromEntries(["algo", "heuristic", ...CONVENTIONS].filter((name) => values[name]).map((name) => [name, values[name]]));
    const number = NUMBERS.find(({ algo }) => algo === values.algo);
    if (!number) return method;
    const { name, min, step } = number;
    if (!this.#inputs.get(name)?.validity.valid) throw new Refusal(t(step === 1 ? "whole" : "real", { what: t(name), min, max: LARGEST }));
    return { ...method, [name]: Number(values[name]) };
  }

  /** @param {import("studio/views/puzzles/study.js").Study} study */
  showHeuristics({ heuristics, heuristic }) {
    this.#heuristics.replaceChildren(...heuristics.map((name) => new Option(name, name, false, name === heuristic)));
  }
}

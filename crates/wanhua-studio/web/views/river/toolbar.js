// River's controls: which puzzle, its boards, and whether to watch or to play.

import { button, field, group, select } from "studio/lib/controls.js";
import { h } from "studio/lib/dom.js";
import { attempt } from "studio/lib/notice.js";
import { say } from "studio/lib/story.js";
import { words } from "studio/lib/words.js";
import { OWN } from "studio/views/river/game.js";

/** @import { Game } from "studio/views/river/game.js" */

const t = words({
  puzzle: ["Puzzle", "谜题"],
  own: ["From the editor", "编辑器中的谜题"],
  start: ["Board", "棋盘"],
  goal: ["Goal", "目标"],
  inOrder: ["in order", "按顺序"],
  watch: ["Watch", "看解法"],
  byHand: ["Play by hand", "自己玩"],
  best: ["Show a best path", "改看最优解"],
});
const ANIMATED = ["crossing", "tiles", "board"];
const EXAMPLES = ["413/205", "813/402/765", "5 1 3 4/9 2 7 8/13 6 10 11/0 14 15 12", "1 2 3 4 5/6 12 7 9 10/11 17 8 13 15/16 0 18 14 20/21 22 23 19 24"];

export class Toolbar {
  #picker;
  #modes;
  #best;
  #start = h("input", { type: "text", list: "river-boards", spellcheck: "false" });
  #goal = h("input", { type: "text", placeholder: t("inOrder"), spellcheck: "false" });
  #boards = h(
    "div",
    { class: "boards" },
    field(t("start"), this.#start),
    field(t("goal"), this.#goal),
    h("datalist", { id: "river-boards" }, ...EXAMPLES.map((value) => h("option", { value }))),
  );

  /** @param {import("studio/lib/solver.js").Catalogue} catalogue @param {(changes: Partial<Game>) => Promise<void>} change */
  constructor({ puzzles }, change) {
    const names = puzzles.filter(({ kind }) => ANIMATED.includes(kind)).map(({ name, title }) => /** @type {const} */ ([name, say(title)]));
    this.#picker = select([...names, [OWN, t("own")]], "", (name) => change({ name, method: null, moves: [] }));
    this.#modes = [false, true].map((byHand) => button(t(byHand ? "byHand" : "watch"), () => change({ byHand, ...this.#typed() })));
    this.#best = button(t("best"), () => change({ method: null }));
    for (const input of [this.#start, this.#goal]) {
      input.onchange = () => attempt(input, () => {
        // Until `show` says that the engine took it.
        input.ariaInvalid = "true";
        return change({ ...this.#typed(), moves: [] });
      });
    }
    this.element = h("div", { class: "toolbar" }, field(t("puzzle"), this.#picker), this.#boards, group(...this.#modes), this.#best);
  }

  #typed() {
    return { start: this.#start.value, goal: this.#goal.value };
  }

  /** @param {Game} game */
  show({ name, start, goal, own, method, byHand }) {
    this.#picker.value = name;
    this.#picker.options[this.#picker.length - 1].hidden = own === null;
    Object.assign(this.#start, { value: start, ariaInvalid: null });
    Object.assign(this.#goal, { value: goal, ariaInvalid: null });
    this.#boards.hidden = name !== "tiles";
    this.#best.hidden = byHand || !method;
    this.#modes.forEach((mode, at) => (mode.ariaPressed = String(at === Number(byHand))));
  }
}

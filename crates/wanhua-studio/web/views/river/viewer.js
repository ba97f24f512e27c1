// A story on its stage, with its steps in words beside it and the player below.

import { button } from "studio/lib/controls.js";
import { h } from "studio/lib/dom.js";
import { Player } from "studio/lib/player.js";
import { say } from "studio/lib/story.js";
import { words } from "studio/lib/words.js";
import { MOST_TRAVELLERS, crossing } from "studio/views/river/crossing.js";
import { pieces } from "studio/views/river/pieces.js";
import { plain } from "studio/views/river/plain.js";
import { tiles } from "studio/views/river/tiles.js";

/** @import { Story } from "studio/lib/story.js" */
/** @import { Hand } from "studio/views/river/stage.js" */

const t = words({
  untitled: ["A puzzle", "谜题"],
  begin: ["Press Play, or go a step at a time.", "点击播放，或逐步查看。"],
  steps: ["Step by step", "步骤"],
  noSteps: ["No moves yet.", "还没有走。"],
  costing: ["{text} (cost {cost})", "{text}（代价 {cost}）"],
  solved: ["Solved. Steps: {steps}. Cost: {cost}. ", "完成！共 {steps} 步，总代价 {cost}。"],
});

export class Viewer {
  stage = plain();
  /** @type {Story | undefined} */
  story;
  #scene = h("div", { class: "scene" });
  #status = h("p", { class: "status card", role: "status" });
  #title = h("h2");
  #about = h("p", { class: "faint" });
  #facts = h("p", { class: "facts" });
  #telling = h("ol", { "data-empty": t("noSteps") });
  #step = -1;
  #stage = h("div", { class: "stage" });
  /** Under the telling, for the moves that a person may make. */
  footer = h("div", { class: "choices" });
  /** What the status line says when there is nothing else to say. */
  #idle = "";
  /** What it says before the first step. */
  #note = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.player = new Player(root, { onSeek: (position) => this.#draw(position) });
    const rules = h("section", { class: "card" }, this.#title, this.#about, this.#facts);
    const telling = h("section", { class: "card telling" }, h("h2", {}, t("steps")), this.#telling, this.footer);
    this.#stage.append(this.#scene, h("aside", { class: "side" }, rules, telling));
    root.append(this.#stage, this.player.element);
  }

  /** Sets the stage for a puzzle. @param {Story} story @param {Hand} [hand] @param {string} note */
  open(story, hand, note = t("begin")) {
    const travellers = story.travellers.reduce((sum, { count }) => sum + count, 0);
    if (story.goal) this.stage = tiles(story.goal, story.width, hand);
    else if (story.pieces.length) this.stage = pieces(story, hand);
    else this.stage = travellers > 0 && travellers <= MOST_TRAVELLERS ? crossing(story, hand) : plain();
    this.#idle = (hand && this.stage.help) ?? "";
    this.#note = note;
    this.#stage.inert = false;
    this.#scene.replaceChildren(this.#status, this.stage.element);
    this.#title.textContent = say(story.title) || t("untitled");
    this.#about.textContent = say(story.about);
    this.#facts.textContent = story.facts.map(say).join(" ");
    this.player.speed = this.stage.speed;
    this.tell(story, hand ? story.steps.length : 0);
  }

  /** Dims the picture, and drops its steps and its verdict, until the next `open`. */
  putAside() {
    this.story = undefined;
    this.#stage.inert = true;
    this.#telling.replaceChildren();
    this.player.pause();
    this.player.setLength(0);
    this.announce("");
  }

  /** Takes other moves in the same puzzle. @param {Story} story @param {number} position */
  tell(story, position) {
    [this.story, this.#step] = [story, -1];
    const costsDiffer = story.steps.some(({ cost }) => cost !== 1);
    this.#telling.replaceChildren();
    for (const [at, { text, cost }] of story.steps.entries()) {
      const words = costsDiffer ? t("costing", { text: say(text), cost }) : say(text);
      this.#telling.append(h("li", {}, button(words, () => this.rest(at + 1))));
    }
    this.player.setLength(story.steps.length);
    this.rest(position);
  }

  /** Stops at a position, by default the end of the move under way. */
  rest(position = Math.ceil(this.player.position)) {
    this.player.pause();
    this.player.seek(position);
  }

  /** With no text, it says how things stand. @param {string} text @param {"" | "refused" | "hint"} kind */
  announce(text = this.#standing(), kind = "") {
    this.#status.dataset.kind = kind;
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }

  #standing() {
    if (!this.story) return "";
    const [{ steps, cost, solved, verdict }, { position }] = [this.story, this.player];
    if (position === steps.length && verdict) return (solved ? t("solved", { steps: steps.length, cost }) : "") + say(verdict);
    const step = steps[Math.ceil(position) - 1];
    return this.#idle || (step ? say(step.text) : this.#note);
  }

  /** @param {number} position */
  #draw(position) {
    if (!this.story) return;
    const { start, steps } = this.story;
    const done = Math.floor(position);
    const from = steps[done - 1]?.to ?? start;
    this.stage.draw(from, steps[done]?.to ?? from, position - done);

    const current = Math.ceil(position) - 1;
    this.footer.hidden = done < steps.length;
    this.announce();
    if (current === this.#step) return;
    const items = this.#telling.children;
    items[this.#step]?.removeAttribute("aria-current");
    this.#step = current;
    items[current]?.setAttribute("aria-current", "step");
    if (items[current]) this.#reveal(items[current]);
  }

  /** Scrolls only the list, since on a phone the page would scroll the picture away. @param {Element} item */
  #reveal(item) {
    const [list, { top, bottom }] = [this.#telling.getBoundingClientRect(), item.getBoundingClientRect()];
    this.#telling.scrollTop += Math.min(0, top - list.top) + Math.max(0, bottom - list.bottom);
  }
}

// The engine, as River and Puzzles ask it: with a button that ends a long search.

import { button } from "studio/lib/controls.js";
import { Refusal } from "studio/lib/notice.js";
import { translate } from "studio/lib/refusals.js";
import { say } from "studio/lib/story.js";
import { words } from "studio/lib/words.js";

/** @import { Text } from "studio/lib/story.js" */

const t = words({ cancel: ["Cancel", "取消"] });
/** Most replies come sooner, and need no button. */
const PATIENCE_MS = 400;

/**
 * The reply of `puzzle_list`.
 * @typedef {object} Catalogue
 * @property {{name: string, title: Text, kind: string, toml: string}[]} puzzles
 * @property {string[]} algos
 * @property {Text[]} algo_names
 * @property {Record<string, string[]>} options the values that each convention may take
 */

/** A refusal of a puzzle's text, or of what was asked of it. */
export class Mistake extends Refusal {
  /** @param {{text: Text, loaded: boolean, format: string, line?: number, column?: number, span?: [number, number]}} reply */
  constructor(reply) {
    const { text } = reply;
    // What the search itself refuses has no Chinese from the engine.
    super(text.zh === text.en ? translate(text.en) : say(text));
    this.reply = reply;
  }
}

export class Solver {
  #engine;
  #open = 0;
  cancel = button(t("cancel"), () => this.#engine.restart(), { hidden: true });

  /** @param {import("studio/lib/engine.js").Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** Throws a `Mistake`, or `Cancelled`. @param {{op: string} & Record<string, unknown>} request */
  async ask(request) {
    const timer = setTimeout(() => (this.cancel.hidden = false), PATIENCE_MS);
    this.#open++;
    try {
      const reply = await this.#engine.ask(request);
      if (reply.status === "mistake") throw new Mistake(reply);
      return reply;
    } finally {
      clearTimeout(timer);
      if (--this.#open === 0) this.cancel.hidden = true;
    }
  }
}

// Steps of undo and redo, with their buttons and keys.

import { group, iconButton } from "studio/lib/controls.js";
import { onKeys } from "studio/lib/keys.js";
import { attempt } from "studio/lib/notice.js";
import { words } from "studio/lib/words.js";

const t = words({
  undo: ["Undo (Ctrl+Z)", "撤销 (Ctrl+Z)"],
  redo: ["Redo (Ctrl+Y)", "重做 (Ctrl+Y)"],
});
const MOST_STEPS = 200;

/** @template State a value that is never changed once it is here */
export class History {
  #states;
  #at = 0;
  #undo = iconButton(t("undo"), "M9 4L2 10l7 6v-5h5a4 4 0 0 1 0 8h-3v2h3a6 6 0 0 0 0-12H9z", () => this.#travel(-1));
  #redo = iconButton(t("redo"), "M15 4l7 6-7 6v-5h-5a4 4 0 0 0 0 8h3v2h-3a6 6 0 0 1 0-12h5z", () => this.#travel(1));
  element = group(this.#undo, this.#redo);
  #restore;
  #queue;

  /**
   * @param {HTMLElement} root the view, whose keys it takes
   * @param {State} first what the view has begun with, kept work included @param {(state: State) => unknown} restore
   * @param {import("studio/lib/queue.js").Queue} [queue] for a view whose changes wait their turn there
   */
  constructor(root, first, restore, queue) {
    this.#states = [first];
    this.#restore = restore;
    this.#queue = queue;
    // A button may still be disabled, while the change that would enable it waits in the queue.
    const [undo, redo] = [-1, 1].map((steps) => () => attempt(null, () => this.#travel(steps)));
    onKeys(root, { "Ctrl+z": undo, "Ctrl+Z": redo, "Ctrl+y": redo });
    this.#show();
  }

  get current() {
    return this.#states[this.#at];
  }

  /** @param {State} state */
  push(state) {
    this.#states = [...this.#states.slice(0, this.#at + 1), state].slice(-MOST_STEPS);
    this.#at = this.#states.length - 1;
    this.#show();
  }

  /** @param {number} steps */
  #travel(steps) {
    const travel = async () => {
      if (!(this.#at + steps in this.#states)) return;
      this.#at += steps;
      this.#show();
      await this.#restore(this.current);
    };
    return this.#queue?.run(travel) ?? travel();
  }

  #show() {
    this.#undo.disabled = this.#at === 0;
    this.#redo.disabled = this.#at === this.#states.length - 1;
  }
}

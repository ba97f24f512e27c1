// Any other puzzle: its state in words and the value of each variable.

import { h } from "studio/lib/dom.js";
import { say } from "studio/lib/story.js";

/** @returns {import("studio/views/river/stage.js").Stage} */
export function plain() {
  const element = h("div", { class: "picture plain" });
  return {
    element,
    speed: 1,
    draw(from, to, fraction) {
      const { label, text, scene } = fraction < 0.5 ? from : to;
      const cards = (scene.variables ?? []).map(([name, value], at) => {
        const changes = fraction > 0 && from.scene.variables?.[at][1] !== to.scene.variables?.[at][1];
        return h("div", { class: changes ? "card changing" : "card" }, h("dt", {}, name), h("dd", {}, value));
      });
      // A state with no words of its own is told by its variables alone.
      element.replaceChildren(h("p", {}, cards.length && say(text) === label ? "" : say(text)), h("dl", {}, ...cards));
    },
  };
}

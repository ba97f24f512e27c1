// The pseudocode with its current line lit, and OPEN and CLOSED.

import { h } from "studio/lib/dom.js";
import { AT_BOUND, BEGUN, BEYOND, DISCARDED, EXPANDED, IMPROVED, OPENED, REACHED, REOPENED } from "studio/views/maze/tape.js";
import { t } from "studio/views/maze/words.js";

const ROWS = 14;
/** Stands for the end of a search that found nothing. */
const FAILED = -1;

/** @typedef {import("studio/views/maze/words.js").Word} Word */
/** @type {Record<string, [number, Word, ...number[]][]>} Each line's indent, words, and the events that light it. */
const LISTINGS = {
  graph: [
    [0, "begin", BEGUN],
    [0, "loop"],
    [1, "take", EXPANDED],
    [1, "test", REACHED],
    [1, "bound", AT_BOUND],
    [1, "each"],
    [2, "isNew", OPENED],
    [2, "isBetter", IMPROVED, REOPENED],
    [2, "drop", DISCARDED],
    [0, "fail", FAILED],
  ],
  deepening: [
    [0, "round", BEGUN],
    [1, "loop"],
    [2, "pop", EXPANDED],
    [2, "test", REACHED],
    [2, "bound", AT_BOUND],
    [2, "each"],
    [3, "onWay", DISCARDED],
    [3, "beyond", BEYOND],
    [3, "push", OPENED],
    [0, "fail", FAILED],
  ],
  climb: [
    [0, "stand", BEGUN],
    [0, "climb"],
    [1, "test", REACHED],
    [1, "look", EXPANDED],
    [1, "lowest", OPENED],
    [1, "others", DISCARDED],
    [1, "stuck", FAILED],
  ],
};

export class Inspector {
  #title = h("h2");
  #code = h("ol", { class: "code" });
  #open = h("tbody");
  #closed = h("tbody");
  element = h(
    "aside",
    { class: "side" },
    h("section", { class: "card" }, this.#title, this.#code),
    h("section", { class: "card lists" }, list("open", this.#open), list("closed", this.#closed)),
    h(
      "p",
      { class: "legend" },
      ...(/** @type {const} */ (["start", "goal", "way", "wall", "rough"])).map((name) => swatch(name, t(name))),
    ),
  );

  /** @param {import("studio/views/maze/pane.js").Pane} pane @param {import("studio/views/maze/ground.js").Ground} ground */
  show({ algo, tape }, ground) {
    this.#title.textContent = t(algo);
    const routine = tape?.traced.routine ?? "graph";
    const gaveUp = tape?.traced.status === "unreachable" || (routine === "climb" && tape?.traced.cost === null);
    const now = tape?.isOver && gaveUp ? FAILED : tape?.kinds[tape.position - 1];
    const lines = LISTINGS[routine].filter(([, word]) => word !== "bound" || /bounded|iddfs/.test(algo));
    this.#code.replaceChildren(
      ...lines.map(([indent, word, ...kinds]) => {
        const isLit = now !== undefined && kinds.includes(now);
        return h("li", { style: `--indent: ${indent}`, "aria-current": isLit && "step" }, t(word));
      }),
    );
    /** @param {number} event */
    const row = (event) => {
      const values = tape ? [tape.g[event], tape.h[event], tape.f(event)] : [];
      const texts = values.map((value) => value.toFixed(value < 1000 ? 1 : 0));
      return h("tr", {}, ...[ground.name(tape?.cells[event] ?? 0), ...texts].map((text) => h("td", {}, text)));
    };
    this.#open.replaceChildren(...(tape?.firstOpen(ROWS) ?? []).map(row));
    this.#closed.replaceChildren(...(tape?.lastClosed(ROWS) ?? []).map(row));
  }
}

/** @param {string} name @param {HTMLElement} body */
function list(name, body) {
  const headings = h("tr", {}, ...[t("cell"), "g", "h", "f"].map((text) => h("th", {}, text)));
  const title = h("h2", {}, swatch(name, name.toUpperCase()));
  return h("div", { class: `list-${name}` }, title, h("table", {}, h("thead", {}, headings), body));
}

/** @param {string} name @param {string} label */
export function swatch(name, label) {
  return h("span", { class: "swatch", "data-of": name }, label);
}

// The replay of `wanhua race -o`.

import { h } from "studio/lib/dom.js";
import { groundOfRows } from "studio/lib/ground.js";
import { Player } from "studio/lib/player.js";
import { RaceRenderer } from "studio/views/race/renderer.js";
import { entrants, Standings } from "studio/views/race/standings.js";
import { t } from "studio/views/race/words.js";

const ROUNDS_A_SECOND = 9;

/**
 * @param {HTMLElement} root
 * @param {{rows: string[], gates: string[], fade: number, rounds: import("studio/views/race/renderer.js").Round[]}} recording
 */
export function replay(root, { rows, gates, fade, rounds }) {
  const race = { rounds, fade, entrants: entrants(gates), player: null };
  const [renderer, standings] = [new RaceRenderer(groundOfRows(rows), { label: t("board") }), new Standings()];
  /** @param {number} position */
  const onSeek = (position) => {
    renderer.show(race, position);
    standings.show(race, Math.floor(position));
  };
  const player = new Player(root, { speed: ROUNDS_A_SECOND, onSeek });
  root.append(h("div", { class: "stage" }, h("div", { class: "scene" }, renderer.board.element), standings.element), player.element);
  player.setLength(rounds.length - 1);
  player.seek(0);
}

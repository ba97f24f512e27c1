// The replay of a plan or of a lifelong run, with its goals and figures.

import { h } from "studio/lib/dom.js";
import { MUD } from "studio/lib/ground.js";
import { Player } from "studio/lib/player.js";
import { colour } from "studio/lib/theme.js";
import { key, layOut, TICKS_A_SECOND } from "studio/views/crowd/layout.js";
import { Recording } from "studio/views/crowd/recording.js";
import { CrowdRenderer } from "studio/views/crowd/renderer.js";
import { t } from "studio/views/crowd/words.js";

/** In a larger crowd, only the agent that was last pointed at has a line to its goal. */
const MOST_LINES = 12;
/** How far from an agent the pointer may be, in CSS pixels. */
const REACH = 16;

/** @param {HTMLElement} root @param {import("studio/views/crowd/recording.js").Recorded} recorded */
export function replay(root, recorded) {
  const recording = new Recording(recorded);
  const [{ agents }, isPlan] = [recording, recorded.goals !== null];
  /** @type {number | undefined} */
  let followed;
  /** @param {number} agent @param {number} tick */
  const isWalking = (agent, tick) => recording.cell(agent, tick) !== recording.goal(agent, tick);
  const renderer = new CrowdRenderer(
    { frame: (tick) => recording.frame(tick), isLit: isWalking, size: () => 1, under: drawGoals },
    { label: t("board"), onHover },
  );
  const [counts, hint] = [h("span", { class: "counts" }), h("span", { class: "faint" }, t("pointHint"))];
  const player = new Player(root, { speed: Math.min(TICKS_A_SECOND, 1 + recorded.moves.length / 8), onSeek });

  /** @param {number} position */
  function onSeek(position) {
    const tick = Math.floor(position);
    counts.textContent = isPlan
      ? t("arrivals", { arrived: agents.filter((agent) => !isWalking(agent, tick)).length, agents: agents.length })
      : t("reached", { goals: agents.reduce((sum, agent) => sum + recording.reached(agent, tick), 0), agents: agents.length });
    if (followed !== undefined) hint.textContent = t("followed", { agent: String(followed) });
    renderer.show(position);
  }

  /** @param {number[] | null} cell */
  function onHover(cell) {
    if (!cell) return;
    let least = Math.max(1, REACH / renderer.board.scale);
    for (const agent of agents) {
      const [x, y] = recording.point(recording.cell(agent, Math.floor(player.position)));
      const distance = Math.hypot(x - cell[0], y - cell[1]);
      if (distance < least) [followed, least] = [agent, distance];
    }
    player.seek(player.position);
  }

  /** @param {CanvasRenderingContext2D} context @param {number} tick */
  function drawGoals(context, tick) {
    const pixel = 1 / renderer.board.scale;
    Object.assign(context, { strokeStyle: colour("goal"), lineWidth: Math.max(0.06, pixel) });
    for (const agent of agents) {
      const [x, y] = recording.point(recording.goal(agent, tick));
      const side = agent === followed ? Math.max(0.9, 12 * pixel) : 0.84;
      context.globalAlpha = agent === followed || agents.length <= MOST_LINES ? 1 : 0.5;
      context.strokeRect(x + 0.5 - side / 2, y + 0.5 - side / 2, side, side);
      if (context.globalAlpha < 1) continue;
      const [fromX, fromY] = renderer.placeOf(agent);
      context.beginPath();
      context.moveTo(fromX + 0.5, fromY + 0.5);
      context.lineTo(x + 0.5, y + 0.5);
      context.setLineDash([4 * pixel, 4 * pixel]);
      context.stroke();
      context.setLineDash([]);
    }
    context.globalAlpha = 1;
  }

  const keys = [
    key("lit", t("walking")),
    isPlan && key("ink", t("home")),
    key("goal", t("goal")),
    recording.ground.cells.includes(MUD) && key("mud", t("costly")),
  ];
  const figures = h("span", { class: "figures spacer" }, t(isPlan ? "planFigures" : "lifelongFigures", recorded.figures));
  root.append(h("div", { class: "toolbar" }, figures, hint), ...layOut(renderer.board.element, keys, counts), player.element);
  player.setLength(recorded.moves.length);
  player.seek(0);
}

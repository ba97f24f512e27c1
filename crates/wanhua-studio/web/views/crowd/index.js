// The live crowd, which goes round what is drawn as it walks.

import { button, field, group, select } from "studio/lib/controls.js";
import { h, reducedMotion } from "studio/lib/dom.js";
import { Feed } from "studio/lib/feed.js";
import { onKeys } from "studio/lib/keys.js";
import { explain, notify, Refusal } from "studio/lib/notice.js";
import { colour } from "studio/lib/theme.js";
import { number } from "studio/lib/words.js";
import { firstDrawing, MUD_COST } from "studio/views/crowd/demo.js";
import { Drawing, isDrawing } from "studio/views/crowd/drawing.js";
import { key, layOut, TICKS_A_SECOND } from "studio/views/crowd/layout.js";
import { CrowdRenderer } from "studio/views/crowd/renderer.js";
import { Simulation } from "studio/views/crowd/simulation.js";
import { t } from "studio/views/crowd/words.js";

export { replay } from "studio/views/crowd/replay.js";

/** @typedef {import("studio/views/crowd/simulation.js").Choices} Choices */

const PEOPLE = [200, 1000, 2000];
const TOOLS = /** @type {const} */ (["wall", "mud", "erase", "call"]);

/** @param {HTMLElement} root @param {import("studio/lib/engine.js").Engine} engine @param {import("studio/lib/work.js").Work} work */
export async function mount(root, engine, work) {
  const kept = (await work.recall()) ?? { choices: { people: 1000, moves: "8", isMixed: true }, cells: firstDrawing() };
  if (!isDrawing(kept.cells) || !PEOPLE.includes(kept.choices?.people)) throw new Refusal(t("damaged"));
  /** @type {Choices} */
  const choices = { ...kept.choices };
  /** @type {(typeof TOOLS)[number]} */
  let tool = "wall";
  const simulation = new Simulation(engine);
  const drawing = new Drawing(root, kept.cells, onDrawn);
  const renderer = new CrowdRenderer(
    {
      frame: (tick) => simulation.frame(tick),
      isLit: (agent) => simulation.walkers[agent].isFromLeft,
      size: (agent) => simulation.walkers[agent].size,
      over: drawCallSpot,
    },
    { label: t("board"), onPress },
  );
  const feed = new Feed(root, { speed: TICKS_A_SECOND, show, advance });
  const [counts, hint] = [h("span", { class: "counts" }), h("span", { class: "faint hint" })];
  const cartKey = key("cart", t("cart"));
  const dismiss = button(t("dismiss"), () => call(null), { class: "dismiss primary", hidden: true });
  const tools = TOOLS.map((name, at) => button(t(name), () => choose(name), { title: `${t(name)} (${at + 1})` }));

  /** @param {number} position */
  function show(position) {
    const { walking, trips } = simulation.frame(Math.floor(position));
    counts.textContent = t("counts", { walking, people: simulation.walkers.length, trips });
    renderer.show(position);
  }

  async function advance() {
    await simulation.tick();
    feed.player.first = simulation.first;
    return true;
  }

  /** @param {CanvasRenderingContext2D} context */
  function drawCallSpot(context) {
    if (!simulation.callSpot) return;
    const [x, y] = simulation.callSpot;
    Object.assign(context, { strokeStyle: colour("goal"), lineWidth: 0.4 });
    context.beginPath();
    context.arc(x + 0.5, y + 0.5, 1.4, 0, 2 * Math.PI);
    context.stroke();
  }

  /** @param {(typeof TOOLS)[number]} name */
  function choose(name) {
    tool = name;
    hint.textContent = t(`${name}Hint`, { cost: MUD_COST });
    tools.forEach((each, at) => (each.ariaPressed = String(TOOLS[at] === name)));
  }

  /** @param {number[] | null} cell */
  function call(cell) {
    simulation.call(cell);
    dismiss.hidden = cell === null;
    feed.catchUp();
  }

  /** @param {number[]} cell */
  function onPress(cell) {
    notify();
    if (tool !== "call") return drawing.stroke(tool, cell);
    const before = simulation.callSpot;
    call(cell);
    return { move: call, undo: () => call(before) };
  }

  function keep() {
    return work.keep({ choices, cells: drawing.cells });
  }

  function clear() {
    keep();
    work.setAside();
    return drawing.clear();
  }

  /** The engine is told the drawing as it is by then, so a quick stroke makes few requests. @param {boolean} isFinal */
  function onDrawn(isFinal) {
    if (isFinal) keep();
    const input = document.activeElement?.closest("button") ?? renderer.board.canvas;
    feed.catchUp();
    feed.inTurn(async () => {
      const taken = await simulation.draw(drawing.cells);
      if (isFinal) simulation.reviewGoals();
      feed.player.seek(feed.player.position);
      if (!taken.size) return;
      drawing.retract(taken, simulation.now.ground.cells);
      keep();
      notify(t("noRoom"), input);
    }).catch((error) => explain(error, input));
  }

  async function start() {
    await feed.restart(() => simulation.start(choices, drawing.cells));
    [dismiss.hidden, cartKey.hidden] = [true, !choices.isMixed];
    if (!reducedMotion() && !root.hidden) feed.player.play();
  }

  /** @param {Partial<Choices>} choice */
  function change(choice) {
    Object.assign(choices, choice);
    keep();
    return start();
  }

  const amounts = PEOPLE.map((count) => /** @type {const} */ ([String(count), number(count)]));
  const kinds = select([["mixed", t("mixed")], ["alike", t("alike")]], choices.isMixed ? "mixed" : "alike", (kind) =>
    change({ isMixed: kind === "mixed" }));
  root.append(
    h("div", { class: "toolbar" }, group(...tools), drawing.history.element, button(t("clear"), clear), hint),
    ...layOut(renderer.board.element, [key("lit", t("left")), key("ink", t("right")), cartKey, key("mud", t("mud"))], counts),
    h(
      "div",
      { class: "toolbar" },
      field(t("people"), select(amounts, String(choices.people), (people) => change({ people: Number(people) }))),
      field(t("kinds"), kinds),
      field(t("moves"), select([["8", t("eight")], ["4", t("four")]], choices.moves, (moves) => change({ moves }))),
      button(t("again"), start),
    ),
    feed.player.element,
  );
  // It lies over the picture, so that its coming moves nothing under the pointer.
  renderer.board.element.append(dismiss);
  onKeys(root, Object.fromEntries(TOOLS.map((name, at) => [at + 1, () => choose(name)])));
  choose(tool);
  await start();
}

// The lantern race in the garden maze, to watch or to play.

import { fromBase64 } from "studio/lib/bytes.js";
import { button, field, group, select } from "studio/lib/controls.js";
import { h, reducedMotion } from "studio/lib/dom.js";
import { Feed } from "studio/lib/feed.js";
import { FLOOR, WALL } from "studio/lib/ground.js";
import { onKeys } from "studio/lib/keys.js";
import { confirmed, notify, Refusal } from "studio/lib/notice.js";
import { Game } from "studio/views/race/game.js";
import { RaceRenderer } from "studio/views/race/renderer.js";
import { GATES, Standings } from "studio/views/race/standings.js";
import { Steering } from "studio/views/race/steering.js";
import { t } from "studio/views/race/words.js";

export { replay } from "studio/views/race/replay.js";

/** @typedef {import("studio/views/race/renderer.js").Cell} Cell */
/** @typedef {import("studio/views/race/game.js").Settings} Settings */
/** With the round in sight. @typedef {import("studio/views/race/game.js").Log & {shown: number}} Kept */

const ROUNDS_A_SECOND = { watched: 9, played: 6 };
const STOCKS = [0, 1, 3, 5];
/** @type {[string[], Cell][]} */
const WALKING_KEYS = [
  [["ArrowUp", "w", "W"], [0, -1]],
  [["ArrowRight", "d", "D"], [1, 0]],
  [["ArrowDown", "s", "S"], [0, 1]],
  [["ArrowLeft", "a", "A"], [-1, 0]],
];

/** @param {Settings} settings @returns {Kept} */
const unplayed = (settings) => ({ settings, played: 0, actions: {}, shown: 0 });

/** @param {HTMLElement} root @param {import("studio/lib/engine.js").Engine} engine @param {import("studio/lib/work.js").Work} work */
export async function mount(root, engine, work) {
  /** @type {Kept} */
  const kept = (await work.recall()) ?? unplayed({ seat: "watch", barriers: 3, seed: 1 });
  if (!["watch", ...GATES].includes(kept.settings?.seat) || !(kept.shown >= 0)) throw new Refusal(t("damaged"));
  const { width, height, costs } = await engine.ask({ op: "load_map", name: "huanghua", moves: "4" });
  const cells = Uint8Array.from(new Float32Array(fromBase64(costs).buffer), (cost) => (cost < 0 ? WALL : FLOOR));
  const ground = { width, height, cells };
  /** @type {Game} */
  let game;
  let steering = new Steering(ground);
  /** What gave the player's last order. @type {Element | null} */
  let input = null;
  /** Bound before the player's keys, which get the arrows back while this is empty. @type {Record<string, () => void>} */
  const keys = {};
  onKeys(root, keys);
  const [renderer, standings] = [new RaceRenderer(ground, { label: t("board"), onPress }), new Standings()];
  const feed = new Feed(root, { speed: ROUNDS_A_SECOND.watched, show, advance });
  const hint = h("span", { class: "faint hint", role: "status" });
  const behind = button(t("behind"), setBarrierBehind, { title: `${t("behind")} (B)` });
  const placer = button(t("place"), () => setPlacing(placer.ariaPressed !== "true"));
  const barrierButtons = group(behind, placer);
  const seats = GATES.map((gate) => /** @type {const} */ ([gate, t("carry", { name: t(gate) })]));
  const seat = select([["watch", t("watch")], ...seats], kept.settings.seat, (seat) => replaceRace({ seat }));
  const stocks = STOCKS.map((count) => /** @type {const} */ ([String(count), String(count)]));
  const stock = select(stocks, String(kept.settings.barriers), (count) => replaceRace({ barriers: Number(count) }));

  /** @param {number} position */
  function show(position) {
    renderer.target = steering.target;
    renderer.show(game, position);
    standings.show(game, Math.floor(position));
    if (root.dataset.ready && Math.floor(position) !== work.value?.shown) keep();
  }

  function keep() {
    work.keep({ ...game.log, shown: Math.min(Math.floor(feed.player.position), game.rounds.length - 1) });
  }

  async function advance() {
    const action = game.carried ? steering.next() : "wait";
    const refusal = await game.play(action);
    if (refusal) notify(refusal.message, input);
    if (refusal && Object.hasOwn(Object(action), "towards")) steering.target = null;
    if (game.now.events.some(({ event, lantern }) => event === "refused" && lantern === game.player)) notify(t("tooLate"), input);
    steering.follow(game.carried?.cell ?? null);
    updateControls();
    keep();
    return !game.now.over;
  }

  function updateControls() {
    barrierButtons.hidden = game.player === null;
    behind.disabled = placer.disabled = !game.carried?.barriers;
    if (game.carried) return;
    for (const key of Object.keys(keys)) delete keys[key];
    setPlacing(false);
  }

  /** @param {boolean} isPlacing */
  function setPlacing(isPlacing) {
    placer.ariaPressed = String(isPlacing);
    const playHint = matchMedia("(pointer: coarse)").matches ? "touchHint" : "playHint";
    const text = t(isPlacing ? "placeHint" : game.player === null ? "watchHint" : game.carried ? playHint : "doneHint");
    if (hint.textContent !== text) hint.textContent = text;
  }

  /** Takes an order from the player, and lets the race run. @param {Element} source @param {() => unknown} give */
  function order(source, give) {
    notify();
    input = source;
    give();
    setPlacing(false);
    feed.catchUp();
    feed.player.play();
  }

  function setBarrierBehind() {
    if (!game.carried?.barriers) return notify(t("noneLeft"), behind);
    if (!steering.behind) return notify(t("nothingBehind"), behind);
    order(behind, () => (steering.barrier = steering.behind));
  }

  /** A drag leads the lantern. Where it takes no order, the board pans. @param {Cell} cell */
  function onPress(cell) {
    if (!game?.carried) return null;
    if (placer.ariaPressed === "true") {
      order(placer, () => (steering.barrier = cell));
      return () => {};
    }
    const lead = (/** @type {Cell} */ to) => {
      const floor = steering.floorNear(to);
      if (!game.carried) return;
      if (floor) order(renderer.board.canvas, () => steering.walkTo(floor));
      else notify(t("noFloor"), renderer.board.canvas);
    };
    lead(cell);
    return lead;
  }

  /** @param {Kept} log */
  async function start(log) {
    await feed.restart(async () => {
      const next = new Game(engine, log.settings);
      await next.start(log);
      [game, steering] = [next, new Steering(ground)];
      for (const { lanterns } of game.rounds) steering.follow(lanterns[game.player ?? 0].cell);
      return { made: game.rounds.length - 1, isOpen: !game.now.over };
    });
    for (const [names, direction] of WALKING_KEYS) {
      for (const name of names) keys[name] = () => order(renderer.board.canvas, () => steering.turn(renderer.heading(direction)));
    }
    keys.b = keys.B = setBarrierBehind;
    setPlacing(false);
    updateControls();
    const { player } = feed;
    player.speed = ROUNDS_A_SECOND[game.player === null ? "watched" : "played"];
    if (game.carried) return renderer.board.canvas.focus({ preventScroll: true });
    player.seek(Math.min(log.shown, feed.last));
    if (player.position < player.length && !reducedMotion() && !root.hidden) player.play();
  }

  /** A race that was played becomes earlier work. @param {Partial<Settings>} change */
  async function replaceRace(change) {
    feed.player.pause();
    try {
      const wasPlayed = game.player !== null && game.rounds.length > 1;
      if (wasPlayed && game.carried && !(await confirmed(t("giveUp"), t("again")))) return;
      if (wasPlayed) await work.setAside();
      await start(unplayed({ ...game.settings, ...change }));
      keep();
    } finally {
      [seat.value, stock.value] = [game.settings.seat, String(game.settings.barriers)];
    }
  }

  const again = button(t("again"), () => replaceRace({ seed: game.settings.seed + 1 }));
  root.append(
    h("div", { class: "toolbar" }, field(t("seat"), seat), field(t("barriers"), stock), again, barrierButtons, hint),
    h("div", { class: "stage" }, h("div", { class: "scene" }, renderer.board.element), standings.element),
    feed.player.element,
  );
  await start(kept);
}

// River: watch a puzzle's solution, or play it by hand.

import { button } from "studio/lib/controls.js";
import { h, reducedMotion } from "studio/lib/dom.js";
import { takeHandover } from "studio/lib/handover.js";
import { History } from "studio/lib/history.js";
import { onKeys } from "studio/lib/keys.js";
import { attempt, Cancelled } from "studio/lib/notice.js";
import { Queue } from "studio/lib/queue.js";
import { Solver } from "studio/lib/solver.js";
import { say } from "studio/lib/story.js";
import { words } from "studio/lib/words.js";
import { OWN, puzzleOf, readGame } from "studio/views/river/game.js";
import { Toolbar } from "studio/views/river/toolbar.js";
import { Viewer } from "studio/views/river/viewer.js";

/** @import { Game } from "studio/views/river/game.js" */
/** @import { Step, Story } from "studio/lib/story.js" */

const t = words({
  hint: ["Hint (H)", "提示 (H)"],
  takeBack: ["Take back (U)", "悔一步 (U)"],
  again: ["Start again", "重新开始"],
  refused: ["Not that way: {why}.", "不行：{why}。"],
  hinted: ["{text}. Steps to go: {left}.", "{text}。还需 {left} 步。"],
  searching: ["Searching…", "正在搜索…"],
  cancelled: ["Cancelled. Choose Watch to search again.", "已取消。点击“看解法”可重新搜索。"],
  found: ["This is the path that {method} found. {verdict}", "这是{method}找到的路径。{verdict}"],
});
/** Enough of a move for it to count as made, should the next come at once. */
const JUST_BEGUN = 0.01;

/** @param {HTMLElement} root @param {Story} story */
export function replay(root, story) {
  new Viewer(root).open(story);
}

/** @param {HTMLElement} root @param {import("studio/lib/engine.js").Engine} engine @param {import("studio/lib/work.js").Work} work */
export async function mount(root, engine, work) {
  const solver = new Solver(engine);
  /** @type {import("studio/lib/solver.js").Catalogue} */
  const catalogue = await solver.ask({ op: "puzzle_list" });
  const first = readGame(await work.recall(), catalogue);
  let game = { ...first, step: /** @type {number | null} */ (null) };
  /** Each action works on the game that the last one left. */
  const queue = new Queue();

  /** @param {string} op @param {object} fields @param {Game} of */
  const ask = (op, fields, of = game) => solver.ask({ op, puzzle: puzzleOf(of, catalogue), ...fields });

  /** The moves up to the one in sight; a move from there replaces the rest. */
  const movesShown = () => game.moves.slice(0, Math.ceil(viewer.player.position));

  /** @param {Game} next */
  function record(next) {
    game = next;
    history.push(game);
    work.keep(game);
  }

  /** @param {Step[]} choices */
  function offer(choices) {
    const offered = viewer.stage.help ? [] : choices;
    viewer.footer.replaceChildren(...offered.map((step) => button(say(step.move), () => hand.move(step.move.en))));
  }

  /** Takes a game's new moves. @param {{story: Story, choices: Step[]}} reply @param {number} position */
  function advance({ story, choices }, position) {
    record({ ...game, moves: story.steps.map((step) => step.move.en) });
    offer(choices);
    viewer.tell(story, position);
  }

  /** @type {import("studio/views/river/stage.js").Hand} */
  const hand = {
    settle: () => (viewer.player.position % 1 ? viewer.rest() : viewer.announce()),
    choices: () => queue.run(async () => (await ask("puzzle_play", { moves: movesShown() })).choices),
    refuse: (why) => viewer.announce(t("refused", { why }), "refused"),
    move: (text, begun = JUST_BEGUN) => queue.run(async () => {
      hand.settle();
      const [before, move] = [movesShown(), typeof text === "string" ? text : text()];
      if (!move) return;
      const reply = await ask("puzzle_play", { moves: [...before, move] });
      if (reply.refused) return hand.refuse(say(reply.refused));
      advance(reply, before.length + (reducedMotion() ? 1 : begun));
      if (viewer.player.position % 1) viewer.player.play();
    }),
  };

  const hint = () => queue.run(async () => {
    viewer.rest();
    const { hint, steps_left: left, verdict } = await ask("puzzle_hint", { moves: movesShown() });
    if (hint) viewer.stage.suggest?.(hint);
    if (left !== 0) viewer.announce(hint ? t("hinted", { text: say(hint.text), left }) : say(verdict), "hint");
  });

  /** The last move goes, whichever is in sight. */
  const takeBack = () => queue.run(async () => {
    if (game.moves.length) advance(await ask("puzzle_play", { moves: game.moves.slice(0, -1) }), game.moves.length - 1);
  });

  /**
   * Shows a game. If the engine refuses it, what was typed stays, and the last picture is put aside.
   * @param {Game} next @param {() => void} [onTaken]
   */
  async function open(next, onTaken) {
    const played = await ask("puzzle_play", { moves: next.byHand ? next.moves : [] }, next).catch((error) => {
      viewer.putAside();
      tools.hidden = true;
      throw error;
    });
    onTaken?.();
    toolbar.show(game);
    viewer.open(played.story, game.byHand ? hand : undefined);
    tools.hidden = !game.byHand;
    control.replaceChildren(viewer.stage.control ?? "");
    offer(game.byHand ? played.choices : []);
    if (played.refused) hand.refuse(say(played.refused));
    if (!game.byHand) await solve();
  }

  async function solve() {
    viewer.announce(t("searching"));
    try {
      const { story, method } = await ask("puzzle_solve", { method: game.method ?? {} });
      const note = game.method && story.solved ? t("found", { method: say(method), verdict: say(story.verdict) }) : undefined;
      viewer.open(story, undefined, note);
    } catch (error) {
      viewer.announce(error instanceof Cancelled ? t("cancelled") : "");
      if (!(error instanceof Cancelled)) throw error;
    }
  }

  /** @param {Partial<Game>} changes */
  const change = (changes) => queue.run(() => {
    const next = { ...game, ...changes };
    return open(next, () => {
      if (game.moves.length > next.moves.length || (game.own && game.own !== next.own)) work.setAside();
      record(next);
    });
  });

  const history = new History(root, game, (earlier) => {
    work.keep((game = earlier));
    return open(game);
  }, queue);
  const toolbar = new Toolbar(catalogue, change);
  const control = h("span");
  const [hintButton, takeBackButton] = [button(t("hint"), hint), button(t("takeBack"), takeBack)];
  const tools = h("div", { class: "group tools", hidden: true }, control, hintButton, takeBackButton, button(t("again"), () => change({ moves: [] })));
  toolbar.element.append(history.element, tools, solver.cancel);
  root.append(toolbar.element);
  const viewer = new Viewer(root);

  /** @param {HTMLElement | undefined} tool */
  const use = (tool) => tools.hidden || tool?.click();
  onKeys(root, { c: () => use(viewer.stage.control), h: () => use(hintButton), u: () => use(takeBackButton) });
  work.label = ({ name, moves }) => `${name} (${moves?.length ?? 0})`;
  work.toShare = () => ({
    ...game,
    own: game.name === OWN ? game.own : null,
    moves: game.byHand ? game.moves : [],
    step: Math.floor(viewer.player.position),
  });

  /** Says whether there was one. */
  async function showHandover() {
    const given = takeHandover();
    if (given) await attempt(null, () => change({ name: OWN, own: given.text, method: given.method, byHand: false, moves: [] }));
    return Boolean(given);
  }
  root.addEventListener("show", showHandover);
  toolbar.show(game);
  if (await showHandover()) return;
  await queue.run(() => open(game));
  if (first.step !== null) viewer.rest(first.step);
}

// Puzzles: edit a puzzle file, and see its states, a search of them and its heuristic's audit.

import { checked, isStep } from "studio/lib/checks.js";
import { button } from "studio/lib/controls.js";
import { h } from "studio/lib/dom.js";
import { animate } from "studio/lib/handover.js";
import { Cancelled, explain, notify } from "studio/lib/notice.js";
import { Mistake, Solver } from "studio/lib/solver.js";
import { words } from "studio/lib/words.js";
import { Editor } from "studio/views/puzzles/editor.js";
import { Files } from "studio/views/puzzles/files.js";
import { audit } from "studio/views/puzzles/findings.js";
import { MethodControls } from "studio/views/puzzles/method.js";
import { Viewer } from "studio/views/puzzles/viewer.js";

/** @import { Study } from "studio/views/puzzles/study.js" */

const t = words({
  animate: ["Animate", "动画演示"],
  again: ["Search again", "重新搜索"],
});
const TYPING_MS = 250;

/** @param {HTMLElement} root @param {Study} study */
export function replay(root, study) {
  const viewer = new Viewer(root);
  root.append(h("div", { class: "stage" }, viewer.element), viewer.player.element);
  viewer.open(study);
}

/** @param {HTMLElement} root @param {import("studio/lib/engine.js").Engine} engine @param {import("studio/lib/work.js").Work} work */
export async function mount(root, engine, work) {
  const solver = new Solver(engine);
  /** @type {import("studio/lib/solver.js").Catalogue} */
  const catalogue = await solver.ask({ op: "puzzle_list" });
  const kept = await work.recall();
  const { step } = checked({ step: Infinity }, kept, { step: isStep });
  const method = new MethodControls(kept?.method, catalogue, () => keepAndSearch());
  const files = new Files(root, kept, catalogue, () => {
    showFile();
    return keepAndSearch();
  });
  const viewer = new Viewer(root);
  const findings = h("section", { class: "card audit" });
  const animateButton = button(t("animate"), () => animate({ text: files.text, method: method.request }));
  const again = button(t("again"), search, { class: "primary", hidden: true });
  const keep = () => work.keep({ ...files.texts, method: method.values });
  files.onDiscard = () => void work.setAside();
  work.label = ({ name }) => String(name ?? "").replace("./", "");
  work.toShare = () => ({ ...files.current, method: method.values, step: Math.floor(viewer.player.position) });

  let timer = 0;
  const editor = new Editor((text) => {
    files.edit(text);
    keep();
    root.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(() => {
      files.mark();
      searchUnasked();
    }, TYPING_MS);
  });

  let shownName = files.texts.name;
  function showFile() {
    editor.text = files.text;
    if (shownName === files.texts.name) return;
    [shownName, method.heuristic] = [files.texts.name, ""];
    for (const diagram of viewer.diagrams) diagram.reframe();
  }

  /** @param {Record<string, unknown>} chosen @returns {Promise<Study & {format: string}>} */
  const ask = (chosen) => solver.ask({ op: "puzzle_study", puzzle: { text: files.text }, method: chosen, audit: true });

  async function study() {
    const chosen = method.request;
    try {
      return await ask(chosen);
    } catch (error) {
      if (!(error instanceof Mistake && error.reply.loaded && !error.reply.span && chosen.heuristic)) throw error;
      // An edit may have taken the chosen heuristic away.
      const reply = await ask({ ...chosen, heuristic: undefined });
      method.heuristic = "";
      return reply;
    }
  }

  /** @param {Study & {format: string}} study */
  function show(study) {
    files.format = study.format;
    editor.mark();
    findings.replaceChildren(...audit(study, (state) => viewer.diagrams.forEach((diagram) => diagram.point(state))));
    method.showHeuristics(study);
    viewer.open(study);
  }

  /** A mistake in the text is marked there. Any other is thrown, to be shown beside its input. @param {unknown} error */
  function fail(error) {
    again.hidden = !(error instanceof Cancelled);
    if (error instanceof Cancelled) return;
    if (!(error instanceof Mistake)) throw error;
    files.format = error.reply.format;
    if (error.reply.loaded && !error.reply.span) throw error;
    editor.mark({ ...error.reply, message: error.message });
  }

  let latest = 0;
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();

  /** Studies the text as it is now. Only the latest call counts. After a failure, the last drawing stays, dimmed. */
  async function search() {
    const turn = ++latest;
    [root.ariaBusy, again.hidden] = ["true", true];
    // The engine would answer the earlier request first, which nobody now waits for.
    if (!solver.cancel.hidden) engine.restart();
    await running;
    if (turn !== latest) return;
    const { text } = files;
    const [outcome] = await (running = Promise.allSettled([study()]));
    if (turn !== latest || text !== files.text) return;
    root.ariaBusy = "false";
    // The last failure's notice is out of date.
    if (animateButton.disabled) notify();
    animateButton.disabled = root.classList.toggle("stale", outcome.status === "rejected");
    if (outcome.status === "fulfilled") show(outcome.value);
    else fail(outcome.reason);
  }

  /** With no control to blame, and leaving any other notice in place. */
  const searchUnasked = () => search().catch((error) => explain(error, method.element));

  function keepAndSearch() {
    keep();
    return search();
  }

  root.append(
    h("div", { class: "toolbar" }, ...files.controls, animateButton, solver.cancel, again, h("span", { class: "spacer" }), viewer.panes),
    method.element,
    h("div", { class: "stage" }, h("aside", { class: "side" }, editor.element, findings), viewer.element),
    viewer.player.element,
  );
  showFile();
  await searchUnasked();
  viewer.player.seek(step);
}

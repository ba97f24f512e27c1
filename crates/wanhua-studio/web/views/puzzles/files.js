// The puzzle files, and the user's edits to them. Each change can be undone.

import { checked, isRecordOf, isText } from "studio/lib/checks.js";
import { button, field, group, labelled, select } from "studio/lib/controls.js";
import { download, h } from "studio/lib/dom.js";
import { History } from "studio/lib/history.js";
import { attempt, Refusal } from "studio/lib/notice.js";
import { say } from "studio/lib/story.js";
import { words } from "studio/lib/words.js";
import { HOMEWORK, NEW } from "studio/views/puzzles/examples.js";

const t = words({
  puzzle: ["Puzzle", "谜题"],
  homework: ["A homework graph", "作业图"],
  new: ["New", "新建"],
  graph: ["A graph", "图"],
  crossing: ["A crossing", "过河谜题"],
  empty: ["An empty file", "空文件"],
  untitled: ["untitled-{number}", "未命名-{number}"],
  open: ["Open…", "打开…"],
  save: ["Save", "保存"],
  revert: ["Revert", "还原"],
  remove: ["Remove", "移除"],
  notText: ["{name} is not UTF-8 text. Save it as UTF-8, and open it again.", "{name} 不是 UTF-8 文本。请另存为 UTF-8 后再打开。"],
  tooLong: ["{name} is over 1 MiB. Use “wanhua puzzle” for it.", "{name} 超过 1 MiB。请使用“wanhua puzzle”命令。"],
  unreadable: ["{name} cannot be read. Is it a folder?", "无法读取 {name}。它是文件夹吗？"],
});
const LONGEST_FILE = 1 << 20;
const FIRST = "homework.csv";
/** Begins the name of a user's own file, so that it never hides a built-in one. */
const OWN = "./";

/**
 * @typedef {object} Texts
 * @property {string} name the file in the editor
 * @property {Record<string, string>} opened the user's own files, as they first were
 * @property {Record<string, string>} edits
 */

/** @param {Record<string, string>} texts @param {(name: string) => boolean} isKept */
const only = (texts, isKept) => Object.fromEntries(Object.entries(texts).filter(([name]) => isKept(name)));

/** @param {File} file */
async function readText(file) {
  const { name } = file;
  if (file.size > LONGEST_FILE) throw new Refusal(t("tooLong", { name }));
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal(t("unreadable", { name }))));
  try {
    // As a text area would, so that the places of mistakes agree with it.
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Refusal(t("notText", { name }));
  }
}

export class Files {
  /** How the engine last read the text. */
  format = "edges";
  /** @type {Map<string, {title: string, text: string}>} */
  #builtIn = new Map([[FIRST, { title: t("homework"), text: HOMEWORK }]]);
  /** Called before a change drops text that the user has typed or opened. */
  onDiscard = () => {};
  #history;
  #onChange;
  #picker = select([], "", (name) => this.#change({ name }));
  #revert = button(t("revert"), () => this.#put(this.texts.name));
  #remove = button(t("remove"), () => this.#drop());

  /**
   * Throws if the kept work is unsound.
   * @param {HTMLElement} root @param {any} kept @param {import("studio/lib/solver.js").Catalogue} catalogue
   * @param {() => unknown} onChange called when the editor is to show another text
   */
  constructor(root, kept, { puzzles }, onChange) {
    for (const { name, title, toml } of puzzles) this.#builtIn.set(`${name}.toml`, { title: say(title), text: toml });
    /** @type {Texts} */
    this.texts = checked({ name: FIRST, opened: {}, edits: {} }, kept, {
      opened: (opened) => isRecordOf(isText)(opened) && Object.keys(opened).every((name) => name.startsWith(OWN)),
      edits: isRecordOf(isText),
      name: (name) => this.#builtIn.has(name) || (isText(name) && Object.hasOwn(kept.opened ?? {}, name)),
    });
    this.#onChange = onChange;
    this.#history = new History(root, this.texts, (texts) => this.#take(texts));

    const kinds = /** @type {(keyof typeof NEW)[]} */ (Object.keys(NEW));
    /** @type {HTMLSelectElement} */
    const maker = labelled(t("new"), select(kinds.map((kind) => [kind, t(kind)]), "", () => {
      const text = NEW[kinds[maker.selectedIndex - 1]];
      maker.value = "";
      return this.#make(text);
    }));
    maker.prepend(h("option", { value: "", hidden: true, selected: true }, t("new")));
    maker.classList.add("new");
    const open = button(t("open"), () => chooser.click());
    const chooser = h("input", { type: "file", accept: ".toml,.csv,.tsv,.txt", hidden: true });
    chooser.onchange = () => {
      const files = [...chooser.files ?? []];
      chooser.value = "";
      attempt(open, () => this.#open(files));
    };
    root.ondragover = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
    root.ondrop = (event) => {
      const files = [...event.dataTransfer?.files ?? []];
      if (files.length === 0) return;
      event.preventDefault();
      attempt(open, () => this.#open(files));
    };
    const tools = group(maker, chooser, open, button(t("save"), () => this.#save()), this.#revert, this.#remove);
    this.controls = [field(t("puzzle"), this.#picker), tools, this.#history.element];
    this.#show();
  }

  get text() {
    const { name, opened, edits } = this.texts;
    return edits[name] ?? opened[name] ?? this.#builtIn.get(name)?.text;
  }

  /** With no file but the one in the editor. @returns {Texts} */
  get current() {
    const { name, opened, edits } = this.texts;
    return { name, opened: only(opened, (other) => other === name), edits: only(edits, (other) => other === name) };
  }

  /** Takes what has been typed. It becomes a step of undo at the next `mark`. @param {string} text */
  edit(text) {
    this.texts = { ...this.texts, edits: { ...this.texts.edits, [this.texts.name]: text } };
    this.#revert.disabled = false;
  }

  mark() {
    if (this.#history.current !== this.texts) this.#history.push(this.texts);
  }

  /** @param {Partial<Texts>} changes */
  #change(changes) {
    const [now, next] = [this.texts, { ...this.texts, ...changes }];
    const loses = (/** @type {"opened" | "edits"} */ part) => Object.entries(now[part]).some(([name, text]) => next[part][name] !== text);
    if (loses("opened") || loses("edits")) this.onDiscard();
    this.mark();
    this.#history.push(next);
    return this.#take(this.#history.current);
  }

  /** @param {Texts} texts */
  #take(texts) {
    this.texts = texts;
    this.#show();
    return this.#onChange();
  }

  /** Shows a file without its edits. @param {string} name @param {Record<string, string>} added */
  #put(name, added = {}) {
    const { opened, edits } = this.texts;
    return this.#change({ name, opened: { ...opened, ...added }, edits: only(edits, (other) => other !== name) });
  }

  #drop() {
    const { name, opened, edits } = this.texts;
    return this.#change({ name: FIRST, opened: only(opened, (other) => other !== name), edits: only(edits, (other) => other !== name) });
  }

  /** @param {string} text */
  #make(text) {
    for (let number = 1; ; number++) {
      const name = OWN + t("untitled", { number });
      if (!(name in this.texts.opened)) return this.#put(name, { [name]: text });
    }
  }

  /** @param {File[]} files */
  async #open(files) {
    for (const file of files) await this.#put(OWN + file.name, { [OWN + file.name]: await readText(file) });
  }

  /** The command goes by a name's ending, so that must fit the text. */
  #save() {
    const name = this.texts.name.replace(OWN, "");
    const [fits, ending] = this.format === "toml" ? [/\.toml$/i, ".toml"] : [/(?<!\.toml)\.(csv|tsv|txt)$/i, ".csv"];
    download(fits.test(name) ? name : name.replace(/(\.(toml|csv|tsv|txt))+$/i, "") + ending, this.text);
  }

  #show() {
    const { name, opened, edits } = this.texts;
    const builtIn = [...this.#builtIn].map(([key, { title }]) => [key, title]);
    const all = [...builtIn, ...Object.keys(opened).map((key) => [key, key.replace(OWN, "")])];
    this.#picker.replaceChildren(...all.map(([key, title]) => new Option(title, key, false, key === name)));
    this.#revert.disabled = !(name in edits);
    this.#remove.hidden = !(name in opened);
  }
}

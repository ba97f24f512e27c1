// The frame round the views: tabs, language and theme. A replay has one view and no engine.

import { button, h, iconButton, notify } from "studio/lib/dom.js";
import { Engine } from "studio/lib/engine.js";
import { toggleTheme } from "studio/lib/theme.js";
import { language, toggleLanguage, words } from "studio/lib/words.js";

const t = words({
  maze: ["Maze", "迷宫"],
  river: ["River", "过河"],
  puzzles: ["Puzzles", "谜题"],
  race: ["Race", "灯会"],
  crowd: ["Crowd", "人群"],
  theme: ["Light or dark", "浅色或深色"],
  otherLanguage: ["中文", "English"],
});
const VIEWS = /** @type {const} */ (["maze", "river", "puzzles", "race", "crowd"]);
const HALF_MOON = "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm0 2a8 8 0 0 1 0 16z";

const nav = h("nav");
const main = h("main");
/** @type {Map<string, HTMLElement>} */
const mounted = new Map();

/** @param {string} name @param {(view: any, root: HTMLElement) => unknown} start */
async function addView(name, start) {
  const root = h("section", { class: `view view-${name}` });
  mounted.set(name, root);
  main.append(root);
  await start(await import(`studio/views/${name}/index.js`), root);
  root.dataset.ready = "true";
}

function showView() {
  const name = VIEWS.find((view) => location.hash === `#${view}`) ?? VIEWS[0];
  document.title = `${t(name)} · Wanhua`;
  for (const link of nav.querySelectorAll("a")) link.ariaCurrent = String(link.hash === `#${name}`);
  for (const [other, root] of mounted) {
    if (root.hidden === (other !== name)) continue;
    root.hidden = other !== name;
    root.dispatchEvent(new Event(root.hidden ? "hide" : "show"));
  }
  if (!mounted.has(name)) addView(name, (view, root) => view.mount(root, new Engine()));
}

// A refusal that no view has a place for is still told to the user.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name !== "Refusal") return;
  event.preventDefault();
  notify(event.reason.message);
});

document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
document.body.append(
  h(
    "header",
    { class: "masthead" },
    h("img", { src: document.querySelector("link[rel=icon]")?.getAttribute("href"), alt: "" }),
    h("h1", {}, "Wanhua", h("small", { lang: "zh-Hans" }, "万花阵")),
    nav,
    button(t("otherLanguage"), toggleLanguage),
    iconButton(t("theme"), HALF_MOON, toggleTheme),
  ),
  main,
);

const recording = document.getElementById("recording");
if (recording) {
  const data = JSON.parse(recording.textContent ?? "");
  addView(recording.dataset.view ?? "", (view, root) => view.replay(root, data));
} else {
  nav.append(...VIEWS.map((name) => h("a", { href: `#${name}` }, t(name))));
  addEventListener("hashchange", showView);
  showView();
}

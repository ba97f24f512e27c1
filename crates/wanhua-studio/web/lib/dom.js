// Making elements. A string is always put in as text, never as HTML.

import { words } from "studio/lib/words.js";

const t = words({ close: ["Close", "关闭"] });

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * A function under `onclick` and the like is a listener. False and null leave an attribute out.
 * @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} attributes */
export function button(label, onclick, attributes = {}) {
  const element = h("button", { type: "button", onclick, ...attributes }, label);
  // After a click with the pointer, Space belongs to the player and not to this button again.
  element.addEventListener("click", (event) => event.detail && element.blur());
  return element;
}

/** @param {string} label @param {string} path on 24 × 24 @param {() => unknown} onclick */
export function iconButton(label, path, onclick) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
  return button(icon, onclick, { class: "icon", title: label, "aria-label": label });
}

/**
 * @param {(readonly [string, string])[]} options each a value and its label
 * @param {string} chosen @param {(value: string) => unknown} onChange
 */
export function select(options, chosen, onChange) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", { onchange: (event) => onChange(event.target.value) }, ...items);
}

/** A control with its label. @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.ariaLabel = label;
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * Binds keys, such as `ArrowLeft`, `w` or `Ctrl+z`, while a view is shown. A control that has the
 * focus keeps the keys that it needs, and so does any listener that has prevented the default.
 * @param {HTMLElement} root @param {Record<string, (event: KeyboardEvent) => unknown>} actions
 */
export function onKeys(root, actions) {
  addEventListener("keydown", (event) => {
    const control = event.ctrlKey || event.metaKey;
    const action = actions[(control ? "Ctrl+" : "") + event.key];
    if (!action || root.closest("[hidden]") || event.defaultPrevented || event.altKey) return;
    const typing = "textarea, input:not([type=range], [type=checkbox]), [contenteditable]";
    const pressing = [" ", "Enter"].includes(event.key) ? ", button, a, summary, [type=checkbox]" : "";
    const moving = /^(Arrow|Home|End)/.test(event.key) ? ", input:not(.scrub)" : "";
    const owners = control ? typing : `${typing}, select${pressing}${moving}`;
    if (event.target instanceof Element && event.target.matches(owners)) return;
    event.preventDefault();
    action(event);
  });
}

/** Shows what went wrong, until it is closed; with no message, closes it. @param {string} [message] */
export function notify(message) {
  document.querySelector(".notice")?.remove();
  if (!message) return;
  const parts = [h("p", {}, message), button(t("close"), () => notify())];
  document.body.append(h("div", { class: "notice card", role: "alert" }, ...parts));
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

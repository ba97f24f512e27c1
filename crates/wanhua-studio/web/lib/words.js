// English and Chinese.

import { recall, remember } from "studio/lib/memory.js";

/** @type {"en" | "zh"} */
export const language =
  recall("language", "localStorage") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export function toggleLanguage() {
  remember("language", language === "en" ? "zh" : "en", "localStorage");
  location.reload();
}

/**
 * Makes a translator from pairs of English and Chinese, in which `{name}` stands for a value.
 * @template {string} Key
 * @param {Record<Key, readonly [string, string]>} pairs
 * @returns {(key: Key, values?: Record<string, string | number>) => string}
 */
export function words(pairs) {
  return (key, values = {}) =>
    pairs[key][language === "en" ? 0 : 1].replace(/\{(\w+)\}/g, (_, name) => {
      const value = values[name];
      return typeof value === "number" ? number(value) : value;
    });
}

/** A number with its thousands marked, and at most two decimals. */
export const number = new Intl.NumberFormat(language, { maximumFractionDigits: 2 }).format;

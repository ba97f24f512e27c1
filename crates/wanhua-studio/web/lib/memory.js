// What outlives a reload. Work is kept for each tab, so that two tabs do not disturb each other.

/**
 * Keeps a JSON value, and says whether there was room for it.
 * @param {string} key @param {unknown} value @param {"sessionStorage" | "localStorage"} where
 */
export function remember(key, value, where = "sessionStorage") {
  try {
    window[where].setItem(`wanhua.1.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * The value that was kept, or null.
 * @param {string} key @param {"sessionStorage" | "localStorage"} where @returns {any}
 */
export function recall(key, where = "sessionStorage") {
  try {
    return JSON.parse(window[where].getItem(`wanhua.1.${key}`) ?? "null");
  } catch {
    return null;
  }
}

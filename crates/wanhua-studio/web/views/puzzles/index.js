/** @param {HTMLElement} root */
export function mount(root) {
  root.append("puzzles");
}

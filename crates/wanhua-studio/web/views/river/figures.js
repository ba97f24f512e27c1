// Which figure stands for which traveller.

import { cabbage, goat, lion, tiger, wolf } from "studio/views/river/animals.js";
import { boy, cannibal, farmer, girl, lantern, man, missionary, officer, thief, woman } from "studio/views/river/people.js";

/** Each figure, after the names that call for it. @type {[string, (number: number) => SVGElement][]} */
const FIGURES = [
  ["lion 狮子 大狮子", () => lion(false)],
  ["lion_cub 小狮子", () => lion(true)],
  ["wolf wolves 狼 大狼", () => wolf(false)],
  ["wolf_cub 小狼", () => wolf(true)],
  ["tiger 老虎 大老虎", () => tiger(false)],
  ["tiger_cub 小老虎", () => tiger(true)],
  ["goat 羊", goat],
  ["cabbage 白菜", cabbage],
  ["farmer 农夫", farmer],
  ["father husband man 父亲 丈夫", man],
  ["mother wife woman 母亲 妻子", woman],
  ["son boy 儿子", boy],
  ["daughter girl 女儿", girl],
  ["officer police 警察", officer],
  ["thief 小偷", thief],
  ["missionary missionaries 传教士", missionary],
  ["cannibal 野人", cannibal],
  ["a", () => man(0)],
  ["b", () => woman(1)],
  ["c", () => man(2)],
  ["d", () => woman(3)],
];

/**
 * @param {string} id The name in the puzzle file, such as `lion_cub` or `wife[2]`.
 * @param {string} name What the traveller is called on the page.
 */
export function figure(id, name) {
  const [kind = "", number = "1"] = id.toLowerCase().split(/[[\]]/);
  const fits = (/** @type {string} */ word) => kind === word || kind === `${word}s`;
  const draw = FIGURES.find(([names]) => names.split(" ").some(fits))?.[1];
  return draw ? draw(Number(number) - 1) : lantern(name);
}

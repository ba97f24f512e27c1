// Travellers who board, row across and step ashore.

import { button } from "studio/lib/controls.js";
import { svg } from "studio/lib/dom.js";
import { say } from "studio/lib/story.js";
import { number, words } from "studio/lib/words.js";
import { figure } from "studio/views/river/figures.js";
import { HEIGHT, WATERLINE, WIDTH, backdrop, boat, bridge } from "studio/views/river/landscape.js";
import { ease, mix, pressable } from "studio/views/river/stage.js";

/** @import { Position, Story } from "studio/lib/story.js" */
/** @import { Hand, Stage } from "studio/views/river/stage.js" */

const t = words({
  cross: ["Cross (C)", "出发 (C)"],
  help: ["Choose who goes, then cross.", "先选好谁过去，再出发。"],
});

/** More than this many would be too small to see. */
export const MOST_TRAVELLERS = 200;
/** The parts of a step at which all have boarded, and at which they begin to land. */
const [BOARDED, LANDING] = [0.25, 0.75];
const [NEAR_DOCK, FAR_DOCK] = [436, 664];
const BANK = { left: 10, width: 300, top: 280, height: 310 };

/** @typedef {{id: string, element: SVGGElement, home: {x: number, y: number}}} Traveller */

/** Where each of so many stands on the near bank, and how large they can be. @param {number} count */
function arrange(count) {
  const rows = count <= 8 ? Math.min(count, 2) : Math.ceil(Math.sqrt(count * 0.7));
  const [across, down] = [BANK.width / Math.ceil(count / rows), BANK.height / rows];
  /** @param {number} at */
  const home = (at) => ({
    x: BANK.left + (Math.floor(at / rows) + 0.5) * across,
    y: BANK.top + ((at % rows) + (rows === 1 ? 0.6 : 0.85)) * down,
  });
  return { home, size: Math.min(1.25, across / 84, down / 132) };
}

/** @param {Story} story @param {Hand} [hand] @returns {Stage} */
export function crossing(story, hand) {
  const { home, size } = arrange(story.travellers.reduce((sum, { count }) => sum + count, 0));
  const ferry = /\bbridge\b/i.test(story.title.en) ? bridge() : boat();
  /** @type {Traveller[]} */
  const everyone = [];
  /** Those of each kind, in the order in which they cross. @type {Map<string, Traveller[]>} */
  const kinds = new Map();
  /** Those whom the player has put in the boat. @type {Set<Traveller>} */
  let chosen = new Set();
  let shown = story.start;

  const timesDiffer = story.travellers.some(({ time }) => time !== 1);
  for (const { id, count, name, time } of story.travellers) {
    const label = say(name).replace(/^the /, "");
    const short = label.length > 13 ? `${[...label].slice(0, 12).join("")}…` : label;
    for (let made = 0; made < count; made++) {
      const shadow = svg("ellipse", { class: "shadow", rx: 33, ry: 6 });
      const caption = svg("text", { class: "name", y: 21 }, timesDiffer ? `${short} · ${number(time)}` : short);
      const element = svg("g", { class: "traveller" }, svg("title", {}, label), shadow, figure(id, label), caption);
      const one = { id, element, home: home(everyone.length) };
      if (hand) pressable(element, label, () => choose(one));
      everyone.push(one);
    }
    kinds.set(id, everyone.slice(everyone.length - count));
  }

  const element = svg("svg", { class: "picture landscape", viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, backdrop());
  ferry.before.classList.add("hull");
  element.append(ferry.fixed, ferry.behind, ...everyone.map((one) => one.element), ferry.before);

  /** @param {Position} position @param {string} id */
  const countAcross = ({ scene }, id) => scene.banks?.far.find((party) => party.id === id)?.count ?? 0;
  /** @param {Position} position @param {Traveller} one */
  const isAcross = (position, one) => (kinds.get(one.id) ?? []).indexOf(one) < countAcross(position, one.id);
  /** @param {Position} position */
  const isBoatAcross = ({ scene }) => scene.banks?.boat_across ?? false;

  /** @param {Position} position @param {Traveller[]} crew @param {number} seated 1 in the boat @param {number} across */
  function pose(position, crew, seated, across) {
    const boatX = mix(NEAR_DOCK, FAR_DOCK, across);
    const boatY = WATERLINE + 2.5 * Math.sin(across * 6 * Math.PI);
    for (const part of [ferry.behind, ferry.before]) part.setAttribute("transform", `translate(${boatX} ${boatY})`);
    ferry.row(across);
    const spacing = Math.min(76, 164 / Math.max(crew.length, 1));
    for (const one of everyone) {
      const seat = crew.indexOf(one);
      const aboard = seat < 0 ? 0 : seated;
      const bankX = one.home.x + (isAcross(position, one) ? WIDTH - BANK.width - 2 * BANK.left : 0);
      const x = mix(bankX, boatX + (seat - (crew.length - 1) / 2) * spacing, aboard);
      const y = mix(one.home.y, boatY + ferry.floor, aboard) - 70 * Math.sin(aboard * Math.PI);
      one.element.style.transform = `translate(${x}px, ${y}px) scale(${size})`;
      one.element.classList.toggle("aboard", aboard > 0);
      if (!hand) continue;
      one.element.ariaPressed = String(chosen.has(one));
      one.element.ariaDisabled = String(isAcross(position, one) !== isBoatAcross(position));
    }
  }

  function seatChosen() {
    // The chosen of a kind change places in its order with the others, to be the next to cross.
    const sign = isBoatAcross(shown) ? 1 : -1;
    for (const [id, kind] of kinds) {
      /** @param {Traveller} one */
      const rank = (one) => (isAcross(shown, one) ? 0 : 4) + (chosen.has(one) ? sign : 0);
      kinds.set(id, kind.toSorted((a, b) => rank(a) - rank(b)));
    }
    element.classList.add("boarding");
    control.disabled = chosen.size === 0;
    pose(shown, everyone.filter((one) => chosen.has(one)), 1, Number(isBoatAcross(shown)));
  }

  /** @param {Traveller} one */
  function choose(one) {
    hand?.settle();
    if (isAcross(shown, one) !== isBoatAcross(shown)) return;
    if (!chosen.delete(one)) chosen.add(one);
    seatChosen();
  }

  const cross = () => hand?.move([...chosen].map((one) => one.id).join(" + "), BOARDED);
  const control = button(t("cross"), cross, { class: "primary" });

  return {
    element,
    control,
    help: t("help"),
    speed: 0.4,
    draw(from, to, fraction) {
      [shown, chosen, control.disabled] = [from, new Set(), true];
      element.classList.remove("boarding");
      const crew = everyone.filter((one) => isAcross(from, one) !== isAcross(to, one));
      const seated = ease(fraction, 0, BOARDED) - ease(fraction, LANDING, 1);
      const across = mix(Number(isBoatAcross(from)), Number(isBoatAcross(to)), ease(fraction, BOARDED, LANDING));
      pose(fraction < 0.5 ? from : to, crew, seated, across);
    },
    suggest({ to }) {
      chosen = new Set(everyone.filter((one) => isAcross(shown, one) !== isAcross(to, one)));
      seatChosen();
    },
  };
}

// People, and a lantern for any traveller who has no figure of their own.

import { svg } from "studio/lib/dom.js";
import { CREAM, INK, blush, both, eyes, inked, limb, line, moved, oval, patch, shape } from "studio/views/river/shapes.js";

const [SKIN, HAIR] = ["#f2cba4", "#40322e"];
const [BLUE, RED, TEAL, PLUM, OCHRE] = ["#4f7cac", "#cf5f4c", "#4b9a8c", "#9a6aa6", "#d9a441"];
const DYES = [BLUE, RED, TEAL, PLUM, OCHRE, "#7d8f4e"];

/**
 * @param {{ coat: string, skirt?: boolean, child?: boolean, behind?: Node[], worn?: Node[], hat: Node[] }} look
 *   `behind` and `hat` are drawn about the middle of the head, and `worn` over the coat.
 */
function person({ coat, skirt = false, child = false, behind = [], worn = [], hat }) {
  const head = child ? "translate(0 -50) scale(.88)" : "translate(0 -70)";
  const body = [
    both(shape("M2-22V-3H11V-22z", skirt ? SKIN : "#55606e"), shape(oval(8, -3, 7, 3.2), HAIR)),
    both(limb("M12-50C19-44 21-36 21-30", 6.5, coat), shape(oval(21, -26, 4), SKIN)),
    shape(skirt ? "M-11-56H11L21-11Q0-6-21-11z" : "M-12-56H12L16-20Q0-16-16-20z", coat),
    ...worn,
  ];
  const face = [shape(oval(0, 0, 16, 16.5), SKIN), eyes(6, 1, 1.9), blush(10, 6.5), line("M-3.5 8q3.5 3.5 7 0")];
  return inked(moved(head, ...behind), moved(child ? "scale(.75 .68)" : "", ...body), moved(head, ...face, ...hat));
}

const crop = () => shape("M-16 0C-20-16-8-20 0-19C10-21 20-14 16 0C14-5 12-8 8-10C2-6-8-6-13-8z", HAIR);
const parting = () => both(shape("M0-18C12-19 19-10 16 2C11-2 3-5 0-11z", HAIR));

/** The colour of a family, so that each husband matches his wife. @param {number} number */
const dye = (number) => DYES[number % DYES.length] ?? BLUE;

/** @param {number} number */
export const man = (number) => person({ coat: dye(number), hat: [crop()], worn: [line("M0-52V-19M0-44h4M0-36h4M0-28h4", 1.2, CREAM)] });

/** @param {number} number */
export const woman = (number) =>
  person({
    coat: dye(number),
    skirt: true,
    behind: [shape(oval(0, -21, 8, 7), HAIR), line("M-13-26L13-20", 2, OCHRE)],
    hat: [parting()],
    worn: [shape("M-14-40H14L15.5-34H-15.5z", CREAM)],
  });

export const boy = () => person({ coat: TEAL, child: true, hat: [crop(), line("M0-19q1-6 6-6M0-19q-2-5-5-5")] });

export const girl = () =>
  person({ coat: OCHRE, child: true, skirt: true, behind: [both(shape(oval(15, -14, 7), HAIR))], hat: [parting(), both(patch(oval(12, -12, 2.6), RED))] });

export const farmer = () =>
  person({
    coat: BLUE,
    worn: [shape("M-14.5-32H14.5L15-27H-15z", OCHRE), line("M-8-54L5-33")],
    hat: [shape("M0-29L31-6Q0-1-31-6z", "#e6c67a"), line("M0-29L-14-5M0-29V-4M0-29L14-5", 0.7)],
  });

export const officer = () =>
  person({
    coat: "#35507d",
    worn: [shape("M-14.5-30H14.5L15-25H-15z", INK), patch(oval(7, -43, 3) + oval(0, -27.5, 2.4), OCHRE)],
    hat: [shape("M-15-8L-20-18Q0-29 20-18L15-8z", "#35507d"), shape("M-16-8H16Q0 0-16-8z", INK), patch(oval(0, -16, 3.4), OCHRE)],
  });

export const thief = () =>
  person({
    coat: "#f0ebe2",
    worn: [line("M-12-48H12M-13-40H13M-14-32H14M-14.5-24H14.5", 3.6)],
    hat: [shape("M-16-6C-17-24 17-24 16-6z", "#55606e"), patch("M-16-3H16V4Q8 8 0 4Q-8 8-16 4z", INK), both(patch(oval(6, 1, 3.2, 2.6), "#fff")), eyes(6, 1, 1.5)],
  });

export const missionary = () =>
  person({
    coat: "#7a5c44",
    skirt: true,
    worn: [line("M0-48v14M-5-43H5", 2.2, CREAM)],
    hat: [shape(oval(0, -10, 25, 4.5), "#4a4340"), shape("M-13-11C-13-27 13-27 13-11z", "#4a4340")],
  });

/** A hungry ogre out of a story book, who stands for no people. */
export const cannibal = () =>
  inked(
    both(shape(oval(10, -4, 9, 4.5), "#79ab6c"), limb("M18-44C27-40 29-32 28-26", 7, "#79ab6c"), shape("M8-72L18-88L19-66z", CREAM)),
    shape("M0-77C20-77 24-56 24-34S16-6 0-6S-24-12-24-34S-20-77 0-77z", "#79ab6c"),
    shape("M-14-40H14L0-18z", CREAM),
    eyes(8, -60, 2.6),
    shape("M-11-52H11Q9-42 0-42T-11-52z", "#7c3a35"),
    both(patch("M3-51.5h5l-2.5 5z", "#fff")),
  );

/** A paper lantern in a colour drawn from the name, which bears its first letter. @param {string} name */
export function lantern(name) {
  const letters = [...name];
  const colour = dye(letters.reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0));
  const letter = { y: -23, "text-anchor": "middle", "font-size": 19, "font-weight": 700, fill: INK, stroke: "none" };
  return inked(
    line("M-7-74C-7-87 7-87 7-74"),
    both(shape(oval(9, -3.5, 7, 3.5), HAIR)),
    shape("M-11-76H11V-6H-11z", OCHRE),
    shape(oval(0, -41, 27, 30), colour),
    both(line("M6-70C24-60 24-22 6-12", 0.8)),
    eyes(7.5, -55, 2.3),
    line("M-3-50q3 3 6 0"),
    patch(oval(0, -30, 13), CREAM),
    svg("text", letter, (letters[0] ?? "").toUpperCase()),
  );
}

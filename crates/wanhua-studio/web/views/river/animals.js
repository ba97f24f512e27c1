// The animals, each sitting and facing us. A cub is its parent with a small body and a large head.

import { CREAM, INK, blush, both, eyes, inked, limb, line, moved, oval, patch, scallops, shape } from "studio/views/river/shapes.js";

const [GOLD, MANE, ORANGE, GREY, SLATE, PINK] = ["#efbd62", "#a85a2a", "#f08a32", "#9aa5b1", "#66727f", "#eeb0a2"];

/** Haunches, chest and forelegs. @type {(coat: string, paws?: string) => Node[]} */
const seated = (coat, paws = CREAM) => [
  both(shape("M8-30C24-32 30-16 26-3H8z", coat), shape(oval(23, -3.5, 8, 4), paws)),
  shape("M-13-54C-22-40-20-18-16-3H16C20-18 22-40 13-54z", coat),
  patch("M-10-50C-12-36-6-26 0-20C6-26 12-36 10-50z", CREAM),
  both(line("M3-19V-5M16-26C15-18 14-12 14-5"), shape(oval(8.5, -4, 7, 4.4), paws), line("M6.5-3v3M10.5-3v3", 1)),
];

/** @type {(body: Node[], head: Node[], isCub: boolean) => SVGElement} */
const animal = (body, head, isCub) =>
  inked(
    moved(isCub ? "scale(.68 .6)" : "", ...body),
    moved(isCub ? "translate(0 -43) rotate(-6) scale(.86)" : "translate(0 -66)", ...head),
  );

/** @param {boolean} isCub */
const catFace = (isCub) => [
  patch(oval(0, 13, 5.5, 4.5), CREAM),
  both(patch(oval(5, 8.5, 7, 5.5), CREAM), line("M0 6V8.5C1 12 6 12 7.5 9.5", 1.3), line("M12 7l9-1.5M12 10l8.5 2", 0.8)),
  shape("M-3.4 2.6H3.4L0 6.4z", "#8a4438"),
  eyes(8.5, -3, isCub ? 3.2 : 2.4),
  ...(isCub ? [blush(15, 3)] : []),
];

/** @param {boolean} isCub */
export function lion(isCub) {
  const tail = [limb("M22-8C42-8 42-24 38-36", 3.5, GOLD), shape("M38-33C29-37 33-46 38-51C43-45 47-37 38-33z", MANE)];
  const mane = [shape(scallops(29, 13), MANE), patch(scallops(23.5, 13), "#c5763a")];
  const head = [
    ...(isCub ? [] : mane),
    both(shape(oval(15, -15, isCub ? 7.5 : 6), GOLD), patch(oval(15.5, -15.5, 3.4), MANE)),
    shape(oval(0, 0, isCub ? 21 : 19.5, 18.5), GOLD),
    isCub ? shape("M-7-16C-7-22-3-23-2-21C-1-27 4-26 4-21C8-23 9-19 7-16C3-13-3-13-7-16z", MANE) : both(line("M5-9q4-2.5 8 0")),
    ...catFace(isCub),
  ];
  return animal([...tail, ...seated(GOLD)], head, isCub);
}

/** @param {boolean} isCub */
export function tiger(isCub) {
  const curl = "M22-8C44-6 44-24 38-34S38-48 42-49";
  const rings = line(curl, 6, INK);
  rings.setAttribute("stroke-dasharray", "3 6.5");
  rings.setAttribute("stroke-linecap", "butt");
  const stripes = both(patch("M18-42l-8 4 9 0zM19-34l-9 4 9 0zM15-19l-8 2 8 2zM14-13l-7 1.5 7 2zM26-21l-7 3 8 1zM27-13l-8 2 8 2z", INK));
  const head = [
    both(shape(oval(16, -16, 7.5), ORANGE), patch(oval(16.5, -16.5, 3.8), CREAM)),
    shape("M0-19C13-19 21-11 22-1L26 5L22 7L23 12C16 17 8 19 0 19S-16 17-23 12L-22 7L-26 5L-22-1C-21-11-13-19 0-19z", ORANGE),
    both(patch("M0 18C8 18 16 16 21.5 11.5L20 6C13 3 6 6 0 9z", CREAM), patch(oval(8.5, -4.5, 4.8, 5), CREAM)),
    both(patch("M20-9l-6 3.5 7.5 0.5zM22-2l-8 2.5 10 1.5z", INK)),
    // The mark on a tiger's brow is read as 王, king.
    line("M-4.5-16h9M-3.5-12.7h7M-4-9.4h8M0-16v6.6", 1.6),
    ...catFace(isCub),
  ];
  return animal([limb(curl, 6, ORANGE), rings, ...seated(ORANGE), stripes], head, isCub);
}

/** @param {boolean} isCub */
export function wolf(isCub) {
  const tail = [shape("M20-5C44-2 52-26 42-48C38-38 26-34 22-18z", GREY), shape("M42-48C45-42 46-37 46-32L41-35L39-31L34-37C38-41 40-43 42-48z", CREAM)];
  const head = [
    both(shape("M4-16L18-34C22-26 22-16 19-7z", SLATE), patch("M10-16L17.5-27C19-22 19-18 17.5-13z", PINK)),
    shape("M0-19C11-19 18-13 20-5L27 4L21 5L24 11C16 13 9 21 0 21S-16 13-24 11L-21 5L-27 4L-20-5C-18-13-11-19 0-19z", GREY),
    both(patch("M0 20C8 20 15 13 22 10L19 4C14 0 8 1 4 3L0 1z", CREAM)),
    patch("M-6-18H6C5-8 3.5 0 3.5 8H-3.5C-3.5 0-5-8-6-18z", SLATE),
    both(line("M0 12V14C2 16.5 6 16 7.5 13", 1.3)),
    ...(isCub ? [shape("M-2.5 16v2a2.5 2.5 0 0 0 5 0v-2z", PINK), blush(15, 5)] : [both(line("M6-7.5L14-10"), patch("M3.5 15.8l1.5 3.4 1.5-4z", "#fff"))]),
    patch(oval(0, 9.5, 4.6, 3.3), INK),
    eyes(9.5, -3, isCub ? 3.2 : 2.4),
  ];
  return animal([...tail, ...seated(GREY)], head, isCub);
}

export function goat() {
  const coat = "#f3ece0";
  const head = [
    both(shape("M3-14C4-28 14-36 23-30C15-29 12-22 11-12z", "#c9a66b"), shape("M12-10C22-13 29-7 31-1C23 1 16-1 12-4z", coat)),
    shape("M-5 18C-5 26-2 28 0 33C2 28 5 26 5 18z", "#d9cdb8"),
    shape("M0-17C12-17 16-8 14 2S8 21 0 21S-12 12-14 2S-12-17 0-17z", coat),
    patch(oval(0, 11, 4, 2.6), "#d98e82"),
    both(line("M0 13v2q2.5 2.5 5 0", 1.2)),
    eyes(7, -1, 2.3),
  ];
  return animal([shape("M24-18l11-9-3 15z", coat), ...seated(coat, "#8a7663")], head, false);
}

export const cabbage = () =>
  inked(
    both(shape("M0-1C20 2 34-12 31-32C24-36 14-32 8-24z", "#5f9a52")),
    shape(oval(0, -27, 22, 23), "#c4e09a"),
    line("M-10-47C2-44 10-36 12-24M12-46C6-44 3-42 1-41", 1.2),
    shape("M4-1C-16 0-27-14-24-35C-10-34 4-20 4-1z", "#8fc271"),
    shape("M-4-1C16 1 27-12 24-32C10-31-2-18-4-1z", "#7ab263"),
    line("M0-4L19-26M7-12l10-1M10-16l0-7M-6-9L-19-28M-11-16l-8-1M-13-20l1-6", 1.2, "#e9f5d0"),
  );

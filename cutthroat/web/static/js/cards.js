// @ts-check
// Card faces. The server spells a card as "TS", and the page always shows a ten as 10.
import { h, svg } from "./dom.js";

export const SUITS = ["S", "H", "D", "C"];
export const RANKS = [..."AKQJT98765432"];
/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

/** Each fills a square from -10 to 10. @type {Record<string, string>} */
const SHAPES = {
  S: "M0-10C3-5 9-2 9 3c0 4.5-5.5 6-8 2 .2 2.5 1 4 2.5 5h-7C-2 9-1.2 7.5-1 5c-2.5 4-8 2.5-8-2 0-5 6-8 9-13z",
  H: "M0 10C-3 5-9.5 1-9.5-4.5-9.5-10.5-1.5-11 0-5 1.5-11 9.5-10.5 9.5-4.5 9.5 1 3 5 0 10z",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10z",
  C: "M-2.5-1.5a4.6 4.6 0 1 1 5 0A4.6 4.6 0 1 1 1 4c.2 3 1 5 2.5 6h-7C-2 9-1.2 7-1 4a4.6 4.6 0 1 1-1.5-5.5z",
};
// The heights of the pips in each side column and in the middle one, from -1 to 1.
const [TWO, THREE, FOUR] = [[-1, 1], [-1, 0, 1], [-1, -1 / 3, 1 / 3, 1]];
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], TWO],
  3: [[], THREE],
  4: [TWO, []],
  5: [TWO, [0]],
  6: [THREE, []],
  7: [THREE, [-0.5]],
  8: [THREE, [-0.5, 0.5]],
  9: [FOUR, [0]],
  T: [FOUR, [-2 / 3, 2 / 3]],
};
/** What each court card wears. @type {Record<string, string>} */
const HATS = {
  K: "M-8-22l-2-11 5 4 5-6 5 6 5-4-2 11z",
  Q: "M-7-22l-3-7q5 2 10-5 5 7 10 5l-3 7z",
  J: "M-9-22q-1-9 10-8l9-4-3 6q3 2 2 6z",
};

/** @param {string} rank */
export function rankText(rank) {
  return rank === "T" ? "10" : rank;
}

/** As in "queen of spades". @param {string} card */
export function cardName([rank, suit]) {
  return `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, isUpsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${size / 20}) rotate(${isUpsideDown ? 180 : 0})`;
  return svg("path", { d: SHAPES[suit], transform });
}

/** @param {string} rank @param {string} suit */
function court(rank, suit) {
  const half = (/** @type {number} */ turn) =>
    svg(
      "g",
      { transform: `rotate(${turn})` },
      svg("path", { d: "M-17 0q1-10 11-11h12Q16-10 17 0z" }),
      svg("circle", { class: "skin", cy: -17, r: 7 }),
      svg("path", { d: "M-3.5-18.5h1.6v1.6h-1.6zm5.4 0h1.6v1.6H1.9z" }),
      svg("path", { class: "gold", d: HATS[rank] }),
      svg("g", { class: "gold" }, pip(suit, 0, -5, 7)),
    );
  const frame = svg("rect", { class: "frame", x: -20, y: -38, width: 40, height: 76, rx: 3 });
  return [frame, half(0), half(180)];
}

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 0, 0, 38)];
  if (rank in HATS) return court(rank, suit);
  const [side, centre] = PIPS[rank];
  const column = (/** @type {number} */ x, /** @type {number[]} */ heights) =>
    heights.map((y) => pip(suit, x, 32 * y, 13, y > 0));
  return [...column(-11.5, side), ...column(0, centre), ...column(11.5, side)];
}

/** A whole card, as wide as the CSS variable --card. @param {string} card As in "TS". */
export function cardFace(card) {
  const [rank, suit] = card;
  const squeezed = rank === "T" ? { textLength: 19, lengthAdjust: "spacingAndGlyphs" } : {};
  const corner = (/** @type {number} */ turn) =>
    svg(
      "g",
      { class: turn ? "far-corner" : null, transform: `rotate(${turn})` },
      svg("text", { x: -30.5, y: -35, ...squeezed }, rankText(rank)),
      pip(suit, -30.5, -23, 14),
    );
  return svg(
    "svg",
    {
      class: `card suit-${suit}`,
      viewBox: "-42 -58 84 116",
      role: "img",
      "aria-label": cardName(card),
    },
    svg("rect", { class: "paper", x: -41.5, y: -57.5, width: 83, height: 115, rx: 7 }),
    corner(0),
    corner(180),
    middle(rank, suit),
  );
}

export function cardBack() {
  return h("span", { class: "card back", role: "img", "aria-label": "a hidden card" });
}

/** A suit's sign, the size of a letter. @param {string} suit */
export function suitSign(suit) {
  const attributes = { viewBox: "-11 -11 22 22", role: "img", "aria-label": SUIT_NAMES[suit] };
  return svg("svg", { class: `sign suit-${suit}`, ...attributes }, pip(suit, 0, 0, 20));
}

/** A card within a line of text. @param {string} card */
export function cardText(card) {
  const attributes = {
    class: `card-text suit-${card[1]}`,
    role: "img",
    "aria-label": cardName(card),
  };
  return h("span", attributes, rankText(card[0]), suitSign(card[1]));
}

/** @param {string} card @param {Record<string, any>} attributes Those of the button. */
export function cardButton(card, attributes) {
  return h(
    "button",
    { type: "button", class: "card-button", "data-key": card, ...attributes },
    cardFace(card),
  );
}

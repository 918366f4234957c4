// @ts-check
// The running totals, with a row for each hand that has been played.
import { SUIT_NAMES, suitSign } from "../cards.js";
import { h } from "../dom.js";

/**
 * Its lists are by player. Scores and totals come ready to show.
 * @typedef {object} Results
 * @property {number} dealer
 * @property {(number | null)[]} bids
 * @property {number[] | null} tricks
 * @property {string[] | null} scores
 * @property {(boolean | null)[]} made
 * @property {string[]} totals
 */
/** @typedef {import("./heading.js").Deal & Results} Row */

/** @param {Row} row @param {number} player */
function cell(row, player) {
  if (!row.scores || !row.tricks) return h("td", { class: "muted" }, "–");
  const tricks = `${row.tricks[player]}/${row.bids[player]}`;
  const kind = row.made[player] ? "made" : "missed";
  return h("td", { class: kind }, h("b", {}, row.totals[player]), h("small", {}, tricks));
}

/** @param {string[]} names @param {Row[]} rows @param {(hand: number) => string} [linkTo] */
export function scoreSheet(names, rows, linkTo) {
  if (!rows.length) return h("p", { class: "muted" }, "No hand is finished yet.");
  const lines = rows.map((row) => {
    const trump = row.trump && row.trump in SUIT_NAMES ? suitSign(row.trump) : row.trump;
    const label = [h("b", {}, row.number), h("small", {}, `${row.cards} `, trump)];
    const head = linkTo
      ? h("a", {
        href: linkTo(row.number),
        "aria-label": `Correct hand ${row.number}`,
        "data-key": `hand-${row.number}`,
      }, label)
      : label;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, head),
      names.map((_, player) => cell(row, player)),
    );
  });
  const heads = ["Hand", ...names].map((name) => h("th", { scope: "col" }, h("bdi", {}, name)));
  const table = h(
    "table",
    { class: "plain score-sheet" },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, lines),
  );
  const key =
    "Each cell has the total so far, over the tricks taken and the bid. A made bid is shaded.";
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "scroll" }, table),
    h("p", { class: "note" }, key, linkTo && " Tap a hand's number to correct it."),
  );
}

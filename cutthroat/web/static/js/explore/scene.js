// @ts-check
// The seats round the table, with their bids, tricks and cards.
import { cardFace } from "../cards.js";
import { h } from "../dom.js";

/** @typedef {{name: string, bid: string, won: string, card: string | null, is_to_act: boolean}} Seat */

/** @param {Seat[]} seats @param {string} acting What to call the seat to act. */
export function scene(seats, acting) {
  const hasCards = seats.some(({ card }) => card);
  const items = seats.map(({ name, bid, won, card, is_to_act }) =>
    h(
      "li",
      { "aria-current": is_to_act },
      h("strong", {}, name),
      h("span", {}, bid || (is_to_act ? acting : "–")),
      won && h("span", {}, won),
      hasCards && (card ? cardFace(card) : h("span", { class: "no-card" })),
    )
  );
  return h("ol", { class: "scene", "aria-label": "The seats" }, items);
}

// @ts-check
// Which hand of the game this is, and what is trump.
import { cardText, SUIT_NAMES, suitSign } from "../cards.js";
import { h } from "../dom.js";

/** @typedef {{number: number, cards: number, trump: string | null, turned: string | null}} Deal */

/** @type {Record<string, string>} */
export const TRUMPS = { ...SUIT_NAMES, NT: "no trump", AT: "All-Trump" };

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Deal} deal */
function trumpWords({ trump, turned }) {
  if (turned) return [cardText(turned), " turned up"];
  if (!trump) return ["trump not set"];
  return trump in SUIT_NAMES ? [suitSign(trump), ` ${TRUMPS[trump]} trump`] : [TRUMPS[trump]];
}

/** @param {Deal} deal @param {{length: number | null, play_to: number | null}} game */
export function handHeading(deal, game) {
  const length = game.length ? ` of ${game.length}` : `, playing to ${game.play_to}`;
  return h(
    "div",
    { class: "hand-heading" },
    h("h1", {}, `Hand ${deal.number}`, h("span", { class: "muted" }, length)),
    h("p", {}, `${counted(deal.cards, "card")}, `, trumpWords(deal)),
  );
}

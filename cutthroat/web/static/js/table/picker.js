// @ts-check
// Tapping in cards: a suit, and then any of its ranks.
import { cardName, RANKS, rankText, SUIT_NAMES, SUITS, suitSign } from "../cards.js";
import { h, paint } from "../dom.js";
import { buttonGroup } from "../keys.js";

let suit = "S"; // it stays as the picker is painted afresh

/** @param {string[]} chosen @param {(card: string) => boolean} isFree @param {(card: string) => void} pick */
export function cardPicker(chosen, isFree, pick) {
  const place = h("div", { class: "picker" });
  function draw() {
    const suits = SUITS.map((it) =>
      h("button", {
        "data-key": `suit-${it}`,
        "aria-label": SUIT_NAMES[it],
        "aria-pressed": it === suit,
        onclick: () => {
          suit = it;
          draw();
        },
      }, suitSign(it))
    );
    const ranks = RANKS.map((rank) => rank + suit).map((card) =>
      h("button", {
        "data-key": `pick-${card}`,
        "aria-label": cardName(card),
        "aria-pressed": chosen.includes(card),
        disabled: !chosen.includes(card) && !isFree(card),
        onclick: () => pick(card),
      }, h("span", { class: `card-text suit-${suit}` }, rankText(card[0]), suitSign(suit)))
    );
    paint(
      place,
      buttonGroup({ label: "Suit", class: "suits" }, suits),
      buttonGroup({ label: "Rank", class: "keypad", isStart: true }, ranks),
    );
  }
  draw();
  return place;
}

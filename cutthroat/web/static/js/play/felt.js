// @ts-check
// The table: each player's bid and tricks, and the cards that lie before them.
import { cardFace } from "../cards.js";
import { h } from "../dom.js";

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} bot
 * @property {string} total
 * @property {number | "?" | null} bid A question mark is a bid that is still hidden.
 * @property {number} taken
 * @property {string | null} card
 * @property {boolean} is_on_forehead
 * @property {boolean} has_led
 * @property {boolean} took_trick
 */
/**
 * As screens/play_view.py gives it.
 * @typedef {object} Game
 * @property {string} game
 * @property {string} version
 * @property {string} screen
 * @property {number} you
 * @property {Player[]} players
 * @property {import("../game/heading.js").Deal & {dealer: number}} hand
 * @property {number | null} length
 * @property {number | null} play_to
 * @property {boolean} is_bidding
 * @property {number | null} to_act None once the hand is over.
 * @property {string} duty
 * @property {(string | null)[]} held
 * @property {(number | string)[]} legal
 * @property {boolean} can_undo
 * @property {string[]} moves
 * @property {string[]} rules
 * @property {import("../game/score-sheet.js").Row[]} rows
 * @property {string | null} outcome
 */

/** @param {Game} game @param {number} place */
function seat(game, place) {
  const { name, bot, total, bid, taken, card, is_on_forehead, has_led, took_trick } =
    game.players[place];
  const kinds = [
    place === game.to_act && "to-act",
    took_trick && "took-trick",
    place === game.you && "you",
  ];
  const tally = bid === null
    ? "No bid yet"
    : game.is_bidding
    ? `Bids ${bid}`
    : `Bid ${bid}, took ${taken}`;
  const hasSlot = !game.is_bidding || is_on_forehead;
  const mark = took_trick ? "takes it" : has_led ? "led" : is_on_forehead ? "forehead" : "";
  return h(
    "li",
    { class: ["seat", ...kinds].filter(Boolean).join(" ") },
    hasSlot &&
      h(
        "div",
        { class: "slot" },
        card && cardFace(card),
        mark && h("span", { class: "badge" }, mark),
      ),
    h(
      "div",
      { class: "plate", title: bot },
      h(
        "b",
        {},
        h("bdi", {}, name),
        place === game.hand.dealer &&
          h("span", { class: "dealer", role: "img", "aria-label": "deals", title: "Dealer" }, "D"),
      ),
      h("span", {}, tally),
      h("small", {}, `Total ${total}`),
    ),
  );
}

/** The others sit in the order of play, from the person's left. @param {Game} game */
export function felt(game) {
  const count = game.players.length;
  const others = Array.from(
    { length: count - 1 },
    (_, step) => seat(game, (game.you + step + 1) % count),
  );
  return h(
    "div",
    { class: "felt" },
    h("ol", { "aria-label": "The others" }, others),
    h("ol", { "aria-label": "You" }, seat(game, game.you)),
  );
}

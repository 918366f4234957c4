// @ts-check
// The moves so far and the next one. Each is a change of address.
import { go } from "../address.js";
import { cardText } from "../cards.js";
import { h } from "../dom.js";
import { buttonGroup } from "../keys.js";

/** @typedef {import("../address.js").Params} Params */
/** A bid, or a card. @typedef {number | string} Action */
/** @typedef {{seat: string, action: Action}} Move */

/** @param {Params} params @param {Action[]} actions Every move from the first bid. */
export function walkTo(params, actions) {
  const bids = actions.filter((action) => typeof action === "number");
  go({ ...params, bids: bids.join(","), played: actions.slice(bids.length).join(",") });
}

/** @param {Action} action @param {string} verb For a card. */
export function actionWords(action, verb = "Play ") {
  return h("span", {}, typeof action === "number" ? `Bid ${action}` : [verb, cardText(action)]);
}

/** Each button goes back to just before its move. @param {Params} params @param {Move[]} moves */
export function trail(params, moves) {
  const actions = moves.map(({ action }) => action);
  const steps = moves.map(({ seat, action }, at) =>
    h(
      "button",
      { onclick: () => walkTo(params, actions.slice(0, at)), title: "Go back to this choice" },
      h("small", {}, seat),
      actionWords(action, ""),
    )
  );
  return steps.length > 0 && buttonGroup({ label: "Go back to a move", class: "trail" }, steps);
}

/** @param {Params} params @param {any} position */
export function nextMoves(params, position) {
  /** @type {Action[]} */
  const made = position.trail.map((/** @type {Move} */ move) => move.action);
  /** @type {{bid: Action, share: string}[]} */
  const options = position.bids.length
    ? position.bids
    : position.holding.legal.map((/** @type {string} */ card) => ({ bid: card, share: "" }));
  const buttons = options.map(({ bid, share }) =>
    h(
      "button",
      { onclick: () => walkTo(params, [...made, bid]), "data-key": `move-${bid}` },
      position.grid && position.bids.length > 0 && h("i", { class: `range-tone-${bid}` }),
      actionWords(bid),
      share && h("small", {}, share),
    )
  );
  const group = { label: "The next move", class: "row moves", isStart: true };
  if (!buttons.length) {
    return h("p", { class: "muted" }, "Choose its cards below, and then play one.");
  }
  return buttonGroup(group, buttons);
}

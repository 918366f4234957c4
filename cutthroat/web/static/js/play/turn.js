// @ts-check
// The person's own cards, and what they can do now.
import { cardBack, cardButton, cardFace, cardText } from "../cards.js";
import { h } from "../dom.js";
import { keypad } from "../game/keypad.js";
import { buttonGroup } from "../keys.js";

/** @typedef {import("./felt.js").Game} Game */
/** @typedef {{move: (action: number | string) => void, next: () => void, hint: () => void, undo: () => void}} Actions */

/** @param {Game} game @param {Actions} actions @param {unknown} hinted */
function ownCards(game, actions, hinted) {
  const canPlay = game.to_act === game.you && !game.is_bidding;
  const cards = game.held.map((card) => {
    if (card === null) return cardBack();
    if (!canPlay) return cardFace(card);
    const kind = card === hinted ? "card-button hinted" : "card-button";
    return cardButton(card, {
      class: kind,
      disabled: !game.legal.includes(card),
      onclick: () => actions.move(card),
    });
  });
  return buttonGroup({
    label: "Your cards",
    class: `card-row own ${cards.length > 6 ? "many" : ""}`,
    isStart: true,
  }, cards);
}

/** @param {Game} game @param {unknown} hinted */
function prompt(game, hinted) {
  const last = game.rows.at(-1);
  if (game.to_act === null && last?.scores) {
    const result = last.made[game.you] ? "You made your bid" : "You missed your bid";
    return [game.outcome ?? result, `You score ${last.scores[game.you]} in this hand.`];
  }
  if (game.to_act !== game.you) return [`${game.players[game.to_act ?? 0].name} is thinking…`, ""];
  const hint = typeof hinted === "string"
    ? ["Hint: play ", cardText(hinted)]
    : `Hint: bid ${hinted}`;
  return [game.is_bidding ? "Your bid" : "Your card", hinted === undefined ? game.duty : hint];
}

/** @param {Game} game @param {Actions} actions @param {unknown} hinted */
export function turn(game, actions, hinted) {
  const [title, fact] = prompt(game, hinted);
  const isYours = game.to_act === game.you;
  const tool = (
    /** @type {string} */ name,
    /** @type {() => void} */ onclick,
    /** @type {boolean} */ isOn,
  ) => h("button", { "data-key": name, onclick, disabled: !isOn }, name);
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "prompt" },
      h("p", { role: "status" }, h("b", {}, title), h("span", { class: "muted" }, fact)),
      tool("Hint", actions.hint, isYours),
      tool("Undo", actions.undo, game.can_undo && (isYours || game.to_act === null)),
    ),
    ownCards(game, actions, hinted),
    isYours && game.is_bidding && keypad({
      label: "Your bid",
      most: game.hand.cards,
      isBarred: (bid) => !game.legal.includes(bid),
      press: actions.move,
      hinted,
    }),
    game.to_act === null && !game.outcome &&
      h(
        "button",
        { class: "primary", "data-start": true, onclick: actions.next },
        "Deal the next hand",
      ),
  );
}

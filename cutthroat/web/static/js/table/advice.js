// @ts-check
// Tap in your cards, and the cards as they are played, for advice on the hand in progress.
import { cardButton, cardName, cardText } from "../cards.js";
import { h } from "../dom.js";
import { menu } from "../fields.js";
import { adviceParts, answerPlace } from "../game/answers.js";
import { counted } from "../game/heading.js";
import { buttonGroup } from "../keys.js";
import { cardPicker } from "./picker.js";

/** @typedef {import("./sheet.js").OpenSheet} OpenSheet */

const AIMS = [["", "Points"], ["win", "The win"], ["margin", "Margin"]];
const NO_CARDS = "none"; // in the address, where a blank would bring back the saved cards

/** @param {string | undefined} text @param {string[]} deck */
function cardsIn(text, deck) {
  return (text ?? "").split(/[ ,]/).filter((card) => deck.includes(card));
}

/** The cards tapped in, unless they were for another hand. @param {OpenSheet} open */
function tapped({ params, sheet }) {
  const isCurrent = params.of === `${sheet.hand.number}`;
  return { cards: isCurrent ? params.cards : "", played: isCurrent ? params.played : "" };
}

/** @param {OpenSheet} open @param {{cards?: string, played?: string}} changes */
function noteTapped(open, changes) {
  open.note({ ...tapped(open), ...changes, of: `${open.sheet.hand.number}` });
}

/** @param {OpenSheet} open @param {(played: string[]) => string[]} change */
function changePlayed(open, change) {
  open.act(() => {
    const played = change(cardsIn(tapped(open).played, open.sheet.hand.deck));
    noteTapped(open, { played: [...new Set(played)].join() });
  });
}

/** A phone remembers whose it is. @param {OpenSheet} open */
function askingPlayer({ sheet, names }) {
  const place = names.indexOf(localStorage.getItem("player") ?? "");
  return place < 0 ? sheet.you ?? 0 : place;
}

/** @param {OpenSheet} open @param {number} player */
function choices(open, player) {
  const who = menu(
    "Advice for",
    "player",
    open.names.map((name) => [name, name]),
    open.names[player],
  );
  const aim = menu("Playing for", "aim", AIMS, open.params.aim);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target: { name, value } }) =>
    open.act(() => {
      if (name === "player") localStorage.setItem("player", value);
      if (name === "player") noteTapped(open, { cards: "" });
      else open.note({ aim: value });
    });
  return h("div", { class: "fields short", onchange }, who, aim);
}

/** @param {string} title @param {string} fact @param {HTMLElement} picker
 * @param {HTMLElement | false} [undo] */
function step(title, fact, picker, undo) {
  const words = h("p", {}, h("b", {}, title), h("span", { class: "muted" }, fact));
  return h(
    "div",
    { class: "thumb stack" },
    h("div", { class: "prompt" }, words, undo),
    picker,
  );
}

/** @param {OpenSheet} open @param {string[]} played */
function playing(open, played) {
  const { deck } = open.sheet.hand;
  const order = played.map((
    card,
    at,
  ) => [at > 0 && (at % open.names.length ? " " : " | "), cardText(card)]);
  const isFree = (/** @type {string} */ card) => deck.includes(card) && !played.includes(card);
  return [
    played.length > 0 && h("p", {}, "Played: ", order),
    step(
      "Cards played",
      "Tap in each in turn, yours too.",
      cardPicker([], isFree, (card) => changePlayed(open, (before) => [...before, card])),
      played.length > 0 &&
        h("button", {
          "data-key": "unplay",
          onclick: () => changePlayed(open, (before) => before.slice(0, -1)),
        }, "Undo"),
    ),
  ];
}

/** @param {OpenSheet} open @param {AbortSignal} signal It fires when this is painted over. */
export function advicePane(open, signal) {
  const { hand, game, why_no_advice } = open.sheet;
  if (why_no_advice || hand.tricks) {
    return [
      h(
        "p",
        { class: "notice" },
        why_no_advice ?? "This hand is over. Advice is for the hand in progress.",
      ),
    ];
  }
  if (hand.needs_turned) {
    const turn = (/** @type {string} */ card) => open.act(() => open.enter("turned", card));
    return [step("The card turned up", "Its suit is trump.", cardPicker([], () => true, turn))];
  }
  if (!hand.trump) {
    return [h("p", { class: "notice" }, "Set this hand's trump first, under Setup.")];
  }

  const player = askingPlayer(open);
  const others = hand.seating.filter((it) => it !== player);
  const needed = hand.is_forehead ? others.length : hand.cards;
  const heldNow = () =>
    cardsIn(
      tapped(open).cards || (hand.is_forehead ? "" : open.sheet.hand.dealt[player]),
      hand.deck,
    );
  const [held, played] = [heldNow(), cardsIn(tapped(open).played, hand.deck)];
  const toggle = (/** @type {string} */ card) =>
    open.act(async () => {
      const before = heldNow();
      const cards = before.includes(card) ? before.filter((it) => it !== card) : [...before, card];
      if (cards.length > needed) return;
      if (cards.length === needed && !hand.is_forehead) {
        await open.enter("dealt", cards.join(" "), player);
      }
      noteTapped(open, { cards: cards.join() || NO_CARDS });
    });
  const isPlaying = held.length >= needed && !hand.bids.includes(null) && !hand.is_forehead;
  const faces = held.filter((card) => !played.includes(card)).map((card) =>
    cardButton(card, {
      "aria-label": `${isPlaying ? "Play" : "Remove"} the ${cardName(card)}`,
      onclick: () => isPlaying ? changePlayed(open, (before) => [...before, card]) : toggle(card),
    })
  );
  const change = isPlaying &&
    h("button", { class: "quiet", onclick: () => toggle(held[held.length - 1]) }, "Change");
  const top = [
    choices(open, player),
    hand.is_forehead &&
    h("p", { class: "note" }, `The cards of ${others.map((it) => open.names[it]).join(", ")}:`),
    buttonGroup(
      { label: hand.is_forehead ? "The others' cards" : "Your cards", class: "card-row" },
      faces,
      change,
    ),
  ];
  if (held.length < needed) {
    const title = hand.is_forehead
      ? `The card of ${open.names[others[held.length]]}`
      : "Your cards";
    const fact = `Tap in ${counted(needed - held.length, held.length ? "more card" : "card")}.`;
    return [
      ...top,
      step(title, fact, cardPicker(held, (card) => hand.deck.includes(card), toggle)),
    ];
  }
  const body = {
    game,
    player,
    cards: held.join(" "),
    played: played.join(" "),
    objective: open.params.aim || "points",
  };
  const question = { path: "table/advice", body, signal, names: open.names };
  const answer = answerPlace(
    question,
    (it) => it.waiting ? h("p", { class: "notice" }, it.waiting) : adviceParts(it, question),
  );
  return [...top, answer, ...isPlaying ? playing(open, played) : []];
}

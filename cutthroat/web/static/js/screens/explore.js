// @ts-check
// Explore: everything on show is drawn from the address.
import { go, link } from "../address.js";
import { isDropped, messageOf } from "../alert.js";
import { ask, choices } from "../api.js";
import { cardFace } from "../cards.js";
import { h, paint } from "../dom.js";
import { beliefs, showAdvice } from "../explore/advice.js";
import { Hands } from "../explore/hands.js";
import { scene } from "../explore/scene.js";
import { bySeat, only, rulesOf, Setup, tableOf } from "../explore/setup.js";
import { nextMoves, trail } from "../explore/walk.js";
import { report, withCards } from "../report.js";

/** @typedef {import("../address.js").Params} Params */

const HAND = /^hand(\d+)$/;
const isOfWalk = (/** @type {string} */ key) => ["bids", "played"].includes(key) || HAND.test(key);
const part = (/** @type {string} */ names) => h("section", { class: `stack ${names}` });

/** @type {Params} */
let current = {};
const setup = new Setup(true, changeTable);
const hands = new Hands();
const [status, walk, peek] = [part("panel"), part("panel walk"), h("div", { class: "peek" })];
const [held, values] = [part(""), part("")];
const [holdings, reasons, basis] = [part("panel holdings"), part("panel"), part("panel")];
const answer = h("section", { class: "panel stack answer", tabindex: -1 }, held, values);
const columns = h(
  "div",
  { class: "explore-columns" },
  h("div", { class: "hands-column" }, hands.element, peek),
  h("div", { class: "stack advice-column" }, answer, holdings),
  reasons,
);
const body = h("div", { class: "stack" }, walk, columns, basis);
const page = h(
  "div",
  { class: "stack explore" },
  h("h1", { class: "unseen" }, "Explore"),
  setup.element,
  status,
  body,
);

/** The walk is kept where it can still apply, so that two tables can be compared. @param {Params} table */
function changeTable(table) {
  const [before, after] = [rulesOf(current), rulesOf(table)];
  const isAlike = before.players === after.players && before.cards === after.cards;
  const isAtTable = (/** @type {string} */ key) =>
    !(Number(key.replace("habit", "")) > Number(after.players)) &&
    (table.objective === "win" || !["scores", "to_come"].includes(key));
  go({ ...only(table, isAtTable), ...(isAlike ? only(current, isOfWalk) : {}) });
}

/** @param {any} table */
function showBasis(table) {
  const terms = Object.entries(table.terms).map(([term, meaning]) =>
    h("p", { class: "note" }, h("strong", {}, `${term}. `), meaning)
  );
  paint(basis, h("h2", {}, "What stands behind this"), report(table.basis), terms);
}

/** @param {Params} params @param {any} table @param {any} position */
function showWalk(params, table, position) {
  const solve = { class: "button", href: link({ ...params, method: "exact" }) };
  const title = h(
    "div",
    { class: "row spread" },
    h("p", { class: "muted" }, withCards(table.title), !table.is_solved && " (estimated)"),
    table.can_solve && h("a", solve, "Solve it exactly"),
  );
  const turn = [
    h("h2", { "aria-live": "polite" }, position.turn),
    !position.has_ended && nextMoves(params, position),
    position.remarks.length > 0 && h("p", { class: "note" }, position.remarks.join(" ")),
  ];
  paint(
    walk,
    h(
      "div",
      { class: "stack" },
      title,
      scene(position.seats, "to bid"),
      trail(params, position.trail),
    ),
    h("div", { class: "stack turn" }, turn),
  );
}

/** @param {any} holding @param {unknown} question @param {AbortSignal} signal */
function showHand(holding, question, signal) {
  const faces = holding.cards.length > 0 &&
    h("div", { class: "held" }, holding.cards.map(cardFace));
  [holdings, reasons, peek].forEach((place) => paint(place));
  if (!holding.legal.length) {
    const hint = "Choose a hand to see what each action is worth, what the others hold, and why.";
    paint(held, faces, h("p", { class: "muted" }, hint));
    return paint(values);
  }
  paint(held, faces);
  return showAdvice({ values, reasons }, question, signal, (advice) => {
    const label = advice.is_estimate && h("span", { class: "tag" }, "Estimate");
    const summary = () => h("strong", {}, withCards(advice.summary));
    paint(held, h("div", { class: "row" }, faces, h("div", { role: "status" }, summary(), label)));
    paint(holdings, beliefs(advice));
    paint(peek, summary(), h("button", { onclick: () => answer.focus() }, "Details"));
  });
}

/** @param {unknown} error @param {Params} params */
function showFailure(error, params) {
  const way = (/** @type {string} */ text, /** @type {Params} */ to) =>
    h("a", { class: "button", href: link(to) }, text);
  const ways = [
    way("Try again", params),
    params.method && way("Use estimates", { ...params, method: "" }),
    Object.keys(params).some(isOfWalk) &&
    way("Back to the first bid", only(params, (key) => !isOfWalk(key))),
  ];
  const message = h("p", { class: "notice bad", role: "alert" }, withCards(messageOf(error)));
  paint(status, message, h("div", { class: "row" }, ways.filter(Boolean)));
  body.hidden = true;
}

let shownTable = "";

/** @param {import("../address.js").View} view */
export async function show({ root, params, signal }) {
  current = params;
  setup.draw(params, await choices());
  signal.throwIfAborted();
  if (!page.isConnected) {
    body.hidden = true;
    paint(root, page);
  }
  paint(status);
  const { bids, played } = params;
  const question = { table: tableOf(params), bids, played, hands: bySeat(params, HAND) };
  // Figures for another table must not stand under this one's form while it is being solved.
  body.inert = shownTable !== JSON.stringify(question.table);
  try {
    const table = await ask("explore/table", question.table, { signal, progress: status });
    const position = await ask("explore/position", question, { signal, progress: status });
    shownTable = JSON.stringify(question.table);
    body.hidden = body.inert = false;
    showWalk(params, table, position);
    showBasis(table);
    columns.hidden = position.has_ended;
    if (position.has_ended) return;
    hands.draw(params, position);
    await showHand(position.holding, question, signal);
  } catch (error) {
    if (!isDropped(error)) showFailure(error, params);
  }
}

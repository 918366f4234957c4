// @ts-check
// Drill: the address holds the question, so a reload neither changes it nor counts it twice.
import { go, link } from "../address.js";
import { choices } from "../api.js";
import { cardButton, cardFace } from "../cards.js";
import { h, paint } from "../dom.js";
import { showAdvice } from "../explore/advice.js";
import { scene } from "../explore/scene.js";
import { rulesOf, Setup } from "../explore/setup.js";
import { fill } from "../fill.js";
import { buttonGroup } from "../keys.js";
import { report, withCards } from "../report.js";

/** @typedef {import("../address.js").Params} Params */

const setup = new Setup(false, (table) => go(table));
const [quiz, values, reasons, record] = ["quiz", "", "", "record"].map((name) =>
  h("section", { class: `panel stack ${name}` })
);
const page = h(
  "div",
  { class: "drill" },
  h("h1", { class: "unseen" }, "Drill"),
  h("div", { class: "stack" }, quiz, values, reasons),
  h("div", { class: "stack" }, setup.element, record),
);

/** @param {AbortSignal} signal */
function showRecord(signal) {
  return fill(record, "drill/record", undefined, signal, ({ figures, kinds }) => [
    h("h2", {}, "Your record"),
    h(
      "dl",
      { class: "figures" },
      Object.entries(figures).map(([name, it]) => h("div", {}, h("dt", {}, name), h("dd", {}, it))),
    ),
    kinds && report(kinds),
  ]);
}

/** The hand, and a button for each action. @param {any} question @param {(action: string) => void} answer */
function options({ cards, legal, verdict }, answer) {
  /** @param {number | string} action */
  const attributes = (action) => ({
    onclick: () => answer(String(action)),
    disabled: Boolean(verdict) || !legal.includes(action),
    "aria-pressed": verdict ? verdict.action === action : null,
  });
  const group = { label: "Your answer", class: "row answers", isStart: true };
  if (typeof legal[0] === "string") {
    return [
      buttonGroup(group, cards.map((/** @type {string} */ it) => cardButton(it, attributes(it)))),
    ];
  }
  const bids = legal.map((/** @type {number} */ bid) =>
    h("button", { ...attributes(bid), "aria-label": `Bid ${bid}` }, bid)
  );
  return [h("div", { class: "held" }, cards.map(cardFace)), buttonGroup(group, bids)];
}

/** @param {any} question @param {Params} params @param {AbortSignal} signal */
function outcome({ verdict, seat }, params, signal) {
  const { hand, bids, played } = params;
  const rules = rulesOf(params);
  const dealt = { [seat]: hand };
  const position = { table: { rules, method: "exact" }, bids, played, hands: dealt };
  showAdvice({ values, reasons }, position, signal, () => {});
  const explore = link(
    { ...rules, method: "exact", bids, played, [`hand${seat}`]: hand },
    "/explore",
  );
  return [
    h(
      "p",
      { class: verdict.is_mistake ? "notice bad" : "notice", role: "status" },
      h("strong", {}, `${verdict.word}. `),
      withCards(verdict.text),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { class: "primary", "data-start": true, onclick: () => go(rules) },
        "Next question",
      ),
      h("a", { class: "button", href: explore }, "Open in Explore"),
    ),
  ];
}

/** @param {Params} params @param {AbortSignal} signal @param {string} [answer] */
async function showQuestion(params, signal, answer) {
  const { hand, bids, played, id } = params;
  const asked = { rules: rulesOf(params), hand, bids, played, id, answer };
  await fill(quiz, "drill/question", asked, signal, (question) => [
    h("p", { class: "muted" }, withCards(question.title)),
    scene(question.seats.map(asYou), "to bid"),
    h("h2", {}, question.prompt),
    question.remarks.length > 0 && h("p", { class: "note" }, question.remarks.join(" ")),
    options(question, (action) => showQuestion(params, signal, action)),
    question.verdict ? outcome(question, params, signal) : [],
  ]);
  // A progress bar in the question's place takes the focus away with the buttons.
  if (document.activeElement?.matches("main, body")) {
    /** @type {HTMLElement | null} */ (quiz.querySelector("[data-start]"))?.focus();
  }
  await showRecord(signal);
}

/** @param {import("../explore/scene.js").Seat} seat */
function asYou(seat) {
  return seat.is_to_act ? { ...seat, name: "You" } : seat;
}

/** @param {import("../address.js").View} view */
export async function show({ root, params, signal }) {
  setup.draw(params, await choices());
  signal.throwIfAborted();
  if (!page.isConnected) paint(root, page);
  [values, reasons].forEach((place) => paint(place));
  if (params.hand) return showQuestion(params, signal);
  paint(quiz, h("p", { class: "muted" }, "Dealing…"));
  const rules = rulesOf(params);
  await Promise.all([
    showRecord(signal),
    fill(quiz, "drill/next", { rules }, signal, (drawn) => {
      go({ ...rules, ...drawn }, { replace: true });
      return h("p", { class: "muted" }, "Dealing…");
    }),
  ]);
}

// @ts-check
// Places that fill with the answer to a slow question: advice, reasons or a review.
import { isDropped, messageOf } from "../alert.js";
import { ask } from "../api.js";
import { cardText } from "../cards.js";
import { h, paint } from "../dom.js";
import { report } from "../report.js";

/** @typedef {{path: string, body?: object, signal: AbortSignal, names: string[]}} Question */

/**
 * It shows the job's progress, and then the answer, or why there is none.
 * @param {Question} question @param {(answer: any) => import("../dom.js").Child} render
 */
export function answerPlace(question, render = (it) => report(it.html, question.names)) {
  const place = h("div", { class: "stack", "aria-live": "polite" });
  async function fill() {
    paint(place, h("p", { class: "muted" }, "Working…"));
    try {
      const options = { signal: question.signal, progress: place };
      paint(place, render(await ask(question.path, question.body, options)));
    } catch (error) {
      if (isDropped(error)) return;
      const again = h("button", { "data-start": true, onclick: fill }, "Try again");
      paint(place, h("p", { class: "notice bad" }, messageOf(error)), h("div", {}, again));
    }
  }
  fill();
  return place;
}

/** It asks only once it is opened. @param {string} title @param {Question} question */
export function folded(title, question, open = false) {
  const details = h("details", { open }, h("summary", { "data-key": title }, title));
  details.addEventListener("toggle", () => details.append(answerPlace(question)), { once: true });
  return details;
}

/** @param {{best: number | string, html: string}} advice @param {Question} question */
export function adviceParts({ best, html }, question) {
  return [
    h(
      "p",
      { class: "verdict" },
      typeof best === "number" ? `Bid ${best}` : ["Play ", cardText(best)],
    ),
    report(html, question.names),
    folded("Why?", { ...question, body: { ...question.body, why: true } }),
  ];
}

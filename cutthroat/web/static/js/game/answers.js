// @ts-check
// Places that fill with the answer to a slow question: advice, reasons or a review.
import { cardText } from "../cards.js";
import { h } from "../dom.js";
import { fill } from "../fill.js";
import { report } from "../report.js";

/** @typedef {{path: string, body?: object, signal: AbortSignal, names: string[]}} Question */

/**
 * It shows the job's progress, and then the answer, or why there is none.
 * @param {Question} question @param {(answer: any) => import("../dom.js").Child} render
 */
export function answerPlace(question, render = (it) => report(it.html, question.names)) {
  const working = h("p", { class: "muted" }, "Working…");
  const place = h("div", { class: "stack", "aria-live": "polite" }, working);
  fill(place, question.path, question.body, question.signal, render, question.names);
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

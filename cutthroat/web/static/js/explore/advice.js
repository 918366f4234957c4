// @ts-check
// What each action is worth, what the others probably hold, and why.
import { RANKS, rankText, suitSign } from "../cards.js";
import { h, paint } from "../dom.js";
import { fill } from "../fill.js";
import { report } from "../report.js";

/** @typedef {{name: string, rows: Record<string, number[]>}} BeliefMap */

/** @param {number} chance */
const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

/** @param {BeliefMap} map @param {number} most The chance that gets the darkest shade. */
function beliefMap({ name, rows }, most) {
  const lines = Object.entries(rows);
  const ranks = RANKS.slice(0, lines[0][1].length);
  const shade = (/** @type {number} */ chance) =>
    h("i", { title: percent(chance), style: { "--share": percent(chance / most) } });
  const cells = lines.map(([suit, chances]) => [suitSign(suit), ...chances.map(shade)]);
  const picture = { class: "shades", "aria-hidden": true, style: { "--columns": ranks.length } };
  return h(
    "figure",
    { class: "belief" },
    h("figcaption", {}, name),
    h("div", picture, h("span"), ranks.map((rank) => h("span", {}, rankText(rank))), cells),
  );
}

/** @param {{beliefs: string, maps: BeliefMap[]}} advice */
export function beliefs({ beliefs, maps }) {
  const most = Math.max(...maps.flatMap(({ rows }) => Object.values(rows).flat()));
  if (!maps.length) return [beliefs ? report(beliefs) : null];
  return [
    report(beliefs),
    h("div", { class: "beliefs" }, maps.map((map) => beliefMap(map, most))),
    h(
      "p",
      { class: "note" },
      `The shade is the chance of holding each card, up to ${percent(most)}.`,
    ),
  ];
}

/**
 * The explanation can take longer than the values, so it is asked for after them.
 * @param {{values: HTMLElement, reasons: HTMLElement}} places
 * @param {unknown} position @param {AbortSignal} signal @param {(advice: any) => void} onAdvice
 */
export function showAdvice({ values, reasons }, position, signal, onAdvice) {
  paint(reasons);
  return fill(values, "explore/advice", position, signal, (advice) => {
    onAdvice(advice);
    fill(reasons, "explore/reasons", position, signal, ({ steps }) => [
      h("h2", {}, "Why"),
      report(steps),
    ]);
    return report(advice.values);
  });
}

// @ts-check
// The form that names a table, and what the address says of one.
import { h, paint } from "../dom.js";
import { menu, numbers, readFields, textField } from "../fields.js";
import { HOUSE_KEYS, houseRules } from "../house-rules.js";

/** @typedef {import("../address.js").Params} Params */
/** @typedef {import("../api.js").Choices} Choices */

const DEFAULTS = { players: "4", cards: "1" };
const RULE_KEYS = ["players", "cards", "trump", ...HOUSE_KEYS];
const HABIT = /^habit(\d+)$/;
const MOST_PLAYERS = 10;
const TRUMPS = [["", "Spades"], ["H", "Hearts"], ["D", "Diamonds"], ["C", "Clubs"], ["NT", "None"]];
const AIMS = [["", "Points"], ["margin", "Margin"], ["win", "The win"]];

/** @param {Params} params @param {(key: string) => boolean} isKept */
export function only(params, isKept) {
  return Object.fromEntries(Object.entries(params).filter(([key]) => isKept(key)));
}

/** Keys such as hand2, by their number. @param {Params} params @param {RegExp} pattern */
export function bySeat(params, pattern) {
  const found = Object.entries(only(params, (key) => pattern.test(key)));
  return Object.fromEntries(found.map(([key, value]) => [key.replace(pattern, "$1"), value]));
}

/** @param {Params} params @returns {Params} */
export function rulesOf(params) {
  return { ...DEFAULTS, ...only(params, (key) => RULE_KEYS.includes(key)) };
}

/** As the server takes it. @param {Params} params */
export function tableOf(params) {
  const { objective, scores, to_come, method } = params;
  const habits = bySeat(params, HABIT);
  return { rules: rulesOf(params), objective, scores, to_come, method, habits };
}

/** @param {Params} values @param {Choices} choices */
function habitFields(values, choices) {
  const names = [...choices.bid_habits];
  if (values.cards !== "1") names.push(...choices.play_habits, "trump+greedy");
  const options = [["", "None"], ...[...new Set(names)].map((name) => [name, name])];
  const given = Object.keys(bySeat(values, HABIT));
  const seats = numbers(1, Math.min(Number(values.players) || 0, MOST_PLAYERS)).map(([it]) => it);
  return h(
    "details",
    {},
    h(
      "summary",
      { "data-key": "habits" },
      "Habits",
      h("span", { class: "muted" }, given.length || "None"),
    ),
    h("p", { class: "note" }, "A habit fixes one seat's choices. The others know it, and adapt."),
    h(
      "div",
      { class: "fields short" },
      [...new Set([...seats, ...given])].map((seat) =>
        menu(`Seat ${seat}`, `habit${seat}`, options, values[`habit${seat}`] ?? "")
      ),
    ),
  );
}

/** @param {Params} values */
function aimFields(values) {
  return [
    menu("Play for", "objective", AIMS, values.objective ?? ""),
    ...(values.objective === "win"
      ? [
        textField("Totals so far", "scores", values.scores, { hint: "Seat 1 first: 40,45,44" }),
        textField("Hands to come", "to_come", values.to_come, { hint: "Their sizes: 2..13" }),
      ]
      : []),
  ];
}

export class Setup {
  element = h("form", { class: "panel setup", "aria-label": "The table" });
  #shown = "";
  #isWhole;

  /**
   * @param {boolean} isWhole With the objective, habits and large hands, which a drill lacks.
   * @param {(values: Params) => void} onChange
   */
  constructor(isWhole, onChange) {
    this.#isWhole = isWhole;
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.element.addEventListener("change", ({ target }) => {
      const values = readFields(this.element);
      // A text field changes as the focus leaves it. Drawing the form again would lose the focus.
      if (target instanceof HTMLInputElement) this.#shown = this.#signature(values);
      onChange(values);
    });
  }

  /** @param {Params} values */
  #signature(values) {
    return JSON.stringify({ ...tableOf(values), method: undefined });
  }

  /** @param {Params} params @param {Choices} choices */
  draw(params, choices) {
    if (this.#shown === this.#signature(params)) return;
    this.#shown = this.#signature(params);
    const values = { ...params, ...rulesOf(params) };
    const wereOpen = [...this.element.querySelectorAll("details")].map((it) => it.open);
    const main = h(
      "div",
      { class: "fields short" },
      menu("Players", "players", numbers(2, MOST_PLAYERS), values.players),
      menu("Cards each", "cards", numbers(1, this.#isWhole ? 13 : 2), values.cards),
      menu("Trump", "trump", TRUMPS, values.trump ?? ""),
      this.#isWhole && aimFields(values),
    );
    const folds = [houseRules(values, "hand", choices)];
    if (this.#isWhole) folds.push(habitFields(values, choices));
    folds.forEach((fold, at) => fold.open = wereOpen[at] ?? false);
    paint(this.element, main, h("div", { class: "folds" }, folds));
  }
}

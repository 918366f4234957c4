// @ts-check
// The form for house rules. Its fields are the keys of a rules file, and a blank is Cutthroat's rule.
import { h, paint } from "./dom.js";
import { menu, numbers, readFields, textField } from "./fields.js";

/** @typedef {import("./address.js").Params} Params */
/** One hand, a game that can be played, or one that is only scored. @typedef {"hand" | "game" | "sheet"} Scope */

/** The keys that the form has for one hand. */
export const HOUSE_KEYS = [
  "scoring",
  "hook",
  "hook_from",
  "free_lead",
  "first_lead",
  "bidding",
  "forehead",
  "turned",
  "suits",
  "ranks",
];

/** @param {Params} values @param {Scope} scope @param {import("./api.js").Choices} choices */
function fields(values, scope, choices) {
  const pick = (
    /** @type {string} */ label,
    /** @type {string} */ key,
    /** @type {string[][]} */ options,
  ) => menu(label, key, options, values[key] ?? "");
  const type = (
    /** @type {string} */ label,
    /** @type {string} */ key,
    /** @type {object} */ options,
  ) => textField(label, key, values[key], options);
  return [
    type("Scoring", "scoring", {
      placeholder: choices.scorings.cutthroat,
      suggestions: Object.keys(choices.scorings),
      hint: "A scheme's name, or the score for a made bid; then for a miss.",
    }),
    pick("The dealer's bid", "hook", [["", "Cannot make them add up"], ["false", "Is free"]]),
    pick("That rule applies", "hook_from", [
      ["", "In every hand"],
      ...numbers(2, 7).map(([n]) => [n, `From ${n} cards up`]),
    ]),
    pick("Trump may be led", "free_lead", [["", "Once one has been played"], [
      "true",
      "At any time",
    ]]),
    pick("The first lead", "first_lead", [["", "Left of the dealer"], ["dealer", "The dealer"], [
      "highest-bid",
      "The highest bidder",
    ]]),
    pick("Bidding", "bidding", [["", "In turn"], ["together", "All at once"]]),
    pick("A single card is held", "forehead", [["", "In the hand"], ["true", "To the forehead"]]),
    scope === "hand"
      ? type("Card turned up", "turned", {
        placeholder: "None",
        hint: "Such as 7S, or true for any trump.",
      })
      : pick("Trump is set by", "turned", [["", "The rotation"], ["true", "A card turned up"]]),
    scope !== "hand" && [
      type("Trumps in turn", "trumps", { placeholder: "S, H, C, D, NT" }),
      type("Play to a score of", "play_to", { placeholder: "No target", inputmode: "numeric" }),
    ],
    pick("Suits in the deck", "suits", [["", "4"], ...numbers(1, 3).reverse()]),
    pick("Ranks in each suit", "ranks", [["", "13"], ...numbers(2, 12).reverse()]),
    scope === "sheet" && [
      pick("Wizards and Jesters", "wizards", [["", "None"], ["true", "Four of each"]]),
      pick("Jokers", "jokers", [["", "None"], ...numbers(1, 4)]),
      pick("Decks", "decks", [["", "1"], ...numbers(2, 4)]),
    ],
  ];
}

/** A preset as the form holds it. @param {Record<string, string | boolean>} preset */
function presetValues(preset) {
  const values = Object.fromEntries(Object.entries(preset).map(([key, it]) => [key, String(it)]));
  if (values.hook === "true") delete values.hook;
  return values;
}

/** @param {string} name */
function title(name) {
  return name.replaceAll("-", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());
}

/**
 * It goes inside a form, and `readFields` reads it.
 * @param {Params} values @param {Scope} scope @param {import("./api.js").Choices} choices
 */
export function houseRules(values, scope, choices) {
  const grid = h("div", { class: "fields" }, fields(values, scope, choices));
  const count = h("span", { class: "muted" });
  const recount = () => {
    const changed = Object.keys(readFields(grid)).length;
    count.textContent = changed ? `${changed} changed` : "Cutthroat";
  };
  const presets = Object.entries(choices.presets)
    .filter(([, preset]) => scope === "sheet" || !preset.wizards)
    .map(([name, preset]) => {
      const onclick = () => {
        paint(grid, fields(presetValues(preset), scope, choices));
        grid.dispatchEvent(new Event("change", { bubbles: true }));
      };
      return h("button", { type: "button", "data-key": `preset-${name}`, onclick }, title(name));
    });
  recount();
  return h(
    "details",
    { class: "house-rules", onchange: recount },
    h("summary", { "data-key": "house-rules" }, "House rules", count),
    h("div", { class: "row", role: "group", "aria-label": "Start from" }, presets),
    grid,
  );
}

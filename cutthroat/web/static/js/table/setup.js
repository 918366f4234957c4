// @ts-check
// The forms for a new game, for the names and rules of an open one, and for one hand's deal.
import { go, link } from "../address.js";
import { ask } from "../api.js";
import { h, paint } from "../dom.js";
import { menu, numbers, readFields, textField } from "../fields.js";
import { TRUMPS } from "../game/heading.js";
import { handSizesField } from "../game/schedule.js";
import { houseRules } from "../house-rules.js";

/** @param {string[]} names */
function nameFields(names) {
  const options = { maxlength: 30, required: true, autocapitalize: "words" };
  return names.map((name, place) =>
    textField(`Player ${place + 1}`, `name-${place}`, name, options)
  );
}

/** @param {HTMLElement} place */
function namesIn(place) {
  return [...place.querySelectorAll("input")].map((it) => it.value.trim());
}

/** @param {Record<string, string>} rules @param {import("../api.js").Choices} choices */
function ruleFields(rules, choices) {
  return h(
    "div",
    { class: "stack" },
    handSizesField(rules.hand_sizes),
    houseRules(rules, "sheet", choices),
  );
}

/** @param {import("../api.js").Choices} choices */
export function newSheetForm(choices) {
  const people = h("div", { class: "fields short" }, nameFields(["", "", "", ""]));
  const [dealer, rules] = [h("div"), ruleFields({}, choices)];
  const listDealers = () => {
    const options = namesIn(people).map((
      name,
      place,
    ) => [`${place}`, name || `Player ${place + 1}`]);
    const chosen = options[Number(readFields(dealer).dealer)] ?? options[0];
    paint(dealer, menu("First dealer", "dealer", options, chosen[0]));
  };
  const count = menu("Players", "players", numbers(2, 10), "4");
  count.addEventListener("change", () => {
    const [names, length] = [namesIn(people), Number(readFields(count).players)];
    paint(people, nameFields(Array.from({ length }, (_, place) => names[place] ?? "")));
    listDealers();
  });
  people.addEventListener("input", listDealers);
  listDealers();
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const body = {
      names: namesIn(people),
      dealer: Number(readFields(dealer).dealer),
      rules: readFields(rules),
    };
    go(await ask("table/new", body));
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    count,
    h("p", { class: "note" }, "Name the players as they sit, going to the left."),
    people,
    dealer,
    rules,
    h("button", { class: "primary" }, "Start the game"),
  );
}

/** @param {import("./sheet.js").OpenSheet} open */
function dealFields(open) {
  const { hand, most_cards } = open.sheet;
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target: { name, value } }) =>
    open.act(() => {
      if (name === "trump" || name === "turned") return open.enter(name, value);
      return open.enter(name === "cards" ? "cards" : "dealer", Number(value));
    });
  return h(
    "div",
    { class: "fields short", onchange },
    menu("Dealer", "dealer", open.names.map((name, place) => [`${place}`, name]), `${hand.dealer}`),
    menu("Cards each", "cards", numbers(1, most_cards), `${hand.cards}`),
    menu("Trump", "trump", Object.entries(TRUMPS), hand.trump ?? ""),
    (hand.turned || hand.needs_turned) &&
      textField("Card turned up", "turned", hand.turned ?? "", { placeholder: "Such as 7H" }),
  );
}

/** @param {import("./sheet.js").OpenSheet} open @param {import("../api.js").Choices} choices */
export function setupPane(open, choices) {
  const { game, setup, hand } = open.sheet;
  const people = h("div", { class: "fields short" }, nameFields(setup.names));
  const rules = ruleFields(setup.rules, choices);
  // Keys of the file that the form has no field for stay as they are.
  const unseen = Object.entries(setup.rules).filter(([key]) =>
    !rules.querySelector(`[name="${key}"]`)
  );
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const body = {
      game,
      was: setup,
      names: namesIn(people),
      rules: { ...Object.fromEntries(unseen), ...readFields(rules) },
    };
    go(await ask("table/setup", body));
  };
  return [
    h("h2", {}, `Hand ${hand.number}`),
    dealFields(open),
    h("h2", {}, "The whole game"),
    h(
      "form",
      { class: "stack", onsubmit },
      people,
      rules,
      h("button", { class: "primary" }, "Save names and rules"),
    ),
    h("p", { class: "note" }, `${hand.scoring} The game is saved as ${game}.`),
    h("a", { class: "button", href: link({}) }, "Other games"),
  ];
}

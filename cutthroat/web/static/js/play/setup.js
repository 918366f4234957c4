// @ts-check
// The form for a new game against the bots.
import { go } from "../address.js";
import { ask } from "../api.js";
import { h, paint } from "../dom.js";
import { menu, numbers, readFields, textField } from "../fields.js";
import { handSizesField } from "../game/schedule.js";
import { houseRules } from "../house-rules.js";

const BOTS = [
  ["medium", "Medium"],
  ["easy", "Easy"],
  ["solver", "Solver"],
  ["winner", "Solver, for the win"],
  ["solver+1", "Overbids by one"],
  ["solver-1", "Underbids by one"],
  ["trump+greedy", "Counts its trumps"],
  ["random", "Random"],
];
const AIMS = [["points", "Points"], ["win", "The win"], ["margin", "Margin"]];

/** @param {import("../api.js").Choices} choices @param {AbortSignal} signal */
export function newGameForm(choices, signal) {
  const count = menu("Players", "players", numbers(2, 10), "4");
  const own = h(
    "div",
    { class: "fields short" },
    textField("Your name", "name", "", { placeholder: "You", maxlength: 30 }),
    count,
  );
  const [bots, progress] = [h("div", { class: "fields short" }), h("div")];
  const listBots = () => {
    const [chosen, players] = [readFields(bots), Number(readFields(count).players)];
    paint(
      bots,
      numbers(1, players - 1).map(([n]) => menu(`Bot ${n}`, `bot-${n}`, BOTS, chosen[`bot-${n}`])),
    );
  };
  count.addEventListener("change", listBots);
  listBots();
  const more = h(
    "div",
    { class: "fields short" },
    menu("Playing for", "objective", AIMS),
    textField("Seed", "seed", "", {
      placeholder: "Random",
      inputmode: "numeric",
      pattern: "[0-9]{1,15}",
      title: "A whole number. The same seed gives the same deals.",
    }),
  );
  const rules = h(
    "div",
    { class: "stack" },
    handSizesField("5..1..5"),
    houseRules({}, "game", choices),
  );
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const [{ name, players }, { objective, seed }] = [readFields(own), readFields(more)];
    const table = {
      rules: { ...readFields(rules), players },
      bots: Object.values(readFields(bots)),
    };
    go(
      await ask("play/new", { ...table, name, objective, seed: seed && Number(seed) }, {
        signal,
        progress,
      }),
    );
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    own,
    bots,
    more,
    rules,
    progress,
    h("button", { class: "primary" }, "Deal"),
  );
}

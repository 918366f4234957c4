// @ts-check
import { cardFace } from "../cards.js";
import { h, paint } from "../dom.js";

const DOORS = [
  [
    "explore",
    "Explore",
    "AS",
    "Walk through a solved hand, and see what each bid and card is worth.",
  ],
  ["table", "Table", "KH", "Keep the score of a real game, with advice and each player's chances."],
  ["play", "Play", "QC", "Play against the bots, with hints, and then review your game."],
  ["drill", "Drill", "JD", "Practise the decisions that you most often get wrong."],
];

/** @param {import("../address.js").View} view */
export function show(view) {
  const doors = DOORS.map(([path, name, card, words]) =>
    h(
      "a",
      { class: "panel door", href: `/${path}` },
      h("span", { "aria-hidden": true }, cardFace(card)),
      h("div", {}, h("h2", {}, name), h("p", { class: "muted" }, words)),
    )
  );
  paint(
    view.root,
    h(
      "div",
      { class: "welcome" },
      h("h1", {}, "Bid exactly what you will take."),
      h("p", { class: "muted" }, "A solver for Cutthroat, Oh Hell and their relatives."),
    ),
    h("div", { class: "doors" }, doors),
  );
}

// @ts-check
// The pad itself: a row for each player, and the keys under the thumb.
import { link } from "../address.js";
import { h } from "../dom.js";
import { counted, handHeading } from "../game/heading.js";
import { keypad } from "../game/keypad.js";
import { buttonGroup } from "../keys.js";
import { sum } from "./entering.js";

/** @typedef {import("./entering.js").Entering} Entering */

/** @param {import("./sheet.js").Sheet} sheet @param {number} number @param {string} label @param {string} kind */
function arrow({ game, latest }, number, label, kind) {
  if (number < 1 || number > latest) return h("span");
  const href = link({ game, hand: number === latest ? "" : `${number}` });
  return h("a", {
    class: `button quiet arrow ${kind}`,
    href,
    "aria-label": label,
    "data-key": kind,
  });
}

/** @param {Entering} entering @param {import("./entering.js").Cell} cell */
function cellButton(entering, cell) {
  const { open } = entering;
  const value = (cell.column === "bids" ? open.sheet.hand.bids : entering.tricks)[cell.player];
  const what = `${cell.column === "bids" ? "Bid" : "Tricks"} for ${open.names[cell.player]}`;
  return h("button", {
    class: "cell",
    "aria-label": value === null ? what : `${what}: ${value}`,
    "aria-pressed": entering.cell?.column === cell.column && entering.cell.player === cell.player,
    disabled: !entering.canChoose(cell),
    onclick: () => open.act(() => entering.chosen = cell),
  }, value);
}

/** @param {Entering} entering @param {number} player @param {import("./chances.js").Chances} chances */
function playerRow(entering, player, chances) {
  const { sheet, names } = entering.open;
  const { hand } = sheet;
  const scored = hand.tricks ? hand.scores : sheet.rows[hand.number - 2]?.scores;
  const gain = scored && (scored[player].startsWith("-") ? scored[player] : `+${scored[player]}`);
  return h(
    "div",
    { class: "pad-row" },
    h(
      "div",
      { class: "who" },
      h(
        "div",
        {},
        h("bdi", {}, names[player]),
        player === hand.dealer && h("span", { class: "badge" }, "deals"),
      ),
      hand.number === sheet.latest && chances.meter(player),
    ),
    h("div", { class: "total" }, h("b", {}, hand.totals[player]), gain && h("small", {}, gain)),
    cellButton(entering, { column: "bids", player }),
    cellButton(entering, { column: "tricks", player }),
  );
}

/** What to do next, and a fact that helps. @param {Entering} entering */
function prompt(entering) {
  const { cell, open: { sheet, names } } = entering;
  const { hand } = sheet;
  const [bid, taken] = [sum(hand.bids), sum(entering.tricks)];
  if (cell?.column === "bids") {
    const isBarred = cell.player === hand.dealer && hand.barred !== null;
    const fact = isBarred
      ? `The dealer may not bid ${hand.barred}.`
      : `${bid} bid so far, of ${hand.cards}.`;
    return [["Bid for ", h("bdi", {}, names[cell.player])], fact];
  }
  if (cell) {
    return [
      ["Tricks for ", h("bdi", {}, names[cell.player])],
      `${bid} bid, and ${taken} of ${hand.cards} taken.`,
    ];
  }
  if (taken !== hand.cards) {
    return [
      `That is ${counted(taken, "trick")}, not ${hand.cards}`,
      "Tap the number that is wrong.",
    ];
  }
  if (entering.hasDraft) return ["These tricks are not saved", "Tap one and enter it again."];
  const isEnd = sheet.outcome && hand.number === sheet.latest;
  return [isEnd ? sheet.outcome : "This hand is saved", "Tap any number to correct it."];
}

/** @param {Entering} entering */
function keys(entering) {
  const { cell, open } = entering;
  const { hand, game, latest, outcome } = open.sheet;
  const [title, fact] = prompt(entering);
  const isDealerBid = cell?.column === "bids" && cell.player === hand.dealer;
  const erase = () => open.act(() => entering.erase());
  const onward = hand.number < latest
    ? [link({ game }), `Back to hand ${latest}`]
    : outcome && [link({ game, view: "players" }), "See how everyone bid"];
  return h(
    "div",
    { class: "thumb stack" },
    h(
      "div",
      { class: `prompt ${!cell && (entering.hasDraft || !hand.scores) ? "notice bad" : ""}` },
      h("p", { role: "status" }, h("b", {}, title), h("span", { class: "muted" }, fact)),
      entering.canErase && h("button", { "data-key": "erase", onclick: erase }, "Undo"),
    ),
    cell && keypad({
      label: "Keys",
      most: hand.cards,
      isBarred: (number) => isDealerBid && number === hand.barred,
      press: (number) => open.act(() => entering.press(number)),
    }),
    !cell && !entering.hasDraft && onward &&
      h("a", { class: "button primary", href: onward[0], "data-start": true }, onward[1]),
  );
}

/** @param {Entering} entering @param {import("./chances.js").Chances} chances */
export function pad(entering, chances) {
  const { sheet } = entering.open;
  const { number, seating } = sheet.hand;
  const columns = ["Chance of winning", "Total", "Bid", "Took"].map((it, place) =>
    h("span", {}, (place > 0 || number === sheet.latest) && it)
  );
  return [
    h(
      "header",
      {},
      arrow(sheet, number - 1, "Previous hand", "back"),
      handHeading(sheet.hand, sheet),
      arrow(sheet, number + 1, "Next hand", "on"),
    ),
    h(
      "div",
      { class: "pad-rows" },
      sheet.problems.length > 0 &&
        h(
          "a",
          { class: "notice bad", href: link({ ...entering.open.params, view: "sheet" }) },
          `The sheet has ${counted(sheet.problems.length, "note")} to check.`,
        ),
      h("div", { class: "pad-row note", "aria-hidden": true }, columns),
      buttonGroup(
        { label: "Bids and tricks", class: "" },
        seating.map((player) => playerRow(entering, player, chances)),
      ),
      chances.status,
    ),
    keys(entering),
  ];
}

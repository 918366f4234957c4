// @ts-check
// The page before a game is open: the form for a new one, and the games in the folder.
import { link } from "../address.js";
import { ask } from "../api.js";
import { h, paint } from "../dom.js";

/** @typedef {{game: string, screen?: string, players?: string[], state?: string, error?: string}} Summary */

/** @param {Summary} it */
function entry({ game, players, state }) {
  const title = players?.map((name, place) => [place > 0 && ", ", h("bdi", {}, name)]);
  return h(
    "a",
    { class: "saved-game", href: link({ game }) },
    h("b", {}, title ?? game),
    state && [h("span", {}, state), h("small", {}, game)],
  );
}

/** @param {string} title @param {HTMLElement[]} items */
function aside(title, items) {
  return items.length > 0 &&
    h("details", {}, h("summary", {}, title), h("div", { class: "stack" }, items));
}

/** @param {import("../address.js").View} view @param {string} title @param {HTMLElement} form */
export async function showLobby(view, title, form) {
  /** @type {{folder: string, latest: Summary[], older: string[]}} */
  const { folder, latest, older } = await ask("games", undefined, view);
  const own = latest.filter((it) => it.screen === view.root.dataset.screen);
  const faults = latest.filter((it) => it.error).map((it) =>
    h("p", { class: "notice bad" }, it.error)
  );
  paint(
    view.root,
    h(
      "div",
      { class: `columns lobby ${own.length ? "has-games" : ""}` },
      h("section", { class: "panel stack" }, h("h1", {}, title), form),
      h(
        "section",
        { class: "panel stack" },
        h("h2", {}, "Saved games"),
        own.length ? own.slice(0, 3).map(entry) : h("p", { class: "muted" }, "There are none yet."),
        aside("Older games", [...own.slice(3), ...older.map((game) => ({ game }))].map(entry)),
        aside("Files that cannot be opened", faults),
        h("p", { class: "note" }, `Every change is saved at once, in ${folder}.`),
      ),
    ),
  );
}

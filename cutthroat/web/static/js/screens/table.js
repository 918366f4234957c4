// @ts-check
// A score pad for a real game. A phone shows one pane at a time, and a wide screen keeps the pad in view.
import { link, visit } from "../address.js";
import { choices } from "../api.js";
import { h, paint } from "../dom.js";
import { answerPlace, folded } from "../game/answers.js";
import { follow } from "../game/following.js";
import { showLobby } from "../game/lobby.js";
import { scoreSheet } from "../game/score-sheet.js";
import { advicePane } from "../table/advice.js";
import { Chances } from "../table/chances.js";
import { Entering } from "../table/entering.js";
import { pad } from "../table/pad.js";
import { newSheetForm, setupPane } from "../table/setup.js";
import { fetchSheet, OpenSheet } from "../table/sheet.js";

const PANES = { "": "Pad", sheet: "Scores", advice: "Advice", players: "Players", setup: "Setup" };

/** @param {OpenSheet} open */
function scoresPane({ sheet, names }) {
  const linkTo = (/** @type {number} */ hand) => link({ game: sheet.game, hand: `${hand}` });
  return [
    sheet.outcome && h("p", { class: "verdict" }, sheet.outcome),
    ...sheet.problems.map((it) => h("p", { class: "notice bad" }, it)),
    scoreSheet(names, sheet.rows, linkTo),
  ];
}

/** @param {OpenSheet} open @param {AbortSignal} signal */
function playersPane({ sheet, names }, signal) {
  const query = new URLSearchParams({ game: sheet.game });
  return [
    h("h2", {}, "How everyone bids"),
    answerPlace({ path: `table/learned?${query}`, signal, names }),
    sheet.has_cards &&
    folded("Review the bids made with known cards", {
      path: `games/review?${query}`,
      signal,
      names,
    }),
  ];
}

/** @param {OpenSheet} open */
function tabs({ params }) {
  return Object.entries(PANES).map(([view, name]) => {
    const current = view === (params.view ?? "") && "page";
    return h("a", {
      href: link({ ...params, view }),
      "aria-current": current,
      "data-key": `pane-${view}`,
    }, name);
  });
}

/** @param {import("../address.js").View} view */
export async function show(view) {
  const { params, signal, root } = view;
  const offered = await choices();
  if (!params.game) return showLobby(view, "Keep the score", newSheetForm(offered));
  const sheet = await fetchSheet(params, signal);
  if (sheet.screen !== "table") {
    return visit(link({ game: sheet.game }, "/play"), { replace: true });
  }

  const open = new OpenSheet(sheet, view);
  const [entering, chances] = [new Entering(open), new Chances(open)];
  const main = h("section", { class: "panel pane pad", "aria-label": "Pad" });
  const side = h("section", { class: "panel pane side" });
  const nav = h("nav", { class: "panes", "aria-label": "This game" });
  /** @type {Record<string, (open: OpenSheet, signal: AbortSignal) => import("../dom.js").Child[]>} */
  const panes = { advice: advicePane, players: playersPane, setup: () => setupPane(open, offered) };
  let painting = new AbortController();
  const paintPad = () => {
    paint(main, ...pad(entering, chances));
    main.querySelector('.cell[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  };
  open.onchange = () => {
    painting.abort();
    painting = new AbortController();
    chances.update(paintPad);
    paintPad();
    paint(
      side,
      ...(panes[params.view] ?? scoresPane)(open, AbortSignal.any([signal, painting.signal])),
    );
    paint(nav, tabs(open));
  };
  open.onchange();
  paint(root, h("div", { class: `score-pad ${params.view ? "shows-side" : ""}` }, main, side, nav));
  // Painting the setup afresh would wipe out what is being typed.
  if (params.view !== "setup") {
    follow(() => open.sheet, () => open.act(() => open.refresh()), signal);
  }
}

// @ts-check
// A game against the bots. The page asks for their moves one at a time, so that each can be seen.
import { link, visit } from "../address.js";
import { clearAlert, isDropped, showAlert } from "../alert.js";
import { ask, choices, Refusal } from "../api.js";
import { h, paint } from "../dom.js";
import { adviceParts, answerPlace } from "../game/answers.js";
import { follow } from "../game/following.js";
import { handHeading } from "../game/heading.js";
import { showLobby } from "../game/lobby.js";
import { scoreSheet } from "../game/score-sheet.js";
import { felt } from "../play/felt.js";
import { newGameForm } from "../play/setup.js";
import { turn } from "../play/turn.js";
import { withCards } from "../report.js";

/** @typedef {import("../play/felt.js").Game} Game */

const PAUSES = { move: 450, trick: 1200 }; // milliseconds

/** @param {string} title @param {HTMLElement} content */
function section(title, content, open = false) {
  return h("details", { open }, h("summary", {}, title), content);
}

class Sitting {
  #board = h("section", { class: "panel stack board" });
  #answer = h("section", { class: "panel stack" });
  #waiting = h("div");
  #scores = h("div");
  #moves = h("ol", { class: "hand-log" });
  #rules = h("div", { class: "stack" });
  /** It fires when the position changes. */
  #position = new AbortController();
  #isSending = false;

  /** @param {Game} game @param {import("../address.js").View} view */
  constructor(game, { root, signal }) {
    this.game = game;
    this.signal = signal;
    const notes = h(
      "section",
      { class: "panel" },
      section("Scores", this.#scores, true),
      section("This hand so far", this.#moves),
      section("Rules", this.#rules),
      h(
        "div",
        { class: "row spread" },
        h("small", {}, `Saved as ${game.game}`),
        h("a", { class: "button quiet", href: link({}) }, "Other games"),
      ),
    );
    this.#arrive(game);
    paint(
      root,
      h(
        "div",
        { class: "columns sitting" },
        this.#board,
        h("div", { class: "stack" }, this.#answer, notes),
      ),
    );
    follow(() => this.game, () => this.#send(), signal);
  }

  /** @param {string} path @param {object} [body] */
  #question(path, body) {
    const signal = AbortSignal.any([this.signal, this.#position.signal]);
    return { path, body, signal, names: this.game.players.map((it) => it.name) };
  }

  get #place() {
    return { game: this.game.game, version: this.game.version };
  }

  /** With no `change`, it only fetches the game. @param {string} [change] @param {object} [body] */
  async #send(change, body) {
    if (this.#isSending) return; // a double tap is one move
    this.#isSending = true;
    this.#position.abort();
    this.#position = new AbortController();
    const options = { signal: this.#question("").signal, progress: this.#waiting };
    try {
      const asked = change
        ? ask(`play/${change}`, { ...this.#place, ...body }, options)
        : fetchGame(this.game.game, options);
      this.#arrive(await asked.finally(() => this.#isSending = false));
    } catch (error) {
      if (isDropped(error)) return;
      const isStale = error instanceof Refusal && error.status === 409;
      if (!(isStale && change === "step")) showAlert(error); // both tabs ask for the bot's move
      if (isStale) this.#send();
      else if (change === "step") {
        paint(
          this.#waiting,
          h("button", { onclick: () => this.#act("step") }, "Go on"),
        );
      }
    }
  }

  /** @param {string} [change] @param {object} [body] */
  #act(change, body) {
    clearAlert();
    paint(this.#waiting);
    this.#send(change, body);
  }

  #hint() {
    const question = this.#question("play/hint", this.#place);
    paint(
      this.#answer,
      answerPlace(question, (advice) => {
        this.#paintBoard(advice.best);
        return adviceParts(advice, question);
      }),
    );
  }

  /** @param {unknown} [hinted] */
  #paintBoard(hinted) {
    const actions = {
      move: (/** @type {number | string} */ action) => this.#act("move", { action }),
      next: () => this.#act(),
      undo: () => this.#act("undo"),
      hint: () => this.#hint(),
    };
    paint(
      this.#board,
      handHeading(this.game.hand, this.game),
      felt(this.game),
      turn(this.game, actions, hinted),
      this.#waiting,
    );
    // While the bots move there is nothing to press, and the focus waits on the page.
    const start = this.#board.querySelector("[data-start]");
    if (document.activeElement?.matches("main") && start instanceof HTMLElement) {
      start.focus({ preventScroll: true });
    }
  }

  /** @param {Game} game */
  #arrive(game) {
    this.game = game;
    const review = this.#question(`games/review?${new URLSearchParams({ game: game.game })}`);
    this.#paintBoard();
    paint(this.#answer, game.outcome && [h("h2", {}, "Review"), answerPlace(review)]);
    paint(this.#scores, scoreSheet(review.names, game.rows));
    paint(this.#moves, game.moves.map((line) => h("li", {}, withCards(line, review.names))));
    paint(this.#rules, game.rules.map((line) => h("p", {}, line)));
    if (game.to_act === null || game.to_act === game.you) return;
    const pause = game.players.some((it) => it.took_trick) ? PAUSES.trick : PAUSES.move;
    setTimeout(() => review.signal.aborted || this.#send("step"), pause);
  }
}

/** @param {string} game @param {{signal: AbortSignal, progress: HTMLElement}} options @returns {Promise<Game>} */
function fetchGame(game, options) {
  return ask(`play?${new URLSearchParams({ game })}`, undefined, options);
}

/** @param {import("../address.js").View} view */
export async function show(view) {
  const { params, signal, root } = view;
  if (!params.game) {
    return showLobby(view, "Play against the bots", newGameForm(await choices(), signal));
  }
  const game = await fetchGame(params.game, { signal, progress: root });
  if (game.screen !== "play") {
    return visit(link({ game: params.game }, "/table"), { replace: true });
  }
  new Sitting(game, view);
}

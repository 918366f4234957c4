// @ts-check
// Choosing a hand: from the range grid of a solved game, or else card by card from the deck.
import { choiceLook, gridKey, RangeGrid } from "../../../../../reports/grid/grid.js";
import { go } from "../address.js";
import { h, paint } from "../dom.js";
import { walkTo } from "./walk.js";

/** @typedef {import("../address.js").Params} Params */
/** @typedef {import("../../../../../reports/grid/grid.js").Choice} Choice */

export class Hands {
  element = h("section", { class: "panel stack hands" });
  #grid = new RangeGrid("Hands", (hand) => this.#pick(hand));
  #deck = new RangeGrid("The card to play", (card) => this.#play(card));
  #anyCard = h(
    "details",
    {},
    h("summary", {}, "Play a card without choosing a hand"),
    this.#deck.element,
  );
  /** @type {Params} */
  #params = {};
  /** @type {any} */
  #position;

  /** @param {Params} params @param {any} position */
  draw(params, position) {
    [this.#params, this.#position] = [params, position];
    const { grid, deck, holding, possible } = position;
    /** @param {string[]} chosen */
    const deckOf = (chosen) => ({
      layout: deck,
      chosen,
      look: (/** @type {number} */ at) => {
        const [card, isOut] = [deck.hands[at], !possible.includes(deck.hands[at])];
        const tone = chosen.includes(card) ? 1 : undefined;
        return { mark: deck.signs[at], says: isOut ? "ruled out" : "", isOut, tone };
      },
    });
    /** @type {ReturnType<typeof choiceLook>[]} */
    const looks = grid?.cells.map((/** @type {Choice[]} */ choices, /** @type {number} */ at) =>
      choiceLook(choices, Boolean(grid.out[at]), grid.clear)
    );
    const range = grid && { ...grid, chosen: holding.chosen, look: looks.at.bind(looks) };
    this.#grid.draw(range || deckOf(holding.chosen));
    const offersAny = !position.bids.length && position.count > 1;
    if (offersAny) this.#deck.draw(deckOf([]));
    const clear = () => this.#choose([]);
    paint(
      this.element,
      offersAny && this.#anyCard,
      h(
        "div",
        { class: "row spread" },
        h("h2", {}, grid ? "What each hand does" : position.prompt),
        h("button", { class: "quiet", onclick: clear, disabled: !holding.cards.length }, "Clear"),
      ),
      holding.problem && h("p", { class: "notice bad" }, holding.problem),
      this.#grid.element,
      grid && gridKey(grid.key, looks),
    );
  }

  /** @param {string[]} cards */
  #choose(cards) {
    const { seat, played_by_seat } = this.#position;
    const dealt = cards.length ? [...played_by_seat, ...cards] : [];
    go({ ...this.#params, [`hand${seat}`]: dealt.join(",") }, { replace: true });
  }

  /** @param {string} name */
  #pick(name) {
    const { grid, holding, count, possible } = this.#position;
    if (grid) return this.#choose(name.split(" "));
    if (!possible.includes(name) && !holding.chosen.includes(name)) return;
    // The answer to the last tap may not have come yet, so the choice is also kept here.
    const others = holding.chosen.filter((/** @type {string} */ card) => card !== name);
    const isNew = others.length === holding.chosen.length;
    holding.chosen = isNew ? [...others.slice(0, count - 1), name] : others;
    this.#choose(holding.chosen);
  }

  /** @param {string} card */
  #play(card) {
    if (!this.#position.possible.includes(card)) return;
    const made = this.#position.trail.map((/** @type {any} */ move) => move.action);
    walkTo(this.#params, [...made, card]);
  }
}

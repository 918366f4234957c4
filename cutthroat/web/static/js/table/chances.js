// @ts-check
// Each player's chance of winning. It arrives after the totals, and never holds up the pad.
import { isDropped, messageOf } from "../alert.js";
import { ask } from "../api.js";
import { h, paint } from "../dom.js";

export class Chances {
  /** @type {{shares: number[], words: string[], note: string} | null} */
  #found = null;
  #basis = "";
  #asking = new AbortController();
  /** It holds the progress, and then how the chances were estimated. */
  status = h("div", { class: "chances-status" });

  /** @param {import("./sheet.js").OpenSheet} open */
  constructor(open) {
    this.open = open;
    open.signal.addEventListener("abort", () => this.#asking.abort());
  }

  /** @param {number} player */
  meter(player) {
    const share = this.#found?.shares[player];
    if (share === undefined) return h("div", { class: "chance" });
    const bar = h("i", { style: { "--share": share } });
    return h("div", { class: "chance" }, bar, h("small", {}, this.#found?.words[player]));
  }

  /** Asks again if the standings have changed. @param {() => void} repaint */
  async update(repaint) {
    const { game, totals, rows, setup, hand, latest } = this.open.sheet;
    const basis = JSON.stringify([totals, rows.length, setup, hand.cards, hand.trump, hand.dealer]);
    if (basis === this.#basis || hand.number !== latest) return;
    [this.#basis, this.#found] = [basis, null];
    this.#asking.abort();
    const { signal } = this.#asking = new AbortController();
    try {
      const path = `table/chances?${new URLSearchParams({ game })}`;
      const { note, shares } = this.#found = await ask(path, undefined, {
        signal,
        progress: this.status,
      });
      const words = h("p", { class: "note" }, note);
      const summary = h("summary", { class: "note" }, "The chances are estimates");
      paint(this.status, note && (shares.length ? h("details", {}, summary, words) : words));
      repaint();
    } catch (error) {
      if (isDropped(error)) return;
      const again = () => {
        this.#basis = "";
        this.update(repaint);
      };
      const words = h("p", { class: "note" }, `There are no chances. ${messageOf(error)}`);
      paint(
        this.status,
        h("div", { class: "prompt" }, words, h("button", { onclick: again }, "Try again")),
      );
    }
  }
}

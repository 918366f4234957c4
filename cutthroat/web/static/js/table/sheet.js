// @ts-check
// An open score sheet: what the server last said of it, and the changes sent to it.
import { keep } from "../address.js";
import { clearAlert, showAlert } from "../alert.js";
import { ask, Refusal } from "../api.js";

/**
 * @typedef {object} Particulars
 * @property {number[]} seating The players in the order of the bidding.
 * @property {string[]} dealt
 * @property {number | null} barred
 * @property {boolean} needs_turned
 * @property {boolean} is_forehead
 * @property {string[]} deck
 * @property {string} scoring
 */
/**
 * As screens/table_view.py gives it.
 * @typedef {object} Sheet
 * @property {string} game
 * @property {string} version
 * @property {string} screen
 * @property {{names: string[], rules: Record<string, string>}} setup
 * @property {number | null} you
 * @property {number | null} length
 * @property {number | null} play_to
 * @property {number} most_cards
 * @property {number} latest
 * @property {import("../game/score-sheet.js").Row & Particulars} hand
 * @property {import("../game/score-sheet.js").Row[]} rows
 * @property {string[]} totals
 * @property {string[]} problems
 * @property {string | null} outcome
 * @property {boolean} has_cards
 * @property {string | null} why_no_advice
 */

/** @param {import("../address.js").Params} params @param {AbortSignal} signal @returns {Promise<Sheet>} */
export function fetchSheet({ game, hand }, signal) {
  return ask(`table?${new URLSearchParams(hand ? { game, hand } : { game })}`, undefined, {
    signal,
  });
}

export class OpenSheet {
  #queue = Promise.resolve();
  /** Paints the screen. */
  onchange = () => {};

  /** @param {Sheet} sheet @param {import("../address.js").View} view */
  constructor(sheet, view) {
    this.sheet = sheet;
    this.params = view.params;
    this.signal = view.signal;
  }

  get names() {
    return this.sheet.setup.names;
  }

  /** What is only half entered is kept in the address. @param {import("../address.js").Params} changes */
  note(changes) {
    this.params = { ...this.params, ...changes };
    if (!this.signal.aborted) keep(this.params);
  }

  async refresh() {
    this.sheet = await fetchSheet(this.params, this.signal);
  }

  /** Taps are dealt with in order, so that quick ones are not lost. @param {() => unknown} tap */
  act(tap) {
    this.#queue = this.#queue.then(async () => {
      clearAlert();
      try {
        await tap();
      } catch (error) {
        showAlert(error);
        if (error instanceof Refusal && error.status === 409) await this.refresh();
      }
      if (!this.signal.aborted) this.onchange();
    }).catch(showAlert);
  }

  /**
   * @param {"bids" | "dealt" | "tricks" | "dealer" | "cards" | "trump" | "turned"} key
   * @param {unknown} value @param {number} [player] For a bid, or the cards dealt.
   */
  async enter(key, value, player) {
    const { game, hand } = this.sheet;
    const shown = hand[key];
    const was = player !== undefined && Array.isArray(shown) ? shown[player] : shown;
    this.sheet = await ask("table/enter", { game, hand: hand.number, key, player, value, was });
    this.note({ game: this.sheet.game });
  }
}

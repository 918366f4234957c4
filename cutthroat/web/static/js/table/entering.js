// @ts-check
// Which cell of the pad a key fills, and what pressing it does.
// A bid is saved at once. Tricks wait in the address until they are all there and add up.

/** @typedef {{column: "bids" | "tricks", player: number}} Cell */

export class Entering {
  /** @type {Cell | null} */
  chosen = null;

  /** @param {import("./sheet.js").OpenSheet} open */
  constructor(open) {
    this.open = open;
  }

  get #hand() {
    return this.open.sheet.hand;
  }

  /** The hand and the tricks that a draft started from. If either changes, the draft is stale. */
  get #basis() {
    return [this.#hand.number, ...this.#hand.tricks ?? []].join();
  }

  get hasDraft() {
    return Boolean(this.open.params.tricks) && this.open.params.basis === this.#basis;
  }

  /** By player. @returns {(number | null)[]} */
  get tricks() {
    const typed = this.hasDraft ? this.open.params.tricks.split(",") : null;
    return this.open.names.map((_, player) => {
      if (!typed) return this.#hand.tricks?.[player] ?? null;
      return /^\d{1,2}$/.test(typed[player] ?? "") ? Number(typed[player]) : null;
    });
  }

  /** @returns {Cell | null} */
  get #firstBlank() {
    for (const column of /** @type {const} */ (["bids", "tricks"])) {
      const values = column === "bids" ? this.#hand.bids : this.tricks;
      const player = this.#hand.seating.find((it) => values[it] === null);
      if (player !== undefined) return { column, player };
    }
    return null;
  }

  get cell() {
    return this.chosen ?? this.#firstBlank;
  }

  /** Bids go in turn, and tricks after the bids. @param {Cell} cell */
  canChoose({ column, player }) {
    const { bids } = this.#hand;
    if (column === "tricks") return !bids.includes(null);
    return bids[player] !== null || this.#firstBlank?.player === player;
  }

  get canErase() {
    return this.hasDraft || (!this.#hand.tricks && this.#hand.bids.some((it) => it !== null));
  }

  /** @param {(number | null)[]} tricks */
  #draft(tricks) {
    const isBlank = tricks.every((it) => it === null);
    this.open.note({ tricks: isBlank ? "" : tricks.join(), basis: isBlank ? "" : this.#basis });
  }

  /** @param {number} number */
  async press(number) {
    const { cell, tricks, open } = this;
    this.chosen = null;
    if (!cell) return;
    if (cell.column === "bids") return await open.enter("bids", number, cell.player);
    tricks[cell.player] = number;
    this.#draft(tricks);
    if (tricks.includes(null) || sum(tricks) !== this.#hand.cards) return;
    const wasInProgress = !this.#hand.tricks && this.#hand.number === open.sheet.latest;
    // If the server is away, the cell stays chosen, so that one tap tries again.
    this.chosen = cell;
    await open.enter("tricks", tricks);
    this.chosen = null;
    this.#draft([]);
    if (!wasInProgress) return;
    open.note({ hand: "" });
    await open.refresh();
  }

  async erase() {
    const { bids, seating, tricks: saved } = this.#hand;
    const values = this.hasDraft ? this.tricks : bids;
    const last = seating.filter((player) => values[player] !== null).at(-1);
    this.chosen = null;
    if (this.hasDraft) {
      this.#draft(saved ? [] : values.map((it, player) => player === last ? null : it));
    } else if (last !== undefined) await this.open.enter("bids", null, last);
  }
}

/** @param {(number | null)[]} numbers */
export function sum(numbers) {
  return numbers.reduce((/** @type {number} */ total, it) => total + (it ?? 0), 0);
}

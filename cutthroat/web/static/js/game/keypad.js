// @ts-check
// The numbers that a bid or a count of tricks can be.
import { h } from "../dom.js";
import { buttonGroup } from "../keys.js";

/**
 * @param {object} keys
 * @param {string} keys.label
 * @param {number} keys.most
 * @param {(number: number) => boolean} keys.isBarred
 * @param {(number: number) => unknown} keys.press
 * @param {unknown} [keys.hinted]
 */
export function keypad({ label, most, isBarred, press, hinted }) {
  const keys = Array.from({ length: most + 1 }, (_, number) =>
    h("button", {
      class: number === hinted && "hinted",
      "data-key": `key-${number}`,
      "aria-label": isBarred(number) ? `${number}, barred` : null,
      disabled: isBarred(number),
      onclick: () => press(number),
    }, number));
  const pad = buttonGroup({ label, class: "keypad", isStart: true }, keys);
  const rows = Math.ceil(keys.length / 7);
  pad.style.setProperty("--columns", `${Math.ceil(keys.length / rows)}`);
  return pad;
}

// @ts-check
import { textField } from "../fields.js";

/** @param {string | undefined} value */
export function handSizesField(value) {
  return textField("Cards in each hand", "hand_sizes", value, {
    placeholder: "The whole game",
    suggestions: ["3..1..3", "5..1..5", "7..1..7", "1..7..1", "10..1"],
    hint:
      "7..1..7 runs from seven cards down to one and back. A blank starts from the most that the deck allows.",
  });
}

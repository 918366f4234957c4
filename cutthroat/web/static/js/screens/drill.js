// @ts-check
import { h, paint } from "../dom.js";

/** @param {import("../address.js").View} view */
export function show(view) {
  paint(view.root, h("h1", {}, "Drill"));
}

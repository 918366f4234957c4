// @ts-check
// One message at a time, over the page, for whatever went wrong.
import { h, paint } from "./dom.js";

const place = /** @type {HTMLElement} */ (document.getElementById("alert"));

export function clearAlert() {
  paint(place);
}

/** A request that was dropped because the address changed is no error. @param {unknown} error */
export function showAlert(error) {
  if (isDropped(error)) return;
  paint(place, h("p", {}, messageOf(error)), h("button", { onclick: clearAlert }, "Close"));
}

/** @param {unknown} error */
export function isDropped(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// @ts-check
// A part of the page that waits for the server's answer.
import { isDropped, messageOf } from "./alert.js";
import { ask } from "./api.js";
import { h, paint } from "./dom.js";
import { withCards } from "./report.js";

/**
 * Fills `place` with an answer. If that fails or is cancelled, it says so and offers a retry.
 * @param {HTMLElement} place @param {string} path @param {unknown} body @param {AbortSignal} signal
 * @param {(answer: any) => import("./dom.js").Child} draw
 * @param {string[]} names Those of the players, if there are any.
 */
export async function fill(place, path, body, signal, draw, names = []) {
  place.setAttribute("aria-busy", "true");
  try {
    paint(place, draw(await ask(path, body, { signal, progress: place })));
  } catch (error) {
    if (isDropped(error)) return;
    const onclick = () => fill(place, path, body, signal, draw, names);
    paint(
      place,
      h("p", { class: "notice bad", role: "alert" }, withCards(messageOf(error), names)),
      h("div", { class: "row" }, h("button", { onclick, "data-start": true }, "Try again")),
    );
  }
  place.removeAttribute("aria-busy");
}

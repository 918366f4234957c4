// @ts-check
// Shows the screen that the address names.
import { visit } from "./address.js";
import { clearAlert, isDropped, messageOf, showAlert } from "./alert.js";
import { h, paint } from "./dom.js";
import { arrowKeys } from "./keys.js";
import * as drill from "./screens/drill.js";
import * as explore from "./screens/explore.js";
import * as home from "./screens/home.js";
import * as play from "./screens/play.js";
import * as table from "./screens/table.js";
import "./theme.js";

/** @type {Record<string, {show: (view: import("./address.js").View) => unknown}>} */
const SCREENS = { explore, table, play, drill };
const root = /** @type {HTMLElement} */ (document.querySelector("main"));
let visiting = new AbortController();

/** @param {string} name */
function enter(name) {
  const isFirst = root.dataset.screen === undefined;
  root.dataset.screen = name;
  root.replaceChildren();
  document.title = "Cutthroat";
  for (const tab of document.querySelectorAll(".top nav a")) {
    const isCurrent = tab.getAttribute("href") === `/${name}`;
    tab.setAttribute("aria-current", isCurrent ? "page" : "false");
    if (isCurrent) document.title = `${tab.textContent} · Cutthroat`;
  }
  if (!isFirst) root.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {unknown} error */
function failure(error) {
  return h(
    "section",
    { class: "panel narrow stack" },
    h("p", { class: "notice bad", role: "alert" }, messageOf(error)),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary", "data-start": true, onclick: show }, "Try again"),
      h("a", { class: "button", href: location.pathname }, "Start afresh"),
    ),
  );
}

async function show() {
  visiting.abort();
  const { signal } = visiting = new AbortController();
  const name = location.pathname.slice(1);
  if (root.dataset.screen !== name) enter(name);
  clearAlert();
  try {
    const params = Object.fromEntries(new URLSearchParams(location.search));
    await (SCREENS[name] ?? home).show({ root, params, signal });
  } catch (error) {
    if (!signal.aborted && !isDropped(error)) paint(root, failure(error));
  }
}

/** @param {MouseEvent} event */
function follow(event) {
  const anchor = event.target instanceof Element && event.target.closest("a");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
  if (!anchor || !isPlain || anchor.origin !== location.origin || anchor.hash) return;
  if (anchor.hasAttribute("download")) return;
  event.preventDefault();
  // Each tab leads back to where its screen was left.
  sessionStorage.setItem(location.pathname, location.search);
  const isOtherTab = anchor.matches('.top nav [aria-current="false"]');
  const query = isOtherTab ? sessionStorage.getItem(anchor.pathname) : anchor.search;
  visit(anchor.pathname + (query ?? ""));
}

addEventListener("click", follow);
addEventListener("keydown", arrowKeys);
addEventListener("popstate", show);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showAlert(event.reason);
});
show();

// @ts-check
// A group of buttons is one Tab stop, and the arrow keys move within it.
import { h } from "./dom.js";

/** @param {Element} group */
function enabled(group) {
  return [...group.querySelectorAll("button")].filter((button) => !button.disabled);
}

/** @param {HTMLButtonElement[]} buttons @param {HTMLButtonElement | undefined} stop */
function stopAt(buttons, stop) {
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/**
 * With `isStart`, the focus comes here when the element that had it is gone.
 * @param {{label: string, class: string, isStart?: boolean}} options
 * @param {import("./dom.js").Child[]} children
 */
export function buttonGroup(options, ...children) {
  const attributes = { role: "toolbar", "aria-label": options.label, class: options.class };
  const group = h("div", { ...attributes, "data-arrows": true }, ...children);
  const buttons = enabled(group);
  const stop = buttons.find((it) => it.getAttribute("aria-pressed") === "true") ?? buttons[0];
  stopAt(buttons, stop);
  stop?.toggleAttribute("data-start", options.isStart ?? false);
  group.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLButtonElement) stopAt(enabled(group), target);
  });
  return group;
}

/** The nearest in a row above (-1) or below (1). @param {Element[]} buttons @param {Element} from @param {number} way */
function inNextRow(buttons, from, way) {
  const here = from.getBoundingClientRect();
  const moves = buttons.map((button) => {
    const { x, y } = button.getBoundingClientRect();
    return {
      button,
      rows: Math.round(way * (y - here.y) / here.height),
      aside: Math.abs(x - here.x),
    };
  });
  return moves.filter((it) => it.rows > 0).sort((a, b) => a.rows - b.rows || a.aside - b.aside)[0]
    ?.button;
}

/** A digit presses the button that shows it. @param {KeyboardEvent} event */
export function arrowKeys(event) {
  const from = event.target;
  const group = from instanceof HTMLButtonElement && from.closest("[data-arrows]");
  if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
  const buttons = enabled(group);
  const place = buttons.indexOf(from);
  /** @type {Record<string, Element | undefined>} */
  const targets = {
    ArrowLeft: buttons[place - 1] ?? from,
    ArrowRight: buttons[place + 1] ?? from,
    ArrowUp: inNextRow(buttons, from, -1) ?? from,
    ArrowDown: inNextRow(buttons, from, 1) ?? from,
    Home: buttons[0],
    End: buttons.at(-1),
  };
  const digit = /^\d$/.test(event.key) && buttons.find((it) => it.textContent === event.key);
  const target = digit || targets[event.key];
  if (!(target instanceof HTMLElement)) return;
  event.preventDefault();
  target.focus();
  if (digit) target.click();
}

// @ts-check
// Builds the page. A string always becomes text, and never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/** @param {Child[]} children */
function nodes(children) {
  return children.flat(2).flatMap((child) => {
    if (child instanceof Node) return [child];
    return child === false || child == null ? [] : [document.createTextNode(String(child))];
  });
}

/**
 * `onclick` and its like take a function, and `style` takes an object. False leaves one out.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, any>} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") {
      for (const key in value) element.style.setProperty(key, value[key]);
    } else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, any>} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, any>} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what `place` holds. If the keyboard's focus was in it, the focus goes to the element
 * with the same `data-key`, or else to the one marked `data-start`.
 * @param {HTMLElement} place @param {Child[]} children
 */
export function paint(place, ...children) {
  const before = document.activeElement;
  const hadFocus = before instanceof HTMLElement && place.contains(before);
  place.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const key = CSS.escape(before.dataset.key ?? "");
  const same = before.isConnected && before !== place ? before : null;
  const next = same ?? place.querySelector(`[data-key="${key}"]:not(:disabled)`) ??
    place.querySelector("[data-start]:not(:disabled)") ?? place.closest("main");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

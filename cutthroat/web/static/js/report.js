// @ts-check
// Shows the solver's words, with each card drawn as the page draws it.
import { cardText } from "./cards.js";
import { h } from "./dom.js";

const CARD = /(?<![\p{L}\d])([2-9TJQKA][SHDC])(?![\p{L}\d])/u;

/** @param {string} text @param {string[]} names Players, since JD may be a person. */
export function withCards(text, names = []) {
  const words = names.flatMap((name) => name.split(CARD));
  return text.split(CARD).map((part, at) =>
    at % 2 && !words.includes(part) ? cardText(part) : part
  );
}

/**
 * The only place where a string becomes markup.
 * @param {string} html From reports/formats/html.py, which escapes all text.
 * @param {string[]} names
 */
export function report(html, names = []) {
  const element = h("div", { class: "report" });
  element.innerHTML = html;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) text.replaceWith(...withCards(text.data, names));
  return element;
}

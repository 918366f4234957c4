// @ts-check
// Labelled fields, and reading a form.
import { h } from "./dom.js";

/** @typedef {import("./address.js").Params} Params */

/** @param {string} label @param {HTMLElement} control */
function field(label, control, hint = "") {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    control,
    hint && h("small", {}, hint),
  );
}

/**
 * A value that is not among the options is added to them, so that nothing changes unseen.
 * @param {string} label @param {string} name @param {string[][]} options Each is [value, words].
 */
export function menu(label, name, options, value = options[0][0]) {
  const all = options.some(([it]) => it === value) ? options : [...options, [value, value]];
  const items = all.map(([it, words]) => h("option", { value: it, selected: it === value }, words));
  return field(label, h("select", { name, "data-key": name }, items));
}

/**
 * @param {string} label @param {string} name @param {string | undefined} value
 * @param {{hint?: string, suggestions?: string[]} & Record<string, any>} options And attributes.
 */
export function textField(label, name, value = "", options = {}) {
  const { hint, suggestions, ...rest } = options;
  const list = suggestions && `${name}-suggestions`;
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const element = field(
    label,
    h("input", { name, value, list, "data-key": name, ...plain, ...rest }),
    hint,
  );
  if (list) {
    element.append(
      h("datalist", { id: list }, suggestions.map((it) => h("option", { value: it }))),
    );
  }
  return element;
}

/** Options for `menu`. @param {number} low @param {number} high */
export function numbers(low, high) {
  return Array.from({ length: high - low + 1 }, (_, step) => [`${low + step}`, `${low + step}`]);
}

/** The named fields within `part` that are not blank. @param {Element} part @returns {Params} */
export function readFields(part) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (part.querySelectorAll("[name]"));
  return Object.fromEntries(
    [...fields].map((it) => [it.name, it.value.trim()]).filter(([, it]) => it),
  );
}

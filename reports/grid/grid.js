// @ts-check
// A grid of hands, as reports/grid/layout.py lays them out. It imports nothing, because the study
// pastes it into a page that is opened from a file.

/**
 * @typedef {{title: string, axes: string, rows: (number | null)[][]}} Panel
 * @typedef {{hands: string[], labels: string[], panels: Panel[]}} Layout
 * @typedef {{tone: number, share: number}} Stripe
 * @typedef {object} Look How one hand is drawn. Its mark must say all that its colour does.
 * @property {string} mark
 * @property {string} says for a screen reader
 * @property {number} [tone]
 * @property {Stripe[]} [mix]
 * @property {boolean} [isOut]
 * @typedef {{mark: string, name: string, tone: number, chance: number}} Choice
 * @typedef {{layout: Layout, look: (hand: number) => Look, chosen: string[]}} Drawing
 */

/**
 * @param {string} tag
 * @param {string} className
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function gridPart(tag, className, attributes = {}, children = []) {
  const made = document.createElement(tag);
  made.className = className;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * A hand's commonest choice, with a star if its chance is below `clear`.
 * @param {Choice[]} choices
 * @param {boolean} isOut whether the play so far rules the hand out
 * @param {number} clear
 * @returns {Look}
 */
export function choiceLook(choices, isOut, clear) {
  const usual = choices.reduce((a, b) => (b.chance > a.chance ? b : a));
  const isMixed = usual.chance < clear;
  return {
    mark: usual.mark + (isMixed ? "*" : ""),
    says: usual.name + (isMixed ? ", mixed" : "") + (isOut ? ", ruled out" : ""),
    tone: usual.tone,
    mix: isMixed && !isOut ? choices.map(({ tone, chance }) => ({ tone, share: chance })) : [],
    isOut,
  };
}

/** @param {Look} look */
const toneClass = ({ tone, isOut }) => (isOut ? "range-tone-out" : `range-tone-${tone ?? "none"}`);

/**
 * What each colour means.
 * @param {{name: string, tone: number}[]} choices
 * @param {Look[]} looks those on show
 */
export function gridKey(choices, looks) {
  /** @type {(className: string, sample: string, text: string) => HTMLElement} */
  const entry = (className, sample, text) =>
    gridPart("li", "", {}, [gridPart("span", `range-swatch ${className}`, {}, [sample]), text]);
  const entries = choices.map(({ name, tone }) => entry(`range-tone-${tone}`, "", name));
  if (looks.some(({ mark }) => mark.endsWith("*"))) {
    entries.push(entry("range-tone-none", "*", "Mixed: the commonest is shown"));
  }
  if (looks.some(({ isOut }) => isOut)) {
    entries.push(entry("range-tone-out", "", "Ruled out so far"));
  }
  return gridPart("ul", "range-key", {}, entries);
}

/**
 * The item that a key leads to. It goes by where the items are, as rows wrap on a phone.
 * @param {HTMLElement[]} items
 * @param {HTMLElement} from
 * @param {KeyboardEvent} event
 * @returns {HTMLElement | null} null for a key that is not ours
 */
function itemAfterKey(items, from, { key, ctrlKey, altKey, metaKey }) {
  if (altKey || metaKey) return null; // the browser's Back and Forward
  const at = items.indexOf(from);
  if (key === "ArrowLeft") return items[at - 1] ?? from;
  if (key === "ArrowRight") return items[at + 1] ?? from;
  const here = from.getBoundingClientRect();
  const placed = items.map((item) => {
    const { left, top } = item.getBoundingClientRect();
    return { item, across: Math.abs(left - here.left), down: Math.round(top - here.top) };
  });
  if (key === "Home" || key === "End") {
    const line = placed.filter(({ down }) => ctrlKey || !down);
    return line[key === "Home" ? 0 : line.length - 1].item;
  }
  if (key !== "ArrowUp" && key !== "ArrowDown") return null;
  const ahead = placed.filter(({ down }) => (key === "ArrowUp" ? down < 0 : down > 0));
  ahead.sort((a, b) => Math.abs(a.down) - Math.abs(b.down) || a.across - b.across);
  return ahead[0]?.item ?? from;
}

/**
 * Makes the buttons inside `group` one Tab stop, within which the arrow keys move.
 * @param {HTMLElement} group
 */
function oneTabStop(group) {
  const items = () => [...group.querySelectorAll("button")];
  group.addEventListener("focusin", ({ target }) => {
    for (const item of items()) item.tabIndex = item === target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    const next = itemAfterKey(items(), /** @type {HTMLElement} */ (event.target), event);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

/**
 * Replaces a group's contents. The focus stays on the button of the same value, if it was there.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} children
 */
function refill(group, children) {
  const focused = [...group.querySelectorAll("button")].find((it) => it === document.activeElement);
  group.replaceChildren(...children);
  const items = [...group.querySelectorAll("button")];
  const stop = items.find((item) => item.value === focused?.value) ??
    items.find((item) => item.getAttribute("aria-selected") === "true") ??
    items[0];
  for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  if (focused) stop?.focus({ preventScroll: true });
}

/** Panels of one row are all shown. Of larger ones, one is shown, and pictures choose among them. */
export class RangeGrid {
  #tabs = gridPart("div", "range-tabs", { role: "tablist", "aria-label": "Kind of hand" });
  #cells;
  #onPick;
  #openTitle = "";
  #lastChosen = "";

  /**
   * @param {string} name for a screen reader
   * @param {(hand: string) => void} onPick
   */
  constructor(name, onPick) {
    this.#onPick = onPick;
    this.#cells = gridPart("div", "range-cells", { role: "grid", "aria-label": name });
    this.element = gridPart("div", "range", {}, [this.#tabs, this.#cells]);
    oneTabStop(this.#tabs);
    oneTabStop(this.#cells);
  }

  /** @param {Drawing} drawing */
  draw(drawing) {
    const { layout, chosen } = drawing;
    const hasTabs = layout.panels.length > 1 && layout.panels.some(({ rows }) => rows.length > 1);
    if (chosen.join() !== this.#lastChosen) {
      const hand = layout.hands.indexOf(chosen[0]);
      const holding = layout.panels.find(({ rows }) => rows.flat().includes(hand));
      this.#openTitle = holding?.title ?? this.#openTitle;
      this.#lastChosen = chosen.join();
    }
    const isLive = (/** @type {number | null} */ it) => it !== null && !drawing.look(it).isOut;
    const open = layout.panels.find(({ title }) => title === this.#openTitle) ??
      layout.panels.find(({ rows }) => rows.flat().some(isLive)) ?? layout.panels[0];
    const tabs = hasTabs ? layout.panels : [];
    this.#tabs.hidden = !hasTabs;
    refill(this.#tabs, tabs.map((panel) => this.#tab(drawing, panel, panel === open)));
    refill(this.#cells, (hasTabs ? [open] : layout.panels).map((it) => this.#panel(drawing, it)));
  }

  /**
   * @param {Drawing} drawing
   * @param {Panel} panel
   * @param {boolean} isOpen
   */
  #tab(drawing, { title, rows }, isOpen) {
    const dots = rows
      .flat()
      .map((hand) => gridPart("i", hand === null ? "" : toneClass(drawing.look(hand))));
    const picture = gridPart("span", "range-picture", { "aria-hidden": "true" }, dots);
    picture.style.setProperty("--columns", String(rows[0].length));
    const attributes = { type: "button", role: "tab", value: title, "aria-selected": `${isOpen}` };
    const tab = gridPart("button", "range-tab", attributes, [picture, title]);
    tab.addEventListener("click", () => {
      this.#openTitle = title;
      this.draw(drawing);
    });
    return tab;
  }

  /**
   * @param {Drawing} drawing
   * @param {Panel} panel
   */
  #panel(drawing, { title, axes, rows }) {
    const words = [gridPart("strong", "", {}, [title]), axes && ` (${axes})`];
    const lines = rows.map((hands) =>
      gridPart("div", "range-row", { role: "row" }, hands.map((it) => this.#cell(drawing, it)))
    );
    const heading = gridPart("div", "range-title", { "aria-hidden": "true" }, words);
    const attributes = { role: "rowgroup", "aria-label": title };
    const panel = gridPart("div", "range-panel", attributes, [heading, ...lines]);
    panel.style.setProperty("--columns", String(rows[0].length));
    return panel;
  }

  /**
   * @param {Drawing} drawing
   * @param {number | null} hand
   */
  #cell({ layout, look, chosen }, hand) {
    if (hand === null) return gridPart("span", "range-gap", { role: "gridcell" });
    const [name, seen] = [layout.hands[hand], look(hand)];
    const stripes = (seen.mix ?? []).map(({ tone, share }) => {
      const stripe = gridPart("i", `range-tone-${tone}`);
      stripe.style.width = `${100 * share}%`;
      return stripe;
    });
    const attributes = {
      type: "button",
      role: "gridcell",
      value: name,
      "aria-label": seen.says ? `${name}: ${seen.says}` : name,
      "aria-selected": `${chosen.includes(name)}`,
    };
    const cell = gridPart("button", `range-cell ${toneClass(seen)}`, attributes, [
      gridPart("span", "range-label", {}, [layout.labels[hand]]),
      gridPart("span", "range-mark", {}, [seen.mark]),
      ...(stripes.length ? [gridPart("span", "range-mix", {}, stripes)] : []),
    ]);
    cell.addEventListener("click", () => this.#onPick(name));
    return cell;
  }
}

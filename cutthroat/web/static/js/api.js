// @ts-check
// Requests to the server, with a bar and a Cancel button for those that take a while.
import { h, paint } from "./dom.js";

/** The server's own message. The status is 0 if it did not answer, and 410 after Cancel. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] */
async function send(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const post = body === undefined ? {} : { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, { ...post, signal }).catch(() => null);
  const data = await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (!response || !data) {
    throw new Refusal("The server does not answer. Check that cutthroat serve is running.", 0);
  }
  if (!response.ok) throw new Refusal(data.error, response.status);
  return { data, isPending: response.status === 202 };
}

/** @param {string} job */
function progressBar(job) {
  const [label, notes] = [h("span"), h("p", { class: "note" })];
  const bar = h("progress", { "aria-label": "Progress" });
  const cancel = h("button", { onclick: () => send(`jobs/${job}/cancel`, {}) }, "Cancel");
  return {
    element: h("div", { class: "progress" }, h("div", {}, label, bar), cancel, notes),
    /** @param {{stage?: string, done?: number, status?: string, notes: string[]}} state */
    update(state) {
      label.textContent = [state.stage ?? "working", state.status].filter(Boolean).join(": ");
      notes.textContent = state.notes.at(-1) ?? "";
      if (state.done !== undefined) bar.value = state.done;
    },
  };
}

/**
 * Gets `/api/<path>`, or posts `body` to it. While a job runs, `progress` holds its bar.
 * A job outlives `signal`, and asking the same question again joins it.
 * @param {string} path @param {unknown} [body]
 * @param {{signal?: AbortSignal, progress?: HTMLElement}} options
 * @returns {Promise<any>}
 */
export async function ask(path, body, { signal, progress } = {}) {
  let { data, isPending } = await send(path, body, signal);
  if (!isPending) return data;
  const [job, bar] = [data.job, progressBar(data.job)];
  if (progress) paint(progress, bar.element);
  try {
    while (isPending) {
      bar.update(data);
      ({ data, isPending } = await send(`jobs/${job}`, undefined, signal));
    }
    return data;
  } finally {
    bar.element.remove();
  }
}

/**
 * @typedef {object} Choices
 * @property {Record<string, Record<string, string | boolean>>} presets
 * @property {Record<string, string>} scorings
 * @property {string[]} bid_habits
 * @property {string[]} play_habits
 */
/** @type {Choices | undefined} */
let known;

/** What the forms may offer. @returns {Promise<Choices>} */
export async function choices() {
  return known ??= await ask("choices");
}

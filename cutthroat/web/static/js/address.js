// @ts-check
// The address holds the screen and its position, so that reload, Back and a shared link all work.

/** @typedef {Record<string, string>} Params */
/**
 * What a screen's `show` is given. It is called again whenever the address changes.
 * @typedef {object} View
 * @property {HTMLElement} root It keeps what this screen last painted.
 * @property {Params} params
 * @property {AbortSignal} signal It fires when the address changes.
 */

/** Blank values are left out. @param {Params} params */
export function link(params, path = location.pathname) {
  const query = String(new URLSearchParams(Object.entries(params).filter(([, value]) => value)));
  return query ? `${path}?${query.replaceAll("%2C", ",")}` : path;
}

/** @param {string} address */
export function visit(address, { replace = false } = {}) {
  const isSame = address === location.pathname + location.search;
  history[replace || isSame ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Moves to another position on this screen. @param {Params} params */
export function go(params, { replace = false } = {}) {
  visit(link(params), { replace });
}

/** Notes in the address a position that the screen paints itself. @param {Params} params */
export function keep(params) {
  history.replaceState(null, "", link(params));
}

// @ts-check
// Keeps a page in step with a game that another tab or device is changing.
import { ask } from "../api.js";

const PAUSE = 2000; // milliseconds

/**
 * @param {() => {game: string, version: string}} shown
 * @param {() => unknown} refresh @param {AbortSignal} signal
 */
export function follow(shown, refresh, signal) {
  const timer = setInterval(async () => {
    if (document.hidden) return;
    const { game, version } = shown();
    // A server that is away is reported when the person next acts, and not every two seconds.
    const found = await ask(`games/version?${new URLSearchParams({ game })}`, undefined, { signal })
      .catch(() => null);
    if (found && found.version !== version && version === shown().version) refresh();
  }, PAUSE);
  signal.addEventListener("abort", () => clearInterval(timer));
}

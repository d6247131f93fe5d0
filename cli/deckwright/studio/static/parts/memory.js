// What a tab remembers across screens and reloads, for as long as this studio runs.

const PLACE = `memory ${new URL(".", location.href).pathname}`;

/** @type {Record<string, object>} */
const memory = JSON.parse(sessionStorage.getItem(PLACE) ?? "{}");

/**
 * Gives the same object each time, to be changed in place. It must be fit for JSON.
 * @template {object} State
 * @param {string} name
 * @param {State} first What it holds at first.
 */
export function remembered(name, first) {
  memory[name] ??= first;
  return /** @type {State} */ (memory[name]);
}

addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(PLACE, JSON.stringify(memory));
  } catch {
    // There is no room, and an older copy would mislead.
    sessionStorage.removeItem(PLACE);
  }
});

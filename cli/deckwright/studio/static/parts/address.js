// Where the user is: the page's address, which can show a view again, and what a tab remembers while this studio runs.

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

/** By screen and file. @type {Record<string, string>} */
const lastAddresses = remembered("addresses", {});

export const params = () => new URLSearchParams(location.search);

/** @param {string} name */
export const param = (name) => params().get(name) ?? "";

export const view = () => location.pathname.split("/").pop() ?? "";

/**
 * @param {string} name
 * @param {string} file
 */
export const addressOf = (name, file) => `${name}?${new URLSearchParams({ file })}`;

/** A screen as it was left. @param {string} name @param {string} file */
export const wayBackTo = (name, file) => lastAddresses[addressOf(name, file)] ?? addressOf(name, file);

export function rememberAddress() {
  const kept = params();
  kept.delete("card");
  lastAddresses[addressOf(view(), param("file"))] = `${view()}?${kept}`;
}

/**
 * @param {string} address
 * @param {boolean} [replaces] In place of the present entry of the history.
 */
export function go(address, replaces = false) {
  if (replaces) history.replaceState(history.state, "", address);
  else history.pushState({ from: location.href }, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Takes a name out of the address, so that Back does not bring it in again. @param {string} name */
export function takeBack(name) {
  const without = new URL(location.href);
  without.searchParams.delete(name);
  const from = history.state?.from && new URL(history.state.from);
  const isSameView = from?.pathname === without.pathname && `${from.searchParams}` === `${without.searchParams}`;
  if (isSameView) history.back();
  else go(without.href, true);
}

/**
 * An empty value takes a name out of the address.
 * @param {Record<string, string | string[]>} changes
 * @param {boolean} [replaces]
 */
export function change(changes, replaces = false) {
  const next = params();
  for (const [name, values] of Object.entries(changes)) {
    next.delete(name);
    for (const value of [values].flat().filter(Boolean)) next.append(name, value);
  }
  go(`${view()}?${next}`, replaces);
}

// The page's address, which holds all that is needed to show a view again.

import { remembered } from "./memory.js";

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

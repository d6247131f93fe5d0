// How many play a match with bots: one choice for all screens.

import { remembered } from "./address.js";
import { field, select } from "./dom.js";

/** @param {Context} context */
export function players({ file, overview }) {
  const wish = remembered(`players ${file}`, { seats: 0 });
  const count = overview.seats.includes(wish.seats) ? wish.seats : overview.usualSeats;
  const choose = (/** @type {string} */ seats) => Object.assign(wish, { seats: Number(seats) });
  const control =
    overview.seats.length > 1 && field("Players", select(overview.seats.map(String), String(count), choose));
  return { count, control };
}

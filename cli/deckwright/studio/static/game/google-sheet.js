// Fetching a Google Sheet, and saying what came of it.

import { remembered } from "../parts/address.js";
import { button, controlOf, counted, h } from "../parts/dom.js";
import { followJob } from "../parts/jobs.js";

/** @typedef {{card: string, change: "added" | "changed" | "removed", columns: string[]}} CardChange */
/** @typedef {{name: string, isNew: boolean, changes: CardChange[], changed: number}} Pulled */

/** @param {Pulled} pulled */
function whatCame({ name, isNew, changes, changed }) {
  const line = (/** @type {CardChange} */ { card, change, columns }) =>
    h("li", {}, h("b", {}, card), ` ${change}`, columns.length > 0 && `: ${columns.join(", ")}`);
  const told = changed ? `${counted(changed, "card")} of ${name} changed.` : `No card of ${name} has changed.`;
  return h(
    "div",
    { class: "stack tight pulled", role: "status" },
    h("p", {}, isNew ? `The sheet is saved as ${name}, and its cards are in the game.` : told),
    h("ul", {}, changes.map(line)),
  );
}

/** @param {Pick<Context, "file" | "signal">} context @param {() => void} redraw */
export function googleSheet(context, redraw) {
  const job = followJob(context, "pull_sheet", redraw);
  const wish = remembered(`google sheet ${context.file}`, { typed: "", link: "", run: 0 });

  /** @param {string} link */
  async function fetchSheet(link, force = false) {
    Object.assign(wish, { link, run: await job.start({ link, force }) });
    redraw();
  }

  /** What the last fetch from this tab gave, if it gave anything. @returns {Pulled | null} */
  const pulled = () =>
    wish.run && job.outcome().run === wish.run ? /** @type {Pulled} */ (job.outcome().result) : null;

  function status() {
    const isInTheWay = wish.run > 0 && job.outcome().problems.some(({ hint }) => hint?.includes("Replace it anyway"));
    const came = pulled();
    return [
      job.status(),
      isInTheWay &&
        !job.isRunning() &&
        h(
          "div",
          {},
          button("Replace it anyway", () => fetchSheet(wish.link, true)),
        ),
      came && whatCame(came),
    ];
  }

  function form() {
    if (pulled()?.isNew && wish.typed === wish.link) wish.typed = "";
    const oninput = (/** @type {Event} */ event) => {
      wish.typed = controlOf(event).value;
    };
    return h(
      "form",
      { class: "row sheet-link", onsubmit: () => fetchSheet(wish.typed) },
      h("input", {
        value: wish.typed,
        oninput,
        required: true,
        inputmode: "url",
        placeholder: "https://docs.google.com/spreadsheets/d/…",
        "aria-label": "Link to a Google Sheet",
      }),
      h("button", { disabled: job.isRunning() }, "Fetch it"),
    );
  }
  const forget = () => Object.assign(wish, { run: 0 });
  return { form, status, forget, pulled, fetchSheet, refresh: job.refresh, isRunning: job.isRunning };
}

export const HOW_TO_SHARE = "In Google Sheets, press Share, choose “Anyone with the link”, and paste the link here.";

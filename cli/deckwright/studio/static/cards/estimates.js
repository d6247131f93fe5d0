// What the cards with a blank cost should cost.

import { h } from "../parts/dom.js";
import { call, findingsOf, latest } from "../parts/server.js";
import { acceptButton } from "./actions.js";

// A fit takes a core for a while, so it waits for a lull in the typing.
const LULL_MILLISECONDS = 400;

/** @param {Context} context @param {() => unknown} redraw */
export function followEstimates({ file, signal }, redraw) {
  /** @type {Map<string, Estimate>} */
  let known = new Map();
  const newest = latest(signal);

  async function refresh() {
    const signal = newest();
    await new Promise((resume) => setTimeout(resume, LULL_MILLISECONDS));
    if (signal.aborted) return;
    // Too few cards for a fit is no fault here.
    const found = await call("estimates", { file }, { signal }).catch((error) => findingsOf(error) && null);
    if (!found?.length && !known.size) return;
    known = new Map(found);
    redraw();
  }

  /** @param {CardName} card */
  function offer(card) {
    const estimate = known.get(card.key);
    return (
      estimate &&
      h(
        "div",
        { class: "row estimate", title: estimate.working },
        h("span", {}, "No cost yet. Estimate: ", h("b", {}, estimate.about)),
        acceptButton(file, card, estimate),
      )
    );
  }
  return { refresh, offer, of: (/** @type {string} */ key) => known.get(key) };
}

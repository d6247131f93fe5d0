// The earlier versions of the files that the studio has saved, and putting one back.

import { button, fill, h } from "./dom.js";
import { dialog, findings, toast } from "./notices.js";
import { call, findingsOf } from "./server.js";

const when = (/** @type {number} */ version) =>
  new Date(version).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} shown The screen's file. @param {(name: string, given: object) => Promise<unknown>} inTurn */
export async function versionsDialog(shown, inTurn) {
  /** @type {[string, number][]} */
  const versions = await call("versions", { file: shown });
  const { element, body } = dialog("Earlier versions");
  if (!versions.length) return fill(body, h("p", {}, "There are none yet. Each save keeps the file as it was before."));
  element.classList.add("wide");
  let chosen = versions[0];

  /** @param {[string, number]} pick @param {Finding[]} problems */
  async function show(pick, problems = []) {
    chosen = pick;
    const [file, version] = pick;
    /** @type {[string, string][]} */
    const lines = await call("version_changes", { file, version }).catch((error) => {
      problems.push(...findingsOf(error));
      return [];
    });
    if (chosen !== pick) return;
    async function putBack() {
      try {
        await inTurn("put_back", { file, version });
        element.close();
        toast(`${file} is as it was until ${when(version)}. The one that it replaces is kept too.`);
      } catch (error) {
        await show(pick, findingsOf(error));
      }
    }
    const item = (/** @type {[string, number]} */ each) =>
      h(
        "li",
        {},
        button([`Until ${when(each[1])}`, h("small", {}, each[0])], () => show(each), {
          "aria-pressed": each === pick,
        }),
      );
    const line = (/** @type {[string, string]} */ [sign, text]) =>
      h("li", { class: { "-": "out", "+": "in" }[sign] }, `${sign.replace("-", "−")} ${text}`);
    const details = h(
      "div",
      { class: "stack tight" },
      h(
        "p",
        {},
        lines.length ? `Putting it back changes ${file} like this:` : `It has the same lines as ${file} has now.`,
      ),
      h("ul", { class: "line-changes" }, lines.map(line)),
      findings(problems),
      h("div", {}, button("Put this version back", putBack, { class: "primary" })),
    );
    fill(body, h("div", { class: "versions" }, h("ul", {}, versions.map(item)), details));
  }
  await show(chosen);
}

// Slow jobs. They are the studio's, so they go on whatever the page does, and every tab sees them.

import { go, param, params, view } from "./address.js";
import { button, h } from "./dom.js";
import { findings, progress, toast } from "./notices.js";
import { call, findingsOf, latest } from "./server.js";

/** @type {Job[]} */
let jobs = [];

const homeOf = (/** @type {Job} */ { home, file }) =>
  `${home}${home.includes("?") ? "&" : "?"}${new URLSearchParams({ file })}`;
const stop = (/** @type {Job} */ { name, file }) => call("stop_job", { name, file });

/** @param {Job} job */
function isInSight({ home, file }) {
  const [screen, query] = home.split("?");
  const wanted = [...new URLSearchParams(query)];
  return screen === view() && file === param("file") && wanted.every(([name, value]) => params().has(name, value));
}

/** @param {Job[]} now */
export function learnJobs(now) {
  const wasRunning = (/** @type {Job} */ job) => jobs.some(({ run, state }) => run === job.run && state === "running");
  for (const job of now.filter((each) => ["done", "failed"].includes(each.state) && wasRunning(each))) {
    const look = button("Show it", () => go(homeOf(job)));
    if (!isInSight(job)) toast(`${job.title}: ${job.state}.`, look);
  }
  jobs = now;
  dispatchEvent(new Event("jobs"));
}

/** For the header. */
export const runningJobs = () =>
  jobs
    .filter(({ state }) => state === "running")
    .map((job) =>
      h(
        "div",
        { class: "job", role: "group", "aria-label": job.title, "data-key": job.run },
        h("a", { href: homeOf(job), title: job.file }, job.title),
        job.step &&
          job.step.total > 1 &&
          h("small", {}, `${job.step.done.toLocaleString("en")} of ${job.step.total.toLocaleString("en")}`),
        button("×", () => stop(job), { class: "quiet", "aria-label": `Stop: ${job.title}`, title: "Stop" }),
        h("i", { style: `--share: ${job.step ? job.step.done / (job.step.total || 1) : 0}` }),
      ),
    );

/**
 * A screen's hold on the job that the function `name` does for its file. The last result stays until there is another.
 * @param {Pick<Context, "file" | "signal">} context
 * @param {string} name
 * @param {() => void} redraw Called whenever there is something new to show.
 */
export function followJob({ file, signal }, name, redraw) {
  const newest = latest(signal);
  const job = () => jobs.find((each) => each.name === name && each.file === file);
  /** @type {JobOutcome} */
  let outcome = { result: null, run: 0, problems: [], isOutOfDate: false };
  /** @type {Finding[]} */
  let refusal = [];
  let seen = "";

  /** Call it when the files have changed. */
  async function refresh() {
    seen = `${job()?.run} ${job()?.state}`;
    outcome = await call("job_outcome", { name, file }, { signal: newest() });
    redraw();
  }

  /** Gives the number of the run, or 0 if it was refused. @param {object} given @returns {Promise<number>} */
  async function start(given) {
    const answer = await call(name, { file, ...given }).catch(findingsOf);
    refusal = Array.isArray(answer) ? answer : [];
    redraw();
    return Array.isArray(answer) ? 0 : answer;
  }

  /** Its progress with a way to stop it, or why it gave nothing. */
  function status() {
    const now = job();
    if (now?.state === "running") return progress(now.step, () => stop(now));
    if (refusal.length) return findings(refusal);
    return now?.state === "stopped" ? h("p", { class: "muted" }, "Stopped.") : findings(outcome.problems);
  }

  addEventListener("jobs", () => (seen === `${job()?.run} ${job()?.state}` ? redraw() : refresh()), { signal });
  return { start, refresh, status, outcome: () => outcome, isRunning: () => job()?.state === "running" };
}

// Calling the server, and hearing its news.

// A browser allows the server only six connections, so one tab listens and tells the others.
const NEWS = new URL("news", location.href).href;

/** @param {(news: News | null) => void} onNews Gets null when the server has stopped. */
export function listen(onNews) {
  const tabs = new BroadcastChannel(NEWS);
  /** Only the listening tab has it. @type {News | null | undefined} */
  let latest;
  /** @param {News | null} news */
  function share(news) {
    latest = news;
    tabs.postMessage(news);
    onNews(news);
  }
  tabs.addEventListener("message", ({ data }) => {
    if (data !== "new tab") onNews(data);
    else if (latest !== undefined) tabs.postMessage(latest);
  });
  tabs.postMessage("new tab");
  navigator.locks.request(NEWS, () => {
    const source = new EventSource(NEWS);
    source.addEventListener("message", ({ data }) => share(JSON.parse(data)));
    source.addEventListener("error", () => isLeaving || share(null));
    // The lock is held until the tab goes, and then another tab takes over.
    return new Promise(() => {});
  });
}

// Firefox reports the stream as broken when its page goes.
let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
  setTimeout(() => {
    isLeaving = false;
  }, 1000);
});

/** A job that could not be done. */
export class Refusal extends Error {
  /** @param {Finding[]} findings */
  constructor(findings) {
    super(findings[0]?.message);
    this.findings = findings;
  }
}

/**
 * @param {string} message
 * @param {string | null} hint
 * @returns {Finding}
 */
export const problem = (message, hint = null) => ({
  rule: "",
  severity: "error",
  message,
  hint,
  card: null,
  place: null,
});

export const stopped = () =>
  new Refusal([
    problem("The studio has stopped.", "Start it again, and use the page that it opens. Unsaved work is kept."),
  ]);

/** @param {{result?: any, problems?: Finding[]}} answer */
function resultOf({ result, problems }) {
  if (problems) throw new Refusal(problems);
  return result;
}

/**
 * @param {string} name
 * @param {object} [given]
 * @param {{signal?: AbortSignal, onStep?: (step: Step) => void}} [options] Aborting stops a task.
 * @returns {Promise<any>}
 */
export async function call(name, given = {}, { signal, onStep } = {}) {
  /** @param {Error} error @returns {never} */
  const lost = (error) => {
    throw signal?.aborted ? error : stopped();
  };
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(given), signal }).catch(lost);
  if (response.status === 403 || !response.body) throw stopped();
  // Most answers come whole, and a stream costs more than they do.
  if (response.headers.get("Content-Type") === "application/json") return resultOf(await response.json().catch(lost));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (true) {
    const { value, done } = await reader.read().catch(lost);
    if (done) throw stopped();
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const answer of lines.map((line) => JSON.parse(line))) {
      if (!answer.step) return resultOf(answer);
      onStep?.(answer.step);
    }
  }
}

/**
 * For a question that is asked again and again: each new one aborts the last, whose answer would be out of date.
 * @param {AbortSignal} signal
 */
export function latest(signal) {
  let last = new AbortController();
  return () => {
    last.abort();
    last = new AbortController();
    return AbortSignal.any([signal, last.signal]);
  };
}

/**
 * What to show of an error. Any other kind than a refusal is thrown on.
 * @param {unknown} error
 */
export function findingsOf(error) {
  if (error instanceof Refusal) return error.findings;
  throw error;
}

/** @param {File} file @returns {Promise<string>} */
export const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    // The server refuses it too, but a film would first use up the page's memory.
    if (file.size > 50e6) throw new Refusal([problem(`${file.name} is larger than the limit of 50 MB.`)]);
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result).split("base64,")[1] ?? ""));
    reader.addEventListener("error", () =>
      reject(new Refusal([problem("It cannot be read.", "Drop files, not a folder.")])),
    );
    reader.readAsDataURL(file);
  });

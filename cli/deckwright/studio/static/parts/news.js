// Hearing from the server. A browser allows it only six connections, so one tab listens and tells the others.

const NAME = new URL("news", location.href).href;

/** @param {(news: News | null) => void} onNews Gets null when the server has stopped. */
export function listen(onNews) {
  const tabs = new BroadcastChannel(NAME);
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
  navigator.locks.request(NAME, () => {
    const source = new EventSource(NAME);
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

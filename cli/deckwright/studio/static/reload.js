// For `render --watch`: loads the page again when the sheets are newer than it is.

import { listen } from "./parts/server.js";

const STOPPED = "Stopped: ";
const shown = Number(new URL(import.meta.url).searchParams.get("news"));
listen((news) => {
  if (news && news.number > shown) location.reload();
  document.title = (news ? "" : STOPPED) + document.title.replace(STOPPED, "");
});

// For `render --watch`: loads the page again when the sheets are newer than it is.

import { listen } from "./parts/news.js";

const shown = Number(new URL(import.meta.url).searchParams.get("news"));
listen((news) => news && news.number > shown && location.reload());
